package dev.slackline.cli.compare;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.slackline.datasets.TextFiles;
import dev.slackline.model.InvalidInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Known latencies from a CSV file, such as a benchmark set's optima. */
public final class References {
    private static final List<String> NAME_COLUMNS = List.of("file", "case", "problem");
    private static final List<String> LATENCY_COLUMNS = List.of("optimum", "mark", "saga_best", "reference");

    /** The latency is NaN where the file has none. */
    record Row(OptionalInt processors, double latency) {}

    private final Map<String, List<Row>> rowsByName;

    private References(Map<String, List<Row>> rowsByName) {
        this.rowsByName = rowsByName;
    }

    /** Reads the latencies in the given column, or else in the first of the usual ones. */
    public static References read(Path file, @Nullable String column) {
        List<String> wanted = column == null ? LATENCY_COLUMNS : List.of(column.toLowerCase(Locale.ROOT));
        return TextFiles.read(file, text -> parse(records(text), wanted));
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

    private static List<CsvRecord> records(BufferedReader reader) throws IOException {
        StringWriter whole = new StringWriter();
        reader.transferTo(whole);
        String text = whole.toString();
        boolean semicolons = text.strip().lines().limit(1).anyMatch(header -> header.contains(";"));
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(semicolons ? ';' : ',')
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            return csv.stream()
                    .filter(record -> !String.join("", record.getFields()).isBlank())
                    .toList();
        } catch (CsvParseException broken) {
            throw new InvalidInputException("its text", "it is not CSV: " + broken.getMessage());
        }
    }

    private static References parse(List<CsvRecord> records, List<String> latencyColumns) {
        if (records.isEmpty()) {
            throw new InvalidInputException("line 1", "the file is empty");
        }
        List<String> header = records.get(0).getFields().stream()
                .map(title -> title.strip().toLowerCase(Locale.ROOT))
                .toList();
        int name = column(records.get(0), header, NAME_COLUMNS);
        int latency = column(records.get(0), header, latencyColumns);
        int processors = header.indexOf("processors");
        Map<String, List<Row>> rowsByName = new HashMap<>();
        for (CsvRecord record : records.subList(1, records.size())) {
            if (record.getFieldCount() > header.size()) {
                throw new InvalidInputException(lineOf(record), "it has more cells than the header");
            }
            Row row = new Row(processors(record, processors), latency(record, latency));
            String file = cell(record, name).replace('\\', '/').replaceFirst("^\\.?/", "");
            List<Row> rows = rowsByName.computeIfAbsent(file, unused -> new ArrayList<>());
            if (rows.stream().anyMatch(earlier -> earlier.processors().equals(row.processors()))) {
                throw new InvalidInputException(lineOf(record), "\"" + file + "\" is listed twice");
            }
            rows.add(row);
        }
        return new References(rowsByName);
    }

    private static int column(CsvRecord record, List<String> header, List<String> titles) {
        return titles.stream()
                .mapToInt(header::indexOf)
                .filter(index -> index >= 0)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        lineOf(record),
                        "no column is called " + String.join(" or ", titles) + "; there are "
                                + String.join(", ", header)));
    }

    private static OptionalInt processors(CsvRecord record, int column) {
        String text = cell(record, column);
        if (!text.matches("([1-9]\\d{0,8})?")) {
            throw new InvalidInputException(lineOf(record), "\"" + text + "\" is no number of processors");
        }
        return text.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text));
    }

    private static double latency(CsvRecord record, int column) {
        String text = cell(record, column);
        if (text.isEmpty() || text.equalsIgnoreCase("none")) {
            return Double.NaN;
        }
        // In 1,234 the comma could as well group thousands.
        if (!text.matches("\\d*[.,]?\\d+([eE][-+]?\\d{1,2})?") || text.matches("[1-9]\\d{0,2},\\d{3}")) {
            throw new InvalidInputException(lineOf(record), "\"" + text + "\" is no latency; write it like 1234.5");
        }
        return new BigDecimal(text.replace(',', '.')).doubleValue();
    }

    private static String cell(CsvRecord record, int column) {
        return column >= 0 && column < record.getFieldCount()
                ? record.getField(column).strip()
                : "";
    }

    private static String lineOf(CsvRecord record) {
        return "line " + record.getStartingLineNumber();
    }
}
