package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Tallies;
import java.util.Arrays;
import java.util.List;

/** Propagation from the cutoffs on every figure but latency. Leaves the lowered one's costs in {@link Domains#cost}. */
final class ObjectivePropagator {
    private final Domains domains;
    private final ExpandedProblem problem;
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

    ObjectivePropagator(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        graph = problem.graph;
        loads = domains.loads;
        width = problem.width;
        nodeBound = new NodeBound(problem.best);
        costBounds = Arrays.stream(graph.dimensions.costs)
                .filter(cost -> cost.figure != Figure.NODES_USED && (anyPositive(cost.fixed) || anyPositive(cost.unit)))
                .map(cost -> new CostBound(domains.problem.best, cost))
                .toList();
        anyMean = anyPositive(graph.meanWeight);
        anyTraffic = graph.allBytes() > 0;

        scratch = new double[problem.service.length];
        cheapest = new double[problem.vertexCount];
    }

    /** False if some figure must pass its cutoff. No part of a sum is negative, so each part alone is held to it. */
    boolean narrow(ObjectiveCutoffs cutoffs, double lastFinish) {
        for (Figure figure : graph.dimensions.figures) {
            if (figure.kind == Figure.Kind.SUM && loads.tallies.any && !narrowTallies(figure, cutoffs)) {
                return false;
            }
            boolean overEdges = switch (figure.kind) {
                case LONGEST_PATH, STRAIN, IMBALANCE -> false;
                case MEAN_PATH -> anyMean;
                case SUM -> anyTraffic && graph.dimensions.perRemoteByte[figure.index] > 0;
            };
            if (overEdges && !narrowSum(figure, cutoffs)) {
                return false;
            }
        }
        return narrowNodes(cutoffs, lastFinish);
    }

    /** A tally never falls as more is placed, so each cell must keep the cutoff by itself. */
    private boolean narrowTallies(Figure figure, ObjectiveCutoffs cutoffs) {
        double cutoff = cutoffs.of(figure);
        Tallies tallies = loads.tallies;
        boolean within = tallies.sum(figure.index) <= cutoff;
        boolean guides = figure == cutoffs.lowered && graph.dimensions.isTallied(figure);
        for (int vertex = 0; within && guides && vertex < problem.vertexCount; vertex++) {
            if (domains.slotOf[vertex] != Domains.UNPLACED) {
                continue;
            }
            for (int k = domains.optionCount[vertex] - 1; within && k >= 0; k--) {
                int slot = domains.options[vertex * width + k];
                tallies.put(vertex, problem.slots.node[slot]);
                domains.cost[vertex * width + slot] = tallies.sum(figure.index);
                within = domains.cost[vertex * width + slot] <= cutoff || domains.prune(vertex, slot);
            }
            tallies.put(vertex, Loads.NOWHERE);
        }
        return within;
    }

    /** Each vertex pays for its time and for its edges to placed vertices, on its cheapest slot. */
    private boolean narrowSum(Figure figure, ObjectiveCutoffs cutoffs) {
        double cutoff = cutoffs.of(figure);
        if (Double.isInfinite(cutoff)) {
            return true;
        }
        double[] cost = figure == cutoffs.lowered ? domains.cost : scratch;
        double total = 0;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            cheapest[vertex] = price(vertex, figure, cost);
            total += cheapest[vertex];
        }
        for (int vertex = 0; vertex < problem.vertexCount && total <= cutoff; vertex++) {
            for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
                int slot = domains.options[vertex * width + k];
                if (total + (cost[vertex * width + slot] - cheapest[vertex]) > cutoff) {
                    domains.prune(vertex, slot);
                }
            }
        }
        return total <= cutoff;
    }

    private double price(int vertex, Figure figure, double[] cost) {
        boolean mean = figure.kind == Figure.Kind.MEAN_PATH;
        double perByte = mean ? 0 : graph.dimensions.perRemoteByte[figure.index];
        Adjacency edges = problem.neighbours;
        boolean placed = domains.slotOf[vertex] != Domains.UNPLACED;
        double least = Double.POSITIVE_INFINITY;
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = domains.options[vertex * width + k];
            double sum = mean ? graph.meanWeight[vertex] * domains.time[vertex * width + slot] : 0;
            for (int arc = edges.first[vertex]; arc < edges.first[vertex + 1]; arc++) {
                int partner = edges.partner[arc];
                int other = domains.slotOf[partner];
                if (other != Domains.UNPLACED && other != slot && (!placed || partner < vertex)) {
                    sum += mean
                            ? edges.meanWeight[arc] * problem.transfer(edges.size[arc], slot, other)
                            : perByte * Math.abs(edges.flow[arc]);
                }
            }
            cost[vertex * width + slot] = sum;
            least = sum < least ? sum : least;
        }
        return least;
    }

    private boolean narrowNodes(ObjectiveCutoffs cutoffs, double lastFinish) {
        double mostNodes = cutoffs.of(Figure.NODES_USED);
        boolean limited = Double.isFinite(mostNodes);
        for (CostBound bound : costBounds) {
            limited |= Double.isFinite(cutoffs.of(bound.cost.figure));
        }
        if (!limited) {
            return true;
        }
        int nodes = nodeBound.of(loads, cutoffs.of(Figure.LATENCY));
        if (nodes > mostNodes) {
            return false;
        }
        CostBound guide = null;
        for (CostBound bound : costBounds) {
            double most = cutoffs.of(bound.cost.figure);
            if (Double.isFinite(most)
                    && bound.of(loads, nodes, lastFinish) + loads.tallies.sum(bound.cost.figure.index) > most) {
                return false;
            }
            guide = bound.cost.figure == cutoffs.lowered ? bound : guide;
        }
        boolean full = loads.sums.nodesUsed() + 1 > mostNodes;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
                int slot = domains.options[vertex * width + k];
                // With room for k nodes, the first k of each kind will do.
                if (problem.slots.rank[slot] + 1 > mostNodes || (full && domains.isEmpty(slot))) {
                    if (!domains.prune(vertex, slot)) {
                        return false;
                    }
                } else if (guide != null) {
                    domains.cost[vertex * width + slot] = guide.perWork(loads, problem.slots.node[slot]);
                }
            }
        }
        return true;
    }

    private static boolean anyPositive(double[]... tables) {
        return Arrays.stream(tables).flatMapToDouble(Arrays::stream).anyMatch(value -> value > 0);
    }
}
