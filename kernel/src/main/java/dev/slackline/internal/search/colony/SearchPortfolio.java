package dev.slackline.internal.search.colony;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** About forty sweeps. A shorter cooling ends above a constructed placement. */
    private static final double LEAST_ANNEALING_STEPS_PER_VERTEX = 3_000;

    private final Goal goal;
    private final List<Entry> entries = new ArrayList<>();

    /** The least share of the budget in which an annealer can cool. */
    private final double leastAnnealing;

    private final boolean mayRace;
    private boolean raced;

    /** The bees of even number work by the first method, and the others by the second. */
    record Phase(Method first, Method second, double share) {
        Method of(int bee) {
            return bee % 2 == 0 ? first : second;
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

    /** Takes about how many steps a bee has in all. Untried methods go in the order in which they are likely to suit. */
    SearchPortfolio(Graph graph, Goal goal, @Nullable Fleet fleet, int bees, double steps) {
        this.goal = goal;
        // On exact prices, each try takes time in the size of the graph.
        double slowness = CutAnnealer.sees(graph, goal) ? 1 : Math.max(1, graph.vertexCount / 20.0);
        leastAnnealing = fleet != null && Fleet.outdoesVertexMoves(graph, goal)
                ? Double.POSITIVE_INFINITY
                : slowness * LEAST_ANNEALING_STEPS_PER_VERTEX * graph.vertexCount / steps;
        mayRace = bees > 1 && leastAnnealing <= RACE;
        boolean multilevel = MultilevelSearch.suits(graph, goal);
        boolean plainCut = multilevel && MultilevelSearch.seesAllLimits(graph);
        if (plainCut) {
            entries.add(new Entry(Method.MULTILEVEL));
        }
        if (fleet != null && fleet.parts() > 1) {
            entries.add(new Entry(Method.FLEET_IN_PARTS));
        }
        if (fleet != null) {
            entries.add(new Entry(Method.FLEET));
        }
        if (multilevel && !plainCut) {
            entries.add(new Entry(Method.MULTILEVEL));
        }
        entries.add(new Entry(Method.ANNEALING));
    }

    /** Whether the fleet search has something to work with: jobs, lanes, or a first figure that is no latency. */
    static boolean usesFleet(Graph graph, Goal goal) {
        return Fleet.suits(graph)
                && (Fleet.hasJobsOrLanes(graph) || !goal.first().isLatency());
    }

    boolean hasChoice() {
        return entries.size() > 1;
    }

    /** Takes the best score so far, and the share of the budget that is left. */
    Phase next(Score best, double left) {
        if (!hasChoice()) {
            return new Phase(Method.ANNEALING, Method.ANNEALING, 1);
        }
        if (best.feasible() && mayRace && !raced) {
            Method first = entries.get(0).method;
            return new Phase(first == Method.FLEET_IN_PARTS ? Method.FLEET : first, Method.ANNEALING, RACE);
        }
        Entry next = entries.stream()
                .filter(entry -> isPossible(entry.method, best, left))
                .max(Comparator.comparingDouble(Entry::expected))
                .orElseThrow();
        double least = next.method == Method.ANNEALING ? leastAnnealing : 0;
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

    /** Only a feasible placement can be cut into parts, and while there is none the fleet search comes first. */
    private boolean isPossible(Method method, Score best, double left) {
        return switch (method) {
            case FLEET_IN_PARTS -> best.feasible();
            case MULTILEVEL -> best.feasible() || entries.stream().noneMatch(entry -> entry.method == Method.FLEET);
            case ANNEALING -> leastAnnealing <= left;
            case FLEET -> true;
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
