package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Parameters.Name;
import dev.slackline.internal.search.fleet.problem.Ruin;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.IndexedSet;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The search for feasibility, after Morris's breakout method. Each step takes one violation and looks for a move that lowers
 * the cost: a shift or swap for an overfull node, or a ruin for a late job. If there is none, the weight of that violation
 * rises. An overflow is thus handed on from node to node, which makes ejection chains of any length.
 */
public final class PenaltyRepair {
    private static final int UNITS_TRIED = 4;

    /** Weights also grow by this factor, so that they can catch up with costs of any scale. */
    private static final double GROWTH = 1.02;

    private static final double HEAVIEST = 1e6;
    private static final Ruin[] RUINS = Ruin.values();

    private final SearchState state;
    private final Assignment assignment;
    private final Graph graph;
    private final Territory territory;
    private final Exchanges exchanges;
    private final JobMoves moves;
    private final Rng rng;
    private final int[] tried = new int[UNITS_TRIED];
    private final IndexedSet raisedNodes;
    private final IndexedSet raisedJobs;

    public PenaltyRepair(SearchState state, Territory territory, Exchanges exchanges, JobMoves moves, Rng rng) {
        this.state = state;
        this.territory = territory;
        this.exchanges = exchanges;
        this.moves = moves;
        this.rng = rng;
        assignment = state.assignment;
        graph = assignment.graph;
        raisedNodes = new IndexedSet(graph.nodes.count);
        raisedJobs = new IndexedSet(graph.applicationCount);
    }

    /** One step, on a placement that is not feasible. */
    public void step() {
        int overfull = assignment.overfull.size();
        int late = state.latencies.late.size();
        int others = state.sideRules.excess() > 0 ? 1 + (overfull + late) / 2 : 0;
        int choice = rng.below(overfull + late + others);
        assignment.steps += 20;
        if (choice < overfull) {
            relieve(assignment.overfull.get(choice));
        } else if (choice < overfull + late) {
            hasten(state.latencies.late.get(choice - overfull));
        } else {
            mend(state.sideRules.offender(rng));
        }
    }

    /** Puts the weights back. */
    public void forget() {
        int width = assignment.units.columns.count;
        for (int at = 0; at < raisedNodes.size(); at++) {
            int node = raisedNodes.get(at);
            Arrays.fill(assignment.penaltyWeight, node * width, (node + 1) * width, state.baseWeight);
            assignment.updatePenalty(node);
        }
        for (int at = 0; at < raisedJobs.size(); at++) {
            state.latencies.setWeight(raisedJobs.get(at), state.baseWeight);
        }
        state.sideRules.weight = state.baseWeight;
        raisedNodes.clear();
        raisedJobs.clear();
    }

    private void relieve(int node) {
        IntArrayList held = assignment.residents[node];
        if (exchange(node)) {
            return;
        }
        // Where racks matter, a rack that is too full gets relief only from a whole job that leaves.
        int vertex = held.getInt(rng.below(held.size()));
        if (graph.applicationCount > 1 && state.latencies.counts(graph.applicationOf[vertex]) && tryRuin(vertex)) {
            return;
        }
        int width = assignment.units.columns.count;
        for (int cell = node * width; cell < (node + 1) * width; cell++) {
            if (assignment.used[cell] > assignment.limit[cell]) {
                assignment.penaltyWeight[cell] = raised(assignment.penaltyWeight[cell]);
            }
        }
        raisedNodes.add(node);
        assignment.updatePenalty(node);
    }

    private boolean exchange(int node) {
        IntArrayList held = assignment.residents[node];
        int count = 0;
        boolean racksMatter = false;
        for (int k = 0, first = rng.below(held.size()); k < Math.min(held.size(), UNITS_TRIED); k++) {
            int vertex = held.getInt(held.size() <= UNITS_TRIED ? (first + k) % held.size() : rng.below(held.size()));
            if (territory.owns(graph.applicationOf[vertex])) {
                tried[count++] = rng.below(8) == 0 ? vertex : assignment.unitAt(vertex);
                racksMatter |= state.latencies.counts(graph.applicationOf[vertex]);
            }
        }
        OpenNodes open = territory.open;
        int rack = graph.network.rackOf[node];
        boolean inRack = racksMatter && open.sizeOf(rack) > 1 && rng.below(4) != 0;
        int targets = inRack ? open.sizeOf(rack) : open.size();
        int first = rng.below(Math.max(1, targets));
        double least = state.parameters.get(Name.LEAST_PRICED);
        double most = state.parameters.get(Name.MOST_PRICED);
        exchanges.begin(-1e-9, true);
        for (int k = 0; k < targets && exchanges.priced < (exchanges.hasFound() ? least : most); k++) {
            int target = inRack ? open.get(rack, (first + k) % targets) : open.get((first + k) % targets);
            for (int at = 0; at < count && target != node; at++) {
                exchanges.consider(tried[at], target, first);
            }
        }
        if (!exchanges.hasFound()) {
            return false;
        }
        double before = state.cost();
        exchanges.apply();
        return state.commitIfUnder(before - 1e-10);
    }

    private void hasten(int job) {
        if (!tryRuin(state.latencies.criticalVertex(job, rng.fraction()))) {
            state.latencies.setWeight(job, raised(state.latencies.penaltyWeight[job]));
            raisedJobs.add(job);
        }
    }

    private void mend(int vertex) {
        if (!tryRuin(vertex)) {
            state.sideRules.weight = raised(state.sideRules.weight);
        }
    }

    private boolean tryRuin(int vertex) {
        double before = state.cost();
        moves.make(rng.below(2) == 0 ? Ruin.LANES : RUINS[rng.below(RUINS.length)], vertex);
        return state.commitIfUnder(state.hasChanged() ? before - 1e-10 : Double.NEGATIVE_INFINITY);
    }

    private double raised(double weight) {
        return Math.min(HEAVIEST, weight * GROWTH + state.parameters.get(Name.WEIGHT_STEP) * state.baseWeight);
    }
}
