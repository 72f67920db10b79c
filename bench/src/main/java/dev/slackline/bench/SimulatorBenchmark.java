package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.simulator.Scenario;
import dev.slackline.simulator.Simulator;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole simulations, set-up included. The row {@code run:events} is the events a second. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class SimulatorBenchmark extends Suite {
    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD})
    public String problem;

    /** About so many to a run. */
    @Param("3000000")
    public int events;

    private Problem loaded;
    private Placement placement;
    private Scenario scenario;

    /** JMH resets this, and reports it as a rate. */
    @State(Scope.Thread)
    @AuxCounters
    public static class Count {
        public long events;
    }

    @Setup
    public void place() {
        loaded = Problems.load(problem);
        placement = Slackline.place(loaded, Options.iterations(0)).placement();
        long eventsPerSecond = Simulator.run(loaded, placement, lasting(1)).events();
        scenario = lasting(events / (double) Math.max(1, eventsPerSecond));
    }

    @Benchmark
    public void run(Count count) {
        count.events += Simulator.run(loaded, placement, scenario).events();
    }

    private static Scenario lasting(double seconds) {
        return Scenario.builder()
                .duration(Duration.ofNanos((long) (seconds * 1e9)))
                .build();
    }
}
