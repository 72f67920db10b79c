package dev.slackline.simulator;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TraceReaderTest {
    private static final String HEADER = "time,event,application,operator,node,value\n";
    private static final List<String> VERSION_1 = List.of(
            "0.0 wordcount/read 1500.0", "10.5 wordcount/read 2500.25", "20.0 worker-1 down", "30.0 worker-1 up");

    private static String fixture() throws IOException {
        try (InputStream in = TraceReaderTest.class.getResourceAsStream("trace-v1.csv")) {
            return new String(in.readAllBytes(), UTF_8).replace("\r", "");
        }
    }

    private static List<String> read(String text, Charset charset) {
        return Trace.read(new ByteArrayInputStream(text.getBytes(charset)), "t.csv").changes().stream()
                .map(TraceReaderTest::describe)
                .toList();
    }

    private static String describe(Change change) {
        if (change instanceof Change.Rate rate) {
            return rate.time() + " " + rate.application() + "/" + rate.operator() + " " + rate.rate();
        }
        Change.Outage outage = (Change.Outage) change;
        return outage.time() + " " + outage.node() + (outage.down() ? " down" : " up");
    }

    /** The whole contract of the reader on arbitrary input; the fuzzer shares it. */
    static void assertReadOrRefused(byte[] bytes) {
        try {
            for (Change change :
                    Trace.read(new ByteArrayInputStream(bytes), "t.csv").changes()) {
                assertTrue(change.time() >= 0 && Double.isFinite(change.time()));
                assertTrue(!(change instanceof Change.Rate rate) || (rate.rate() >= 0 && Double.isFinite(rate.rate())));
            }
        } catch (InvalidInputException refusal) {
            assertTrue(refusal.place().startsWith("t.csv"), refusal::getMessage);
        }
    }

    @Test
    void theVersion1FileReads() throws IOException {
        assertEquals(VERSION_1, read(fixture(), UTF_8));
    }

    static List<String> savedForms() throws IOException {
        String clean = fixture();
        String german = clean.replace(',', ';').replace('.', ',');
        return List.of(
                "\uFEFF" + clean,
                clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                clean.replace(',', '\t'),
                clean.replace(",", " , "),
                clean.replace(",\n", "\n"),
                clean.replace("\n", ",,\n,,,,,\n\n"),
                clean.replace("rate", "Rate").replace("down", "DOWN").replace("time,event", "Time (s),EVENT"),
                clean.replace("1500", "\"1,500\""),
                clean.replace("1500", "1.5E+03"),
                clean.replace("value", "value,note").replace("1500", "1500,\"calm, \"\"so far\"\"\""),
                "A 5\" trace, in time\n\n" + clean + "# the end\n",
                clean.replace("20,down", HEADER + "20,down"),
                "sep=;\n" + german,
                german.replace("1500", "1.500").replace("2500", "2.500"),
                german.replace("1500", "1\u00A0500"),
                "node,event,time,value,operator,application\nworker-1,up,30\nworker-1,down,20\n"
                        + ",rate,10.5,2500.25,read,wordcount\n,rate,0,1500,read,wordcount");
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void aSpreadsheetsFormReadsAsTheCleanFile(String text) {
        assertEquals(VERSION_1, read(text, UTF_8));
    }

    @Test
    void theEncodingIsFoundOut() {
        for (Charset charset : List.of(UTF_8, UTF_16, UTF_16LE)) {
            assertEquals(List.of("1.0 Zürich down"), read(HEADER + "1,down,,,Zürich,", charset));
        }
    }

    @Test
    void aPointIsADecimalPointInTheCleanForm() {
        assertEquals(List.of("1.25 /x 7.0"), read(HEADER + "1.250,rate,,x,,7.000", UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    1,rate,a,x,,2,5     | it has 7 cells and the header 6
                    1,rate,a,x,,"7,000" | the rate "7,000" could be thousands or a decimal
                    1,rate,a,x,,        | the value is missing
                    1,rate,a,x,,NaN     | the rate "NaN" is not a number
                    1,rate,a,x,,1e999   | the rate "1e999" is too large
                    -1,up,,,n,          | the time in seconds "-1" is negative
                    0:30,up,,,n,        | the time in seconds "0:30" is not a number
                    `#REF!,up,,,n,`     | the time in seconds "#REF!" is not a number
                    1,dwon,,,n,         | the event "dwon" is not rate, down or up
                    1,down,n,,,         | the event "down" takes no application
                    1,rate,a,x,n,5      | the event "rate" takes no node
                    """)
    void aBadRowIsRefusedByLineAndCause(String row, String cause) {
        String message = refusal("Title\n" + HEADER + "\n" + row);
        assertTrue(message.startsWith("t.csv, line 4: " + cause), message);
    }

    @Test
    void aBadFileIsRefusedByCause() {
        assertTrue(refusal("1,down,,,n,").contains("the header could be time,event,application,"));
        assertTrue(refusal("time (ms),event,node\n1,down,n").contains("no line has the columns"));
        assertTrue(refusal("time,event,node,Node").contains("line 1: the column \"node\" appears twice"));
        assertTrue(refusal("time,event,host\n1,down,n").contains("needs a column \"node\""));
        assertTrue(refusal("time;event;operator;value\n1;rate;x;7.000").contains("thousands or a decimal"));
        assertTrue(refusal(HEADER + "1,down,,,\"n,\n2,up,,,n,\n").contains("check its quotes"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2024-02-29 23:55:00       | 2024-03-01 00:00:00
                    2024-02-29T23:55:00.500Z  | 2024-03-01T01:00:00.5+01:00
                    2024/02/29 23:55 UTC      | 2024/03/01 00:00 UTC
                    29.02.2024 23:55          | 01.03.2024 00:00
                    2/29/24 11:55 PM          | 3/1/24 12:00 AM
                    29/02/2024 23:55          | 01/03/2024 0:00
                    01/03/2024 10:00          | 01/03/2024 10:05
                    1709250900                | 1709251200
                    1709250900000             | 1709251200000
                    0                         | 300
                    """)
    void aProfileReadsAsRatesFromItsEarliestRow(String first, String second) {
        assertEquals(
                List.of("0.0 / 90.0", "300.0 / 120.5"),
                read("Timestamp,Value\n" + second + ",120.5\n" + first + ",90\n", UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    01/03/2024 | 02/03/2024 | line 3: the timestamp "02/03/2024" could have its day or its month first
                    2024-02-28 | 2024-02-30 | line 3: the timestamp "2024-02-30" is not a date and time like "2024-02-28"
                    45352      | 45352.0035 | line 2: the timestamp "45352" could be seconds or a spreadsheet's days
                    """)
    void aTimestampInDoubtIsRefused(String first, String second, String cause) {
        String message = refusal("timestamp,value\n" + first + ",1\n" + second + ",2\n");
        assertTrue(message.startsWith("t.csv, " + cause), message);
    }

    @Test
    void aProfileIsDividedAmongTheSourcesAsTheirRatesAre() {
        Problem problem = Problem.builder()
                .application("a", app -> app.operator("x", op -> op.rate(1)).operator("y", op -> {}))
                .application("b", app -> app.operator("x", op -> op.rate(3)))
                .node("n", node -> {})
                .build();
        String text = "timestamp,value,application,operator\n0,80\n1,7,b\n2,5,,y";
        Trace trace = Trace.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "t.csv");
        assertEquals(
                List.of("0.0 a/x 20.0", "0.0 b/x 60.0", "1.0 b/x 7.0", "2.0 a/y 5.0"),
                NameResolver.resolve(trace, problem).stream()
                        .map(TraceReaderTest::describe)
                        .toList());
        assertEquals(Map.of(0.0, 80.0), trace.totalRates());
        assertThrows(InvalidInputException.class, () -> NameResolver.resolve(trace, problem.withRatesTimes(0)));
    }

    private static String refusal(String text) {
        return assertThrows(InvalidInputException.class, () -> read(text, UTF_8))
                .getMessage();
    }

    @Property(tries = 300, seed = "1")
    void anyBytesAreReadOrRefused(@ForAll byte[] bytes) {
        assertReadOrRefused(bytes);
    }

    @Property(tries = 500, seed = "2")
    void aDamagedTraceIsReadOrRefused(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] telling = "\",;\t\r\n .-e9#".getBytes(UTF_8);
        byte[] bytes = fixture().getBytes(UTF_8);
        for (int damage = random.nextInt(4); damage >= 0; damage--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? telling[random.nextInt(telling.length)] : (byte) random.nextInt();
        }
        assertReadOrRefused(bytes);
    }
}
