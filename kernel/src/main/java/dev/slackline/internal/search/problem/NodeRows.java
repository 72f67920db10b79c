package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Each node's capacities and weighted costs in given DVFS states, by node and column. Immutable. */
public final class NodeRows {
    /** Half of the model's tolerance, so that round-off in the running sums cannot hide an overflow. */
    public static final double LENIENCE = 1 + Tolerance.RELATIVE / 2;

    public final Weights weights;
    public final int[] stateOf;
    public final StrainLimit strain;

    /** Speed times frequency. */
    public final double[] speed;

    /** That times the node's {@link Workloads#efficiency}. */
    public final double[] effectiveSpeed;

    /** From an amount of the CPU column to cores. */
    public final double[] coresPerWork;

    public final double[] capacity;
    public final double[] unitCost;

    /** What the first resident of a node costs. */
    public final double[] fixedCost;

    public final SpeedPrice speedPrice;

    /** Whether the use of some column costs something. */
    public final boolean hasUnitCosts;

    private final double[] usable;
    private final double[] usableSize;

    /** By node: its speed, or -1 if more than that decides whether a unit may run there. */
    private final double[] plainSpeed;

    /** Whether a node is draining or cordoned. */
    private final boolean[] closed;

    /** Whether the background load alone is too much for some unit, which no column shows for a vertex without work. */
    private final boolean[] overloaded;

    private final Units units;
    private final Graph graph;
    private final Columns columns;

    public NodeRows(Units units, Weights weights, int[] stateOf) {
        this(units, weights, stateOf, StrainLimit.NONE);
    }

    public NodeRows(Units units, Weights weights, int[] stateOf, StrainLimit strain) {
        this.strain = strain;
        this.units = units;
        this.weights = weights;
        this.stateOf = stateOf;
        graph = units.graph;
        columns = units.columns;
        Nodes nodes = graph.nodes;
        speed = new double[nodes.count];
        capacity = new double[nodes.count * columns.count];
        usable = new double[capacity.length];
        unitCost = new double[capacity.length];
        fixedCost = new double[nodes.count];
        closed = new boolean[nodes.count];
        overloaded = new boolean[nodes.count];
        double leastStrainLimit = Arrays.stream(units.strainLimit).min().orElse(1);
        for (int node = 0; node < nodes.count; node++) {
            closed[node] = nodes.declaration[node].draining() || nodes.declaration[node].cordoned();
            speed[node] = nodes.speed[node] * nodes.frequency[node][stateOf[node]];
            overloaded[node] = isOverloaded(node, leastStrainLimit);
            for (int column = 0; column < columns.count; column++) {
                capacity[node * columns.count + column] = capacity(node, column, 1);
                usable[node * columns.count + column] =
                        Math.min(1e6, capacity(node, column, units.usualShare * LENIENCE)) * efficiency(node, column);
            }
            for (NodeCost cost : graph.dimensions.costs) {
                addCost(node, cost);
            }
        }
        effectiveSpeed = new double[nodes.count];
        Arrays.setAll(effectiveSpeed, node -> speed[node] * units.workloads.efficiency[node]);
        coresPerWork = Arrays.stream(speed)
                .map(each -> 1 / (columns.scale[Columns.CPU] * each))
                .toArray();
        usableSize =
                IntStream.range(0, nodes.count).mapToDouble(this::measureSize).toArray();
        plainSpeed = new double[nodes.count];
        Arrays.setAll(
                plainSpeed,
                node -> closed[node] || overloaded[node] || !strain.equals(StrainLimit.NONE) ? -1 : speed[node]);
        speedPrice = SpeedPrice.of(units, this);
        hasUnitCosts = Arrays.stream(unitCost).anyMatch(cost -> cost > 0);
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

    /** How much of the problem's {@link Units#total} a node can take. Finite, so that it can be added and taken away. */
    public double usable(int node, int column) {
        return usable[node * columns.count + column];
    }

    /** The mean nodes' worth of the whole demand that fits on a node, within a factor of 10 of one. */
    public double usableSize(int node) {
        return usableSize[node];
    }

    private double measureSize(int node) {
        double share = Double.POSITIVE_INFINITY;
        for (int column = 0; column < units.total.length; column++) {
            share = units.total[column] > 0 ? Math.min(share, usable(node, column) / units.total[column]) : share;
        }
        return Math.max(0.1, Math.min(10, share * units.nodesFilled));
    }

    /** What an amount that is really used on a node stands for in {@link Units#total}. */
    public double efficiency(int node, int column) {
        return column == Columns.CPU ? units.workloads.efficiency[node] : 1;
    }

    /** The capacity that is left to a job whose strain may be at most {@code strainLimit}. */
    public double capacity(int node, int column, double strainLimit) {
        Dimension row = columns.dimension[column];
        double room = row.capacity[node];
        if (column == Columns.CPU) {
            double cores = graph.nodes.reliableCores[node];
            room = strain.of(Math.min(strainLimit, room / cores)) * cores * LENIENCE - graph.nodes.background[node];
            return Math.max(0, room) * speed[node] * columns.scale[column];
        }
        return room * LENIENCE * (column >= columns.firstTraffic ? strain.of(strainLimit) : 1) * columns.scale[column];
    }

    /** Seconds per tuple. */
    public double service(int vertex, int node) {
        double atFullSpeed = graph.service(vertex, node);
        return stateOf[node] == 0 ? atFullSpeed : atFullSpeed / graph.nodes.frequency[node][stateOf[node]];
    }

    /** The sum of {@link #service} over a unit's members. */
    public double unitService(int unit, int node) {
        if (!units.irregular[unit]) {
            return units.service[unit] / speed[node];
        }
        double seconds = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            seconds += service(units.member[at], node);
        }
        return seconds;
    }

    /** What a unit takes of a node's CPU beyond its {@link Units#amount}. Only {@code costs} make that other than 0. */
    public double extraWork(int unit, int node) {
        if (!units.costed[unit]) {
            return 0;
        }
        double extra = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            extra += graph.busy(vertex, graph.service(vertex, node)) * graph.nodes.speed[node] - units.busiest[vertex];
        }
        return extra * columns.scale[Columns.CPU];
    }

    /** How many members of a unit may not run on a node, or are too busy for one thread there. */
    public int misfits(int unit, int node) {
        return units.leastSpeed[unit] <= plainSpeed[node] ? 0 : countMisfits(unit, node);
    }

    private int countMisfits(int unit, int node) {
        double mostFill =
                strain.of(Math.min(graph.rules.threadLimit[units.kind(unit)], units.strainLimit[unit])) * LENIENCE;
        if (units.busiest[unit] <= mostFill * speed[node]
                && !closed[node]
                && !overloaded[node]
                && !units.restricted[unit]
                && !units.irregular[unit]) {
            return 0;
        }
        int misfits = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            misfits += (units.restricted[vertex] || closed[node]) && !graph.isEligible(vertex, node) ? 2 : 0;
            misfits += graph.fill(vertex, service(vertex, node)) > mostFill ? 1 : 0;
            boolean idle = overloaded[node] && graph.busy(vertex, service(vertex, node)) == 0;
            misfits += idle && isOverloaded(node, units.strainLimit[unit]) ? 1 : 0;
        }
        return misfits;
    }

    private boolean isOverloaded(int node, double strainLimit) {
        return graph.nodes.background[node] > 0 && capacity(node, Columns.CPU, strainLimit) == 0;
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
