package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.tally.MigrationCost;

/** A candidate answer of a re-placement. */
record Candidate(Solution solution, RuleStanding rules, MigrationCost cost) {
    /** Chooses in the order of {@link #compareTo}. The ceilings of a re-placement come from all plans within the budget. */
    static Shortlist<Candidate> shortlist(Goal goal) {
        return new Shortlist<>(
                goal,
                plan -> plan.solution.score,
                (a, b) -> a.rules.compareTo(b.rules),
                (a, b) -> a.cost.compareTo(b.cost));
    }

    /** Negative if this is better: in the rules, the named figures, the cost of the change, and then the other figures. */
    int compareTo(Candidate other, Goal goal) {
        int order = rules.compareTo(other.rules);
        order = order != 0 ? order : goal.compareFigures(solution.score, other.solution.score, goal.named);
        order = order != 0 ? order : cost.compareTo(other.cost);
        return order != 0 ? order : goal.compareFigures(solution.score, other.solution.score, goal.figures.size());
    }

    /** As {@link #compareTo}, for plans that only repair: the number of moves decides before any figure. */
    int compareAsRepair(Candidate other, Goal goal) {
        int order = rules.compareTo(other.rules);
        order = order != 0 ? order : cost.moves() - other.cost.moves();
        return order != 0 ? order : compareTo(other, goal);
    }
}
