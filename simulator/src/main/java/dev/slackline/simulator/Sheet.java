package dev.slackline.simulator;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.slackline.model.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The table in a CSV file, however a spreadsheet saved it: the separator is found out, and titles above
 * the header, empty rows and comments are passed over.
 */
final class Sheet {
    private static final String SEPARATORS = ",;\t|";
    private static final int MOST_TITLE_LINES = 1000;
    private static final Pattern SECONDS_SUFFIX = Pattern.compile("[ _]?[(\\[]?(?<![a-z])(s|sec|seconds)[)\\]]?$");

    private final List<String> known;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private char separator;

    /** The header is the first line that has the first two of the known columns. Other columns are notes. */
    Sheet(String text, List<String> known) {
        this.known = known;
        int titles = findHeader(text);
        try {
            readTable(text, titles);
        } catch (CsvParseException e) {
            String after = rows.isEmpty()
                    ? place(titles + 1L)
                    : rows.get(rows.size() - 1).place();
            throw new InvalidInputException(after, "the next row is not valid CSV; check its quotes");
        }
    }

    char separator() {
        return separator;
    }

    List<Row> rows() {
        return rows;
    }

    /** Sets the separator and returns the number of lines above the header. */
    private int findHeader(String text) {
        Iterator<String> lines = text.lines().limit(MOST_TITLE_LINES).iterator();
        for (int titles = 0; lines.hasNext(); titles++) {
            String line = lines.next().replace("\"", "");
            for (int k = 0; k < SEPARATORS.length(); k++) {
                separator = SEPARATORS.charAt(k);
                if (isHeader(List.of(line.split("[" + separator + "]", 1000)))) {
                    return titles;
                }
            }
        }
        throw new InvalidInputException(
                place(1),
                "no line has the columns \"%s\" and \"%s\"; the header should be %s"
                        .formatted(known.get(0), known.get(1), String.join(",", known)));
    }

    private boolean isHeader(List<String> cells) {
        return cells.stream().map(Sheet::columnName).toList().containsAll(known.subList(0, 2));
    }

    private void readTable(String text, int titles) {
        CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .ofCsvRecord(text);
        reader.skipLines(titles);
        List<String> header = List.of();
        for (CsvRecord record : reader) {
            List<String> cells = record.getFields().stream().map(Sheet::trim).toList();
            Row row = new Row(record.getStartingLineNumber(), cells);
            if (header.isEmpty()) {
                header = cells;
                nameColumns(row);
            } else if (!isBlank(cells) && !isComment(cells.get(0)) && !cells.equals(header)) {
                checkWidth(row, header.size());
                rows.add(row);
            }
        }
    }

    private void nameColumns(Row header) {
        for (int k = 0; k < header.cells.size(); k++) {
            String column = columnName(header.cells.get(k));
            if (known.contains(column) && columns.put(column, k) != null) {
                throw header.refuse("the column \"" + column + "\" appears twice");
            }
        }
    }

    private void checkWidth(Row row, int width) {
        if (row.cells.size() > width && !isBlank(row.cells.subList(width, row.cells.size()))) {
            throw row.refuse("it has " + row.cells.size() + " cells and the header " + width
                    + "; put quotes around a cell" + " that holds a \"" + separator + "\"");
        }
    }

    private static boolean isBlank(List<String> cells) {
        return cells.stream().allMatch(String::isEmpty);
    }

    /** The space tells a comment from a spreadsheet's {@code #REF!}, which must not hide its row. */
    private static boolean isComment(String firstCell) {
        return firstCell.startsWith("# ");
    }

    private static String columnName(String cell) {
        return SECONDS_SUFFIX.matcher(trim(cell).toLowerCase(Locale.ROOT)).replaceFirst("");
    }

    /** Also drops no-break spaces, and the mark with which DOS ends a file. */
    private static String trim(String cell) {
        return cell.replace('\u00A0', ' ').replace('\u001A', ' ').strip();
    }

    private static String place(long line) {
        return "line " + line;
    }

    /** One row below the header. */
    final class Row {
        private final long line;
        private final List<String> cells;

        private Row(long line, List<String> cells) {
            this.line = line;
            this.cells = cells;
        }

        /** Empty also if the row is short or the sheet lacks the column. */
        String cell(String column) {
            int index = columns.getOrDefault(column, cells.size());
            return index < cells.size() ? cells.get(index) : "";
        }

        String required(String column) {
            String cell = cell(column);
            if (cell.isEmpty()) {
                throw refuse(
                        columns.containsKey(column)
                                ? "the " + column + " is missing"
                                : "it needs a column \"" + column + "\", which the header lacks");
            }
            return cell;
        }

        String place() {
            return Sheet.place(line);
        }

        InvalidInputException refuse(String reason) {
            return new InvalidInputException(place(), reason);
        }
    }
}
