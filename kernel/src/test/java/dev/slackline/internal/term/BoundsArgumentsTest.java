package dev.slackline.internal.term;

import static dev.slackline.internal.term.Sketches.shuffle;
import static dev.slackline.internal.term.Sketches.streams;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Objective;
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
    void theCommonUnitDividesEveryTransferAndCostAndTimeOnAFasterNode() {
        Consumer<Application.Builder> five =
                app -> app.operator("a", op -> op.parallelism(5).work(4));
        assertBound(
                10,
                Figure.LATENCY,
                tasks(2, five.andThen(app -> app.operator("b", op -> {}).stream("a", "b", stream -> stream.size(2)))));
        assertBound(
                10,
                Figure.LATENCY,
                tasks(
                        2,
                        five.andThen(app ->
                                app
                                        .operator("b", op -> op.parallelism(30))
                                        .operator("c", op -> op.parallelism(30))
                                        .stream("b", "c", stream -> stream.size(2)))));
        assertBound(
                10,
                Figure.LATENCY,
                tasks(2, five.andThen(app -> app.operator("b", op -> op.work(0).cost("n-0", 2)))));
        assertBound(
                8,
                Figure.LATENCY,
                tasks(1, five).node("fast", node -> node.speed(2).bandwidth(1)));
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
        assertEquals(1200 + 399 * 10, new Bounds(Terms.compile(problem.build())).thoroughLatency(Deadline.never()));
        assertBound(400, Figure.NODES_USED, problem);
    }

    @Test
    void theFastNodeCannotHoldEverything() {
        Problem.Builder problem = streams(
                        3,
                        Sketches::plain,
                        app -> app.operator("a", op -> op.parallelism(4).work(1).rate(2)))
                .node("fast", node -> node.speed(2));
        assertBound(1, Figure.LATENCY, problem);
        assertBound(0.8 * 0.5 + 0.2 * 1, Figure.MEAN_LATENCY, problem);
    }

    @Test
    void mostOfAWideShuffleIsRemote() {
        Problem.Builder problem = streams(10, Sketches::plain, app -> shuffle(app, 1));
        assertBound(0.9, Figure.TRAFFIC, problem);
        assertBound(1, Figure.LATENCY, problem);
    }

    /** A node holds two instances of each of three operators, or three of each end if the lanes are cut. */
    @Test
    void lanesThatStayWholeLeaveLessRoomForAShuffle() {
        assertBound(1 - 2.0 / 12, Figure.TRAFFIC, laneAndShuffle(1000));
        assertBound(1 - 3.0 / 12, Figure.TRAFFIC, laneAndShuffle(0));
    }

    /** A rack is two nodes. */
    @Test
    void racksKeepNoMoreOfAShuffleThanTheyHold() {
        Problem problem = laneAndShuffle(1000).build();
        assertEquals(
                1 - 4.0 / 12,
                new Bounds(Terms.compile(problem, Objective.parse("crossRackTraffic"))).of(Figure.CROSS_RACK_TRAFFIC),
                1e-8);
    }

    private static Problem.Builder laneAndShuffle(double sizeInLanes) {
        Problem.Builder problem = Problem.builder()
                .application(
                        "job",
                        app -> app
                                .operator(
                                        "a",
                                        op -> op.parallelism(12)
                                                .demand("slots", 1)
                                                .rate(1))
                                .operator("b", op -> op.parallelism(12).demand("slots", 1))
                                .operator("c", op -> op.parallelism(12).demand("slots", 1))
                                .stream(
                                        "a",
                                        "b",
                                        stream -> stream.grouping(Grouping.FORWARD)
                                                .size(sizeInLanes))
                                .stream("b", "c", stream -> stream.size(1)));
        for (String rack : List.of("x", "y", "z")) {
            problem.nodes(rack, 2, node -> node.rack(rack).resource("slots", 6));
        }
        return problem;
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

    private static void assertBound(double expected, Figure figure, Problem.Builder problem) {
        assertEquals(expected, new Bounds(Terms.compile(problem.build())).of(figure), 1e-8 * expected);
    }

    private static void forkJoin(Application.Builder app, int branches, double size) {
        app
                .operator("fork", op -> op.work(3))
                .operator("branch", op -> op.parallelism(branches).work(1))
                .operator("join", op -> op.work(2))
                .stream("fork", "branch", stream -> stream.size(size))
                .stream("branch", "join", stream -> stream.size(size));
    }

    private static Problem.Builder tasks(int nodes, Consumer<Application.Builder> fields) {
        return streams(nodes, Sketches::plain, fields).timing(Timing.EXCLUSIVE);
    }
}
