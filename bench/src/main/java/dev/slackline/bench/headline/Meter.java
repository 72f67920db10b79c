package dev.slackline.bench.headline;

import dev.slackline.bench.Quality;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark at a time, under the options of the command line, and tells its progress on standard error. */
final class Meter {
    private static final double CONFIDENCE = 0.95;

    private final Options given;

    /** One benchmark's result. */
    record Reading(RunResult run) {
        Estimate nanos() {
            return estimate(run.getPrimaryResult());
        }

        /** Allocated by one operation. */
        Estimate bytes() {
            return estimate(Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm")));
        }

        OptionalDouble quality(String name) {
            Result<?> noted = run.getSecondaryResults().get(name);
            return noted == null ? OptionalDouble.empty() : OptionalDouble.of(noted.getScore());
        }

        private static Estimate estimate(Result<?> result) {
            return new Estimate(result.getScore(), result.getStatistics().getMeanErrorAt(CONFIDENCE));
        }
    }

    Meter(Options given) {
        this.given = given;
    }

    Reading read(Class<?> suite, String benchmark, String problem) throws RunnerException {
        return read(suite, benchmark, problem, Map.of());
    }

    Reading read(Class<?> suite, String benchmark, String problem, Map<String, String> parameters)
            throws RunnerException {
        String name = Pattern.quote(suite.getName() + "." + benchmark) + "$";
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .include(name)
                .exclude("^(?!" + name + ")")
                .param("problem", problem)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .addProfiler(Quality.class)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(given.verbosity().orElse(VerboseMode.SILENT));
        parameters.forEach(options::param);
        Reading reading = new Reading(new Runner(options.build()).runSingle());
        System.err.println(
                suite.getSimpleName() + "." + benchmark + " " + problem + " " + String.join(" ", parameters.values())
                        + ": " + Estimate.rounded(reading.nanos().mean()) + " ns");
        return reading;
    }
}
