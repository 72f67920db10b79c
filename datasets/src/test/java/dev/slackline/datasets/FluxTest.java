package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.assertRefused;
import static dev.slackline.datasets.Samples.edited;
import static dev.slackline.datasets.Samples.read;
import static dev.slackline.datasets.Samples.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FluxTest {
    private static final String FLUX = "topology.yaml";

    private final List<String> warnings = new ArrayList<>();
    private final ReadOptions.Builder options = ReadOptions.builder().warnings(warnings::add);

    private static List<String> operators(Problem problem) {
        return problem.applications().get(0).operators().stream()
                .map(operator -> operator.id() + " x" + operator.parallelism())
                .toList();
    }

    private void assertWarned(String words) {
        assertTrue(warnings.stream().anyMatch(warning -> warning.contains(words)), warnings::toString);
    }

    @Test
    void theLimitOnTasksCapsEachParallelism() {
        Problem problem = read("""
                config: {topology.max.task.parallelism: 2}
                spouts: [{id: in}]
                bolts: [{id: out, parallelism: 8}]
                streams: [{from: in, to: out, grouping: {type: SHUFFLE}}]
                """, options.build());
        assertEquals(List.of("in x1", "out x2"), operators(problem));
    }

    @Test
    void theGraphIsReadAndTheRestAssumedAloud() {
        Problem problem = read(text(FLUX), options.build());
        Application topology = problem.applications().get(0);
        assertEquals("retrying", topology.id());
        assertEquals(List.of("urls x1", "fetch x3", "retry x2"), operators(problem));
        assertEquals(
                List.of(1000.0, 0.0, 0.0),
                topology.operators().stream().map(Operator::rate).toList());
        assertEquals(
                Map.of("cpu", 50.0, "memory", 128.0),
                topology.operators().get(2).demands());
        assertEquals(
                List.of("retry forward true", "urls fields false", "fetch shuffle false"),
                topology.streams().stream()
                        .map(s -> s.from() + " " + s.grouping() + " " + s.feedback())
                        .toList());
        assertEquals(2, problem.cluster().members().size());
        assertWarned("Flux has no costs");
        assertWarned("assumed 2 nodes");
        assertWarned("counts as feedback");
    }

    @Test
    void demandsThatNoNodeCouldMeetAreLeftOutAloud() {
        Problem problem = read(text(FLUX), options.nodes(3).build());
        assertEquals(Map.of(), problem.applications().get(0).operators().get(1).demands());
        assertWarned("resource \"memory\"");
    }

    @Test
    void placeholdersThatMatterNeedValues(@TempDir Path folder) throws IOException {
        String flux = edited(FLUX, "parallelism: 3", "parallelism: ${p}").replace("numTasks: 2", "numTasks: ${a.b}");
        assertRefused(11, "no value is set for ${p}, ${a.b}; give --set p=VALUE", () -> read(flux));
        Path file = Files.writeString(folder.resolve("my.properties"), "# ours\np = 9\na.b=4\n");
        assertEquals(
                List.of("urls x1", "fetch x7", "retry x4"),
                operators(read(flux, options.set("p", "7").properties(file).build())));
    }

    @Test
    void theEnvironmentGivesNoText() {
        assertRefused(19, "${ENV-PATH}", () -> read(edited(FLUX, "id: \"urls\"", "id: \"${ENV-PATH}\"")));
    }

    @Test
    void includesAreLookedForBesideTheFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("more.yaml"), "bolts: [{id: fetch, parallelism: 8}, {id: log}]");
        String flux = text(FLUX) + "includes: [{file: gone.yaml}, {file: more.yaml, override: OVERRIDE}]";
        for (boolean override : new boolean[] {false, true}) {
            Path file = Files.writeString(folder.resolve("main.yaml"), flux.replace("OVERRIDE", "" + override));
            assertEquals(
                    List.of("urls x1", override ? "fetch x8" : "fetch x3", "retry x2", "log x1"),
                    operators(ProblemFiles.read(file, options.build())));
        }
        assertWarned("\"gone.yaml\" is not there");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            components:      | topologySource:  | 6  | in Java code
            parallelism: 3   | paralellism: 3   | 11 | did you mean "parallelism"?
            parallelism: 3   | parallelism: 0   | 9  | 1 or more
            cpuLoad: 50      | parallelism: 50  | 12 | given twice
            cpuLoad: 50      | cpuLoad: 50: 1   | 12 | broken YAML
            id: "retry"      | id: "fetch"      | 15 | two spouts or bolts
            from: "urls"     | from: "url"      | 22 | did you mean "urls"?
            NONE             | NOEN             | 23 | did you mean "NONE"?
            """)
    void aFaultIsNamedWithItsLine(String before, String after, int line, String words) {
        assertRefused(line, words, () -> read(edited(FLUX, before, after)));
    }

    @Test
    void shortYamlCannotStandForTooMuch() {
        StringBuilder bomb = new StringBuilder("components:\n  - &a0 [x]\n");
        for (int level = 1; level < 10; level++) {
            bomb.append("  - &a" + level + " [" + ("*a" + (level - 1) + ",").repeat(9) + "]\n");
        }
        assertRefused(9, "aliases", () -> read(bomb.toString()));
        assertRefused(1, "Nesting Depth", () -> read("bolts: " + "[".repeat(100_000)));
        assertRefused(2, "limit of 150,000", () -> read("bolts:\n" + "a".repeat(150_001)));
        assertRefused(99_998, "limit of 100,000", () -> read("bolts:\n" + "- a\n".repeat(110_000)));
        assertRefused(1, "inside its own anchor", () -> read("bolts: &self [*self]"));
        assertRefused(1, "3,145,728 characters", () -> read("bolts:\n" + "# filler\n".repeat(400_000)));
    }
}
