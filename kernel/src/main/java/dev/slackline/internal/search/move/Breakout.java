package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.Limits;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * The search for feasibility, after Morris's breakout method. Each step takes one broken limit and looks for a move that lowers
 * the cost. If there is none, the weight of that limit rises. An overflow is thus handed on from node to node, which makes
 * ejection chains of any length.
 */
public final class Breakout {

    private final SearchState state;
    private final Assignment assignment;
    private final Graph graph;
    private final Exchange exchange;
    private final List<Ruin> ruins;
    private final Rng rng;

    /** The first ruin is the smallest, and gets half of all draws. */
    public Breakout(SearchState state, Exchange exchange, List<Ruin> ruins, Rng rng) {
        this.state = state;
        this.exchange = exchange;
        this.ruins = ruins;
        this.rng = rng;
        assignment = state.assignment;
        graph = assignment.graph;
    }

    /** One step, on a placement that is not feasible. */
    public void step() {
        int choice = rng.below(state.brokenLimits());
        int table = 0;
        while (choice >= state.limits[table].broken.size()) {
            choice -= state.limits[table++].broken.size();
        }
        Limits limits = state.limits[table];
        int limit = limits.broken.get(choice);
        assignment.steps += 20;
        boolean gained;
        if (limits == assignment.overflows) {
            gained = relieve(limit / state.units.columns.count);
        } else if (limits == state.latencies.lateness) {
            gained = ruinAround(state.latencies.criticalVertex(limit, rng.fraction()));
        } else {
            gained = ruinAround(state.sideRules[table - 2].offender(limit, rng));
        }
        if (!gained) {
            limits.raise(limit, state.parameters.get(Parameters.Name.WEIGHT_STEP));
        }
    }

    /** Puts the weights back. */
    public void forget() {
        for (Limits limits : state.limits) {
            limits.forget();
        }
    }

    private boolean relieve(int node) {
        double before = state.cost();
        if (exchange.relieve(node) && state.commitIfUnder(before - 1e-10)) {
            return true;
        }
        // Traffic, and a neighbourhood that is full, get relief only when much of a job moves.
        IntArrayList held = assignment.residents[node];
        int vertex = held.getInt(rng.below(held.size()));
        boolean tied = state.latencies.counts(graph.applicationOf[vertex]) || state.units.columns.countTraffic;

        return graph.applicationCount > 1 && tied && ruinAround(vertex);
    }

    private boolean ruinAround(int vertex) {
        double before = state.cost();
        ruins.get(rng.below(2) == 0 ? 0 : rng.below(ruins.size())).makeAround(vertex);
        return state.commitIfUnder(state.hasChanged() ? before - 1e-10 : Double.NEGATIVE_INFINITY);
    }
}
