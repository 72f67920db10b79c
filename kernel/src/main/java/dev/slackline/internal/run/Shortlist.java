package dev.slackline.internal.run;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses among solutions under a goal's tolerance. The choice is no pairwise order: a new least first figure can rule out
 * the present choice and bring back an earlier one. So it keeps the Pareto front in the named figures, as far as that is
 * within the tolerance of the least first figure. Without a tolerance that is one solution.
 */
public final class Shortlist {
    private final Goal goal;
    private final List<Solution> front = new ArrayList<>();

    public Shortlist(Goal goal) {
        this.goal = goal;
    }

    /** Returns whether the solution can still matter. */
    public boolean add(Solution solution) {
        if (front.stream().anyMatch(kept -> supersedes(kept.score, solution.score))) {
            return false;
        }
        front.removeIf(kept -> supersedes(solution.score, kept.score));
        return front.add(solution);
    }

    public List<Solution> solutions() {
        return Collections.unmodifiableList(front);
    }

    /** The goal with a ceiling on each named figure before a rank, but for the last: its least value plus the tolerance. */
    public Goal goalFor(int rank) {
        Goal relaxed = goal;
        for (int k = 0; k < Math.min(rank, goal.named - 1); k++) {
            double least = goal.value(bestUnder(relaxed).score, goal.figures.get(k));
            relaxed = relaxed.withCeiling(k, goal.tolerated(least));
        }
        return relaxed;
    }

    /** The best under {@link #goalFor} that rank. From the last named figure on, that is the choice. */
    public Solution best(int rank) {
        return bestUnder(goalFor(rank));
    }

    private Solution bestUnder(Goal order) {
        return Collections.min(front, Comparator.comparing(solution -> solution.score, order));
    }

    /** Whether b is never chosen beside a, whatever else is added. */
    private boolean supersedes(Score a, Score b) {
        if (goal.compare(a, b) > 0) {
            return false;
        }
        return goal.tolerance == 0
                || goal.compare(a, b, 0) < 0
                || Tolerance.exceeds(goal.value(b, goal.first()), goal.tolerated(goal.value(a, goal.first())))
                || goal.figures.subList(1, goal.named).stream()
                        .noneMatch(figure -> Tolerance.exceeds(goal.value(a, figure), goal.value(b, figure)));
    }
}
