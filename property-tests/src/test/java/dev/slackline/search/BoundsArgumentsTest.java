package dev.slackline.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.eval.Figure;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Deadline;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each argument on a problem where it alone gives the answer. That no bound is too high is left to enumeration. */
class BoundsArgumentsTest {
    @Test
    void totalWorkIsRoundedUpToTheCommonUnit() {
        assertBound(
                12,
                Figure.LATENCY,
                tasks(2, app -> app.operator("a", op -> op.parallelism(5).work(4))));
    }

    @Test
    void nodesIdleWhileTheGraphIsNarrow() {
        assertBound(3 + 4 + 2, Figure.LATENCY, tasks(2, app -> forkJoin(app, 8, 0)));
    }

    @Test
    void branchesRunInTurnOrPayTheirTransfers() {
        assertBound(3 + 4 + 2, Figure.LATENCY, tasks(4, app -> forkJoin(app, 4, 50)));
    }

    @Test
    void applicationsWaitForEachOther() {
        Problem.Builder problem = tasks(1, app -> app.operator("a", op -> op.work(5)))
                .application("short", app -> app.operator("a", op -> op.work(2)));
        assertBound(2 + 7, Figure.LATENCY, problem);
    }

    @Test
    void aChainTooLargeForOneNodePaysATransferForEachFurtherNode() {
        Problem.Builder problem = streams(500, node -> node.bandwidth(1).resource("memory", 3), app -> {
            for (int k = 0; k < 1200; k++) {
                app.operator("o" + k, op -> op.work(1).demand("memory", 1));
                if (k > 0) {
                    app.stream("o" + (k - 1), "o" + k, stream -> stream.size(10));
                }
            }
        });
        assertBound(1200 + 10, Figure.LATENCY, problem);
        assertEquals(1200 + 399 * 10, new Bounds(new Graph(problem.build())).thoroughLatency(Deadline.never()));
        assertBound(400, Figure.NODES_USED, problem);
    }

    @Test
    void theFastNodeCannotHoldEverything() {
        Problem.Builder problem = streams(
                        3,
                        BoundsArgumentsTest::plain,
                        app -> app.operator("a", op -> op.parallelism(4).work(1).rate(2)))
                .node("fast", node -> node.speed(2));
        assertBound(1, Figure.LATENCY, problem);
        assertBound(0.8 * 0.5 + 0.2 * 1, Figure.MEAN_LATENCY, problem);
    }

    @Test
    void mostOfAWideShuffleIsRemote() {
        Problem.Builder problem = streams(10, BoundsArgumentsTest::plain, app -> shuffle(app, 1));
        assertBound(0.9, Figure.TRAFFIC, problem);
        assertBound(1, Figure.LATENCY, problem);
    }

    @Test
    void powerCountsWholeNodesAndTheirLowerStates() {
        Consumer<Application.Builder> load =
                app -> app.operator("a", op -> op.parallelism(4).work(1).rate(1));
        assertBound(
                2 * 10 + 20, Figure.POWER, streams(5, node -> node.idlePower(10).maxPower(30), load));
        assertBound(
                2.5 * 2 + 8,
                Figure.POWER,
                streams(5, node -> node.idlePower(10).maxPower(30).lowerState(0.5, 2, 6), load));
    }

    @Test
    void advisesOnlyAParallelismThatWouldDivideTheInput() {
        for (Grouping whole : List.of(Grouping.ALL, Grouping.GLOBAL)) {
            assertAdvice("it takes a grouping that divides", fedWhole(whole, 1));
            assertAdvice("it takes parallelism 5,", fedWhole(whole, 0.6));
        }
    }

    @Test
    void provesThatAnOperatorCannotBePlacedAndSaysWhatWouldHelp() {
        assertAdvice("no node is eligible for \"a\"", single(op -> op.requires("gpu")));
        assertAdvice("it takes parallelism 4", single(op -> op.work(2.5).rate(1)));
        assertAdvice("it takes a maxPerNode of 1", single(op -> op.maxPerNode(0)));
        assertAdvice("one needs 3 more", single(op -> op.demand("memory", 13)));
        assertAdvice(
                "2 more nodes, or a maxPerNode of 4",
                single(op -> op.parallelism(7).maxPerNode(2)));
        assertAdvice(
                "1 more rack, or a maxPerRack of 3",
                single(op -> op.parallelism(3).maxPerRack(2)));
    }

