package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Chooses among candidates under a goal's tolerance. The choice is no pairwise order: a new least first figure can rule out
 * the present choice and bring back an earlier one. So it keeps the Pareto front in the named figures, as far as that is
 * within the tolerance of the least first figure. Without a tolerance that is one candidate. Of equals, the earliest wins.
 */
public final class Shortlist<T> {
    private final Goal goal;
    private final Function<T, Score> scoreOf;
    private final Comparator<T> rules;
    private final Comparator<T> expense;
    private final List<T> front = new ArrayList<>();

    /** Chooses by the goal alone. */
    public Shortlist(Goal goal, Function<T, Score> scoreOf) {
        this(goal, scoreOf, Comparator.comparing(scoreOf, goal::compareRules), Comparator.comparingInt(unused -> 0));
    }

    /** Chooses by {@code rules}, the named figures, {@code expense}, and then the plain values of all figures. */
    public Shortlist(Goal goal, Function<T, Score> scoreOf, Comparator<T> rules, Comparator<T> expense) {
        this.goal = goal;
        this.scoreOf = scoreOf;
        this.rules = rules;
        this.expense = expense;
    }

    /** Keeps a candidate if it is the choice or could become it, and says so. */
    public boolean add(T candidate) {
        if (front.stream().anyMatch(kept -> supersedes(kept, candidate))) {
            return false;
        }
        front.removeIf(kept -> supersedes(candidate, kept));
        return front.add(candidate);
    }

    public List<T> candidates() {
        return List.copyOf(front);
    }

    /** The goal with a ceiling on each named figure before a rank, but for the last: its least value plus the tolerance. */
    public Goal goalFor(int rank) {
        Goal relaxed = goal;
        for (int k = 0; k < Math.min(rank, goal.named - 1); k++) {
            relaxed = relaxed.withCeiling(k, goal.tolerated(value(bestUnder(relaxed), goal.figures.get(k))));
        }
        return relaxed;
    }

    /** The choice; there must be a candidate. */
    public T best() {
        return best(goal.named);
    }

    /** The best under {@link #goalFor} that rank. */
    public T best(int rank) {
        return bestUnder(goalFor(rank));
    }

    private T bestUnder(Goal relaxed) {
        return Collections.min(front, (a, b) -> compare(a, b, relaxed));
    }

    private int compare(T a, T b, Goal relaxed) {
        int order = rules.compare(a, b);
        order = order != 0 ? order : relaxed.compareFigures(scoreOf.apply(a), scoreOf.apply(b), goal.named);
        order = order != 0 ? order : expense.compare(a, b);
        return order != 0 ? order : goal.compareFigures(scoreOf.apply(a), scoreOf.apply(b), goal.figures.size());
    }

    /** Whether b is never chosen beside a, whatever else is added. */
    private boolean supersedes(T a, T b) {
        if (compare(a, b, goal) > 0) {
            return false;
        }
        if (goal.tolerance == 0
                || rules.compare(a, b) < 0
                || Tolerance.exceeds(value(b, goal.first()), goal.tolerated(value(a, goal.first())))) {
            return true;
        }
        Figure last = goal.figures.get(goal.named - 1);
        return goal.figures.subList(1, goal.named).stream()
                        .noneMatch(figure -> Tolerance.exceeds(value(a, figure), value(b, figure)))
                && (Tolerance.exceeds(value(b, last), value(a, last)) || expense.compare(a, b) <= 0);
    }

    private double value(T candidate, Figure figure) {
        return goal.value(scoreOf.apply(candidate), figure);
    }
}
