package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Residents;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Everything about a placement that needs no paths: what each node holds and uses of each dimension, the figures that are
 * sums, and the excess of every rule but the service levels. The placement may be partial, so constructive heuristics
 * build on it. Placing or unassigning a vertex takes time in its degree.
 */
public final class Loads {
    public static final int NOWHERE = -1;

    private static final int IDLE_POWER = 0;
    private static final int ACTIVE_ENERGY = 1;

    /** How much graver each rule counts than the next in {@link #weightedExcess}. */
    private static final double RULE_STEP = 4;

    public final Graph graph;

    /** The node of each vertex, or {@link #NOWHERE}. Only this class writes it, as it does the next two arrays. */
    public final int[] nodeOf;

    public final int[] stateOf;

    /** Seconds per tuple of each placed vertex, in its node's state. */
    public final double[] service;

    public final Residents residents;
    public final Traffic traffic;
    public final AffinityCounts affinity;
    public final Tallies tallies;
    public final Excess excess;
    public final CostSums sums;
    public final ImbalanceSums[] imbalances;
    public final Strains strains;
    public final FitChecks checks;

    /** The CPU and the traffic rows, and by node and then row, the overflow that is counted in {@link #excess}. */
    final Dimension[] unshared;

    final double[] overflow;

    private final Nodes nodes;
    private final Dimensions dimensions;

    /** By dimension and place: the residents' amounts. */
    private final CompensatedSums[] held;

    private final CompensatedSums busy;
    private final CompensatedSums squares;
    private final CompensatedSums summedService;

    /** Side by side: the ranks of the rules that can be broken here but for users' tallies, and their weights in {@link #weightedExcess}. */
    private final int[] breakable;

    private final double[] ruleWeight;

    private final CompensatedSums energy = new CompensatedSums(2);

    /** Starts with no vertex placed and every node in state 0. */
    public Loads(Graph graph) {
        this.graph = graph;
        nodes = graph.nodes;
        dimensions = graph.dimensions;
        nodeOf = new int[graph.vertexCount];
        stateOf = new int[nodes.count];
        service = new double[graph.vertexCount];
        residents = new Residents(graph.vertexCount, nodes.count);
        excess = new Excess(dimensions.rules.size());
        traffic = new Traffic(graph, nodeOf, excess);
        affinity = new AffinityCounts(graph);
        tallies = new Tallies(graph);
        breakable = dimensions.applicable.stream()
                .filter(rule -> rule.kind != Rule.Kind.SERVICE_LEVEL
                        && (rule.kind != Rule.Kind.TALLY || rule == Rule.RACK_LINK))
                .mapToInt(rule -> rule.rank)
                .toArray();
        ruleWeight = Arrays.stream(breakable)
                .mapToDouble(rank -> Math.pow(RULE_STEP, gravity(rank)))
                .toArray();
        unshared = Arrays.copyOf(dimensions.onNodes, 1 + dimensions.traffic.length);
        overflow = new double[nodes.count * unshared.length];

        held = Arrays.stream(dimensions.all)
                .map(row -> new CompensatedSums(row.source == Dimension.Source.TRAFFIC ? 0 : graph.nodes.count))
                .toArray(CompensatedSums[]::new);
        busy = held[dimensions.cpu.index];
        squares = new CompensatedSums(nodes.count);
        summedService = new CompensatedSums(nodes.count);
        sums = new CostSums(this);
        imbalances = ImbalanceSums.of(graph);
        strains = new Strains(this);
        checks = new FitChecks(this);
        clear();
    }

    /** The steps above {@code apart}. The two rules on an operator's instances by rack count alike. */
    private static int gravity(int rank) {
        return Math.max(0, Rule.APART.rank - rank - (rank < Rule.RACK_SKEW.rank ? 1 : 0));
    }

    /** Unassigns every vertex and puts every node in state 0. */
    public void clear() {
        Arrays.fill(nodeOf, NOWHERE);
        Arrays.fill(stateOf, 0);
        Arrays.fill(overflow, 0);

        residents.clear();
        traffic.clear();
        affinity.clear();
        tallies.clear();
        excess.clear();
        squares.clear();
        summedService.clear();
        sums.clear();
        energy.clear();
        for (ImbalanceSums imbalance : imbalances) {
            imbalance.clear();
        }
        for (CompensatedSums ofDimension : held) {
            ofDimension.clear();
        }
        for (int node = 0; node < nodes.count; node++) {
            afterChange(node);
        }
    }

    /** Puts a vertex that is on no node on one, whatever limits that breaks. */
    public void place(int vertex, int node) {
        beforeChange(node);
        arrive(vertex, node);
        traffic.update(vertex, node, 1);
        afterChange(node);
    }

