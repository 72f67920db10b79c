package dev.slackline.simulator;

import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns the rows of a trace file into changes. */
final class TraceReader {
    private static final int MOST_MEGABYTES = 256;
    private static final List<String> COLUMNS = List.of("time", "event", "application", "operator", "node", "value");

    private TraceReader() {}

    static List<Change> read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(MOST_MEGABYTES << 20);
        if (in.read() >= 0) {
            throw new InvalidInputException(name, "a trace may have at most " + MOST_MEGABYTES + " MB");
        }
        Sheet sheet = new Sheet(bytes, name, COLUMNS);
        List<String> numbers = sheet.rows().stream()
                .flatMap(row -> Stream.of(row.cell("time"), row.cell("value")))
                .toList();
        // Spreadsheets write semicolons where the comma is the decimal mark, and there 7.000 is seven thousand.
        Numerals numerals = new Numerals(numbers, sheet.separator() != ';');
        return sheet.rows().stream().map(row -> change(row, numerals)).toList();
    }

    private static Change change(Sheet.Row row, Numerals numerals) {
        String place = row.place();
        double time = numerals.parse(row.required("time"), place, "time in seconds");
        String event = row.required("event").toLowerCase(Locale.ROOT);
        switch (event) {
            case "rate" -> {
                requireEmpty(row, event, "node");
                double rate = numerals.parse(row.required("value"), place, "rate");
                return new Change.Rate(time, place, row.cell("application"), row.required("operator"), rate);
            }
            case "down", "up" -> {
                requireEmpty(row, event, "application", "operator", "value");
                return new Change.Outage(time, place, row.required("node"), event.equals("down"));
            }
            default -> throw row.refuse("the event " + Names.quote(row.cell("event")) + " is not rate, down or up");
        }
    }

    /** A cell that the event has no use for shows that the row has slipped, or means something that we would not do. */
    private static void requireEmpty(Sheet.Row row, String event, String... columns) {
        for (String column : columns) {
            if (!row.cell(column).isEmpty()) {
                throw row.refuse("the event \"%s\" takes no %s, but that cell holds %s"
                        .formatted(event, column, Names.quote(row.cell(column))));
            }
        }
    }
}
