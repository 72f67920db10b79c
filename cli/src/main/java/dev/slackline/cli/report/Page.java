package dev.slackline.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slackline.cli.text.Table;
import dev.slackline.cli.text.Text;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.text.ControlCharacters;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** An HTML page that holds all it needs. Every method takes plain text, and escapes it. */
final class Page {
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
    private static final int MOST_ROWS = 500;
    private static final int MOST_CHARACTERS = 500;
    private static final String TEMPLATE = """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy"
                  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
            <title>%s</title>
            <style>
            %s</style>
            </head>
            <body>
            <main>
            %s<footer>Made by Slackline. Charts by D3, ISC licence.</footer>
            </main>
            <script type="application/json" id="data">%s</script>
            <script>
            /* D3:
            %s*/
            %s</script>
            <script>
            %s</script>
            </body>
            </html>
            """;

    private final String title;
    private final StringBuilder body = new StringBuilder();

    Page(String kind, String title, String subtitle) {
        this.title = title;
        body.append("<header><p class=\"kind\">Slackline · " + escape(kind) + "</p><h1>" + escape(title) + "</h1><p>"
                + escape(subtitle) + "</p></header>\n");
    }

    /** Shows each row of name, value and remark as a card. */
    Page cards(Table figures) {
        body.append("<dl class=\"cards\">\n");
        for (List<String> row : figures.rows()) {
            body.append("<div><dt>" + escape(row.get(0)) + "</dt><dd class=\"value\">" + escape(row.get(1))
                    + "</dd><dd>" + escape(row.get(2)).replace(", ", "<br>") + "</dd></div>\n");
        }
        body.append("</dl>\n");
        return this;
    }

    /** Leaves a place that a script fills, and finds by its id. */
    Page chart(String id, String heading, String caption) {
        body.append("<section id=\"" + escape(id) + "\"><h2>" + escape(heading) + "</h2><p>" + escape(caption)
                + "</p></section>\n");
        return this;
    }

    /** Adds a table, unless it has no rows. */
    Page table(String heading, Table table) {
        return section("", heading, table);
    }

    /** Adds a table that stands out, unless it has no rows. */
    Page warnings(String heading, Table table) {
        return section("warning", heading, table);
    }

    private Page section(String style, String heading, Table table) {
        List<List<String>> rows = table.rows();
        if (rows.isEmpty()) {
            return this;
        }
        body.append("<section class=\"" + style + "\"><h2>" + escape(heading) + "</h2>");
        if (rows.size() > MOST_ROWS) {
            body.append("<p>The first " + MOST_ROWS + " of " + Units.number(rows.size()) + " rows.</p>");
        }
        body.append("<div class=\"scroll\"><table>\n<thead>");
        row("th", table.header(), table.alignment());
        body.append("</thead><tbody>\n");
        rows.stream().limit(MOST_ROWS).forEach(cells -> row("td", cells, table.alignment()));
        body.append("</tbody></table></div></section>\n");
        return this;
    }

    private void row(String tag, List<String> cells, String alignment) {
        body.append("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            body.append("<" + tag + (alignment.charAt(column) == 'r' ? " class=\"number\">" : ">")
                    + escape(cells.get(column)) + "</" + tag + ">");
        }
        body.append("</tr>\n");
    }

    /** The whole file, in which the named scripts draw from the data. */
    TextFiles.Content drawnBy(Json data, String... scripts) {
        return out -> {
            StringBuilder code = new StringBuilder(resource("charts.js"));
            for (String script : scripts) {
                code.append(resource(script));
            }
            // Without a "<", no name can end the script element that holds the data.
            String inertData = data.toString().replace("<", "\\u003c");
            out.write(TEMPLATE.formatted(
                            escape(title),
                            resource("report.css"),
                            body,
                            inertData,
                            resource(D3 + "LICENSE"),
                            resource(D3 + "dist/d3.min.js"),
                            code)
                    .getBytes(UTF_8));
        };
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Page.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new FileNotFoundException("the jar lacks " + name);
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String escape(String text) {
        return Text.shorten(ControlCharacters.spellOut(text), MOST_CHARACTERS)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