    /** Places each vertex that has a node in this array, and updates every node once. None of them may be placed yet. */
    public void placeAll(int[] nodeOfVertex) {
        for (int node = 0; node < nodes.count; node++) {
            beforeChange(node);
        }
        boolean complete = true;
        for (int node : nodeOfVertex) {
            complete &= node != NOWHERE;
        }
        for (int vertex = 0; vertex < nodeOfVertex.length; vertex++) {
            if (nodeOfVertex[vertex] != NOWHERE) {
                arrive(vertex, nodeOfVertex[vertex]);
                if (!complete) {
                    traffic.update(vertex, nodeOfVertex[vertex], 1);
                }
            }
        }
        if (complete) {
            traffic.addAll();
        }
        for (int node = 0; node < nodes.count; node++) {
            afterChange(node);
        }
    }

    /** Takes a placed vertex off its node. */
    public void unassign(int vertex) {
        int node = nodeOf[vertex];
        beforeChange(node);
        addVertex(vertex, node, -1);
        traffic.update(vertex, node, -1);
        residents.remove(vertex, node);
        nodeOf[vertex] = NOWHERE;
        afterChange(node);
    }

    public void move(int vertex, int node) {
        unassign(vertex);
        place(vertex, node);
    }

    /** Changes a node's DVFS state, in time linear in what it holds. */
    public void setState(int node, int state) {
        beforeChange(node);
        stateOf[node] = state;
        for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
            addService(vertex, node, -1);
            service[vertex] = serviceOn(vertex, node);
            addService(vertex, node, 1);
        }
        afterChange(node);
    }

    /** All excess as one number in which graver rules count for more; 0 exactly when every rule kept here holds. */
    public double weightedExcess() {
        double weighted = tallies.any ? tallies.usersExcess() : 0;
        for (int k = 0; k < breakable.length; k++) {
            weighted += ruleWeight[k] * excess(breakable[k]);
        }
        return weighted;
    }

    /** The excess of the rule of a {@link Rule#rank}; 0 for a service level. */
    public double excess(int rank) {
        return excess.of(rank) + (double) affinity.excess(rank) + (tallies.any ? tallies.excess(rank) : 0);
    }

    /** Writes every sum and every excess into a score. Leaves the latencies and the energy alone. */
    public void fill(Score score) {
        score.resize(dimensions.perRemoteByte.length, dimensions.monotone.length);
        for (int sum = 0; sum < score.sums.length; sum++) {
            score.sums[sum] = sums.withoutTallies(sum);
        }
        for (int rank = 0; rank < score.excess.length; rank++) {
            score.excess[rank] = excess.of(rank) + (double) affinity.excess(rank);
        }
        for (ImbalanceSums imbalance : imbalances) {
            score.sums[imbalance.figure.index] = imbalance.value();
        }
        tallies.addTo(score, 1);
    }

    /** Seconds per tuple that a vertex would take on a node in its present state. */
    public double serviceOn(int vertex, int node) {
        double atFullSpeed = graph.service(vertex, node);
        return stateOf[node] == 0 ? atFullSpeed : atFullSpeed / nodes.frequency[node][stateOf[node]];
    }

    /** The cores that a placed vertex keeps busy. */
    public double busy(int vertex) {
        return graph.busy(vertex, service[vertex]);
    }

    /** The cores that a vertex would keep busy on a node in its present state. */
    public double busyOn(int vertex, int node) {
        return graph.busy(vertex, serviceOn(vertex, node));
    }

    /** The time that a vertex takes on its own node, or would take after joining another. */
    public double timeOn(int vertex, int node) {
        boolean resident = nodeOf[vertex] == node;
        double seconds = resident ? service[vertex] : serviceOn(vertex, node);
        if (graph.contention) {
            double own = resident ? graph.busy(vertex, seconds) : 0;
            seconds *= graph.crowding(node, load(node) - own, squares(node) - own * own);
        }
        return graph.queued(vertex, seconds);
    }

    /** Cores in use on a node: what it uses of {@link Dimensions#cpu}. */
    public double load(int node) {
        return dimensions.cpu.remote ? leastLoad(node) + remoteLoad(node, 0, 0, 0) : leastLoad(node);
    }

    /** The part of {@link #load} that placing more vertices cannot lower: the background and the residents' busy. */
    public double leastLoad(int node) {
        return nodes.background[node] + busy.get(node);
    }

    /** The sum of the squares of the residents' busy. Kept only under contention. */
    public double squares(int node) {
        return squares.get(node);
    }

    /** What a node, its group or a channel uses of a dimension. */
    public double used(Dimension row, int at) {
        if (row.source == Dimension.Source.BUSY) {
            return load(at);
        }
        if (row.source == Dimension.Source.DEMAND) {
            return held(row, at);
        }
        return row.scope == Dimension.Scope.PAIR ? traffic.overChannel(at) : ofTraffic(row, at, 0, 0, 0);
    }

    /** The part of what a node uses that placing more vertices cannot lower: all but its remote traffic. */
    public double leastUsed(Dimension row, int node) {
        if (row.source == Dimension.Source.BUSY) {
            return leastLoad(node);
        }
        return row.source == Dimension.Source.DEMAND ? held(row, node) : 0;
    }

    /** What {@link #used} would give for a node after a change to it. */
    public double usedAfter(Dimension row, NodeChange change) {
        int node = change.node;
        if (row.source == Dimension.Source.BUSY) {
            double least = nodes.background[node] + busy.with(node, change.busy);
            return row.remote ? least + remoteLoad(node, change.sent, change.received, change.tuples) : least;
        }
        return row.source == Dimension.Source.DEMAND
                ? held[row.index].with(row.placeOf[node], change.demand(row))
                : ofTraffic(row, node, change.sent, change.received, change.tuples);
    }

    /** By how much a change to a node raises what it uses of a dimension. */
    public double increase(Dimension row, NodeChange change) {
        if (row.source == Dimension.Source.DEMAND) {
            return change.demand(row);
        }
        double remote = row.ofTraffic(change.sent, change.received, change.tuples);
        if (row.source == Dimension.Source.TRAFFIC) {
            return remote;
        }
        return row.remote ? change.busy + remote / speed(change.node) : change.busy;
    }

    /** The nodes of some wholly placed operators. */
    public BitSet nodesOf(int... operators) {
        BitSet held = new BitSet();
        graph.operators.instances(operators).forEach(vertex -> held.set(nodeOf[vertex]));
        return held;
    }

    public boolean isOn(int node) {
        return residents.count(node) > 0 || nodes.staysOn[node];
    }

    /** Joules for one pass in exclusive timing that ends at {@code lastFinish}. */
    public double energy(double lastFinish) {
        return energy.get(IDLE_POWER) * lastFinish + energy.get(ACTIVE_ENERGY);
    }

    double held(Dimension resource, int node) {
        return held[resource.index].get(resource.placeOf[node]);
    }

    private double ofTraffic(Dimension row, int node, double sent, double received, double tuples) {
        return row.ofTraffic(
                traffic.sent(node) + sent, traffic.received(node) + received, traffic.tuples(node) + tuples);
    }

    private double remoteLoad(int node, double sent, double received, double tuples) {
        return ofTraffic(dimensions.cpu, node, sent, received, tuples) / speed(node);
    }

    private double speed(int node) {
        return nodes.speed[node] * nodes.frequency[node][stateOf[node]];
    }

    private void arrive(int vertex, int node) {
        nodeOf[vertex] = node;
        residents.add(vertex, node);
        service[vertex] = serviceOn(vertex, node);
        addVertex(vertex, node, 1);
    }

    /** All but its traffic. */
    private void addVertex(int vertex, int node, int sign) {
        int operator = graph.operatorOf[vertex];
        excess.add(Rule.ELIGIBILITY, sign, graph.isEligible(vertex, node) ? 0 : 1);
        addService(vertex, node, sign);
        Dimension[] demanded = dimensions.demanded[operator];
        for (int k = 0; k < demanded.length; k++) {
            Dimension row = demanded[k];
            CompensatedSums used = held[row.index];
            int place = row.placeOf[node];
            excess.add(row.rule, -1, row.overflow(node, used.get(place)));
            used.add(place, sign * dimensions.demand[operator][k]);
            excess.add(row.rule, 1, row.overflow(node, used.get(place)));
        }
        affinity.update(operator, node, sign);
        tallies.put(vertex, sign > 0 ? node : NOWHERE);
    }

    private void addService(int vertex, int node, int sign) {
        double own = busy(vertex);
        busy.add(node, sign * own);
        excess.add(Rule.THREAD, sign, graph.threadOverflow(vertex, service[vertex]));
        if (graph.contention) {
            squares.add(node, sign * own * own);
        } else if (graph.exclusive) {
            summedService.add(node, sign * service[vertex]);
        }
    }

    private void beforeChange(int node) {
        addEnergy(node, -1);
    }

    /** Brings a node's part of the sums and of the excess up to date. A node that holds nothing breaks no rule. */
    private void afterChange(int node) {
        addEnergy(node, 1);
        int count = residents.count(node);
        double load = load(node);
        int first = node * unshared.length;
        setOverflow(first, dimensions.cpu, count == 0 ? 0 : dimensions.cpu.overflow(node, load));
        double sent = traffic.sent(node);
        double received = traffic.received(node);
        double tuples = traffic.tuples(node);
        for (int k = 1; k < unshared.length; k++) {
            Dimension row = unshared[k];
            setOverflow(first + k, row, count == 0 ? 0 : row.overflow(node, row.ofTraffic(sent, received, tuples)));
        }
        sums.update(node, count, load);
        for (ImbalanceSums imbalance : imbalances) {
            imbalance.set(node, used(imbalance.row.dimension, node));
        }
    }

    private void setOverflow(int at, Dimension row, double now) {
        if (now != overflow[at]) {
            excess.add(row.rule, -1, overflow[at]);
            excess.add(row.rule, 1, now);
            overflow[at] = now;
        }
    }

    private void addEnergy(int node, int sign) {
        if (graph.exclusive && isOn(node)) {
            energy.add(IDLE_POWER, sign * nodes.idlePower[node][stateOf[node]]);
            energy.add(ACTIVE_ENERGY, sign * nodes.loadPower[node][stateOf[node]] * summedService.get(node));
        }
    }
}
