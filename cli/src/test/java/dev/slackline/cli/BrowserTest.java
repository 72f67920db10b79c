package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs each report's scripts in Chromium, and reads the page that they leave. The profile {@code browser} turns it on. */
@EnabledIfSystemProperty(named = "browser", matches = ".+")
class BrowserTest {
    @TempDir
    Path folder;

    private String drawn(String html) throws IOException, InterruptedException {
        Path page = Files.writeString(folder.resolve("page.html"), html);
        Path dom = folder.resolve("dom.html");
        Path log = folder.resolve("browser.log");
        // Chromium's sandbox does not start as root, which is how containers run.
        Process browser = new ProcessBuilder(
                        System.getProperty("browser"),
                        "--headless",
                        "--no-sandbox",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--enable-logging=stderr",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--dump-dom",
                        page.toUri().toString())
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertTrue(browser.waitFor(2, TimeUnit.MINUTES));
        } finally {
            browser.destroy();
        }
        assertEquals(
                List.of(),
                Files.readAllLines(log).stream()
                        .filter(line -> line.contains("CONSOLE"))
                        .toList());
        String body = Files.readString(dom).replaceAll("(?s)<script.*?</script>", "");
        assertFalse(body.contains("NaN") || body.contains("undefined"), body);
        return body;
    }

    private static long count(String text, String part) {
        return Pattern.compile(Pattern.quote(part)).matcher(text).results().count();
    }

    private static String report(Path problem) {
        String result = slackline("place", problem, "--iterations 2 --json").out();
        return Call.with()
                .input(result)
                .slackline("report", problem, "- -o -")
                .exits(0)
                .out();
    }

    @Test
    void aTaskGraphGetsABarForEachTask() throws IOException, InterruptedException {
        assertEquals(10, count(drawn(report(edge("heft-example"))), "class=\"task\""));
    }

    @Test
    void aFleetGetsItsGraphItsLoadAndItsPower() throws IOException, InterruptedException {
        Path fleet = folder.resolve("fleet.json");
        slackline("generate fleet --vertices 1500 -o", fleet).exits(0);
        String page = drawn(report(fleet));
        assertEquals(3, count(page, "<svg"));
        assertTrue(count(page, "<i style=") > 0, "the legend");
        assertTrue(page.indexOf("worst application") < page.indexOf("sum of latency"));
    }

    @Test
    void aComparisonDrawsTheObjectiveAgainstTime() throws IOException, InterruptedException {
        String page = drawn(slackline(
                        "compare",
                        Call.CLOUD,
                        Call.WORDCOUNT,
                        "--algorithms abc,heft --objective traffic --iterations 3 --html -")
                .out());
        assertTrue(page.contains("traffic against time"));
        assertTrue(count(page, "class=\"line\"") >= 2);
    }

    @Test
    void aSimulationDrawsALineForEachController() throws IOException, InterruptedException {
        String page = drawn(slackline("simulate", Call.WORDCOUNT, "--duration 5s --controllers none,slackline --html -")
                .out());
        assertEquals(5, count(page, "<svg"));
    }
}
