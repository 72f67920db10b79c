package dev.slackline.internal.construct;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ListSchedulerTest {
    @Test
    void givesThePublishedLengths() {
        assertArrayEquals(new double[] {80, 86, 85}, latencies(TaskGraphs.heftExample()), 1e-9);
        assertArrayEquals(new double[] {133, 167, 122}, latencies(TaskGraphs.peftExample()), 1e-9);
    }

    @Test
    void equalRanksPutNoChildBeforeItsParent() {
        Graph graph = onTwoNodes(
                Timing.EXCLUSIVE,
                app -> app.operator("c", op -> op.work(5)).operator("b", op -> {}).operator("a", op -> {}).stream(
                        "a", "b")
                        .stream("b", "c"));
        for (Solution solution : solutions(graph)) {
            assertArrayEquals(graph.vertices, solution.order);
            assertEquals(5, solution.score.latency);
        }
    }

    @Test
    void pipelinedVerticesRunSideBySideAndLeaveRoomForTheirSuccessors() {
        Graph graph = onTwoNodes(
                Timing.PIPELINED,
                app -> app
                        .operator("a", op -> op.parallelism(2).work(1).demand("memory", 1))
                        .operator("b", op -> op.parallelism(2).work(1).demand("memory", 1))
                        .stream("a", "b", s -> s.size(9).grouping(Grouping.FORWARD)));
        for (Solution solution : solutions(graph)) {
            assertArrayEquals(new int[] {0, 1, 0, 1}, solution.nodeOf);
            assertEquals(2, solution.score.latency);
        }
    }

    @Test
    void overlappingGroupsFindRoomAsAWhole() {
        Graph graph = onTwoNodes(
                Timing.EXCLUSIVE,
                app -> app.operator("a", op -> op.work(3).demand("memory", 1))
                        .operator("b", op -> op.work(2).demand("memory", 1))
                        .operator("c", op -> op.work(1).demand("memory", 1))
                        .together(List.of("a", "b"))
                        .together(List.of("b", "c")));
        for (Solution solution : solutions(graph)) {
            assertArrayEquals(new int[] {1, 1, 1}, solution.nodeOf);
        }
    }

    @Test
    void leavesRoomForALateVertexWithOneNodeToGoTo() {
        Graph graph = onTwoNodes(
                Timing.EXCLUSIVE,
                app -> app
                        .operator("free", op -> op.work(1).demand("memory", 2))
                        .operator("bound", op -> op.work(1).demand("memory", 2).nodes(List.of("small")))
                        .stream("free", "bound"));
        for (Solution solution : solutions(graph)) {
            assertTrue(solution.score.feasible());
        }
    }

    @Test
    void aGroupThatFitsNowhereIsSplitRatherThanOverfillANode() {
        Graph graph = onTwoNodes(
                Timing.PIPELINED,
                app -> app.operator("a", op -> op.demand("memory", 2))
                        .operator("b", op -> op.demand("memory", 3))
                        .together(List.of("a", "b")));
        for (Solution solution : solutions(graph)) {
            assertEquals(0, solution.score.excess[Rule.RESOURCE.rank]);
            assertEquals(1, solution.score.excess[Rule.TOGETHER.rank]);
        }
    }

    @Test
    void placesAChainOfAHundredThousand() {
        int length = 100_000;
        Graph graph = onTwoNodes(Timing.EXCLUSIVE, app -> {
            for (int task = 0; task < length; task++) {
                app.operator("t" + task, op -> op.work(1));
            }
            for (int task = 1; task < length; task++) {
                app.stream("t" + (task - 1), "t" + task, s -> s.size(1));
            }
        });
        assertArrayEquals(new double[] {length, length, length}, latencies(graph));
    }

    @Test
    void placesAShuffleOfAHundredMillionEdges() {
        Graph graph = Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(
                        "app",
                        app -> app
                                .operator("map", op -> op.parallelism(10_000).work(1))
                                .operator("reduce", op -> op.parallelism(10_000).work(1))
                                .stream("map", "reduce", s -> s.size(3)))
                .nodes("n", 1_000, node -> node.bandwidth(1))
                .build());
        assertEquals(10 + 3 + 10, Heft.place(graph, Deadline.never()).score.latency);
    }

    @Property(tries = 200, seed = "11")
    void arrivalsAgreeWithThePaths(@ForAll long seed) {
        Graph graph = TaskGraphs.random(seed, false);
        Random random = new Random(seed);
        int[] nodeOf = random.ints(graph.vertexCount, 0, graph.nodes.count).toArray();
        Paths paths = new Paths(graph, nodeOf);
        Arrays.setAll(paths.finish, vertex -> random.nextInt(10));
        ArrivalTimes arrivals = new ArrivalTimes(graph, paths, nodeOf);
        for (int vertex : graph.vertices) {
            double[] expected = new double[graph.nodes.count];
            Arrays.setAll(expected, node -> paths.arrival(vertex, node));
            assertArrayEquals(expected, arrivals.of(vertex));
        }
    }

    @Property(tries = 200, seed = "12")
    void gapsAgreeWithAListOfBookings(@ForAll long seed) {
        Random random = new Random(seed);
        int shortest = 1 + random.nextInt(3);
        IdleIntervals gaps = new IdleIntervals(1, shortest);
        List<int[]> booked = new ArrayList<>();
        for (int step = 0; step < 60; step++) {
            int ready = random.nextInt(300);
            int length = shortest + random.nextInt(6);
            int start = ready;
            for (int[] booking : booked) {
                start = start < booking[1] && start + length > booking[0] ? booking[1] : start;
            }
            assertEquals(start, gaps.earliestStart(0, ready, length));
            gaps.occupy(0, start, length);
            booked.add(new int[] {start, start + length});
            booked.sort(Comparator.comparingInt(booking -> booking[0]));
        }
    }

    private static Graph onTwoNodes(Timing timing, Consumer<Application.Builder> application) {
        return Terms.compile(Problem.builder()
                .timing(timing)
                .application("app", application)
                .node("small", node -> node.bandwidth(1).resource("memory", 2))
                .node("large", node -> node.bandwidth(1).resource("memory", 3))
                .build());
    }

    private static List<Solution> solutions(Graph graph) {
        return List.of(
                Heft.place(graph, Deadline.never()),
                Cpop.place(graph, Deadline.never()),
                Peft.place(graph, Deadline.never()));
    }

    private static double[] latencies(Graph graph) {
        return solutions(graph).stream()
                .mapToDouble(solution -> solution.score.latency)
                .toArray();
    }
}
