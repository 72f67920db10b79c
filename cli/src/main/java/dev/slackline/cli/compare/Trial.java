package dev.slackline.cli.compare;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * The figures of one run, without its placement, so that thousands fit in memory.
 *
 * @param figure the name of the objective's first figure
 * @param value that figure
 * @param energy NaN in pipelined timing
 * @param history the feasible latencies that the run went through, thinned for a logarithmic axis of time
 */
public record Trial(
        String algorithm,
        long seed,
        boolean feasible,
        boolean proved,
        Stop stop,
        String figure,
        double value,
        double latency,
        double meanLatency,
        double lowerBound,
        double power,
        double energy,
        double traffic,
        int nodesUsed,
        double seconds,
        List<Step> history) {

    /** The best latency after so many seconds. */
    public record Step(double seconds, double latency) {}

    private static final double LEAST_TIME_STEP = 1.2;

    public static Trial run(Problem problem, Options options) {
        List<Step> history = new ArrayList<>();
        Result result = Slackline.place(problem, options.withListener(best -> {
            if (best.figures().feasible()) {
                remember(history, new Step(best.seconds(), best.figures().latency()));
            }
        }));
        String figure = options.objective().figures().get(0);
        return new Trial(
                result.algorithm(),
                result.seed(),
                result.feasible(),
                result.proved(),
                result.stop(),
                figure,
                valueOf(figure, result),
                result.latency(),
                result.meanLatency(),
                result.lowerBound(),
                result.power(),
                result.energy().orElse(Double.NaN),
                result.traffic(),
                result.nodesUsed(),
                result.seconds(),
                history);
    }

    private static void remember(List<Step> history, Step step) {
        int size = history.size();
        if (size >= 2 && step.seconds() < history.get(size - 2).seconds() * LEAST_TIME_STEP) {
            history.set(size - 1, step);
        } else {
            history.add(step);
        }
    }

    private static double valueOf(String figure, Result result) {
        return switch (figure) {
            case "latency" -> result.latency();
            case "meanLatency" -> result.meanLatency();
            case "traffic" -> result.traffic();
            case "nodesUsed" -> result.nodesUsed();
            case "power", "energy" -> result.energy().orElse(result.power());
            default -> throw new AssertionError(figure);
        };
    }
}
