package dev.slackline.datasets.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.slackline.model.InvalidInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table in a CSV file, however a spreadsheet saved it: the separator is found out, and titles above
 * the header, empty rows and comments are passed over.
 */
public final class CsvTable {
    private static final String SEPARATORS = ",;\t|";
    private static final int MOST_TITLE_LINES = 1000;
    private static final int MOST_TITLE_CHARACTERS = 1 << 20;
    private static final Pattern SECONDS_SUFFIX = Pattern.compile("[ _]?[(\\[]?(?<![a-z])(s|sec|seconds)[)\\]]?$");

    private final List<List<String>> needed;
    private final List<String> known;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private final Iterator<CsvRecord> records;
    private List<String> header = List.of();
    private long lastLine;
    private char separator;

    /**
     * Reads all of the text. Columns are named in lower case, and those that are not named here are notes.
     *
     * @param needed the header is the first line that has a column from each of these lists
     * @param optional the other columns to read
     */
    public CsvTable(Reader in, List<List<String>> needed, List<String> optional) throws IOException {
        this(in, needed, optional, Integer.MAX_VALUE);
    }

    /** Keeps only the first rows, and leaves the others in the text for {@link #forEach}. */
    public CsvTable(Reader in, List<List<String>> needed, List<String> optional, int firstRows) throws IOException {
        this.needed = needed;
        known = Stream.concat(needed.stream().flatMap(List::stream), optional.stream())
                .toList();
        BufferedReader text = new BufferedReader(in);
        int titles = findHeader(peek(text));
        CsvReader<CsvRecord> reader = csv().allowUnclosedQuote(false).ofCsvRecord(text);
        reader.skipLines(titles);
        records = reader.iterator();
        lastLine = titles + 1L;
        for (Row row = nextRow(); row != null; row = rows.size() < firstRows ? nextRow() : null) {
            rows.add(row);
        }
    }

    /** The rows that are kept. */
    public List<Row> rows() {
        return rows;
    }

    /** Gives the rows that are kept, and then reads the others. */
    public void forEach(Consumer<Row> action) throws IOException {
        rows.forEach(action);
        for (Row row = nextRow(); row != null; row = nextRow()) {
            action.accept(row);
        }
    }

    /** The first of some columns that the header has, if they are one of the needed lists. */
    public String firstOf(List<String> alternatives) {
        return alternatives.stream().filter(columns::containsKey).findFirst().orElseThrow();
    }

    /** A parser for the numbers in these columns, whose kept rows tell it the decimal mark. */
    public Numerals numerals(String... numeric) {
        List<String> cells =
                rows.stream().flatMap(row -> Stream.of(numeric).map(row::cell)).toList();
        // Spreadsheets write semicolons where the comma is the decimal mark, and there 7.000 is seven thousand.
        return new Numerals(cells, separator != ';');
    }

    /** The start of the text, which stays to be read. */
    private static String peek(BufferedReader text) throws IOException {
        CharBuffer start = CharBuffer.allocate(MOST_TITLE_CHARACTERS);
        text.mark(start.capacity() + 1);
        int read = 0;
        while (read >= 0 && start.hasRemaining()) {
            read = text.read(start);
        }
        text.reset();
        return start.flip().toString();
    }

    /** Sets the separator and returns the number of lines above the header. */
    private int findHeader(String text) {
        List<String> lines = text.lines().limit(MOST_TITLE_LINES).toList();
        String found = "";
        for (int titles = 0; titles < lines.size(); titles++) {
            for (int k = 0; k < SEPARATORS.length(); k++) {
                separator = SEPARATORS.charAt(k);
                List<String> names = columnNames(lines.get(titles));
                long present = needed.stream()
                        .filter(alternatives -> !Collections.disjoint(names, alternatives))
                        .count();
                if (present == needed.size()) {
                    return titles;
                }
                if (present > 0 && found.isEmpty()) {
                    found = "; " + place(titles + 1L) + " has " + Lines.printable(String.join(", ", names));
                }
            }
        }
        String wanted = needed.stream()
                .map(alternatives -> alternatives.stream().map(Lines::quote).collect(Collectors.joining(" or ")))
                .collect(Collectors.joining(" and "));
        String example = Stream.concat(
                        needed.stream().map(alternatives -> alternatives.get(0)),
                        known.stream()
                                .skip(needed.stream().mapToLong(List::size).sum()))
                .collect(Collectors.joining(","));
        throw new InvalidInputException(
                place(1),
                "no line has the columns " + wanted + found + "; the header could be " + Lines.printable(example));
    }

