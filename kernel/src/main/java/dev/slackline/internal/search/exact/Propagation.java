package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Figure;
import org.jspecify.annotations.Nullable;

/** One round of all deductions. Each holds for every placement that keeps the limits and the ceilings. */
final class Propagation {
    private static final int STEPS_PER_ROUND = 400;

    /** Present in exclusive timing. */
    final @Nullable DisjunctivePropagator turns;

    private final Domains position;
    private final ExpandedProblem board;
    private final CapacityPropagator limits;
    private final TimeWindowPropagator windows;
    private final @Nullable EnergeticPropagator spareTime;
    private final @Nullable PackingPropagator packing;
    private final ObjectivePropagator costs;
    private final boolean anyMaxLatency;

    enum Verdict {
        DEAD_END,
        /** Another round may deduce more. */
        NARROWED,
        STABLE
    }

    Propagation(Domains position) {
        this.position = position;
        board = position.board;
        turns = board.graph.exclusive ? new DisjunctivePropagator(position) : null;
        spareTime = board.graph.exclusive ? new EnergeticPropagator(position) : null;
        limits = new CapacityPropagator(position);
        windows = new TimeWindowPropagator(position, turns);
        packing = board.best.demand(0, board.vertexCount) > 0 ? new PackingPropagator(position, limits, windows) : null;
        costs = new ObjectivePropagator(position);
        boolean any = false;
        for (double limit : board.graph.maxLatency) {
            any |= Double.isFinite(limit);
        }
        anyMaxLatency = any;
    }

    Verdict round(ObjectiveCutoffs ceilings) {
        long strikes = position.strikes;
        int mark = position.mark();
        double latency = ceilings.of(Figure.LATENCY);
        if (board.width == 0 || !limits.narrow()) {
            return Verdict.DEAD_END;
        }
        limits.retime();
        boolean timed = turns != null || anyMaxLatency || Double.isFinite(latency);
        if ((timed && !windows.narrow(latency))
                || (timed && packing != null && !packing.narrow())
                || (turns != null && !turns.narrow())
                || (spareTime != null && !spareTime.suffices())
                || !costs.narrow(ceilings, windows.lastFinish())) {
            return Verdict.DEAD_END;
        }
        // Ordering reads the starts as a schedule, so there they must have come to rest.
        boolean ordering = turns != null && position.placed == board.vertexCount;
        boolean changed = ordering ? position.mark() > mark : position.strikes > strikes;
        return changed ? Verdict.NARROWED : Verdict.STABLE;
    }

    /** About how many steps of a {@link dev.slackline.internal.util.WorkSlice} the next round takes. */
    long steps() {
        long cells = 0;
        for (int count : position.optionCount) {
            cells += count;
        }
        long turnsPerCell = turns == null ? 0 : 3L * position.placed / Math.max(1, board.width);
        return STEPS_PER_ROUND
                + 4L * board.graph.nodes.count
                + 2 * cells * (8 + board.neighbours.partner.length / board.vertexCount + turnsPerCell);
    }
}
