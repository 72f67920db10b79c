package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Problem;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The same cycles, and so the same placement, on more and more threads. The time is that of the whole call. The warm-up is long
 * because the JIT compiler keeps a core busy for ten seconds, which only the runs on all cores would pay for.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 14)
@Measurement(iterations = 4, time = 1)
public class ColonyBenchmark extends Suite {
    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE})
    public String problem;

    /** {@link Main} puts every number up to that of the processors here. */
    @Param("2")
    public int colonyThreads;

    @Param("100")
    public int cycles;

    private Problem loaded;

    @Setup
    public void load() {
        loaded = Problems.load(problem);
    }

    @Benchmark
    public void search() {
        Result result = Slackline.place(loaded, Options.iterations(cycles).withThreads(colonyThreads));
        Quality.note(result);
        if (result.stop() == Stop.ITERATIONS) {
            Quality.note("cycles", cycles / result.seconds(), "1/s");
        }
    }

    /** As many calls at once as {@link #search} has threads, each on one. */
    @Benchmark
    public double independentCalls() {
        return IntStream.range(0, colonyThreads)
                .parallel()
                .mapToDouble(call -> Slackline.place(
                                loaded, Options.iterations(cycles).withThreads(1))
                        .latency())
                .sum();
    }
}
