package dev.slackline.testkit;

import com.sun.management.ThreadMXBean;
import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.lang.management.ManagementFactory;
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
