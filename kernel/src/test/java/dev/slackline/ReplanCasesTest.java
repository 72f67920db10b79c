package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplanCasesTest {
    private static final Options SEARCH = Options.iterations(2).withThreads(1);
    private static final Options REPAIR = Options.iterations(0);
    private static final Budget ANY = Budget.unlimited();

    @Test
    void aLostNodeMovesWhatItHeldAndNothingElse() {
        Problem problem = onNodes(4, 3, chain("app", 6, 1)).withNode("n-1", node -> node.draining(true));
        Placement running = Rows.of("0", "n-0", "1", "n-0", "2", "n-1", "3", "n-1", "4", "n-2", "5", "n-2");
        for (String algorithm : Slackline.algorithms()) {
            Result result = Slackline.replan(problem, running, SEARCH.withAlgorithm(algorithm), ANY.withMaxMoves(0));
            assertTrue(result.feasible());
            assertEquals(List.of("2", "3"), moved(result), algorithm);
            assertTrue(moves(result).stream().allMatch(Move::forced));
        }
    }

    @Test
    void twoFullNodesThatSwapNeedOneStop() {
        Problem problem = onNodes(2, 1, chain("app", 2, 1));
        List<Move> moves = Slackline.moves(problem, Rows.of("0", "n-0", "1", "n-1"), Rows.of("0", "n-1", "1", "n-0"));
        assertEquals(List.of(false, true), moves.stream().map(Move::stopFirst).toList());
    }

    @Test
    void aLineOfFullNodesShiftsFromItsFreeEndWithoutAStop() {
        Problem problem = onNodes(4, 1, chain("app", 4, 1));
        List<Move> moves = Slackline.moves(
                problem,
                Rows.of("1", "n-0", "2", "n-1", "3", "n-2"),
                Rows.of("0", "n-0", "1", "n-1", "2", "n-2", "3", "n-3"));
        assertEquals(
                List.of("3", "2", "1", "0"),
                moves.stream().map(move -> move.instance().operator()).toList());
        assertTrue(moves.stream().noneMatch(Move::stopFirst));
    }

    @Test
    void aNewInstanceDoesNotTakeTheRoomThatASwapNeeds() {
        Problem problem = onNodes(2, 2, chain("app", 4, 1));
        List<Move> moves = Slackline.moves(
                problem,
                Rows.of("1", "n-0", "2", "n-1", "3", "n-1"),
                Rows.of("0", "n-0", "1", "n-1", "2", "n-0", "3", "n-1"));
        assertTrue(moves.stream().noneMatch(Move::stopFirst), moves::toString);
    }

    @Test
    void movesThatGainOnlyTogetherAreMadeTogetherOrNotAtAll() {
        Problem problem = onNodes(2, 6, chain("app", 6, 1));
        Placement running = Rows.of("0", "n-0", "1", "n-0", "2", "n-0", "3", "n-1", "4", "n-1", "5", "n-1");
        assertEquals(List.of(), moved(Slackline.replan(problem, running, SEARCH, ANY.withMaxMoves(2))));
        Result joined = Slackline.replan(problem, running, SEARCH, ANY.withMaxMoves(3));
        assertEquals(6, joined.latency());
        assertEquals(3, moves(joined).size());
    }

    @Test
    void aBudgetInBytesMovesTheLighterEnd() {
        Problem problem = onNodes(2, 2, chain("app", 2, 1))
                .withOperator("app", "0", op -> op.state(100))
                .withOperator("app", "1", op -> op.state(1000));
        Placement running = Rows.of("0", "n-0", "1", "n-1");
        assertEquals(List.of("0"), moved(Slackline.replan(problem, running, SEARCH, ANY.withMaxMoveBytes(100))));
        assertEquals(List.of(), moved(Slackline.replan(problem, running, SEARCH, ANY.withMaxMoveBytes(99))));
        assertEquals(List.of(), moved(Slackline.replan(problem, running, SEARCH, ANY.withMaxNodesTouched(1))));
    }

    @Test
    void aSmallApplicationsGainIsNotLostBesideALargeOnes() {
        Problem problem = onNodes(2, 4, chain("large", 2, 1000), chain("small", 2, 1)).toBuilder()
                .cluster(cluster -> cluster.latency(1))
                .build();
        Placement running = Rows.of("large/0", "n-0", "large/1", "n-1", "small/0", "n-0", "small/1", "n-1");
        for (Budget budget : List.of(ANY, ANY.withMaxMoves(1))) {
            Result result = Slackline.replan(problem, running, SEARCH, budget);
            assertEquals(
                    List.of("small"),
                    moves(result).stream()
                            .map(move -> move.instance().application())
                            .toList());
        }
        assertEquals(List.of(), moved(Slackline.replan(problem, running, SEARCH, ANY.withMinGain(0.34))));
    }

    @Test
    void aLaterFigureGainsWhereTheFirstGainsTooLittle() {
        Problem problem = Problem.builder()
                .application(
                        "app", app -> app.operator("long", op -> op.work(100)).operator("short", op -> op.work(1)))
                .nodes("n", 2, node -> node.idlePower(50))
                .node("quick", node -> node.speed(1.01).idlePower(500))
                .build();
        Options options = SEARCH.withObjective(Objective.parse("latency,power"));
        Result result = Slackline.replan(problem, Rows.of("long", "n-0", "short", "n-1"), options, ANY);
        assertEquals(50, result.power());
    }

    @Test
    void repairFindsAPackingThatNeedsASwap() {
        int[] sizes = {5, 4, 3, 3, 3, 2};
        Problem problem = onNodes(2, 10, chain("app", 6, 1));
        for (int k = 0; k < sizes.length; k++) {
            int size = sizes[k];
            problem = problem.withOperator("app", "" + k, op -> op.demand("memory", size));
        }
        Placement running = Rows.of("0", "n-0", "1", "n-0", "2", "n-1", "3", "n-1", "4", "n-1");
        Result result = Slackline.replan(problem, running, REPAIR, ANY);
        assertTrue(result.feasible());
        assertFalse(
                Slackline.replan(problem, running, REPAIR, ANY.withMaxMoves(0)).feasible());
    }

    @Test
    void anOverloadedSlowNodeSpeedsUpAndNothingMoves() {
        Problem problem = Problem.builder()
                .application("app", app -> app.operator("a", op -> op.work(0.6).rate(1)))
                .nodes("n", 2, node -> node.lowerState(0.5, 0, 0))
                .build();
        Result result = Slackline.replan(
                problem, Rows.of("a", "n-0").toBuilder().state("n-0", 1).build(), REPAIR, ANY);
        assertEquals(Rows.of("a", "n-0"), result.placement());
    }

    @Test
    void repairMendsServiceLevelsToo() {
        Application promised = chain("app", 3, 1).toBuilder().maxLatency(13).build();
        Result shortened =
                Slackline.replan(onNodes(3, 3, promised), Rows.of("0", "n-0", "1", "n-1", "2", "n-2"), REPAIR, ANY);
        assertEquals(13, shortened.latency());

        Problem crowded = Problem.builder()
                .application(
                        "app",
                        app -> app.minThroughput(8)
                                .operator("a", op -> op.parallelism(4).work(0.3).rate(4)))
                .nodes("n", 4, node -> {})
                .build();
        Placement.Builder pairs = Placement.builder();
        for (int index = 0; index < 4; index++) {
            pairs.assign(Instance.of("app", "a", index), "n-" + index / 2);
        }
        Result spread = Slackline.replan(crowded, pairs.build(), REPAIR, ANY);
        assertTrue(spread.feasible());
        assertEquals(2, moves(spread).size());
    }

    @Test
    void aFreshPlacementIsRelabelledToAgreeWithTheRunningOne() {
        Problem problem = onNodes(6, 8, chain("app", 8, 1));
        Placement.Builder running = Placement.builder();
        for (int k = 0; k < 8; k++) {
            running.assign(Instance.of("app", "" + k, 0), k == 3 ? "n-2" : "n-5");
        }
        assertEquals(
                List.of("3"), moved(Slackline.replan(problem, running.build(), SEARCH.withAlgorithm("heft"), ANY)));
    }

    @Test
    void aHeuristicStartsFromTheRunningPlacement() {
        Placement running = Rows.of("0", "n-2", "1", "n-1");
        List<Placement> seen = new ArrayList<>();
        Options options = SEARCH.withHeuristic(
                "idle", search -> seen.add(search.evaluator().placement()));
        assertEquals(
                running,
                Slackline.replan(onNodes(3, 2, chain("app", 2, 1)), running, options, ANY)
                        .placement());
        assertEquals(List.of(running), seen);
    }

    @Test
    void aCancelledCallStillPlacesWhatHasToMove() {
        List<Improvement> heard = new ArrayList<>();
        Options options =
                Options.within(Duration.ofHours(1)).withCancellation(() -> true).withListener(heard::add);
        Result result =
                Slackline.replan(onNodes(3, 2, chain("app", 3, 1)), Rows.of("0", "n-2", "1", "n-1"), options, ANY);
        assertEquals(Stop.CANCELLED, result.stop());
        assertEquals(List.of("2"), moved(result));
        assertEquals(result.placement(), heard.get(heard.size() - 1).placement());
    }

    /** Operators named 0, 1 and so on, each with one unit of memory. */
    private static Application chain(String id, int length, double work) {
        Application.Builder chain = Application.builder(id);
        for (int k = 0; k < length; k++) {
            chain.operator("" + k, op -> op.work(work).demand("memory", 1));
            if (k > 0) {
                chain.stream("" + (k - 1), "" + k);
            }
        }
        return chain.build();
    }

    private static Problem onNodes(int count, int memory, Application... applications) {
        return Problem.builder()
                .applications(List.of(applications))
                .nodes("n", count, node -> node.resource("memory", memory))
                .cluster(cluster -> cluster.latency(10))
                .build();
    }

    private static List<Move> moves(Result result) {
        return result.moves().orElseThrow();
    }

    private static List<String> moved(Result result) {
        return moves(result).stream()
                .map(move -> move.instance().operator())
                .sorted()
                .toList();
    }
}