    @Test
    void provesThatTheClusterIsTooSmallAndSaysByHowMuch() {
        assertAdvice("15 more, or 2 more nodes", single(op -> op.parallelism(7).demand("memory", 5)));
        assertAdvice(
                "room for 2 of that size; it takes 1 more node",
                single(op -> op.parallelism(3).demand("memory", 6)));
        assertAdvice(
                "2.4 more, or 3 more nodes",
                single(op -> op.parallelism(10).work(1).rate(4)));
        assertAdvice(
                "confined to the nodes of \"a\" need 15",
                single(op -> op.parallelism(3).demand("memory", 5).nodes(List.of("n-0"))));
        assertAdvice("9 times the bandwidth", streams(10, BoundsArgumentsTest::plain, app -> shuffle(app, 100)));
    }

    @Test
    void provesThatAnApplicationAsksTooMuchAndSaysWhatWouldHelp() {
        List<String> both = List.of("a", "b");
        assertAdvice("sends 5 bytes a second", pair(6, app -> app.stream("a", "b", stream -> stream.size(50))));
        assertAdvice("must share one node", pair(6, app -> app.together(both)));
        assertAdvice(
                "both together and apart", pair(1, app -> app.together(both).apart(both)));
        assertAdvice(
                "1 more node",
                pair(1, app -> app.operator("c", op -> op.work(1)).apart(List.of("a", "b", "c"))));
        assertAdvice("takes at least 2 s", pair(1, app -> app.stream("a", "b").maxLatency(1.5)));
        assertAdvice("it takes parallelism 3", pair(1, app -> app.minThroughput(3)));
        assertAdvice(
                "at least 2 more nodes",
                streams(
                        2,
                        BoundsArgumentsTest::plain,
                        app -> app.operator("a", op -> op.parallelism(8).work(1).rate(1))
                                .minThroughput(4)));
    }

    private static void assertBound(double expected, Figure figure, Problem.Builder problem) {
        assertEquals(expected, new Bounds(new Graph(problem.build())).of(figure), 1e-8 * expected);
    }

    private static void assertAdvice(String part, Problem.Builder problem) {
        String message = new Bounds(new Graph(problem.build())).infeasibility().orElse("no proof");
        assertTrue(message.contains(part), message);
    }

    private static void plain(Node.Builder node) {
        node.bandwidth(1);
    }

    private static void forkJoin(Application.Builder app, int branches, double size) {
        app
                .operator("fork", op -> op.work(3))
                .operator("branch", op -> op.parallelism(branches).work(1))
                .operator("join", op -> op.work(2))
                .stream("fork", "branch", stream -> stream.size(size))
                .stream("branch", "join", stream -> stream.size(size));
    }

    private static void shuffle(Application.Builder app, double size) {
        app
                .operator("a", op -> op.parallelism(10).rate(1))
                .operator("b", op -> op.parallelism(10).maxPerNode(1))
                .stream("a", "b", stream -> stream.size(size));
    }

    /** The operator b has one core of work that parallelism divides, and more that it does not. */
    private static Problem.Builder fedWhole(Grouping grouping, double cores) {
        return streams(
                2,
                BoundsArgumentsTest::plain,
                app -> app
                        .operator("a", op -> op.rate(cores))
                        .operator("b", op -> op.rate(1).work(1))
                        .stream("a", "b", stream -> stream.grouping(grouping)));
    }

    private static Problem.Builder single(Consumer<Operator.Builder> fields) {
        return streams(2, node -> node.resource("memory", 10), app -> app.operator("a", fields));
    }

    private static Problem.Builder pair(double memory, Consumer<Application.Builder> fields) {
        return streams(
                2,
                node -> node.bandwidth(1).resource("memory", 10),
                app -> fields.accept(
                        app.operator("a", op -> op.work(1).rate(0.1).demand("memory", memory))
                                .operator("b", op -> op.work(1).demand("memory", memory))));
    }

    private static Problem.Builder tasks(int nodes, Consumer<Application.Builder> fields) {
        return streams(nodes, BoundsArgumentsTest::plain, fields).timing(Timing.EXCLUSIVE);
    }

    private static Problem.Builder streams(
            int nodes, Consumer<Node.Builder> node, Consumer<Application.Builder> fields) {
        return Problem.builder()
                .variability(0)
                .contention(false)
                .application("app", fields)
                .nodes("n", nodes, node);
    }
}
