package dev.slackline.datasets;

import dev.slackline.Counters;
import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Reads CSV tables that have a row of {@link Counters} for each instance. */
public final class CounterFiles {
    private static final List<List<String>> NEEDED = Stream.of(
                    "application",
                    "operator",
                    "instance",
                    "node",
                    "seconds",
                    "tuplesin",
                    "tuplesout",
                    "bytesout",
                    "busyseconds")
            .map(List::of)
            .toList();
    private static final List<String> OPTIONAL = List.of("cpuseconds", "statebytes");
    private static final Set<String> UNKNOWN = Set.of("", "-", "nan", "na", "n/a", "#n/a", "null");

    private CounterFiles() {}

    /**
     * Reads a table. A figure whose cell is empty, {@code NaN} or {@code N/A} is not known.
     *
     * @throws InvalidInputException if the file cannot be read as such a table
     */
    public static List<Counters> read(Path file) {
        return TextFiles.read(file, CounterFiles::parse);
    }

    /** Reads a stream as {@link #read(Path)} does a file; {@code name} stands for it in messages. */
    public static List<Counters> read(InputStream in, String name) {
        return TextFiles.read(in, name, CounterFiles::parse);
    }

    private static List<Counters> parse(Reader text) throws IOException {
        CsvTable table = new CsvTable(text, NEEDED, OPTIONAL);
        Numerals numerals = table.numerals(
                "seconds", "tuplesin", "tuplesout", "bytesout", "busyseconds", "cpuseconds", "statebytes");
        return table.rows().stream()
                .map(row -> new Counters(
                        Instance.of(row.required("application"), row.required("operator"), index(row, numerals)),
                        row.required("node"),
                        figure(row, "seconds", numerals),
                        figure(row, "tuplesIn", numerals),
                        figure(row, "tuplesOut", numerals),
                        figure(row, "bytesOut", numerals),
                        figure(row, "busySeconds", numerals),
                        figure(row, "cpuSeconds", numerals),
                        figure(row, "stateBytes", numerals)))
                .toList();
    }

    private static int index(CsvTable.Row row, Numerals numerals) {
        double index = numerals.parse(row.required("instance"), row.place(), "instance");
        if (index != Math.rint(index) || index > Integer.MAX_VALUE) {
            throw row.refuse(
                    "the instance " + Lines.quote(row.cell("instance")) + " is not a whole number within limits");
        }
        return (int) index;
    }

    /** The difference of a counter that restarted is negative. */
    private static double figure(CsvTable.Row row, String column, Numerals numerals) {
        String cell = row.cell(column.toLowerCase(Locale.ROOT));
        if (UNKNOWN.contains(cell.toLowerCase(Locale.ROOT))) {
            return Double.NaN;
        }
        return cell.startsWith("-")
                ? -numerals.parse(cell.substring(1), row.place(), column)
                : numerals.parse(cell, row.place(), column);
    }
}
