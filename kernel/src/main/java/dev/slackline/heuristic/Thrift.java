package dev.slackline.heuristic;

import dev.slackline.eval.Goal;
import dev.slackline.eval.Score;
import dev.slackline.graph.Tolerance;

/** Re-Stream's test for a step that is meant to save energy. */
final class Thrift {
    private Thrift() {}

    /** Whether power or energy falls, while neither of them rises, nor the latency, nor the gravity of any violation. */
    static boolean saves(Score candidate, Score present) {
        int power = Tolerance.compare(candidate.power, present.power);
        int energy = Tolerance.compare(candidate.energy, present.energy);
        return Math.min(power, energy) < 0
                && Math.max(power, energy) <= 0
                && !Tolerance.exceeds(candidate.latency, present.latency)
                && Goal.compareExcess(candidate, present) <= 0;
    }
}
