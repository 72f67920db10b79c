package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The build runs these in a heap of 256 MB and on the default stack. */
class ScaleTest {
    private static final int LENGTH = 100_000;
    private static final Options BRIEFLY =
            Options.within(Duration.ofMillis(100)).withThreads(2);

    @ParameterizedTest
    @MethodSource("dev.slackline.Slackline#algorithms")
    void aShuffleOfAHundredMillionEdgesIsPlaced(String algorithm) {
        Problem problem = Problem.builder()
                .application(
                        "wide",
                        app -> app
                                .operator(
                                        "map",
                                        op -> op.parallelism(10_000).work(1e-4).rate(1e6))
                                .operator("reduce", op -> op.parallelism(10_000).work(1e-4))
                                .stream("map", "reduce", stream -> stream.size(100)))
                .cluster(cluster -> cluster.latency(1e-3).nodes("n", 1000, node -> node.bandwidth(1e8)))
                .build();
        Result result = Slackline.place(problem, BRIEFLY.withAlgorithm(algorithm));

        assertEquals(20_000, result.placement().assignments().size());
        assertEquals(Slackline.evaluate(problem, result.placement()).latency(), result.latency());
        assertTrue(result.latency() > 1.2e-3, "no node holds it all, so some pair is apart");
        assertTrue(result.feasible() || algorithm.equals("abc-paper"), result::toString);
    }

    /** Its first placement, made in a hurry, leaves some of the 500 jobs late. */
    @Test
    void aLargeFleetIsPackedFeasiblyWithNoTimeAtAll() {
        Problem problem = Generator.of("fleet").vertices(25_000).generate();
        Result result = Slackline.place(problem, Options.within(Duration.ZERO).withObjective(Objective.parse("power")));

        assertTrue(result.feasible(), result::toString);
    }

    /** Trying each of these vertices on each node would take half a minute. */
    @ParameterizedTest
    @EnumSource(Timing.class)
    void aVastProblemGetsAFeasibleFirstPlacementThatIsNotBehindRoundRobin(Timing timing) {
        Problem problem = Problem.builder()
                .timing(timing)
                .application(
                        "vast",
                        app -> app.operator(
                                "a", op -> op.parallelism(60_000).work(1e-4).rate(1e7)))
                .nodes("n", 20_000, node -> node.cores(4))
                .build();
        Result first = Slackline.place(problem, Options.iterations(0));
        Result dealt = Slackline.place(problem, Options.iterations(0).withAlgorithm("round-robin"));

        assertTrue(first.feasible(), first::toString);
        assertTrue(first.latency() <= dealt.latency(), first::toString);
    }

    @ParameterizedTest
    @MethodSource("dev.slackline.Slackline#algorithms")
    void aChainOfAHundredThousandIsPlaced(String algorithm) {
        Problem problem = Problem.builder()
                .application("deep", app -> {
                    app.operator("0", op -> op.work(1e-6).rate(50));
                    for (int k = 1; k < LENGTH; k++) {
                        app.operator(Integer.toString(k), op -> op.work(1e-6)).stream(
                                Integer.toString(k - 1), Integer.toString(k));
                    }
                })
                .cluster(cluster -> cluster.latency(1e-3).nodes("n", 16, node -> node.cores(1)))
                .build();
        Result result = Slackline.place(problem, BRIEFLY.withAlgorithm(algorithm));

        assertEquals(LENGTH, result.applications().get(0).criticalPath().size());
        assertTrue(result.latency() >= LENGTH * 1e-6, result::toString);
    }
}
