package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** How long a call with a short limit really takes on {@link LargeProblems}. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g"})
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
public class DeadlineBenchmark extends Suite {
    @Param({"apps", "wide", "promise", "links", "over", "racks", "rules", "fwd", "star"})
    public String shape;

    /** There is a node for every 25. */
    @Param({"5000", "50000"})
    public int instances;

    @Param("100")
    public int millis;

    private Problem problem;

    @Setup
    public void generate() {
        problem = LargeProblems.of(shape, instances, Math.max(1, instances / 25));
    }

    @Benchmark
    public Result withinLimit() {
        return Slackline.place(problem, Options.within(Duration.ofMillis(millis)));
    }

    @Benchmark
    public Result firstPlacement() {
        return Slackline.place(problem, Options.iterations(0).withThreads(1));
    }
}
