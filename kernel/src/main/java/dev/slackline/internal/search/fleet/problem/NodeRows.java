package dev.slackline.internal.search.fleet.problem;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.util.Tolerance;

/** Each node's capacities and weighted costs in given DVFS states, by node and column. Immutable. */
public final class NodeRows {
    /** Half of the model's tolerance, so that round-off in the running sums cannot hide an overflow. */
    public static final double LENIENCE = 1 + Tolerance.RELATIVE / 2;

    public final FigureWeights weights;
    public final int[] stateOf;
    public final StrainLimit strain;

    /** Speed times frequency. */
    public final double[] speed;

    public final double[] capacity;
    public final double[] unitCost;

    /** What the first resident of a node costs. */
    public final double[] fixedCost;

    public final SpeedPrice speedPrice;

    private final boolean[] draining;

    /** Whether the background load alone breaks the rule on cores, which no column shows for a vertex without work. */
    private final boolean[] overloaded;

    private final Units units;
    private final Graph graph;
    private final Columns columns;

    public NodeRows(Units units, FigureWeights weights, int[] stateOf) {
        this(units, weights, stateOf, StrainLimit.NONE);
    }

    public NodeRows(Units units, FigureWeights weights, int[] stateOf, StrainLimit strain) {
        this.strain = strain;
        this.units = units;
        this.weights = weights;
        this.stateOf = stateOf;
        graph = units.graph;
        columns = units.columns;
        Nodes nodes = graph.nodes;
        speed = new double[nodes.count];
        capacity = new double[nodes.count * columns.count];
        unitCost = new double[capacity.length];
        fixedCost = new double[nodes.count];
        draining = new boolean[nodes.count];
        overloaded = new boolean[nodes.count];
        for (int node = 0; node < nodes.count; node++) {
            draining[node] = nodes.declaration[node].draining();
            overloaded[node] = !strain.replacesRules()
                    && Tolerance.exceeds(nodes.background[node], graph.dimensions.cpu.capacity[node]);
            speed[node] = nodes.speed[node] * nodes.frequency[node][stateOf[node]];
            for (int column = 0; column < columns.count; column++) {
                capacity[node * columns.count + column] = capacity(node, column, 1);
            }
            for (NodeCost cost : graph.dimensions.costs) {
                addCost(node, cost);
            }
        }
        speedPrice = weights.perSecond > 0 ? SpeedPrice.of(units, this) : new SpeedPrice(0, 0);
    }

    public boolean hasUnitCosts() {
        for (double cost : unitCost) {
            if (cost > 0) {
                return true;
            }
        }
        return false;
    }

    /** The rows with each node in the DVFS state in which it costs least for its work when full. */
    public NodeRows inCheapestStates() {
        int[] states = new int[speed.length];
        for (int node = 0; node < states.length && weights.chargesNodes; node++) {
            for (int state = 1; state < graph.nodes.stateCount(node); state++) {
                states[node] = costPerWork(node, state) < costPerWork(node, states[node]) ? state : states[node];
            }
        }
        return graph.nodes.scalable ? new NodeRows(units, weights, states) : this;
    }

    private double costPerWork(int node, int state) {
        double cost = 0;
        for (NodeCost part : graph.dimensions.costs) {
            cost += weights.perSum[part.figure.index]
                    * part.linear(
                            node, state, 1, part.dimension == graph.dimensions.cpu ? part.dimension.capacity[node] : 0);
        }
        return cost / graph.nodes.frequency[node][state];
    }

    /** These rows with no fixed cost on some nodes. The others' is divided by their size, so the most efficient opens first. */
    public NodeRows prepaid(boolean[] nodes) {
        NodeRows rows = new NodeRows(units, weights, stateOf);
        for (int node = 0; node < nodes.length; node++) {
            rows.fixedCost[node] = nodes[node] ? 0 : fixedCost[node] / usableSize(node);
        }
        return rows;
    }

    /** The mean nodes' worth of the whole demand that fits on a node, within a factor of 10 of one. */
    private double usableSize(int node) {
        double share = Double.POSITIVE_INFINITY;
        for (int column = 0; column < units.total.length; column++) {
            share = units.total[column] > 0
                    ? Math.min(share, capacity[node * columns.count + column] / units.total[column])
                    : share;
        }
        return Math.max(0.1, Math.min(10, share * weights.nodesFilled));
    }

    /** The capacity that is left to a job whose strain may be at most {@code fullest}. */
    public double capacity(int node, int column, double fullest) {
        Dimension row = columns.dimension[column];
        double room = row.capacity[node];
        if (column == Columns.CPU) {
            double cores = graph.nodes.reliableCores[node];
            room = strain.of(Math.min(fullest, room / cores)) * cores * LENIENCE - graph.nodes.background[node];
            return Math.max(0, room) * speed[node] * columns.scale[column];
        }
        return room * LENIENCE * (column >= columns.firstTraffic ? strain.of(fullest) : 1) * columns.scale[column];
    }

    /** Seconds per tuple. */
    public double service(int vertex, int node) {
        double atFullSpeed = graph.service(vertex, node);
        return stateOf[node] == 0 ? atFullSpeed : atFullSpeed / graph.nodes.frequency[node][stateOf[node]];
    }

    /** What a unit with {@code costs} takes of a node's CPU beyond its {@link Units#amount}. */
    public double extraWork(int unit, int node) {
        double extra = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            extra += graph.busy(vertex, graph.service(vertex, node)) * graph.nodes.speed[node] - units.busiest[vertex];
        }
        return extra * columns.scale[Columns.CPU];
    }

    /** How many members of a unit may not run on a node, or are too busy for one thread there. */
    public int misfits(int unit, int node) {
        double mostFill =
                strain.of(Math.min(graph.rules.threadLimit[units.kind(unit)], units.fullest[unit])) * LENIENCE;
        if (units.busiest[unit] <= mostFill * speed[node]
                && !draining[node]
                && !overloaded[node]
                && !units.restricted[unit]
                && !units.irregular[unit]) {
            return 0;
        }
        int misfits = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            misfits += (units.restricted[vertex] || draining[node]) && !graph.isEligible(vertex, node) ? 2 : 0;
            misfits += graph.fill(vertex, service(vertex, node)) > mostFill ? 1 : 0;
            misfits += overloaded[node] && graph.busy(vertex, service(vertex, node)) == 0 ? 1 : 0;
        }
        return misfits;
    }

    private void addCost(int node, NodeCost cost) {
        double weight = weights.perSum[cost.figure.index];
        int column = columns.of(cost.dimension);
        double background = column == Columns.CPU ? graph.nodes.background[node] : 0;
        fixedCost[node] += weight
                * (cost.linear(node, stateOf[node], 1, background) - cost.linear(node, stateOf[node], 0, background));
        if (column >= 0) {
            double perAmount = columns.scale[column] * (column == Columns.CPU ? speed[node] : 1);
            unitCost[node * columns.count + column] +=
                    weight * cost.unit[node][stateOf[node]] / cost.scale[node] / perAmount;
        }
    }
}
