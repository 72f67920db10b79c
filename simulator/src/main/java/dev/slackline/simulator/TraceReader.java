package dev.slackline.simulator;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns the rows of a trace file into changes. */
final class TraceReader {
    private static final List<String> COLUMNS = List.of("time", "event", "application", "operator", "node", "value");

    private TraceReader() {}

    /** A refusal's place is only the line, as {@code TextFiles} adds the name; the changes carry both. */
    static List<Change> read(Reader in, String name) throws IOException {
        StringWriter text = new StringWriter();
        in.transferTo(text);
        Sheet sheet = new Sheet(text.toString(), COLUMNS);
        List<String> numbers = sheet.rows().stream()
                .flatMap(row -> Stream.of(row.cell("time"), row.cell("value")))
                .toList();
        // Spreadsheets write semicolons where the comma is the decimal mark, and there 7.000 is seven thousand.
        Numerals numerals = new Numerals(numbers, sheet.separator() != ';');
        return sheet.rows().stream()
                .map(row -> change(row, name + ", " + row.place(), numerals))
                .toList();
    }

    private static Change change(Sheet.Row row, String place, Numerals numerals) {
        double time = numerals.parse(row.required("time"), row.place(), "time in seconds");
        String event = row.required("event").toLowerCase(Locale.ROOT);
        switch (event) {
            case "rate" -> {
                requireEmpty(row, event, "node");
                double rate = numerals.parse(row.required("value"), row.place(), "rate");
                return new Change.Rate(time, place, row.cell("application"), row.required("operator"), rate);
            }
            case "down", "up" -> {
                requireEmpty(row, event, "application", "operator", "value");
                return new Change.Outage(time, place, row.required("node"), event.equals("down"));
            }
            default ->
                throw row.refuse("the event " + NameResolver.quote(row.cell("event")) + " is not rate, down or up");
        }
    }

    /** A cell that the event has no use for shows that the row has slipped, or means something that we would not do. */
    private static void requireEmpty(Sheet.Row row, String event, String... columns) {
        for (String column : columns) {
            if (!row.cell(column).isEmpty()) {
                throw row.refuse("the event \"%s\" takes no %s, but that cell holds %s"
                        .formatted(event, column, NameResolver.quote(row.cell(column))));
            }
        }
    }
}
