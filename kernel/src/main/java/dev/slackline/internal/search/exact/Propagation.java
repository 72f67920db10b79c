package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Figure;
import org.jspecify.annotations.Nullable;

/** One round of all propagators. Each holds for every placement that keeps the limits and the cutoffs. */
final class Propagation {
    private static final int STEPS_PER_ROUND = 400;

    /** Present in exclusive timing. */
    final @Nullable DisjunctivePropagator disjunctive;

    private final Domains domains;
    private final ExpandedProblem problem;
    private final CapacityPropagator capacity;
    private final TimeWindowPropagator windows;
    private final @Nullable EnergeticPropagator energetic;
    private final @Nullable PackingPropagator packing;
    private final ObjectivePropagator costs;
    private final boolean anyMaxLatency;

    enum Verdict {
        DEAD_END,
        /** Another round may deduce more. */
        NARROWED,
        STABLE
    }

    Propagation(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        disjunctive = problem.graph.exclusive ? new DisjunctivePropagator(domains) : null;
        energetic = problem.graph.exclusive ? new EnergeticPropagator(domains) : null;
        capacity = new CapacityPropagator(domains);
        windows = new TimeWindowPropagator(domains, disjunctive);
        packing = problem.best.demand(0, problem.vertexCount) > 0
                ? new PackingPropagator(domains, capacity, windows)
                : null;
        costs = new ObjectivePropagator(domains);
        boolean any = false;
        for (double limit : problem.graph.maxLatency) {
            any |= Double.isFinite(limit);
        }
        anyMaxLatency = any;
    }

    Verdict round(ObjectiveCutoffs cutoffs) {
        long pruned = domains.pruned;
        int mark = domains.mark();
        double latency = cutoffs.of(Figure.LATENCY);
        if (problem.width == 0 || !capacity.narrow(cutoffs.of(Figure.THROUGHPUT))) {
            return Verdict.DEAD_END;
        }
        capacity.retime();
        boolean timed = disjunctive != null || anyMaxLatency || Double.isFinite(latency);
        if ((timed && !windows.narrow(latency))
                || (timed && packing != null && !packing.narrow())
                || (disjunctive != null && !disjunctive.narrow())
                || (energetic != null && !energetic.suffices())
                || !costs.narrow(cutoffs, windows.lastFinish())) {
            return Verdict.DEAD_END;
        }
        // Ordering reads the starts as a schedule, so there they must have come to rest.
        boolean ordering = disjunctive != null && domains.placed == problem.vertexCount;
        boolean changed = ordering ? domains.mark() > mark : domains.pruned > pruned;
        return changed ? Verdict.NARROWED : Verdict.STABLE;
    }

    /** About how many steps of a {@link dev.slackline.internal.util.WorkSlice} the next round takes. */
    long steps() {
        long cells = 0;
        for (int count : domains.optionCount) {
            cells += count;
        }
        long rivalsPerCell = disjunctive == null ? 0 : 3L * domains.placed / Math.max(1, problem.width);
        return STEPS_PER_ROUND
                + 4L * problem.graph.nodes.count
                + 2 * cells * (8 + problem.neighbours.partner.length / problem.vertexCount + rivalsPerCell);
    }
}
