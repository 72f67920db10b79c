package dev.slackline.internal.search.colony;

import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.Strategy.Method;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Shares the budget among the methods that suit a problem, phase by phase. A method's <em>yield</em> is the relative gain in
 * the second half of its last phase, over the share of the budget that this took, and the method of the greatest yield is
 * next. One that has not been tried, or has gained nothing, is credited with a small yield that shrinks with each phase.
 *
 * <p>An annealer gains little from a short phase, and nothing from a good start. So where it has time to cool, it runs beside
 * the first method from the first feasible placement, and the one that ends lower goes on.
 */
final class SearchPortfolio {
    /** Another method is tried once the present one would gain less than this in a whole budget. */
    private static final double UNTRIED_YIELD = 0.02;

    private static final double SHRINKAGE = 0.25;

    /** Shares of the budget. Each phase of a method is longer than its last, as slow cooling pays late in a search. */
    private static final double FIRST_PHASE = 0.15;

    private static final double GROWTH = 1.5;
    private static final double RACE = 0.25;

    private final Goal goal;
    private final List<Entry> entries = new ArrayList<>();

    /** The least share of the budget in which an annealer can cool, and that in which the partitioner has a find. */
    private final double leastAnnealing;

    private final double leastPartitioning;

    private final boolean mayRace;
    private boolean raced;

    /** The bees of even number work by the first method, and the others by the second. */
    record Phase(Method first, Method second, double share) {
        Method of(int bee) {
            return bee % 2 == 0 ? first : second;
        }

        boolean isAll(Method method) {
            return first == method && second == method;
        }
    }

    private static final class Entry {
        final Method method;
        double credit = UNTRIED_YIELD;
        double measured;
        double share = FIRST_PHASE;

        Entry(Method method) {
            this.method = method;
        }

        double expected() {
            return Math.max(credit, measured);
        }
    }

    /** Takes about how many steps a bee has in all. Untried methods go in the strategy's order. */
    SearchPortfolio(Strategy strategy, Goal goal, int bees, double steps) {
        this.goal = goal;
        strategy.methods().forEach(method -> entries.add(new Entry(method)));
        leastAnnealing = strategy.stepsToAnneal() / steps;
        leastPartitioning = strategy.stepsToPartition() / steps;
        mayRace = bees > 1 && leastAnnealing <= RACE && strategy.methods().contains(Method.ANNEALING);
    }

    boolean hasChoice() {
        return entries.size() > 1;
    }

    /** Takes the best score so far, and the share of the budget that is left. */
    Phase next(Score best, double left) {
        if (!hasChoice()) {
            return new Phase(entries.get(0).method, entries.get(0).method, 1);
        }
        if (best.feasible() && mayRace && !raced) {
            return new Phase(entries.get(0).method, Method.ANNEALING, RACE);
        }
        Entry next = entries.stream()
                .filter(entry -> isPossible(entry.method, best, left))
                .max(Comparator.comparingDouble(Entry::expected))
                .orElse(entries.get(entries.size() - 1));
        double least = switch (next.method) {
            case ANNEALING -> leastAnnealing;
            case MULTILEVEL -> leastPartitioning;
            case LNS -> 0;
        };
        return new Phase(next.method, next.method, Math.max(least, next.share));
    }

    /**
     * Takes the best scores at the start, the middle and the end of a phase, the method that found the last of them, and the
     * share of the budget that the phase took.
     */
    void record(Phase phase, Score before, Score halfway, Score after, Method finder, double share) {
        if (after.feasible() && !before.feasible()) {
            entries.replaceAll(entry -> new Entry(entry.method));
            return;
        }
        if (phase.first != phase.second) {
            raced = true;
            // If the other method has won, it is as good as untried: it has had only half of the bees.
            if (finder != Method.ANNEALING) {
                entryOf(Method.ANNEALING).credit *= SHRINKAGE;
                return;
            }
            entryOf(finder).share = 2 * RACE;
        }
        Entry entry = entryOf(finder);
        entry.measured = gain(phase.first == phase.second ? halfway : before, after) / (share / 2);
        entry.credit *= SHRINKAGE;
        entry.share *= gain(before, after) > 0 ? GROWTH : 1;
    }

    /** While no placement is feasible, the searches that see all limits come first. The last entry is one of those. */
    private boolean isPossible(Method method, Score best, double left) {
        return switch (method) {
            case MULTILEVEL -> best.feasible() && leastPartitioning <= 1;
            case ANNEALING -> leastAnnealing <= left;
            case LNS -> true;
        };
    }

    private double gain(Score before, Score after) {
        double from = before.feasible() ? goal.value(before, goal.first()) : before.totalExcess();
        double to = before.feasible() ? goal.value(after, goal.first()) : after.totalExcess();
        return from > to ? (from - to) / from : 0;
    }

    private Entry entryOf(Method method) {
        return entries.stream()
                .filter(entry -> entry.method == method)
                .findFirst()
                .orElseThrow();
    }
}
