package dev.slackline.internal.search.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Application;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What callers of {@code exact} and {@code abc} see of the complete search. */
class ProofSchedulerTest {
    @Test
    void aPartitionThatNeedsProbingEndsAtTheOptimum() {
        double[] work = work(15);
        double total = Arrays.stream(work).sum();
        double optimum = total;
        for (int subset = 0; subset < 1 << work.length; subset++) {
            double sum = 0;
            for (int task = 0; task < work.length; task++) {
                sum += (subset >> task & 1) * work[task];
            }
            optimum = Math.min(optimum, Math.max(sum, total - sum));
        }
        Result cutShort = Slackline.place(independent(work, 2), exact(6));
        assertFalse(cutShort.proved());
        assertEquals(Stop.ITERATIONS, cutShort.stop());
        assertTrue(total / 2 * (1 - 1e-9) <= cutShort.lowerBound() && cutShort.lowerBound() <= optimum);

        Result whole = Slackline.place(independent(work, 2), exact(1000));
        assertTrue(whole.proved());
        assertEquals(Stop.DONE, whole.stop());
        assertEquals(optimum, whole.latency(), 1e-9 * optimum);
    }

    @Test
    void theColonyStopsOnceASmallProblemIsProved() {
        Result result = Slackline.place(independent(work(8), 3), Options.iterations(Integer.MAX_VALUE));
        assertTrue(result.proved());
        assertEquals(Stop.DONE, result.stop());
        assertEquals(result.latency(), result.lowerBound());
    }

    @Test
    void threadsChangeNeitherThePlacementNorTheBound() {
        Problem problem = independent(work(24), 5);
        Result one = Slackline.place(problem, exact(18).withThreads(1));
        Result three = Slackline.place(problem, exact(18).withThreads(3));
        assertEquals(one.placement(), three.placement());
        assertEquals(one.lowerBound(), three.lowerBound());
    }

    @Test
    void aProblemTooLargeToSearchStillGetsAPlacementAndABound() {
        double[] work = work(600);
        Result result = Slackline.place(independent(work, 7), exact(1));
        assertTrue(result.feasible());
        assertEquals(Arrays.stream(work).sum() / 7, result.lowerBound(), 1e-6);
    }

    @Test
    void aPackingThatOnlySearchRulesOutIsProvedInfeasible() {
        // The totals and the counts fit, but no subset of the demands comes to 10.
        Application.Builder application = Application.builder("app");
        double[] memory = {7, 4, 4, 2.5, 2.5};
        for (int k = 0; k < memory.length; k++) {
            double demand = memory[k];
            application.operator("o" + k, operator -> operator.demand("memory", demand));
        }
        Problem problem = Problem.builder()
                .application(application.build())
                .nodes("n", 2, node -> node.resource("memory", 10))
                .build();
        assertFalse(Slackline.place(problem, exact(0)).proved());
        Result result = Slackline.place(problem, exact(Integer.MAX_VALUE));
        assertFalse(result.feasible());
        assertTrue(result.proved());
        assertEquals(Stop.DONE, result.stop());
    }

    private static Options exact(long cycles) {
        return Options.iterations(cycles).withAlgorithm("exact");
    }

    private static double[] work(int tasks) {
        return new SplittableRandom(7).doubles(tasks, 1, 2).toArray();
    }

    private static Problem independent(double[] work, int nodes) {
        Application.Builder application = Application.builder("app");
        for (int task = 0; task < work.length; task++) {
            double seconds = work[task];
            application.operator("t" + task, operator -> operator.work(seconds));
        }
        return Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(application.build())
                .nodes("n", nodes, node -> node.speed(1))
                .build();
    }
}
