package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.assertRefused;
import static dev.slackline.datasets.Samples.edited;
import static dev.slackline.datasets.Samples.outline;
import static dev.slackline.datasets.Samples.read;
import static dev.slackline.datasets.Samples.text;
import static dev.slackline.datasets.Samples.twoNodes;
import static dev.slackline.datasets.Samples.written;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Cluster;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskGraphFormatsTest {
    @Test
    void dotGivesTimesAndItsOwnNodes() {
        Problem problem = read(text("tasks.dot"));
        assertEquals("a=2 b=3 c=4 d=1 a>b=5 a>c=6 b>d=7 c>d=8", outline(problem));
        assertEquals(Timing.EXCLUSIVE, problem.timing());
        assertEquals(2, problem.cluster().members().size());
        assertEquals(1, problem.cluster().nodes().get(0).bandwidth().orElseThrow());
        assertEquals(
                5,
                read(text("tasks.dot"), ReadOptions.builder().nodes(5).build())
                        .cluster()
                        .members()
                        .size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            digraph { node [Weight=1] edge [Weight=2] a -> b -> c }          | a=1 b=1 c=1 a>b=2 b>c=2
            digraph { a->{b c}[Weight=3]; b, c [Weight=1.5e-1] }             | a=0 b=0.15 c=0.15 a>b=3 a>c=3
            digraph { subgraph s { node [Weight=7] a } b; subgraph s {} -> b } | a=7 b=0 a>b=0
            strict digraph { a [Weight=1]; a:p:n -> b [Weight=1]; a -> b [Weight=4] } | a=1 b=0 a>b=4
            digraph { a [weight=1]; b [weight=2]; a -> b [weight=3] }        | a=1 b=2 a>b=3
            digraph { a [weight=1]; b [weight=2]; a -> b [Weight=3] }        | a=1 b=2 a>b=3
            digraph { node [Weight=1]; a -> b [Weight=3, weight=100] }       | a=1 b=1 a>b=3
            digraph { edge [weight=100]; a -> b; a, b [Weight=1] }           | a=1 b=1 a>b=0
            digraph { 1 [size="80", alpha="0.1"] 1 -> 2 [size ="3"] 2 [size="9"] } | 1=80 2=9 1>2=3
            digraph { size="7,9"; a [Weight=2, size=5] }                     | a=2
            digraph { a [Weight=1, Weight=2]; b [Weight=""] }                | a=2 b=0
            digraph { subgraph s { node [Weight=5]; a } subgraph s { b } c } | a=5 b=5 c=0
            digraph { subgraph s { edge [Weight=5] } node [Weight=1] subgraph s { a -> b } } | a=1 b=1 a>b=5
            digraph { subgraph s { node [Weight=5] a } subgraph t { subgraph s { b } } } | a=5 b=0
            digraph { node [Weight=1] a -> b [key=k, Weight=2] a -> b [key=k, Weight=3] } | a=1 b=1 a>b=3
            digraph { node [Weight=1]; "a\\\\b"; "a\\b"; "c\\\\" }           | a\\\\b=1 a\\b=1 c\\\\=1
            DIGRAPH g { /**/ "no" + "de" [label=<<b>]</b>>][Weight=2] rank=same } | node=2
            digraph { "say \\"x\\"" [Weight=1] é [Weight=2] }                 | say "x"=1 é=2
            """)
    void theDotLanguageIsUnderstood(String dot, String expected) {
        assertEquals(expected, outline(read(dot, twoNodes())));
    }

    @Test
    void aLayoutWeightIsNoDelay() {
        List<String> warnings = new ArrayList<>();
        Problem problem = read(
                "digraph { node [Weight=1]; a -> b [weight=100]; a -> c [weight=100] }",
                ReadOptions.builder().nodes(2).warnings(warnings::add).build());
        assertEquals(2, Slackline.place(problem, Options.iterations(1)).latency());
        assertTrue(warnings.get(0).contains("layout hint"), warnings::toString);
    }

    @Test
    void onlyTheGraphItselfNamesItsNodes() {
        String dot = "digraph { TargetSystem=\"Homogeneous-3\"; { TargetSystem=\"Homogeneous-5\" a [Weight=1] } }";
        assertEquals(3, read(dot).cluster().members().size());
    }

    @Test
    void idsThatQuotesCannotHoldReadBack() {
        Problem problem = read("digraph { node [Weight=1]; <a\\> -> \"a\\\\\" -> <b\\\"c> }", twoNodes());
        assertEquals(outline(problem), outline(read(written(out -> ProblemFiles.writeDot(problem, out)), twoNodes())));
    }

    @Test
    void aNegativeSizeOnAnEdgeMeansNoData() {
        assertEquals(
                "a=1 b=2 a>b=0",
                outline(read("digraph { a [size=1]; b [size=2]; a -> b [size=\"-1.\"] }", twoNodes())));
        assertRefused(1, "0 or more", () -> read("digraph { a [size=-1] }", twoNodes()));
        assertRefused(1, "0 or more", () -> read("digraph { node [Weight=1]; a -> b [Weight=-1] }", twoNodes()));
    }

    @Test
    void missingWeightsAreReported() {
        List<String> warnings = new ArrayList<>();
        read(
                "digraph { a [Weight=1]; a -> b }",
                ReadOptions.builder().nodes(1).warnings(warnings::add).build());
        assertEquals(2, warnings.size());
        assertTrue(warnings.get(0).contains("first \"b\""), warnings.get(0));
        assertRefused(1, "no task has a time", () -> read("digraph { a -> b }", twoNodes()));
    }

    @Test
    void withoutAListenerWarningsGoToTheLog() {
        List<String> logged = new ArrayList<>();
        Logger log = Logger.getLogger("dev.slackline.datasets");
        log.setFilter(entry -> !logged.add(entry.getMessage()));
        try {
            read("digraph { a [Weight=1]; b }", ReadOptions.builder().nodes(1).build());
        } finally {
            log.setFilter(null);
        }
        assertTrue(logged.get(0).contains("tasks without a Weight"), logged::toString);
    }

    @Test
    void shortDotCannotStandForTooMuch() {
        String group = IntStream.range(0, 1000).mapToObj(k -> "v" + k).collect(Collectors.joining(" ", "{", "}"));
        assertRefused(1, "limit of 500,000", () -> read("digraph {" + group + "->" + group + "}"));
        assertRefused(1, "nested more than 100", () -> read("digraph " + "{".repeat(100_000)));
    }

    @Test
    void aDrawnTaskGraphReadsBackWhateverItsNames() {
        Problem problem = read(text("tasks.dot").replace(" b ", " \"x\\\\ \\\"&lt;\\\\\" "));
        Placement placement = Placement.builder()
                .assign(Instance.of("diamond", "a", 0), "n-1")
                .build();
        String dot = written(out -> ProblemFiles.writeDot(problem, placement, out));
        assertEquals(outline(problem), outline(read(dot, twoNodes())));
        assertTrue(dot.contains("label=\"a\\non n-1\"") && dot.contains("&amp;lt;"), dot);
    }

    @Test
    void stgKeepsItsDummiesAndMayHaveCommunication() {
        assertEquals("0=0 1=9 2=4 3=0 0>1=0 0>2=0 1>3=0 2>3=0", outline(read(text("tasks.stg"), twoNodes())));
        assertEquals("0=0 1=9 2=0 0>1=5 1>2=6", outline(read("1\n0 0 0\n1 9 1\n0 5\n2 0 1\n1 6\n", twoNodes())));
    }

    @Test
    void dagBenchBringsItsNetwork() {
        Problem problem = read(text("dagbench.json"));
        assertEquals("a=3 b=5 a>b=10", outline(problem));
        assertEquals(4, problem.cluster().nodes().get(2).speed());
        assertEquals(
                List.of(100.0, 100.0, 50.0),
                problem.cluster().links().stream()
                        .map(link -> link.bandwidth().orElseThrow())
                        .toList());
        Cluster uniform = read(edited("dagbench.json", "50.0", "100")).cluster();
        assertEquals(List.of(), uniform.links());
        assertEquals(100, uniform.nodes().get(2).bandwidth().orElseThrow());
    }

    @Test
    void aWorkflowsEdgesCarryTheFilesThatPass() {
        assertEquals("b=0 a=2.5 c=1 a>b=5.000000007E9 a>c=0", outline(read(text("workflow.json"), twoNodes())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tasks.dot     | digraph          | graph              | 1  | undirected
            tasks.dot     | Weight=3         | Weight=three       | 5  | Weight must be a plain number
            tasks.dot     | Weight=3         | Weight=3,5         | 5  | expected "="
            tasks.dot     | Weight=3         | Weight=-3          | 5  | must be 0 or more
            tasks.dot     | Weight=8         | Weight="8          | 11 | never closed
            tasks.dot     | c -> d           | d -> a             | 11 | cycle a -> b -> d -> a
            tasks.stg     | 3 0 2 1 2        | ''                 | 6  | promises 4 tasks
            tasks.stg     | 3 0 2 1 2        | 3 0 2 1            | 5  | promises 2 predecessors, but lists 1
            tasks.stg     | 2 4 1 0          | 2 4 1 7            | 4  | no operator "7"
            dagbench.json | "speed": 100}    | "speed": 99}       | 12 | two different speeds
            dagbench.json | "source": "z"    | "source": "y"      | 7  | no edge joins node "y" and node "z"
            dagbench.json | "cost": 5.0      | "weight": 5.0      | 4  | needs the field "cost"
            workflow.json | ["b", "c"]       | ["b", "e"]         | 8  | no task "e"
            workflow.json | "id": "g"        | "id": "h"          | 7  | no size of the file "g"
            workflow.json | {"id": "c", "run | {"id": "d", "run   | 9  | has no runtimeInSeconds
            workflow.json | "specification"  | "jobs"             | 5  | before 1.5
            """)
    void aFaultIsNamedWithItsLine(String sample, String before, String after, int line, String words) {
        assertRefused(line, words, () -> read(edited(sample, before, after), twoNodes()));
    }
}
