package dev.slackline.cli.text;

import dev.slackline.datasets.text.ControlCharacters;
import java.util.ArrayList;
import java.util.List;

/** Rows of text under a header, for a terminal or a report. Not thread-safe. */
public final class Table {
    private final String alignment;
    private final List<String> header;
    private final List<List<String>> rows = new ArrayList<>();

    /**
     * Starts a table.
     *
     * @param alignment one letter for each column: {@code l} for left or {@code r} for right
     * @param header the columns' titles, or none
     */
    public Table(String alignment, String... header) {
        this.alignment = alignment;
        this.header = List.of(header).subList(0, Math.min(header.length, alignment.length()));
    }

    /** Adds a row. Cells past the last column are dropped, so that optional columns can stand at the end. */
    public void add(String... cells) {
        rows.add(List.of(cells).subList(0, alignment.length()));
    }

    public String alignment() {
        return alignment;
    }

    public List<String> header() {
        return header;
    }

    public List<List<String>> rows() {
        return rows;
    }

    /** Indented lines with aligned columns, safe for a terminal. Rows past the given number are only counted. */
    private String toText(int mostRows) {
        List<List<String>> lines = new ArrayList<>();
        if (!header.isEmpty()) {
            lines.add(header);
        }
        int shown = rows.size() <= mostRows ? rows.size() : mostRows - 1;
        lines.addAll(rows.subList(0, shown));
        int[] widths = new int[alignment.length()];
        for (List<String> line : lines) {
            for (int column = 0; column < line.size(); column++) {
                widths[column] = Math.max(widths[column], Text.width(ControlCharacters.spellOut(line.get(column))));
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            text.append(pad(line, widths)).append('\n');
        }
        if (shown < rows.size()) {
            text.append("  … and ").append(Units.number(rows.size() - shown)).append(" more\n");
        }
        return text.toString();
    }

    /** A blank line and the table as text, or nothing for a table without rows. */
    public String toSection(int mostRows) {
        return rows.isEmpty() ? "" : "\n" + toText(mostRows);
    }

    public String toSection() {
        return toSection(Integer.MAX_VALUE);
    }

    private String pad(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < cells.size(); column++) {
            String cell = ControlCharacters.spellOut(cells.get(column));
            String gap = " ".repeat(widths[column] - Text.width(cell));
            line.append("  ").append(alignment.charAt(column) == 'r' ? gap + cell : cell + gap);
        }
        return line.toString().stripTrailing();
    }
}
