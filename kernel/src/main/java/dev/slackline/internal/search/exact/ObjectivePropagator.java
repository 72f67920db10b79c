package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.bound.PowerBound;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;

/** Propagation from the ceilings on every figure but latency. Leaves the lowered one's costs in {@link Domains#cost}. */
final class ObjectivePropagator {
    private final Domains position;
    private final ExpandedProblem board;
    private final Graph graph;
    private final Loads loads;
    private final int width;
    private final NodeBound nodeBound;
    private final PowerBound powerBound;
    private final boolean anyMean;
    private final boolean anyTraffic;
    private final boolean anyPower;
    private final double[] scratch;

    /** By vertex: the cost of its cheapest cell. */
    private final double[] cheapest;

    ObjectivePropagator(Domains position) {
        this.position = position;
        board = position.board;
        graph = board.graph;
        loads = position.loads;
        width = board.width;
        nodeBound = new NodeBound(board.best);
        powerBound = new PowerBound(board.best);
        anyMean = anyPositive(graph.meanWeight);
        anyTraffic = anyPositive(board.neighbours.bytes);
        anyPower = anyPositive(graph.nodes.idlePower) || anyPositive(graph.nodes.loadPower);
        scratch = new double[board.service.length];
        cheapest = new double[board.vertexCount];
    }

    /** False if some figure must pass its ceiling. */
    boolean narrow(ObjectiveCutoffs ceilings, double lastFinish) {
        return (!anyMean || narrowSum(Figure.MEAN_LATENCY, ceilings))
                && (!anyTraffic || narrowSum(Figure.TRAFFIC, ceilings))
                && narrowNodes(ceilings, lastFinish);
    }

    /** Each vertex pays for its time and for its edges to placed vertices, on its cheapest slot. */
    private boolean narrowSum(Figure figure, ObjectiveCutoffs ceilings) {
        double ceiling = ceilings.of(figure);
        if (Double.isInfinite(ceiling)) {
            return true;
        }
        double[] cost = figure == ceilings.lowered ? position.cost : scratch;
        double total = 0;
        for (int vertex = 0; vertex < board.vertexCount; vertex++) {
            cheapest[vertex] = price(vertex, figure == Figure.MEAN_LATENCY, cost);
            total += cheapest[vertex];
        }
        for (int vertex = 0; vertex < board.vertexCount && total <= ceiling; vertex++) {
            for (int k = position.optionCount[vertex] - 1; k >= 0; k--) {
                int slot = position.options[vertex * width + k];
                if (total + (cost[vertex * width + slot] - cheapest[vertex]) > ceiling) {
                    position.strike(vertex, slot);
                }
            }
        }
        return total <= ceiling;
    }

    private double price(int vertex, boolean mean, double[] cost) {
        Adjacency edges = board.neighbours;
        boolean placed = position.slotOf[vertex] != Domains.UNPLACED;
        double least = Double.POSITIVE_INFINITY;
        for (int k = position.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = position.options[vertex * width + k];
            double sum = mean ? graph.meanWeight[vertex] * position.time[vertex * width + slot] : 0;
            for (int arc = edges.first[vertex]; arc < edges.first[vertex + 1]; arc++) {
                int partner = edges.partner[arc];
                int other = position.slotOf[partner];
                if (other != Domains.UNPLACED && other != slot && (!placed || partner < vertex)) {
                    sum += mean
                            ? edges.meanWeight[arc] * board.transfer(edges.size[arc], slot, other)
                            : edges.bytes[arc];
                }
            }
            cost[vertex * width + slot] = sum;
            least = sum < least ? sum : least;
        }
        return least;
    }

    private boolean narrowNodes(ObjectiveCutoffs ceilings, double lastFinish) {
        double mostNodes = ceilings.of(Figure.NODES_USED);
        double mostPower = anyPower ? ceilings.of(Figure.POWER) : Double.POSITIVE_INFINITY;
        if (Double.isInfinite(mostNodes) && Double.isInfinite(mostPower)) {
            return true;
        }
        int nodes = nodeBound.of(loads, ceilings.of(Figure.LATENCY));
        if (nodes > mostNodes || (Double.isFinite(mostPower) && powerBound.of(loads, nodes, lastFinish) > mostPower)) {
            return false;
        }
        boolean full = loads.nodesUsed() + 1 > mostNodes;
        for (int vertex = 0; vertex < board.vertexCount; vertex++) {
            for (int k = position.optionCount[vertex] - 1; k >= 0; k--) {
                int slot = position.options[vertex * width + k];
                // With room for k nodes, the first k of each kind will do.
                if (board.slots.rank[slot] + 1 > mostNodes || (full && position.isEmpty(slot))) {
                    if (!position.strike(vertex, slot)) {
                        return false;
                    }
                } else if (ceilings.lowered == Figure.POWER) {
                    position.cost[vertex * width + slot] = wattsPerWork(board.slots.node[slot]);
                }
            }
        }
        return true;
    }

    /** Only a guide to which slot to try first. */
    private double wattsPerWork(int node) {
        Nodes nodes = graph.nodes;
        int state = loads.stateOf[node];
        double watts = nodes.loadPower[node][state] + (loads.isOn(node) ? 0 : nodes.idlePower[node][state]);
        return watts / (nodes.speed[node] * nodes.frequency[node][state] * (graph.exclusive ? 1 : nodes.cores[node]));
    }

    private static boolean anyPositive(double[]... tables) {
        return Arrays.stream(tables).flatMapToDouble(Arrays::stream).anyMatch(value -> value > 0);
    }
}
