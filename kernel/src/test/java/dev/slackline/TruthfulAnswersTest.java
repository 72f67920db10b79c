package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is free because a field was left out, and no answer claims what is not so. */
class TruthfulAnswersTest {
    private static final Options SEARCH = Options.iterations(2).withThreads(1);

    private static final Problem ONLY_COSTS = Problem.builder()
            .application("app", app -> app.operator("a", op -> op.rate(100).cost("gpu", 0.002)))
            .node("pi", node -> node.pricePerHour(0.1))
            .cluster(cluster -> cluster.nodes("gpu", 2, node -> node.pricePerHour(3)))
            .build();

    private static final Problem SATURATED = Problem.builder()
            .application("app", app -> app.operator("a", op -> op.rate(1000).work(0.001)))
            .node("n", node -> {})
            .cluster(cluster -> cluster.maxUtilization(1))
            .build();

    private static final Problem PAIR = Problem.builder()
            .application(
                    "app",
                    app -> app.operator("a", op -> op.rate(10).work(0.001)).operator("b", op -> op.work(0.001)).stream(
                            "a", "b", stream -> stream.size(100)))
            .cluster(cluster -> cluster.latency(0.01).nodes("n", 2, node -> node.cores(4)))
            .build();

    @Test
    void anOperatorWithOnlyCostsRunsOnlyWhereTheySay() {
        Result result = Slackline.place(ONLY_COSTS, SEARCH);
        assertEquals(0.0025, result.latency(), 1e-12);
        assertTrue(result.proved());
        assertEquals(List.of("eligibility"), broken(Slackline.evaluate(ONLY_COSTS, Rows.of("a", "pi"))));
    }

    @Test
    void withAWorkOfZeroItRunsAnywhere() {
        Result result = Slackline.place(ONLY_COSTS.withOperator("app", "a", op -> op.work(0)), SEARCH);
        assertEquals("pi", result.placement().nodeOf("app", "a", 0));
    }

    @Test
    void sizingNeitherRentsNorFallsBackOnANodeWithoutACost() {
        Options cheapest = SEARCH.withObjective(Objective.parse("cost"));
        assertEquals(
                3,
                Slackline.size(ONLY_COSTS, Sizing.forLoad(1), cheapest).result().cost());
        Problem oneGpu = ONLY_COSTS.withNode("gpu-1", node -> node.draining(true));
        assertFalse(Slackline.size(oneGpu, Sizing.forLoad(1).withSurvivalOf(Sizing.Loss.NODE), cheapest)
                .found());
    }

    @Test
    void sizingNamesThePartitionThatNoWidthDivides() {
        Problem skewed = Problem.builder()
                .application(
                        "app",
                        app -> app.operator(
                                "count",
                                op -> op.rate(1000)
                                        .work(0.002)
                                        .maxParallelism(4)
                                        .partitions(List.of(7.0, 1.0, 1.0, 1.0))))
                .cluster(cluster -> cluster.nodes("n", 2, node -> node.cores(4)))
                .build();
        String advice =
                Slackline.size(skewed, Sizing.forLoad(1), SEARCH).advice().orElseThrow();
        assertTrue(advice.contains("split the heaviest, which has 70% of the tuples"), advice);
    }

    @Test
    void aSaturatedQueueMeetsNoMaxLatency() {
        Problem promised = SATURATED.toBuilder()
                .applications(List.of(SATURATED.applications().get(0).toBuilder()
                        .maxLatency(0.101)
                        .build()))
                .build();
        Result result = Slackline.place(promised, SEARCH);
        assertEquals(List.of("thread"), broken(result));
        assertEquals(0.99, result.violations().get(0).available());
        assertTrue(result.proved());

        assertTrue(Slackline.place(SATURATED, SEARCH).feasible());
        assertTrue(Slackline.place(promised.toBuilder().variability(0).build(), SEARCH)
                .feasible());
    }

    @ParameterizedTest
    @ValueSource(strings = {"abc", "exact"})
    void aSearchWithoutTimeIsNoWorseThanRoundRobin(String algorithm) {
        Problem wide = Problem.builder()
                .application(
                        "app",
                        app -> app.operator(
                                "a", op -> op.parallelism(20_000).work(0.001).rate(1000)))
                .cluster(cluster -> cluster.nodes("n", 200, node -> {}))
                .build();
        Options noTime = Options.within(Duration.ZERO).withThreads(1);
        double dealt =
                Slackline.place(wide, noTime.withAlgorithm("round-robin")).latency();
        assertTrue(Slackline.place(wide, noTime.withAlgorithm(algorithm)).latency() <= dealt);
    }

    @Test
    void reStreamNamesTheFigureThatItLowersWhateverTheObjective() {
        Options options = SEARCH.withAlgorithm("re-stream").withObjective(Objective.parse("crossRackTraffic"));
        Result result = Slackline.replan(PAIR, Rows.of("a", "n-0", "b", "n-1"), options, Budget.unlimited());
        assertEquals(List.of("latency"), purposes(result.moves().orElseThrow()));
    }

    @Test
    void aMoveThatImprovesNothingHasNoPurpose() {
        Placement together = Rows.of("a", "n-0", "b", "n-0");
        assertEquals(List.of("none"), purposes(Slackline.moves(PAIR, together, Rows.of("a", "n-0", "b", "n-1"))));
    }

    private static List<String> broken(Result result) {
        return result.violations().stream().map(Violation::rule).toList();
    }

    private static List<String> purposes(List<Move> moves) {
        return moves.stream().map(Move::purpose).toList();
    }
}
