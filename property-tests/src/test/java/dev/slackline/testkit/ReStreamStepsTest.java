package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.ReStream;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReStreamStepsTest implements Generated {
    @Property(tries = 300, seed = "1")
    void algorithm2MakesTheBestMoveToANeighboursNodeOrNone(@ForAll("any") Problem problem, @ForAll long seed) {
        Evaluator evaluator = scattered(problem, seed);
        Expect.about(problem, () -> {
            for (boolean moved = evaluator.figures().feasible(); moved; ) {
                double before = evaluator.latency();
                double best = bestMoveToANeighbour(evaluator);
                int[] nodes = IntStream.range(0, evaluator.vertexCount())
                        .map(evaluator::nodeOf)
                        .toArray();
                moved = ReStream.moveCriticalVertex(evaluator);
                double after = evaluator.latency();
                Expect.that(evaluator.figures().feasible(), () -> "the move broke a limit");
                Expect.that(!Limits.exceeds(after, before), () -> "the latency rose from " + before + " to " + after);
                Expect.same("whether the latency fell", moved, Limits.exceeds(before, after));
                Expect.same(
                        "the number of moves",
                        moved ? 1L : 0L,
                        IntStream.range(0, nodes.length)
                                .filter(vertex -> nodes[vertex] != evaluator.nodeOf(vertex))
                                .count());
                if (problem.timing() == Timing.PIPELINED && !problem.contention()) {
                    Expect.close("the latency after the best move", best, after);
                }
            }
        });
    }

    @Property(tries = 300, seed = "2")
    void algorithm3AndDvfsRaiseNeitherLatencyNorPower(@ForAll("any") Problem problem, @ForAll long seed) {
        Evaluator evaluator = scattered(problem, seed);
        expectThrift(problem, evaluator, ReStream::emptyNodes);
        expectThrift(problem, evaluator, ReStream::lowerFrequencies);
    }

    private static void expectThrift(Problem problem, Evaluator evaluator, Consumer<Evaluator> step) {
        Result before = Slackline.evaluate(problem, evaluator.placement());
        step.accept(evaluator);
        Result after = Slackline.evaluate(problem, evaluator.placement());
        Expect.about(
                problem,
                () -> Expect.that(
                        !Limits.exceeds(after.latency(), before.latency())
                                && !Limits.exceeds(after.power(), before.power())
                                && !Limits.exceeds(
                                        after.energy().orElse(0),
                                        before.energy().orElse(0))
                                && (after.feasible() || !before.feasible()),
                        () -> before + " at " + before.power() + " W became " + after + " at " + after.power() + " W"));
    }

    /** The best of a few random placements: often feasible, and seldom good. */
    private static Evaluator scattered(Problem problem, long seed) {
        Options options = Options.iterations(0).withAlgorithm("abc-paper").withSeed(seed);
        return Slackline.evaluator(problem, Slackline.place(problem, options).placement());
    }

    private static double bestMoveToANeighbour(Evaluator evaluator) {
        double best = evaluator.latency();
        for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
            IntStream.Builder neighbours = IntStream.builder();
            evaluator.forEachParent(vertex, neighbours);
            evaluator.forEachChild(vertex, neighbours);
            for (int node : neighbours.build().map(evaluator::nodeOf).distinct().toArray()) {
                evaluator.move(vertex, node);
                best = evaluator.figures().feasible() ? Math.min(best, evaluator.latency()) : best;
                evaluator.undo();
            }
        }
        return best;
    }
}
