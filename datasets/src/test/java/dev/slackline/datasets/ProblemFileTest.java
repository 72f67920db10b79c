package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.PROBLEM;
import static dev.slackline.datasets.Samples.assertRefused;
import static dev.slackline.datasets.Samples.edited;
import static dev.slackline.datasets.Samples.read;
import static dev.slackline.datasets.Samples.text;
import static dev.slackline.datasets.Samples.written;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class ProblemFileTest {
    private static void assertReadsClean(String variant) {
        assertEquals(text(PROBLEM), written(read(variant)));
    }

    @Test
    void everyFieldOfVersionOneIsReadAndWrittenBack() {
        assertReadsClean(text(PROBLEM));
    }

    @ParameterizedTest
    @FieldSource("dev.slackline.datasets.Samples#PROBLEMS")
    void encodingsAndLineEndsChangeNothing(String sample) {
        ReadOptions options = Samples.optionsFor(sample);
        String clean = written(read(text(sample), options));
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            for (String mark : List.of("", "\uFEFF")) {
                for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                    byte[] saved = (mark + text(sample).replace("\n", lineEnd)).getBytes(Charset.forName(charset));
                    assertEquals(clean, written(read(saved, options)));
                }
            }
        }
    }

    @Test
    void aWorkOfZeroBesideCostsIsWrittenBack() {
        String file = edited(PROBLEM, "\"costs\":", "\"work\": 0, \"costs\":");
        assertEquals(file, written(read(file)));
    }

    @Test
    void habitsOfHandEditingChangeNothing() {
        String clean = text(PROBLEM);
        assertReadsClean("// Ours\n/* { */\n# Also\n" + clean.replace("},\n", "}, // why\n") + "// end");
        assertReadsClean(clean.replaceAll("(\\n *[]}])", ",$1"));
        assertReadsClean(clean.replaceAll(": ([0-9.]+|true|false)", ": \"$1\""));
        assertReadsClean(clean.replace("\"parallelism\": 2", "parallelism: 2.0").replace("\"fields\"", "'Fields'"));
        assertReadsClean(
                edited(PROBLEM, "{\"id\": \"log\"", "{\"nodes\": null, \"maxPerNode\": null, \"id\": \"log\""));
    }

    @Test
    void letterCaseIsForgivenInAnyLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertReadsClean(Pattern.compile("\"(?!memory|w\")[a-zA-Z]+\":|exclusive|fields")
                    .matcher(text(PROBLEM))
                    .replaceAll(key -> key.group().toUpperCase(Locale.ROOT)));
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void idsMayBeNumbersAndComeLast() {
        Problem problem = read("""
                {"cluster": {"nodes": [{"rack": 7, "id": 1}]}, "applications": [{
                  "streams": [{"to": "2", "from": 1}], "operators": [{"work": 5, "id": 1}, {"id": 2}], "id": 9}]}""");
        assertEquals("1=5 2=0 1>2=0", Samples.outline(problem));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version": 1        | "version": 2              | 2  | has version 2
            "exclusive"         | "exclusve"                | 4  | did you mean "exclusive"?
            "variability": 0.5  | "variability": "0,5"      | 5  | must be a plain number
            false               | 0                         | 6  | must be true or false, but is 0
            "parallelism": 2    | "paralelism": 2           | 14 | did you mean "parallelism"?
            "parallelism": 2    | "parallelism": 2.5        | 14 | operator "read": parallelism must be a whole number
            "parallelism": 2    | "parallelism": 2000000000 | 14 | the limit is 2,000,000
            "parallelism": 2    | "parallelism": 1e30       | 14 | past its limit
            "work": 1           | "work": 1, "Work": 2      | 14 | "Work" is given twice
            "work": 1           | "work": null              | 14 | must be a number, but is null
            "work": 1           | "work": NaN               | 14 | but is "NaN"
            "work": 1           | "work": 1e999             | 14 | finite
            "work": 1           | "work": -1                | 14 | operator "read": work must be 0 or more
            "work": 1,          | "work": 1                 | 14 | broken JSON at column
            "w-1": 1.5          | "w": 1.5                  | 15 | "w" is given twice
            "w-1": 1.5          | "w-2": 1.5                | 15 | in costs, there is no node "w-2"
            ["w"]               | "w"                       | 15 | nodes must be a list
            {"id": "log"}       | {"id": "read"}            | 17 | two operators have the id
            {"id": "log"}       | {}                        | 17 | needs the field "id"
            [3, 1]              | [3, 1, 1]                 | 20 | but has 3
            "to": "log"         | "to": "logs"              | 22 | did you mean "log"?
            "feedback": true    | "feedback": false         | 23 | cycle read -> zählen -> store -> log -> read
            ["read", "store"]   | ["read", "stor"]          | 29 | apart: there is no operator "stor"
            "rate": 0.02        | "rate": 0                 | 8  | minThroughput needs
            "frequency": 0.5,   | ''                        | 40 | needs the field "frequency"
            "id": "old"         | "id": "w-0"               | 39 | makes a node "w-0"
            "from": "w-0"       | "from": "w"               | 44 | counted group
            """)
    void aFaultIsNamedWithItsLine(String before, String after, int line, String words) {
        assertRefused(line, words, () -> read(edited(PROBLEM, before, after)));
    }

    @Test
    void whatIsNoProblemFileIsToldSo() {
        assertRefused(1, "empty", () -> read(" \n"));
        assertRefused(1, "none of the formats", () -> read("hello"));
        assertRefused(1, "Markdown fence", () -> read("```json\n" + text(PROBLEM) + "```"));
        assertRefused(1, "result file", () -> read(text(Samples.RESULT)));
        assertRefused(48, "more follows", () -> read(text(PROBLEM) + "{}"));
        assertRefused(2, "ends too early", () -> read("{\n\"applications\": ["));
        assertRefused(1, "nested more than 100", () -> read("[".repeat(100_000)));
        assertRefused(1, "nested more than 100", () -> read("{\"description\": " + "[".repeat(100_000)));
        byte[] latin = text(PROBLEM).getBytes(StandardCharsets.ISO_8859_1);
        assertRefused(15, "save the file as UTF-8", () -> read(latin, ReadOptions.defaults()));
    }

    @Test
    void optionsReplaceTheTimingAndTheCluster() {
        String bare = "{\"applications\": []}";
        Problem problem = read(
                bare, ReadOptions.builder().nodes(2).timing(Timing.EXCLUSIVE).build());
        assertEquals(Timing.EXCLUSIVE, problem.timing());
        assertEquals(
                List.of("n-0", "n-1"),
                problem.cluster().members().stream().map(Node::id).toList());
        assertEquals(1.25e8, problem.cluster().nodes().get(0).bandwidth().orElseThrow());
        assertTrue(assertThrows(InvalidInputException.class, () -> read(bare))
                .reason()
                .contains("--nodes"));
        ReadOptions idle = ReadOptions.builder().bandwidth(5).build();
        assertThrows(InvalidInputException.class, () -> read(text(PROBLEM), idle));
        assertThrows(InvalidInputException.class, ReadOptions.builder().nodes(2).cluster(problem.cluster())::build);
    }
}
