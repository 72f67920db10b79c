package dev.slackline.bench;

import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.bench.peer.TimefoldPricer;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Problem;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The moves of {@link PriceBenchmark#priceMove}, from the same placement, priced by Timefold. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class TimefoldBenchmark extends Suite {
    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE, Problems.FLEET})
    public String problem;

    private TimefoldPricer pricer;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void drawMoves() {
        Problem loaded = Problems.load(problem);
        Evaluator placed = Slackline.evaluator(loaded, Problems.firstPlacement(loaded));
        pricer = new TimefoldPricer(
                Terms.compile(loaded),
                IntStream.range(0, placed.vertexCount()).map(placed::nodeOf).toArray());
        vertices = Draws.below(placed.vertexCount(), 1);
        nodes = Draws.below(placed.nodeCount(), 2);
    }

    @Benchmark
    public TimefoldPricer.Price priceMove() {
        return pricer.priceMove(vertices.next(), nodes.next());
    }
}
