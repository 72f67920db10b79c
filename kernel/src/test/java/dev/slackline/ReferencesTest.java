package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import org.junit.jupiter.api.Test;

/** The algorithms that are kept to compare with: the printed colony and T-Storm. */
class ReferencesTest {
    private static final Options PRINTED = Options.iterations(1).withAlgorithm("abc-paper");

    @Test
    void thePrintedColonySpreadsAChainThatWouldFitOnOneNode() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app
                                .operator("a", op -> op.work(0.001).rate(200))
                                .operator("b", op -> op.work(0.001))
                                .operator("c", op -> op.work(0.001))
                                .operator("d", op -> op.work(0.001))
                                .stream("a", "b")
                                .stream("b", "c")
                                .stream("c", "d"))
                .nodes("n", 4, node -> {})
                .cluster(cluster -> cluster.latency(0.0002))
                .build();
        assertEquals(0.0056, Slackline.place(problem, PRINTED).latency(), 1e-12);
    }

    @Test
    void thePrintedColonyHeedsItsSizeAndItsAbandonmentLimit() {
        Problem problem = pipelines(8, 4);
        Result usual = Slackline.place(problem, PRINTED);
        assertNotEquals(
                usual.placement(),
                Slackline.place(problem, PRINTED.withColonySize(3)).placement());
        assertNotEquals(
                usual.placement(),
                Slackline.place(problem, PRINTED.withAbandonmentLimit(1)).placement());
        assertTrue(usual.latency()
                < Slackline.place(problem, Options.iterations(0).withAlgorithm("abc-paper"))
                        .latency());
    }

    @Test
    void tStormCutsOnlyTheLightStream() {
        Result result = Slackline.place(pipelines(1, 2), Options.iterations(1).withAlgorithm("t-storm"));
        assertEquals(100 * 10, result.traffic(), 1e-6);
    }

    @Test
    void tStormKeepsBothEndsOfAWideShuffleTogether() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app
                                .operator(
                                        "a", op -> op.parallelism(20).rate(100).requires("near"))
                                .operator("b", op -> op.parallelism(20))
                                .stream("a", "b", stream -> stream.size(1)))
                .node("far", node -> {})
                .node("near", node -> node.label("near"))
                .build();
        assertEquals(
                0,
                Slackline.place(problem, Options.iterations(1).withAlgorithm("t-storm"))
                        .traffic(),
                1e-9);
    }

    /** Lines of three instances, with a light stream and then a heavy one, on nodes that hold so many each. */
    private static Problem pipelines(int width, int perNode) {
        return Problem.builder()
                .application(
                        "app",
                        app -> app
                                .operator(
                                        "a",
                                        op -> op.parallelism(width)
                                                .rate(100)
                                                .work(1e-4)
                                                .demand("slot", 1))
                                .operator(
                                        "b",
                                        op -> op.parallelism(width).work(1e-4).demand("slot", 1))
                                .operator(
                                        "c",
                                        op -> op.parallelism(width).work(1e-4).demand("slot", 1))
                                .stream("a", "b", stream -> stream.size(10).grouping(Grouping.FORWARD))
                                .stream("b", "c", stream -> stream.size(1000).grouping(Grouping.FORWARD)))
                .nodes("n", width + 1, node -> node.resource("slot", perNode).bandwidth(1e6))
                .build();
    }
}
