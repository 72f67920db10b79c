package dev.slackline.bench;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Exact prices of random changes to a first placement, through the public evaluator. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PriceBenchmark extends Suite {
    private static final int PRICES_PER_APPLY = 100;

    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE, Problems.CONTENDED, Problems.FLEET})
    public String problem;

    private Evaluator evaluator;
    private Draws vertices;
    private Draws criticalVertices;
    private Draws nodes;
    private double[] byNode;

    @Setup
    public void drawMoves() {
        Problem loaded = Problems.load(problem);
        evaluator = Slackline.evaluator(loaded, Problems.firstPlacement(loaded));
        int count = evaluator.vertexCount();
        vertices = Draws.below(count, 1);
        criticalVertices = Draws.among(
                IntStream.range(0, count).filter(evaluator::isCritical).toArray(), 1);
        nodes = Draws.below(evaluator.nodeCount(), 2);
        byNode = new double[evaluator.nodeCount()];
    }

    @Benchmark
    public double latencyAfterMove() {
        return evaluator.latencyAfterMove(vertices.next(), nodes.next());
    }

    @Benchmark
    public double latencyAfterCriticalMove() {
        return evaluator.latencyAfterMove(criticalVertices.next(), nodes.next());
    }

    /** Time per price, its share of the repairs included. Every other change undoes the last, so the placement stays good. */
    @Benchmark
    @OperationsPerInvocation(PRICES_PER_APPLY)
    public void latencyAfterMoveBetweenApplies(Blackhole sink) {
        if (!evaluator.undo()) {
            evaluator.move(vertices.next(), nodes.next());
        }
        for (int price = 0; price < PRICES_PER_APPLY; price++) {
            sink.consume(latencyAfterMove());
        }
    }

    /** One vertex against all nodes. */
    @Benchmark
    public double[] latencyAfterMoves() {
        evaluator.latencyAfterMoves(vertices.next(), byNode);
        return byNode;
    }

    /** Every figure and limit. */
    @Benchmark
    public Figures priceMove() {
        return evaluator.priceMove(vertices.next(), nodes.next());
    }

    @Benchmark
    public Figures priceSwap() {
        return evaluator.priceSwap(vertices.next(), vertices.next());
    }

    /** Both steps, each with the reading of the latency that makes it repair the starts. */
    @Benchmark
    public double applyAndUndo() {
        evaluator.move(vertices.next(), nodes.next());
        double moved = evaluator.latency();
        evaluator.undo();
        return moved - evaluator.latency();
    }
}
