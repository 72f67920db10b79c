package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.Arrays;

/**
 * Orders the moves between two placements so that no arrival takes a node past its resources, or past what it will hold
 * in the end if that is more.
 *
 * <p>A node with room for all that is still to come takes it at once, which can block nothing. Failing that, one instance
 * that fits and frees a node for others goes. Failing that too, the nodes wait for each other in a cycle, and one instance
 * in the cycle is stopped before all moves.
 */
public final class MoveOrder {
    /** The vertices that move, in order. */
    public final IntArrayList sequence = new IntArrayList();

    /** By vertex: whether it must stop before the moves begin. */
    public final boolean[] stopsFirst;

    private final Graph graph;
    private final Dimensions dimensions;
    private final int[] from;
    private final int[] to;
    private final Buckets arrivals;
    private final Buckets departures;
    private final boolean[] done;

    /** By dimension and node: what it holds, what is still to come, and the most that it may hold. */
    private final double[][] held;

    private final double[][] incoming;
    private final double[][] limit;
    private final int[] arrivalsLeft;

    /** Nodes that have gained room since they were last asked whether all fits, and whether anything does. */
    private final IntLinkedOpenHashSet mayTakeAll = new IntLinkedOpenHashSet();

    private final IntLinkedOpenHashSet mayTakeOne = new IntLinkedOpenHashSet();

    /** Takes the node of each vertex before, or {@link Loads#NOWHERE}, and after. */
    public MoveOrder(Graph graph, int[] from, int[] to) {
        this.graph = graph;
        this.from = from;
        this.to = to;
        dimensions = graph.dimensions;
        int nodes = graph.nodes.count;
        stopsFirst = new boolean[from.length];
        done = new boolean[from.length];
        held = new double[dimensions.all.length][nodes];
        incoming = new double[dimensions.all.length][nodes];
        limit = new double[dimensions.all.length][nodes];
        arrivalsLeft = new int[nodes];
        int[] arrivesAt = new int[from.length];
        int[] leaves = new int[from.length];
        for (int vertex = 0; vertex < from.length; vertex++) {
            boolean moves = from[vertex] != to[vertex];
            arrivesAt[vertex] = moves ? to[vertex] : nodes;
            leaves[vertex] = moves && from[vertex] != Loads.NOWHERE ? from[vertex] : nodes;
            add(limit, vertex, to[vertex], 1);
            add(held, vertex, from[vertex], 1);
            if (moves) {
                add(incoming, vertex, to[vertex], 1);
                arrivalsLeft[to[vertex]]++;
                mayTakeAll.add(to[vertex]);
            }
        }
        for (Dimension resource : dimensions.resources) {
            double[] inTheEnd = limit[resource.index];
            Arrays.setAll(inTheEnd, node -> Math.max(inTheEnd[node], resource.capacity[node]));
        }
        arrivals = new Buckets(arrivesAt, nodes + 1);
        departures = new Buckets(leaves, nodes + 1);
        order();
    }

    private void order() {
        int waiting = 0;
        while (waiting < arrivalsLeft.length) {
            if (!mayTakeAll.isEmpty()) {
                takeAll(mayTakeAll.removeFirstInt());
            } else if (!mayTakeOne.isEmpty()) {
                takeOne(mayTakeOne.removeFirstInt());
            } else if (arrivalsLeft[waiting] > 0) {
                breakCycle(waiting);
            } else {
                waiting++;
            }
        }
    }

    private void takeAll(int node) {
        boolean room = true;
        for (Dimension row : dimensions.resources) {
            int resource = row.index;
            room &= !Tolerance.exceeds(held[resource][node] + incoming[resource][node], limit[resource][node]);
        }
        if (!room && nextToLeave(node) >= 0) {
            mayTakeOne.add(node);
            return;
        }
        for (int k = arrivals.first[node]; k < arrivals.first[node + 1]; k++) {
            if (!done[arrivals.items[k]]) {
                carryOut(arrivals.items[k]);
            }
        }
    }

    private void takeOne(int node) {
        for (int k = arrivals.first[node]; k < arrivals.first[node + 1]; k++) {
            int vertex = arrivals.items[k];
            if (holdsRoom(vertex) && arrivalsLeft[from[vertex]] > 0 && fits(vertex)) {
                carryOut(vertex);
                mayTakeOne.add(node);
                return;
            }
        }
    }

    /** Each waiting node has an instance to get rid of, which waits for a node in turn: follow them until one repeats. */
    private void breakCycle(int first) {
        IntLinkedOpenHashSet seen = new IntLinkedOpenHashSet();
        int node = first;
        while (seen.add(node)) {
            node = to[nextToLeave(node)];
        }
        int vertex = nextToLeave(node);
        vacate(vertex);
        stopsFirst[vertex] = true;
    }

    /** The instance still to leave a node that frees the greatest share of a resource that is short there, or -1. */
    private int nextToLeave(int node) {
        int best = -1;
        double most = -1;
        for (int k = departures.first[node]; k < departures.first[node + 1]; k++) {
            int vertex = departures.items[k];
            double relief = holdsRoom(vertex) ? relief(vertex, node) : -1;
            if (relief > most) {
                most = relief;
                best = vertex;
            }
        }
        return best;
    }

    private double relief(int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        double relief = 0;
        for (int k = 0; k < dimensions.demand[operator].length; k++) {
            int resource = dimensions.demanded[operator][k].index;
            if (Tolerance.exceeds(held[resource][node] + incoming[resource][node], limit[resource][node])) {
                relief += dimensions.demand[operator][k] / dimensions.all[resource].largestDemand;
            }
        }
        return relief;
    }

    private boolean holdsRoom(int vertex) {
        return !done[vertex] && !stopsFirst[vertex] && from[vertex] != Loads.NOWHERE;
    }

    private boolean fits(int vertex) {
        int operator = graph.operatorOf[vertex];
        for (int k = 0; k < dimensions.demand[operator].length; k++) {
            int resource = dimensions.demanded[operator][k].index;
            if (Tolerance.exceeds(
                    held[resource][to[vertex]] + dimensions.demand[operator][k], limit[resource][to[vertex]])) {
                return false;
            }
        }
        return true;
    }

    private void carryOut(int vertex) {
        if (holdsRoom(vertex)) {
            vacate(vertex);
        }
        done[vertex] = true;
        add(held, vertex, to[vertex], 1);
        add(incoming, vertex, to[vertex], -1);
        arrivalsLeft[to[vertex]]--;
        sequence.add(vertex);
    }

    private void vacate(int vertex) {
        add(held, vertex, from[vertex], -1);
        if (arrivalsLeft[from[vertex]] > 0) {
            mayTakeAll.add(from[vertex]);
        }
    }

    private void add(double[][] amounts, int vertex, int node, int sign) {
        int operator = graph.operatorOf[vertex];
        for (int k = 0; k < dimensions.demand[operator].length && node != Loads.NOWHERE; k++) {
            amounts[dimensions.demanded[operator][k].index][node] += sign * dimensions.demand[operator][k];
        }
    }
}
