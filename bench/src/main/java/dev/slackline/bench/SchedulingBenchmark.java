package dev.slackline.bench;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Whole calls of every algorithm, each with a new seed: percentiles of their time, and the quality that they reach. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Measurement(iterations = 5, time = 1)
public class SchedulingBenchmark extends Suite {
    private static final int MOST_MOVES = 20;

    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE})
    public String problem;

    /** {@link Main} puts all of {@link Contenders#names} here. */
    @Param("abc")
    public String algorithm;

    /** The time that an algorithm is allowed. */
    @Param("100")
    public int millis;

    private Problem whole;
    private Problem lessOneNode;
    private Placement running;
    private Options options;
    private long seed;

    @Setup
    public void load() {
        whole = Problems.load(problem);
        running = Problems.firstPlacement(whole);
        lessOneNode = Problems.withoutFullestNode(whole, running);
        options = Contenders.choose(algorithm, Options.within(Duration.ofMillis(millis)));
    }

    @Benchmark
    public void place() {
        Quality.note(Slackline.place(whole, options.withSeed(++seed)));
    }

    /** After the loss of the fullest node, with a few moves allowed beyond those that it forces. */
    @Benchmark
    public void replan() {
        Budget budget = Budget.unlimited().withMaxMoves(MOST_MOVES);
        Quality.note(Slackline.replan(lessOneNode, running, options.withSeed(++seed), budget));
    }
}
