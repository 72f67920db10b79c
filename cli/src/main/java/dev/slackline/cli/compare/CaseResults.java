package dev.slackline.cli.compare;

import java.util.List;

/** All runs on one case. Each ratio is NaN for a run that is not feasible, or where there is nothing to divide by. */
public final class CaseResults {
    /** What a reference may have lost to rounding. */
    private static final double SLIP = 1e-6;

    private final Case problem;
    private final List<Trial> trials;
    private final double best;
    private final double bound;
    private final double latencyBound;

    public CaseResults(Case problem, List<Trial> trials) {
        this.problem = problem;
        this.trials = List.copyOf(trials);
        best = trials.stream()
                .filter(Trial::feasible)
                .mapToDouble(Trial::value)
                .min()
                .orElse(Double.NaN);
        bound = trials.stream().mapToDouble(Trial::bound).max().orElse(0);
        latencyBound = trials.stream().mapToDouble(Trial::lowerBound).max().orElse(0);
    }

    public Case problem() {
        return problem;
    }

    public List<Trial> trials() {
        return trials;
    }

    /** Whether the reference lies under a lower bound, so that one of the two is wrong. */
    public boolean contradictsReference() {
        return (problem.referenceIsLatency() ? latencyBound : bound) / problem.reference() > 1 + SLIP;
    }

    /** The objective's first figure over the best that any run reached. */
    double toBest(Trial trial) {
        return ratio(trial, trial.value(), best);
    }

    /** The best after so many seconds over the best that any run reached. */
    double toBestAfter(Trial trial, double seconds) {
        return ratio(trial, trial.valueAfter(seconds), best);
    }

    /** The objective's first figure over the highest lower bound that any run gave. */
    double toBound(Trial trial) {
        return ratio(trial, trial.value(), bound);
    }

    double toLatencyBound(Trial trial) {
        return ratio(trial, trial.latency(), latencyBound);
    }

    double toReference(Trial trial) {
        return ratio(trial, referenced(trial), problem.reference());
    }

    /** The figure of a run that the reference speaks of. */
    double referenced(Trial trial) {
        return problem.referenceIsLatency() ? trial.latency() : trial.value();
    }

    private static double ratio(Trial trial, double value, double base) {
        double ratio = value == base ? 1 : value / base;
        return trial.feasible() && Double.isFinite(ratio) ? ratio : Double.NaN;
    }
}
