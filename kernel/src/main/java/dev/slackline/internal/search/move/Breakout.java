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

    /** Set by {@link #drawLimit}: a table of the state, its number, and a broken limit of it. */
    private Limits limits;

    private int table;
    private int limit;

    public Breakout(SearchState state, Exchange exchange, List<Ruin> ruins, Rng rng) {
        this.state = state;
        this.exchange = exchange;
        this.ruins = ruins;
        this.rng = rng;
        assignment = state.assignment;
        graph = assignment.graph;
        limits = assignment.overflows;
    }

    /** One step, on a placement that is not feasible. */
    public void step() {
        drawLimit();
        assignment.steps += 20;
        int node = overfullNode();
        if (!(node == Assignment.NOWHERE ? ruinAround(vertexOfLimit()) : relieve(node))) {
            limits.raise(limit, state.parameters.get(Parameters.Name.WEIGHT_STEP));
        }
    }

    /** A vertex that is likely to have a part in a random broken limit. */
    int offender() {
        drawLimit();
        int node = overfullNode();
        return node == Assignment.NOWHERE
                ? vertexOfLimit()
                : assignment.residents[node].getInt(rng.below(assignment.residents[node].size()));
    }

    private void drawLimit() {
        int choice = rng.below(state.brokenLimits());
        for (table = 0; choice >= state.limits[table].broken.size(); table++) {
            choice -= state.limits[table].broken.size();
        }
        limits = state.limits[table];
        limit = limits.broken.get(choice);
    }

    /** The node of the limit that was drawn, if that is on what a node holds and it holds something. */
    private int overfullNode() {
        int node = limits == assignment.overflows
                ? limit / state.units.columns.count
                : limits == assignment.places.overflows ? assignment.places.offender(limit, rng) : Assignment.NOWHERE;
        return node == Assignment.NOWHERE || assignment.residents[node].isEmpty() ? Assignment.NOWHERE : node;
    }

    private int vertexOfLimit() {
        int side = table - (state.limits.length - state.sideRules.length);
        if (side >= 0) {
            return state.sideRules[side].offender(limit, rng);
        }
        return limits == state.latencies.lateness
                ? state.latencies.criticalVertex(limit, rng.fraction())
                : rng.below(graph.vertexCount);
    }

    /** Puts the weights back. */
    public void forget() {
        for (Limits each : state.limits) {
            each.forget();
        }
    }

    private boolean relieve(int node) {
        // Traffic, and a neighbourhood that is full, get relief only when much of a job moves.
        IntArrayList held = assignment.residents[node];
        int vertex = held.getInt(rng.below(held.size()));
        boolean tied = state.latencies.counts(graph.applicationOf[vertex]) || state.units.columns.countTraffic;
        if (graph.applicationCount > 1 && tied && rng.below(2) == 0) {
            return ruinAround(vertex);
        }
        double before = state.cost();
        return exchange.relieve(node) && state.commitIfUnder(before - 1e-10);
    }

    /** Scopes are drawn alike. Chosen by what they earn, small ones would win, and scatter the jobs until nothing fits. */
    private boolean ruinAround(int vertex) {
        double before = state.cost();
        ruins.get(rng.below(ruins.size())).makeAround(vertex);
        return state.commitIfUnder(state.hasChanged() ? before - 1e-10 : Double.NEGATIVE_INFINITY);
    }
}
