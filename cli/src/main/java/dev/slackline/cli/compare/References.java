package dev.slackline.cli.compare;

import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import dev.slackline.model.Objective;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Known values from a CSV file, such as a benchmark set's optima. */
public final class References {
    private static final List<String> NAME_COLUMNS = List.of("file", "case", "problem");
    private static final String PROCESSORS = "processors";
    private static final List<String> VALUE_COLUMNS = List.of("optimum", "mark", "saga_best", "reference", "best");
    private static final String OBJECTIVE = "objective";

    /** The value is NaN where the file has none. It is a latency where the row names no objective. */
    record Row(OptionalInt processors, double value, boolean isLatency) {}

    private final Map<String, List<Row>> rowsByName;

    private References(Map<String, List<Row>> rowsByName) {
        this.rowsByName = rowsByName;
    }

    /** Reads the values in the given column, or else in the first of the usual ones, without the rows for another first figure. */
    public static References read(Path file, @Nullable String column, String figure) {
        List<String> wanted = column == null ? VALUE_COLUMNS : List.of(column.toLowerCase(Locale.ROOT));
        return TextFiles.read(
                file,
                text -> parse(
                        new CsvTable(text, List.of(NAME_COLUMNS, wanted), List.of(PROCESSORS, OBJECTIVE)),
                        wanted,
                        figure));
    }

    /** Without the rows that name another number of processors. */
    public References onlyFor(int processors) {
        Map<String, List<Row>> kept = new HashMap<>();
        rowsByName.forEach((name, rows) -> kept.put(
                name,
                rows.stream()
                        .filter(row -> row.processors().orElse(processors) == processors)
                        .toList()));
        return new References(kept);
    }

    /** The rows whose name is the longest ending of the file's path, with or without its extension. */
    List<Row> rowsOf(Path file) {
        Path path = file.toAbsolutePath().normalize();
        for (int first = 0; first < path.getNameCount(); first++) {
            String ending = path.subpath(first, path.getNameCount()).toString().replace('\\', '/');
            List<Row> rows = rowsByName.getOrDefault(ending, rowsByName.get(ending.replaceFirst("\\.[^./]*$", "")));
            if (rows != null) {
                return rows;
            }
        }
        return List.of();
    }

    private static References parse(CsvTable table, List<String> valueColumns, String figure) {
        String name = table.firstOf(NAME_COLUMNS);
        String value = table.firstOf(valueColumns);
        Numerals numerals = table.numerals(value);
        Map<String, List<Row>> rowsByName = new HashMap<>();
        for (CsvTable.Row line : table.rows()) {
            String objective = line.cell(OBJECTIVE).split(",", -1)[0].strip();
            if (!objective.isEmpty()
                    && !Objective.of(objective).figures().get(0).equalsIgnoreCase(figure)) {
                continue;
            }
            String known = line.cell(value);
            boolean none = known.isEmpty() || known.equalsIgnoreCase("none");
            Row row = new Row(
                    processors(line),
                    none ? Double.NaN : numerals.parse(known, line.place(), objective.isEmpty() ? "latency" : figure),
                    objective.isEmpty());
            String file = line.cell(name).replace('\\', '/').replaceFirst("^\\.?/", "");
            List<Row> rows = rowsByName.computeIfAbsent(file, unused -> new ArrayList<>());
            if (rows.stream().anyMatch(earlier -> earlier.processors().equals(row.processors()))) {
                throw line.refuse(Lines.quote(file) + " is listed twice");
            }
            rows.add(row);
        }
        return new References(rowsByName);
    }

    private static OptionalInt processors(CsvTable.Row line) {
        String text = line.cell(PROCESSORS);
        if (text.isEmpty()) {
            return OptionalInt.empty();
        }
        // A spreadsheet may show a whole number with decimals; three zeros could be thousands.
        String whole = text.replaceFirst("[.,]0{1,2}$", "");
        if (!whole.matches("[1-9]\\d{0,8}")) {
            throw line.refuse(Lines.quote(text) + " is no number of processors");
        }
        return OptionalInt.of(Integer.parseInt(whole));
    }
}
