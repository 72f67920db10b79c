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

    public CaseResults(Case problem, List<Trial> trials) {
        this.problem = problem;
        this.trials = List.copyOf(trials);
        best = trials.stream()
                .filter(Trial::feasible)
                .mapToDouble(Trial::value)
                .min()
                .orElse(Double.NaN);
        bound = trials.stream().mapToDouble(Trial::lowerBound).max().orElse(0);
    }

    public Case problem() {
        return problem;
    }

    public List<Trial> trials() {
        return trials;
    }

    /** Whether the reference lies under a lower bound, so that one of the two is wrong. */
    public boolean contradictsReference() {
        return bound / problem.reference() > 1 + SLIP;
    }

    /** The objective's first figure over the best that any run reached. */
    double toBest(Trial trial) {
        return ratio(trial, trial.value(), best);
    }

    /** The latency over the highest lower bound that any run gave. */
    double toBound(Trial trial) {
        return ratio(trial, trial.latency(), bound);
    }

    double toReference(Trial trial) {
        return ratio(trial, trial.latency(), problem.reference());
    }

    private static double ratio(Trial trial, double value, double base) {
        double ratio = value == base ? 1 : value / base;
        return trial.feasible() && Double.isFinite(ratio) ? ratio : Double.NaN;
    }
}
