package dev.slackline.simulator;

import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Turns the rows of a trace file into changes. */
final class TraceReader {
    private static final List<String> TIMES = List.of("time", "timestamp");
    private static final List<String> EVENT_OR_VALUE = List.of("event", "value");
    private static final List<String> OPTIONAL = List.of("application", "operator", "node", "value");

    private TraceReader() {}

    /** A refusal's place is only the line, as {@code TextFiles} adds the name; the changes carry both. */
    static List<Change> read(Reader in, String name) throws IOException {
        CsvTable table = new CsvTable(in, List.of(TIMES, EVENT_OR_VALUE), OPTIONAL);
        String column = table.firstOf(TIMES);
        Numerals numerals = table.numerals(column, "value");
        boolean profile = table.firstOf(EVENT_OR_VALUE).equals("value");
        List<CsvTable.Row> rows = table.rows();
        double[] times = profile || column.equals("timestamp")
                ? Timestamps.read(rows, column, numerals)
                : rows.stream()
                        .mapToDouble(row -> numerals.parse(row.required(column), row.place(), "time in seconds"))
                        .toArray();
        return IntStream.range(0, times.length)
                .mapToObj(k -> change(
                        rows.get(k),
                        profile,
                        times[k],
                        name + ", " + rows.get(k).place(),
                        numerals))
                .toList();
    }

    /** Each row of a profile is a rate, and need not name an operator. */
    private static Change change(CsvTable.Row row, boolean profile, double time, String place, Numerals numerals) {
        String event = profile ? "rate" : row.required("event").toLowerCase(Locale.ROOT);
        switch (event) {
            case "rate" -> {
                requireEmpty(row, event, "node");
                double rate = numerals.parse(row.required("value"), row.place(), "rate");
                String operator = profile ? row.cell("operator") : row.required("operator");
                return new Change.Rate(time, place, row.cell("application"), operator, rate);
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
