package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;
import java.util.List;

/** Propagation from the ceilings on every figure but latency. Leaves the lowered one's costs in {@link Domains#cost}. */
final class ObjectivePropagator {
    private final Domains position;
    private final ExpandedProblem board;
    private final Graph graph;
    private final Loads loads;
    private final int width;
    private final NodeBound nodeBound;
    /** Of the costs that are not all 0, but for the count of nodes. */
    private final List<CostBound> costBounds;

    private final boolean anyMean;
    private final boolean anyTraffic;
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
        costBounds = Arrays.stream(graph.dimensions.costs)
                .filter(cost -> cost.figure != Figure.NODES_USED && (anyPositive(cost.fixed) || anyPositive(cost.unit)))
                .map(cost -> new CostBound(position.board.best, cost))
                .toList();
        anyMean = anyPositive(graph.meanWeight);
        anyTraffic = graph.allBytes() > 0;

        scratch = new double[board.service.length];
        cheapest = new double[board.vertexCount];
    }

    /** False if some figure must pass its ceiling. No part of a sum is negative, so each part alone is held to it. */
    boolean narrow(ObjectiveCutoffs ceilings, double lastFinish) {
        for (Figure figure : graph.dimensions.figures) {
            boolean overEdges = switch (figure.kind) {
                case LONGEST_PATH -> false;
                case MEAN_PATH -> anyMean;
                case SUM -> anyTraffic && graph.dimensions.perRemoteByte[figure.index] > 0;
            };
            if (overEdges && !narrowSum(figure, ceilings)) {
                return false;
            }
        }
        return narrowNodes(ceilings, lastFinish);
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
            cheapest[vertex] = price(vertex, figure, cost);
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

    private double price(int vertex, Figure figure, double[] cost) {
        boolean mean = figure.kind == Figure.Kind.MEAN_PATH;
        double perByte = mean ? 0 : graph.dimensions.perRemoteByte[figure.index];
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
                            : perByte * Math.abs(edges.flow[arc]);
                }
            }
            cost[vertex * width + slot] = sum;
            least = sum < least ? sum : least;
        }
        return least;
    }

    private boolean narrowNodes(ObjectiveCutoffs ceilings, double lastFinish) {
        double mostNodes = ceilings.of(Figure.NODES_USED);
        boolean limited = Double.isFinite(mostNodes);
        for (CostBound bound : costBounds) {
            limited |= Double.isFinite(ceilings.of(bound.cost.figure));
        }
        if (!limited) {
            return true;
        }
        int nodes = nodeBound.of(loads, ceilings.of(Figure.LATENCY));
        if (nodes > mostNodes) {
            return false;
        }
        CostBound guide = null;
        for (CostBound bound : costBounds) {
            double most = ceilings.of(bound.cost.figure);
            if (Double.isFinite(most) && bound.of(loads, nodes, lastFinish) > most) {
                return false;
            }
            guide = bound.cost.figure == ceilings.lowered ? bound : guide;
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
                } else if (guide != null) {
                    position.cost[vertex * width + slot] = guide.perWork(loads, board.slots.node[slot]);
                }
            }
        }
        return true;
    }

    private static boolean anyPositive(double[]... tables) {
        return Arrays.stream(tables).flatMapToDouble(Arrays::stream).anyMatch(value -> value > 0);
    }
}
