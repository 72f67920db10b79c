package dev.slackline.internal.localsearch;

import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;

/** Re-Stream's test for a step that is meant to save energy. */
final class PowerSavingCriterion {
    private PowerSavingCriterion() {}

    /** Whether power or energy falls, while none of power, energy, latency and excess rises. */
    static boolean saves(Score candidate, Score present) {
        int power = Tolerance.compare(candidate.power(), present.power());
        int energy = Tolerance.compare(candidate.energy, present.energy);
        return Math.min(power, energy) < 0
                && Math.max(power, energy) <= 0
                && !Tolerance.exceeds(candidate.latency, present.latency)
                && Goal.compareExcess(candidate, present) <= 0;
    }
}
