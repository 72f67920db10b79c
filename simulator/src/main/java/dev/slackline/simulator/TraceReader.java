package dev.slackline.simulator;

import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;

/** Turns the rows of a trace file into changes. */
final class TraceReader {
    private static final List<List<String>> NEEDED = List.of(List.of("time"), List.of("event"));
    private static final List<String> OPTIONAL = List.of("application", "operator", "node", "value");

    private TraceReader() {}

    /** A refusal's place is only the line, as {@code TextFiles} adds the name; the changes carry both. */
    static List<Change> read(Reader in, String name) throws IOException {
        CsvTable table = new CsvTable(in, NEEDED, OPTIONAL);
        Numerals numerals = table.numerals("time", "value");
        return table.rows().stream()
                .map(row -> change(row, name + ", " + row.place(), numerals))
                .toList();
    }

    private static Change change(CsvTable.Row row, String place, Numerals numerals) {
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
            default -> throw row.refuse("the event " + Lines.quote(row.cell("event")) + " is not rate, down or up");
        }
    }

    /** A cell that the event has no use for shows that the row has slipped, or means something that we would not do. */
    private static void requireEmpty(CsvTable.Row row, String event, String... columns) {
        for (String column : columns) {
            if (!row.cell(column).isEmpty()) {
                throw row.refuse("the event \"%s\" takes no %s, but that cell holds %s"
                        .formatted(event, column, Lines.quote(row.cell(column))));
            }
        }
    }
}
