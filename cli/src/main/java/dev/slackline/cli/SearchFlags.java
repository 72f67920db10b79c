package dev.slackline.cli;

import dev.slackline.Options;
import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to search, and for how long. */
final class SearchFlags {
    static final String OBJECTIVE_HELP =
            "Figures to optimise, each breaking the ties of the one before: latency (default),"
                    + " meanLatency, power, energy, traffic, nodesUsed, cost, crossRackTraffic, throughput,"
                    + " imbalance, imbalance:RESOURCE, soft, or the name of a rule in the file.";
    static final Duration TIME_TO_PLACE = Duration.ofSeconds(1);
    static final Duration TIME_TO_PLAN = Duration.ofSeconds(5);

    @Option(
            names = "--time",
            paramLabel = "DURATION",
            description = "Per problem: 200ms, 1.5s, 2m. Default: 1s; for size and capacity, 5s.")
    @Nullable
    Duration time;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Or N cycles, which give the same placement on any machine.")
    @Nullable
    Long iterations;

    @Option(names = "--threads", paramLabel = "N", description = "Default: one per processor.")
    @Nullable
    Integer threads;

    @Option(names = "--seed", paramLabel = "N", description = "Of all random choices. Default: 1.")
    long seed = 1;

    @Option(names = "--colony-size", paramLabel = "N", description = "Food sources of a bee colony.")
    @Nullable
    Integer colonySize;

    @Option(
            names = "--abandonment-limit",
            paramLabel = "N",
            description = "Fruitless visits after which a bee colony gives up a food source.")
    @Nullable
    Integer abandonmentLimit;

    /** Options that Ctrl-C cancels. */
    Options options(Terminal terminal, Duration usualTime) {
        if (time != null && iterations != null) {
            throw new InvalidInputException("--time", "it cannot go together with --iterations");
        }
        Options options = iterations != null
                ? Options.iterations(iterations)
                : Options.within(Objects.requireNonNullElse(time, usualTime));
        if (threads != null) {
            options = options.withThreads(threads);
        }
        if (colonySize != null) {
            options = options.withColonySize(colonySize);
        }
        if (abandonmentLimit != null) {
            options = options.withAbandonmentLimit(abandonmentLimit);
        }
        return options.withSeed(seed).withCancellation(terminal.interruption()::isRequested);
    }
}