    /** A title may be any text, and the header's last cell may go on in the next line. */
    private List<String> columnNames(String line) {
        try {
            return csv().allowUnclosedQuote(true).ofCsvRecord(line).stream()
                    .flatMap(record -> record.getFields().stream())
                    .map(this::columnName)
                    .toList();
        } catch (CsvParseException noTable) {
            return List.of();
        }
    }

    private CsvReader.CsvReaderBuilder csv() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true);
    }

    /** Null at the end of the text. */
    private @Nullable Row nextRow() throws IOException {
        while (hasRecord()) {
            CsvRecord record = records.next();
            String[] trimmed = new String[record.getFieldCount()];
            Arrays.setAll(trimmed, k -> trim(record.getField(k)));
            List<String> cells = Arrays.asList(trimmed);
            Row row = new Row(record.getStartingLineNumber(), cells);
            if (header.isEmpty()) {
                header = cells;
                nameColumns(row);
            } else if (!isBlank(cells) && !isComment(cells.get(0)) && !cells.equals(header)) {
                checkWidth(row, header.size());
                lastLine = row.line;
                return row;
            }
        }
        return null;
    }

    private boolean hasRecord() throws IOException {
        try {
            return records.hasNext();
        } catch (UncheckedIOException unreadable) {
            throw unreadable.getCause();
        } catch (CsvParseException broken) {
            throw broken.getCause() instanceof InvalidInputException undecodable
                    ? undecodable
                    : new InvalidInputException(place(lastLine), "the next row is not valid CSV; check its quotes");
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
        return cells.get(0).isEmpty() && cells.stream().allMatch(String::isEmpty);
    }

    /** The space tells a comment from a spreadsheet's {@code #REF!}, which must not hide its row. */
    private static boolean isComment(String firstCell) {
        return firstCell.startsWith("# ");
    }

    /** Joins words, as in {@code tuples_in}. Drops a unit of seconds, as in {@code time (s)}, unless the name is known with it. */
    private String columnName(String cell) {
        String name = trim(cell).toLowerCase(Locale.ROOT);
        String joined = name.replaceAll("[ _-]", "");
        if (known.contains(joined)) {
            return joined;
        }
        return known.contains(name) ? name : SECONDS_SUFFIX.matcher(name).replaceFirst("");
    }

    /** Also drops no-break spaces, and the mark with which DOS ends a file. */
    private static String trim(String cell) {
        return cell.replace('\u00A0', ' ').replace('\u001A', ' ').strip();
    }

    private static String place(long line) {
        return "line " + line;
    }

    /** One row below the header. */
    public final class Row {
        private final long line;
        private final List<String> cells;

        private Row(long line, List<String> cells) {
            this.line = line;
            this.cells = cells;
        }

        /** Empty also if the row is short or the table lacks the column. */
        public String cell(String column) {
            int index = columns.getOrDefault(column, cells.size());
            return index < cells.size() ? cells.get(index) : "";
        }

        public String required(String column) {
            String cell = cell(column);
            if (cell.isEmpty()) {
                throw refuse(
                        columns.containsKey(column)
                                ? "the " + column + " is missing"
                                : "it needs a column \"" + column + "\", which the header lacks");
            }
            return cell;
        }

        public String place() {
            return CsvTable.place(line);
        }

        public InvalidInputException refuse(String reason) {
            return new InvalidInputException(place(), reason);
        }
    }
}
