package dev.slackline.bench;

import dev.slackline.bench.peer.TimefoldPricer;
import dev.slackline.internal.timing.Evaluation;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The moves of {@link PriceBenchmark#priceMove}, from the same placement, priced by Timefold. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class TimefoldBenchmark extends Suite {
    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE})
    public String problem;

    private TimefoldPricer pricer;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void drawMoves() {
        Evaluation placed = Problems.placed(problem);
        pricer = new TimefoldPricer(placed.graph, placed.loads.nodeOf);
        vertices = Draws.below(placed.graph.vertexCount, 1);
        nodes = Draws.below(placed.graph.nodes.count, 2);
    }

    @Benchmark
    public TimefoldPricer.Price priceMove() {
        return pricer.priceMove(vertices.next(), nodes.next());
    }
}
