package dev.slackline.datasets;

import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import dev.slackline.model.Counters;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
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
    private static final int ROWS_THAT_TELL_THE_DECIMAL_MARK = 10_000;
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
        CsvTable table = new CsvTable(text, NEEDED, OPTIONAL, ROWS_THAT_TELL_THE_DECIMAL_MARK);
        Numerals numerals = table.numerals(
                "seconds", "tuplesin", "tuplesout", "bytesout", "busyseconds", "cpuseconds", "statebytes");
        // A million rows have only some thousands of different names.
        Map<String, String> names = new HashMap<>();
        UnaryOperator<String> shared = name -> names.computeIfAbsent(name, first -> first);
        List<Counters> counters = new ArrayList<>();
        table.forEach(row -> counters.add(counters(row, numerals, shared)));
        return List.copyOf(counters);
    }

    private static Counters counters(CsvTable.Row row, Numerals numerals, UnaryOperator<String> shared) {
        String place = row.place();
        return new Counters(
                Instance.of(
                        shared.apply(row.required("application")),
                        shared.apply(row.required("operator")),
                        index(row, numerals.parse(row.required("instance"), place, "instance"))),
                shared.apply(row.required("node")),
                figure(row.cell("seconds"), numerals, place, "seconds"),
                figure(row.cell("tuplesin"), numerals, place, "tuplesIn"),
                figure(row.cell("tuplesout"), numerals, place, "tuplesOut"),
                figure(row.cell("bytesout"), numerals, place, "bytesOut"),
                figure(row.cell("busyseconds"), numerals, place, "busySeconds"),
                figure(row.cell("cpuseconds"), numerals, place, "cpuSeconds"),
                figure(row.cell("statebytes"), numerals, place, "stateBytes"));
    }

    private static int index(CsvTable.Row row, double index) {
        if (index != Math.rint(index) || index > Integer.MAX_VALUE) {
            throw row.refuse(
                    "the instance " + Lines.quote(row.cell("instance")) + " is not a whole number within limits");
        }
        return (int) index;
    }

    /** The difference of a counter that restarted is negative. */
    private static double figure(String cell, Numerals numerals, String place, String column) {
        boolean startsWithDigit = !cell.isEmpty() && Character.isDigit(cell.charAt(0));
        if (!startsWithDigit && UNKNOWN.contains(cell.toLowerCase(Locale.ROOT))) {
            return Double.NaN;
        }
        return cell.startsWith("-")
                ? -numerals.parse(cell.substring(1), place, column)
                : numerals.parse(cell, place, column);
    }
}
