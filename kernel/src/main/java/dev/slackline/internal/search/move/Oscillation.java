package dev.slackline.internal.search.move;

import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Rng;

/**
 * Strategic oscillation: annealing on single exchanges, in which limits may stay broken for long. The weight of a limit rises while
 * it is broken and falls while it holds, so it comes to act as a price, and the walk keeps returning to feasible placements. This
 * suits costs by node on a tight cluster, where a large instance can move only if many small ones follow.
 */
public final class Oscillation {
    /** The temperature at the start and at the end, and the least weight of a limit, in units of {@link #scale}. */
    private static final double HOT = 0.02;

    private static final double COLD = 0.002;
    private static final double LEAST_WEIGHT = 1.5;

    /** {@link #scale} is at most this multiple of the mean change that a random shift makes in the objective. */
    private static final double SHIFTS_PER_SCALE = 2;

    private static final int SHIFTS_SAMPLED = 100;

    /** A broken count is harder to mend than an overflow, so its least weight is this much greater. */
    private static final double SIDE_RULE_FACTOR = 10;

    /** A vertex is the largest of one more than so many, at most. */
    private static final int MOST_RIVALS = 3;

    /** The factors on a weight, after so many exchanges for each node. */
    private static final double RISE = 1.2;

    private static final double FALL = 0.995;
    private static final double EXCHANGES_PER_NODE = 3;

    /** The shares of the exchanges that start from a broken limit, and that send a vertex home. */
    private static final double REPAIRING = 0.6;

    private static final double HOMEWARD = 0.2;

    /** From this point of the cooling on, weights only rise, so that the walk ends feasible. */
    private static final double SETTLING = 0.85;

    /** The share of the cooling at each end that is a descent among feasible placements: for an early answer, and to polish the best. */
    private static final double DESCENT = 0.04;

    private final SearchState state;
    private final Assignment assignment;
    private final Territory territory;
    private final Exchange exchange;
    private final Breakout repair;
    private final Rng rng;

    /** The objective of a mean node, unless single moves change much less than that. */
    private double scale;

    private double meanShift;
    private double progress;
    private boolean descending;
    private double temperature;
    private double leastWeight;
    private int untilAdapting;

    public Oscillation(SearchState state, Exchange exchange, Breakout repair, Rng rng) {
        this.state = state;
        this.exchange = exchange;
        this.repair = repair;
        this.rng = rng;
        assignment = state.assignment;
        territory = state.territory;
    }

    /** Measures the scale of the present objective. */
    public void restart() {
        double before = state.merit();
        double sum = 0;
        for (int k = 0; k < SHIFTS_SAMPLED; k++) {
            state.move(territory.anyVertex(rng), territory.open.pick(rng));
            state.refresh();
            sum += Math.abs(state.merit() - before);
            state.rollback();
        }
        meanShift = sum / SHIFTS_SAMPLED;
        scale = Math.min(SHIFTS_PER_SCALE * meanShift, before / state.units.nodesFilled);
        leastWeight = Math.max(1e-6, LEAST_WEIGHT * scale);

        untilAdapting = 0;
        descending = true;
    }

    /** Takes a point of the cooling from 0 to 1, a factor on the first temperature, and the most that any may be. */
    public void cool(double now, double heat, double hottest) {
        if (now > 1 - DESCENT && !descending) {
            state.restore(state.best);
        }
        progress = now;
        descending = now < DESCENT || now > 1 - DESCENT;
        scale = Math.min(SHIFTS_PER_SCALE * meanShift, Math.max(0, state.merit()) / state.units.nodesFilled);
        temperature = Math.min(descending ? 0 : hottest, scale * HOT * heat * StrictMath.pow(COLD / (HOT * heat), now));
    }

    public void step() {
        if (descending && !state.isFeasible()) {
            repair.step();
            return;
        }
        if (--untilAdapting < 0) {
            untilAdapting = (int) (EXCHANGES_PER_NODE * territory.open.size());
            for (int table = 0; table < state.limits.length; table++) {
                boolean side = table >= state.limits.length - state.sideRules.length;
                assignment.steps += state.limits[table].adapt(
                        RISE, progress < SETTLING ? FALL : 1, (side ? SIDE_RULE_FACTOR : 1) * leastWeight);
            }
        }
        int vertex = !state.isFeasible() && rng.fraction() < REPAIRING ? repair.offender() : large();
        int unit = rng.below(8) == 0 ? vertex : assignment.unitAt(vertex);
        Migrations migrations = state.units.migrations;
        int home = migrations == null || rng.fraction() > HOMEWARD ? Assignment.NOWHERE : migrations.home[vertex];
        int target = home != Assignment.NOWHERE && territory.open.contains(home) ? home : territory.open.pick(rng);
        double allowed = temperature * rng.exponential();
        double limit = state.cost() + allowed;
        double excess = state.tallies.excessOfFunctions();
        assignment.steps += 20;
        if (!exchange.toNode(unit, target, allowed)) {
            return;
        }
        // A function does not say where it is broken, so there would be no way back.
        if (state.tallies.excessOfFunctions() > excess || (descending && !state.isFeasible())) {
            state.rollback();
        } else {
            state.commitIfUnder(limit);
        }
    }

    /** Large vertices settle first, so they are drawn more often while it is hot. */
    private int large() {
        int vertex = territory.anyVertex(rng);
        for (int k = 0; k < MOST_RIVALS && rng.fraction() > progress; k++) {
            int rival = territory.anyVertex(rng);
            vertex = state.units.size[rival] > state.units.size[vertex] ? rival : vertex;
        }
        return vertex;
    }
}
