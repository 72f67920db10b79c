package dev.slackline.datasets.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slackline.datasets.TextFiles;
import dev.slackline.model.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CsvTableTest {
    /** More text than is searched for the header. */
    private static final int ROWS = 100_000;

    private static final String LONG = IntStream.range(0, ROWS)
            .mapToObj(k -> k + ",a note,x" + k + "\n")
            .collect(Collectors.joining("", "number,note,name\n", ""));

    private static List<CsvTable.Row> read(String text) {
        return TextFiles.read(new ByteArrayInputStream(text.getBytes(ISO_8859_1)), "table", in -> {
            List<CsvTable.Row> rows = new ArrayList<>();
            new CsvTable(in, List.of(List.of("name")), List.of("number"), 10).forEach(rows::add);
            return rows;
        });
    }

    @Test
    void aLongTableKeepsEveryCell() {
        List<CsvTable.Row> rows = read(LONG);
        assertEquals(ROWS, rows.size());
        for (int k = 0; k < ROWS; k++) {
            assertEquals(k + "x" + k, rows.get(k).cell("number") + rows.get(k).cell("name"));
        }
    }

    @Test
    void bytesThatAreNoTextAreNamedFarBelowTheHeader() {
        InvalidInputException refusal = assertThrows(InvalidInputException.class, () -> read(LONG + "1,,caf\u00e9\n"));
        assertEquals("table, line " + (ROWS + 2), refusal.place());
    }

    @Property(seed = "27")
    void plainNumbersReadAsThePatternsReadThem(
            @ForAll @Size(max = 4) List<@Chars({'0', '1', '7', '.', ','}) @StringLength(max = 6) String> cells,
            @ForAll boolean pointIsUsual) {
        Numerals numerals = new Numerals(cells, pointIsUsual);
        for (String cell : cells) {
            assertEquals(
                    outcome(() -> numerals.parseByPatterns(cell, "here", "cell")),
                    outcome(() -> numerals.parse(cell, "here", "cell")));
        }
    }

    private static String outcome(DoubleSupplier parse) {
        try {
            return String.valueOf(parse.getAsDouble());
        } catch (InvalidInputException refusal) {
            return refusal.getMessage();
        }
    }
}
