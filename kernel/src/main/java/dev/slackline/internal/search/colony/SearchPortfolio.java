package dev.slackline.internal.search.colony;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shares the budget among the methods that suit a problem, phase by phase. A method's <em>yield</em> is the relative gain
 * in the second half of its last phase over the share of the budget that this took, and the method of the greatest yield is next. One that has
 * not been tried, or has gained nothing, is credited with a small yield that shrinks with each failure.
 */
final class SearchPortfolio {
    /** Another method is tried once the present one would gain less than this in a whole budget. */
    private static final double UNTRIED_YIELD = 0.02;

    private static final double SHRINKAGE = 0.25;

    /** Shares of the budget. Each phase of a method is longer than its last, as slow cooling pays late in a search. */
    private static final double FIRST_PHASE = 0.15;

    private static final double GROWTH = 1.5;

    private final Goal goal;
    private final List<Entry> entries = new ArrayList<>();

    private static final class Entry {
        final Method method;
        double credit = UNTRIED_YIELD;
        double measured;
        double length = FIRST_PHASE;

        Entry(Method method) {
            this.method = method;
        }

        double expected() {
            return Math.max(credit, measured);
        }
    }

    /** Untried methods go in the order in which they are likely to suit the problem. */
    SearchPortfolio(Graph graph, Goal goal, @Nullable Fleet fleet, Score start) {
        this.goal = goal;
        boolean multilevel = MultilevelSearch.suits(graph, goal);
        boolean cutAlone = multilevel
                && graph.bundles.length == 0
                && Arrays.stream(graph.maxLatency).noneMatch(Double::isFinite);
        if (cutAlone) {
            entries.add(new Entry(Method.MULTILEVEL));
        }
        // Without jobs or lanes the fleet search is only a packer.
        boolean packerOnly = !Fleet.hasJobsOrLanes(graph) && goal.first() != Figure.NODES_USED && start.feasible();
        if (packerOnly) {
            entries.add(new Entry(Method.ANNEALING));
        }
        if (fleet != null && fleet.parts() > 1) {
            entries.add(new Entry(Method.FLEET_IN_PARTS));
        }
        if (fleet != null) {
            entries.add(new Entry(Method.FLEET));
        }
        if (multilevel && !cutAlone) {
            entries.add(new Entry(Method.MULTILEVEL));
        }
        if (!packerOnly) {
            entries.add(new Entry(Method.ANNEALING));
        }
    }

    /** Whether the fleet search has something to work with: jobs, lanes, or a first figure that is a sum. */
    static boolean usesFleet(Graph graph, Goal goal) {
        return Fleet.suits(graph) && (Fleet.hasJobsOrLanes(graph) || goal.first().kind == Figure.Kind.SUM);
    }

    /** Only a feasible placement can be cut into parts. */
    Method next(Score best) {
        Entry next = entries.get(entries.size() - 1);
        for (int at = entries.size() - 1; at >= 0; at--) {
            Entry entry = entries.get(at);
            boolean possible = best.feasible() || entry.method != Method.FLEET_IN_PARTS;
            next = possible && entry.expected() >= next.expected() ? entry : next;
        }
        return next.method;
    }

    /** The share of the budget that a method's next phase should take. */
    double length(Method method) {
        return entries.size() == 1 ? 1 : entryOf(method).length;
    }

    /** Takes the best scores at the start, the middle and the end of a phase, and the share of the budget that it took. */
    void record(Method method, Score before, Score halfway, Score after, double share) {
        if (after.feasible() && !before.feasible()) {
            entries.replaceAll(entry -> new Entry(entry.method));
            return;
        }
        Entry entry = entryOf(method);
        entry.measured = gain(halfway, after) / (share / 2);
        entry.credit *= SHRINKAGE;
        entry.length *= gain(before, after) > 0 ? GROWTH : 1;
    }

    private double gain(Score before, Score after) {
        double from = before.feasible() ? goal.value(before, goal.first()) : before.totalExcess();
        double to = before.feasible() ? goal.value(after, goal.first()) : after.totalExcess();
        return from > to ? (from - to) / from : 0;
    }

    boolean hasChoice() {
        return entries.size() > 1;
    }

    private Entry entryOf(Method method) {
        return entries.stream()
                .filter(entry -> entry.method == method)
                .findFirst()
                .orElseThrow();
    }
}
