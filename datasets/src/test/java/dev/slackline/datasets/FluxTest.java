package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.assertRefused;
import static dev.slackline.datasets.Samples.edited;
import static dev.slackline.datasets.Samples.read;
import static dev.slackline.datasets.Samples.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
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
        Files.writeString(
                folder.resolve("more.yaml"),
                "bolts: [{id: fetch, parallelism: 8}, {id: log}]\n"
                        + "streams: [{from: fetch, to: log, grouping: {type: NONE}}]");
        String flux = text(FLUX) + "includes: [{file: gone.yaml}, {file: more.yaml, override: OVERRIDE}]";
        for (boolean override : new boolean[] {false, true}) {
            Path file = Files.writeString(folder.resolve("main.yaml"), flux.replace("OVERRIDE", "" + override));
            assertEquals(
                    List.of("urls x1", override ? "fetch x8" : "fetch x3", "retry x2", "log x1"),
                    operators(ProblemFiles.read(file, options.build())));
        }
        assertWarned("\"gone.yaml\" is not there");
    }

    /** A spout {@code s} that feeds a bolt {@code b}, with further fields for the bolt and further lines. */
    private static String pipeline(String bolt, String more) {
        return """
                spouts: [{id: s}]
                bolts: [{id: b, %s}]
                streams: [{from: s, to: b, grouping: {type: SHUFFLE}}]
                """.formatted(bolt) + more;
    }

    private static List<String> streams(Problem problem) {
        return problem.applications().get(0).streams().stream()
                .map(stream -> stream.from() + ">" + stream.to() + " " + stream.grouping())
                .toList();
    }

    private ReadOptions onOneGigabyte() {
        return options.cluster(Cluster.builder()
                        .node(
                                "n",
                                node -> node.cores(4).resource("memory", 1024).resource("cpu", 400))
                        .build())
                .build();
    }

    @Test
    void aMissingLoadTakesTheTopologysDefault() {
        Problem problem = read("""
                config: {topology.component.resources.onheap.memory.mb: 512}
                spouts: [{id: s, onHeapMemoryLoad: 100}]
                bolts: [{id: b, parallelism: 8}, {id: c, offHeapMemoryLoad: 300}]
                streams: [{from: s, to: b, grouping: {type: SHUFFLE}}, {from: b, to: c, grouping: {type: SHUFFLE}}]
                """, onOneGigabyte());
        Result result = Slackline.place(problem, Options.iterations(0));
        assertEquals(4708, result.violations().get(0).needed());
        assertWarned("ignores the offHeapMemoryLoad of \"c\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            className: x                                                 | 1 | 10 | 128
            onHeapMemoryLoad: 1_024, cpuLoad: 0x10, parallelism: 010     | 8 | 16 | 1024
            onHeapMemoryLoad: -1, cpuLoad: -1, numTasks: -1              | 1 | 10 | 128
            config: {topology.tick.tuple.freq.secs: 5}                   | 1 | 10 | 128
            config: {topology.component.cpu.pcore.percent: 30}           | 1 | 30 | 128
            config: {topology.component.resources.offheap.memory.mb: 22} | 1 | 10 | 150
            parallelism: 9, config: {topology.max.task.parallelism: 4}   | 4 | 10 | 128
            parallelism: 9, config: {topology.tasks: 3}                  | 3 | 10 | 128
            parallelism: 2, parallelism: 5                               | 5 | 10 | 128
            parallelism: 2}, {id: b, parallelism: 6                      | 6 | 10 | 128
            """)
    void aBoltGetsWhatStormWouldGiveIt(String fields, int parallelism, double cpu, double memory) {
        Operator bolt = read(pipeline(fields, ""), onOneGigabyte())
                .applications()
                .get(0)
                .operators()
                .get(1);
        assertEquals(parallelism, bolt.parallelism());
        assertEquals(Map.of("cpu", cpu, "memory", memory), bolt.demands());
    }

    @Test
    void settingsAreYaml11AndTheLastKeyWins() {
        Problem problem = read(pipeline("className: x", """
                config:
                  topology.workers: 1
                  topology.workers: 6
                  topology.disable.loadaware.messaging: yes
                  topology.tasks: ${unknown}
                """), options.build());
        assertEquals(6, problem.cluster().members().size());
        assertEquals(List.of("s>b shuffle"), streams(problem));
        assertEquals(Map.of(), problem.applications().get(0).operators().get(1).demands());
        assertWarned("\"topology.workers\" is given twice");
        assertWarned("topology.tasks has a placeholder without a value");
    }

    @Test
    void aLaterStreamReplacesAnEarlierOfTheSameId(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("more.yaml"), """
                streams:
                  - {from: s, to: b, grouping: {type: FIELDS, streamId: default}}
                  - {from: s, to: b, grouping: {type: ALL, streamId: control}}
                """);
        Path file =
                Files.writeString(folder.resolve("t.yaml"), pipeline("className: x", "includes: [{file: more.yaml}]"));
        assertEquals(List.of("s>b fields", "s>b all"), streams(ProblemFiles.read(file, options.build())));
        assertWarned("the later one counts");
    }

    @Test
    void aBoltWithoutInputsIsDropped() {
        Problem problem = read("""
                spouts: [{id: s}]
                bolts: [{id: unused, parallelism: 20}, {id: ticked}]
                streams: [{from: __system, to: ticked, grouping: {type: ALL}}]
                """, options.build());
        assertEquals(List.of("s x1", "ticked x1"), operators(problem));
        assertWarned("no stream leads to the bolt \"unused\"");
    }

    @Test
    void aPlaceholderMayNameAnItemOfAList() {
        String flux = pipeline("parallelism: ${par[1]}", "config: {my.hosts: [${hosts[0]}]}");
        assertRefused(2, "no value is set for ${par[1]}", () -> read(flux));
        assertEquals(
                List.of("s x1", "b x3"),
                operators(read(flux, options.set("par", "[\"2\", \"3\"]").build())));
        assertRefused(
                2, "${par[1]}", () -> read(flux, options.set("par", "[\"2\"]").build()));
    }

    @Test
    void includesAreFoundWhereFluxFindsThem(@TempDir Path folder) throws IOException {
        String production = "src/test/resources/dev/slackline/datasets/production.yaml";
        Path file = Files.createDirectories(folder.resolve("topologies")).resolve("t.yaml");
        Files.writeString(file, pipeline("className: x", "includes: [{file: " + production + ", override: on}]"));
        assertEquals(List.of("s x1", "b x30"), operators(ProblemFiles.read(file)));

        Path resources = Files.createDirectories(folder.resolve("src/main/resources"));
        Files.writeString(resources.resolve("more.yaml"), "bolts: [{id: b, parallelism: 7}]");
        Files.writeString(
                file, pipeline("className: x", "includes: [{resource: true, file: /more.yaml, override: true}]"));
        assertEquals(List.of("s x1", "b x7"), operators(ProblemFiles.read(file)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            components:      | topologySource:  | 6  | in Java code
            parallelism: 3   | paralellism: 3   | 11 | did you mean "parallelism"?
            parallelism: 3   | parallelism: 0   | 9  | 1 or more
            cpuLoad: 50      | Parallelism: 50  | 12 | given twice
            cpuLoad: 50      | cpuLoad: 50: 1   | 12 | broken YAML
            id: "retry"      | id: "urls"       | 15 | a spout and a bolt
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
