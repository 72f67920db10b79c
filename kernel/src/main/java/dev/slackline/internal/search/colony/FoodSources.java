package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Rng;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The colony's placements, each with a count of the visits that have failed to improve it. One may be a <em>prospect</em>: a seed that
 * breaks limits, but whose first figure is far under the best one's. Repairing it is often quicker than gathering the jobs that a
 * feasible packing has scattered.
 */
final class FoodSources {
    /** The first figure of a prospect is under this share of the best placement's. */
    private static final double PROSPECT_SHARE = 0.9;

    private static final int NONE = -1;

    private final Goal goal;
    private final Solution[] placements;
    private final int[] failures;
    private final boolean[] scouted;
    private final int abandonmentLimit;

    private int prospect = NONE;

    /** Takes the best of the seeds, and repeats them if there are too few. */
    FoodSources(Goal goal, List<Solution> seeds, int count, int abandonmentLimit) {
        this.goal = goal;
        this.abandonmentLimit = abandonmentLimit;
        placements = new Solution[count];
        failures = new int[count];
        scouted = new boolean[count];
        // Ties within a tolerance are no strict order, which the library's sorts insist on.
        List<Solution> left = new ArrayList<>(seeds);
        for (int source = 0; source < count; source++) {
            if (left.isEmpty()) {
                placements[source] = placements[source - seeds.size()];
            } else {
                placements[source] = Collections.min(left, (a, b) -> goal.compare(a.score, b.score));
                left.remove(placements[source]);
            }
        }
    }

    /** Makes the seed of the least first figure a source, if it is far under the best. */
    void chooseProspect(List<Solution> seeds) {
        Solution lowest = Collections.min(seeds, Comparator.comparingDouble(seed -> figure(seed.score)));
        if (count() > 1 && isFarLower(lowest.score, placements[0].score)) {
            // A lone bee goes to source 0, and any feasible placement comes before a good one.
            prospect = placements[0].score.feasible() ? 0 : 1;
            placements[prospect] = lowest;
        }
    }

    /** False once the prospect is repaired, or the best placement has nearly caught up with it. */
    boolean hasProspect(Score best) {
        return prospect != NONE && isFarLower(placements[prospect].score, best);
    }

    void dropProspect() {
        prospect = NONE;
    }

    private boolean isFarLower(Score score, Score best) {
        return figure(score) < PROSPECT_SHARE * figure(best);
    }

    private double figure(Score score) {
        return goal.value(score, goal.first());
    }

    /** Puts the best placement in the place of each source that is worse, but for the prospect, so that a new phase builds on the last. */
    void replaceLaggards(Solution best) {
        for (int source = 0; source < placements.length; source++) {
            if (source != prospect && goal.compare(best.score, placements[source].score) < 0) {
                placements[source] = best;
                failures[source] = 0;
            }
        }
    }

    int count() {
        return placements.length;
    }

    Solution placement(int source) {
        return placements[source];
    }

    /** Keeps a find if it beats the source, or is a scout's first. Returns whether it did. */
    boolean offer(int source, Solution find) {
        if (!scouted[source] && goal.compare(find.score, placements[source].score) >= 0) {
            return false;
        }
        scouted[source] = false;
        placements[source] = find;
        return true;
    }

    void endVisit(int source, boolean fruitful) {
        failures[source] = fruitful ? 0 : failures[source] + 1;
    }

    /** Gives up a source that has failed too often, for a scout to replace. Returns it, or -1 if there is none. */
    int abandonOne() {
        for (int source = 0; source < placements.length; source++) {
            if (failures[source] >= abandonmentLimit) {
                failures[source] = 0;
                scouted[source] = true;
                return source;
            }
        }
        return -1;
    }

    /** An onlooker's choice: each source with a chance in proportion to its fitness. */
    int chooseByFitness(Score best, Rng rng) {
        double total = 0;
        int chosen = 0;
        for (int source = 0; source < placements.length; source++) {
            double fitness = fitness(placements[source].score, best);
            total += fitness;
            if (rng.fraction() * total < fitness) {
                chosen = source;
            }
        }
        return chosen;
    }

    /** The colony's 1 / (1 + f), with f the gap to the best in percent: in seconds, all sources would look alike. */
    private double fitness(Score score, Score best) {
        double least = goal.value(best, goal.first());
        double value = goal.value(score, goal.first());
        double gap = Goal.compareExcess(score, best) > 0
                ? 1
                : Math.min(1, Math.max(0, value - least) / Math.max(least, Double.MIN_NORMAL));
        return 1 / (1 + 100 * gap);
    }
}
