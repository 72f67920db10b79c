package dev.slackline.cli.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsAndTableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0          | 0 s
            0.0000425  | 42.5 µs
            0.00099999 | 1 ms
            0.123456   | 123.5 ms
            0.99999    | 1 s
            999.96     | 1,000 s
            1234567.8  | 1,234,568 s
            1e100      | 1E+100 s
            """)
    void roundsTimesToFourDigits(double seconds, String text) {
        assertEquals(text, Units.seconds(seconds));
    }

    @Test
    void choosesAPrefix() {
        assertEquals("999 W", Units.scaled(999, "W"));
        assertEquals("1.25 GB/s", Units.scaled(1.25e9, "B/s"));
    }

    @Test
    void alignsWideLettersAndCountsTheRowsLeftOut() {
        Table table = new Table("lr", "node", "n");
        table.add("節點一", "1");
        table.add("b", "22");
        table.add("c", "3");
        table.add("d", "4");
        assertEquals("\n  node     n\n  節點一   1\n  b       22\n  … and 2 more\n", table.toSection(3));
    }
}
