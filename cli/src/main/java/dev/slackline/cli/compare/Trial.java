package dev.slackline.cli.compare;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.cli.text.Units;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * The figures of one run, without its placement, so that thousands fit in memory.
 *
 * @param figure the name of the objective's first figure
 * @param value that figure
 * @param bound no feasible placement has less of it
 * @param energy NaN in pipelined timing
 * @param history the feasible values that the run went through, thinned for a logarithmic axis of time
 */
public record Trial(
        String algorithm,
        long seed,
        boolean feasible,
        boolean proved,
        Stop stop,
        String figure,
        double value,
        double bound,
        double latency,
        double meanLatency,
        double lowerBound,
        double power,
        double energy,
        double traffic,
        int nodesUsed,
        double seconds,
        List<Step> history) {

    /** The best value after so many seconds. */
    public record Step(double seconds, double value) {}

    private static final double LEAST_TIME_STEP = 1.2;

    public static Trial run(Problem problem, Options options) {
        String figure = Units.nameIn(problem, options.objective().figures().get(0));
        List<Step> history = new ArrayList<>();
        Result result = Slackline.place(problem, options.withListener(best -> {
            if (best.figures().feasible()) {
                remember(history, new Step(best.seconds(), best.figures().value(figure)));
            }
        }));

        return new Trial(
                result.algorithm(),
                result.seed(),
                result.feasible(),
                result.proved(),
                result.stop(),
                figure,
                result.value(figure),
                result.bound(),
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

    /** The best feasible value after so many seconds, or NaN if there was none yet. */
    double valueAfter(double elapsed) {
        return elapsed >= seconds && feasible
                ? value
                : history.stream()
                        .filter(step -> step.seconds() <= elapsed)
                        .mapToDouble(Step::value)
                        .min()
                        .orElse(Double.NaN);
    }

    private static void remember(List<Step> history, Step step) {
        int size = history.size();
        if (size >= 2 && step.seconds() < history.get(size - 2).seconds() * LEAST_TIME_STEP) {
            history.set(size - 1, step);
        } else {
            history.add(step);
        }
    }
}
