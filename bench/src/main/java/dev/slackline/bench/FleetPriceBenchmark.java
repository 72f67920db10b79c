package dev.slackline.bench;

import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Exact prices of random changes to a fleet in the default model, through the public evaluator, with one apply per 100
 * prices. Times are per price and include its share of the apply.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FleetPriceBenchmark extends Suite {
    private static final int PRICES_PER_APPLY = 100;

    /** {@code FAMILY:VERTICES}, which starts from the generator's first-fit placement, or the path of a problem file. */
    @Param({"fleet:2500", "fleet-large:1200"})
    public String fleet;

    /** The path of the result file to start from, for a problem file. */
    @Param("")
    public String placement;

    /** Whether applied moves stay, so that the placement soon is a random one. If not, every other apply is an undo. */
    @Param("false")
    public boolean drift;

    private Evaluator evaluator;
    private int[] start;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void drawMoves() {
        evaluator = placement.isEmpty() ? generated() : read();
        start = IntStream.range(0, evaluator.vertexCount())
                .map(evaluator::nodeOf)
                .toArray();
        vertices = Draws.below(evaluator.vertexCount(), 1);
        nodes = Draws.below(evaluator.nodeCount(), 2);
    }

    @Benchmark
    @OperationsPerInvocation(PRICES_PER_APPLY)
    public void priceMove(Blackhole sink) {
        apply();
        for (int price = 0; price < PRICES_PER_APPLY; price++) {
            sink.consume(evaluator.priceMove(vertices.next(), nodes.next()));
        }
    }

    @Benchmark
    @OperationsPerInvocation(PRICES_PER_APPLY)
    public void priceSwap(Blackhole sink) {
        apply();
        for (int price = 0; price < PRICES_PER_APPLY; price++) {
            sink.consume(evaluator.priceSwap(vertices.next(), vertices.next()));
        }
    }

    @Benchmark
    @OperationsPerInvocation(PRICES_PER_APPLY)
    public void latencyAfterMove(Blackhole sink) {
        apply();
        for (int price = 0; price < PRICES_PER_APPLY; price++) {
            sink.consume(evaluator.latencyAfterMove(vertices.next(), nodes.next()));
        }
    }

    /** Every figure of a whole placement from scratch. */
    @Benchmark
    public void resetAndScore(Blackhole sink) {
        evaluator.reset(start);
        sink.consume(evaluator.figures());
    }

    private void apply() {
        if (drift) {
            evaluator.commit();
        }
        if (!evaluator.undo()) {
            evaluator.move(vertices.next(), nodes.next());
        }
    }

    private Evaluator generated() {
        String[] parts = fleet.split(":", -1);
        if (parts.length != 2 || !parts[1].matches("\\d{1,9}")) {
            throw new IllegalArgumentException(
                    "fleet: \"" + fleet + "\" is not FAMILY:VERTICES; a problem file needs -p placement=FILE too");
        }
        Generator generator = Generator.of(parts[0]).vertices(Integer.parseInt(parts[1]));
        return Slackline.evaluator(generator.generate(), generator.placement());
    }

    private Evaluator read() {
        Problem loaded = ProblemFiles.read(Path.of(fleet));
        return Slackline.evaluator(loaded, ResultFiles.readPlacement(Path.of(placement), loaded.timing()));
    }
}
