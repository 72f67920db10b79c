package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Annealer;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.exclusive.TaskForagers;
import dev.slackline.internal.search.lns.Aim;
import dev.slackline.internal.search.lns.Construction;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AllocationTest implements Generated {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Property(tries = 40, seed = "1")
    void pricingChangingAndUndoingAllocateNothing(@ForAll("any") Problem problem) {
        expectNoAllocation(problem, Walk.scattered(new Expansion(problem), 1).placement());
    }

    @Example
    void nothingIsAllocatedOnAFleetWithLinks() {
        Generator fleet = Generator.of("fleet-edge").vertices(400);
        expectNoAllocation(fleet.generate(), fleet.placement());
    }

    @Example
    void theSearchesAllocateNothingForEachMove() {
        for (String figure : List.of("latency", "power", "traffic")) {
            Graph graph = Terms.compile(Generator.of("fleet").vertices(400).generate());
            Goal goal = new Goal(Objective.parse(figure), graph);
            Fleet fleet = new Fleet(graph, goal, 1, 1, Parameters.DEFAULT, null);
            Solution start = fleet.construct(0, Construction.BY_DENSITY, Deadline.never());
            expectLittleAllocation(fleet.forager(0, Aim.first(goal)), start);
            expectLittleAllocation(new CutAnnealer(graph, goal, Migrations.none(graph), new Rng(1, 0)), start);

            Annealer onExactPrices =
                    new Annealer(new MigrationTracker(new Evaluation(graph).reset(start)), goal, new Rng(1, 0));
            onExactPrices.restart(1e12, false);
            expectLittleAllocation("Annealer", onExactPrices::anneal, onExactPrices::isCold);
        }
    }

    @Example
    void norDoesTheMultilevelSearch() {
        Graph graph = Terms.compile(Generator.of("layered").vertices(5000).generate());
        expectLittleAllocation(
                new MultilevelSearch(graph, new Goal(Objective.parse("traffic"), graph), new Rng(1, 0)),
                LeastSlackFirst.place(graph, Deadline.never()));
    }

    @Example
    void norDoesTheSearchInExclusiveTiming() {
        Graph graph = Terms.compile(
                Variants.exclusive(Generator.of("layered").vertices(400).generate()));
        expectLittleAllocation(
                TaskForagers.create(graph, new Rng(1, 0)), LeastSlackFirst.place(graph, Deadline.never()));
    }

    private static void expectLittleAllocation(Forager forager, Solution start) {
        forager.begin(start, false);
        expectLittleAllocation(forager.getClass().getSimpleName(), forager::work, forager::isDone);
    }

    /**
     * A slice tries thousands of moves, so one object for each would far exceed the limit. The first slices set up, and one that
     * finds a better placement copies it, so the least of some slices counts.
     */
    private static void expectLittleAllocation(String search, Consumer<WorkSlice> work, BooleanSupplier done) {
        long least = Long.MAX_VALUE;
        for (int cycle = 0; cycle < 12 && least > 0 && !done.getAsBoolean(); cycle++) {
            WorkSlice slice = WorkSlice.ofCycle(Deadline.never(), cycle, 1000);
            long before = THREADS.getCurrentThreadAllocatedBytes();
            work.accept(slice);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        assertTrue(least < 8192, least + " bytes in a slice of " + search);
    }

    private static void expectNoAllocation(Problem problem, Placement start) {
        Evaluator evaluator = Slackline.evaluator(problem, start);
        // The JVM itself allocates now and then, to load a class or to drop compiled code; the evaluator would every
        // time.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5 && least > 0; round++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            exercise(evaluator);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        long bytes = least;
        Expect.about(problem, () -> Expect.same("the number of bytes allocated", 0L, bytes));
    }

    private static void exercise(Evaluator evaluator) {
        for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
            int node = vertex * 7 % evaluator.nodeCount();
            int partner = vertex * 5 % evaluator.vertexCount();
            evaluator.latencyAfterMove(vertex, node);
            evaluator.estimateLatencyAfterMove(vertex, node);
            evaluator.priceMove(vertex, node);
            evaluator.priceSwap(vertex, partner);
            evaluator.move(vertex, node);
            evaluator.swap(vertex, partner);
            evaluator.setState(node, evaluator.node(node).lowerStates().size());
            evaluator.reorder(vertex, partner);
            evaluator.slack(partner);
            evaluator.figures();
            evaluator.undo();
            evaluator.undo();
            evaluator.commit();
        }
    }
}
