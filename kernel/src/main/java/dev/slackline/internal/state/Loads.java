package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

    /** The CPU and the traffic rows, and by node and then row, the overflow that is counted in {@link #excess}. */
    final Dimension[] unshared;

    final double[] overflow;

    /** By node and then {@link Dimensions#costs}: what is counted in {@link #sums}. */
    final double[] cost;

    private final Nodes nodes;
    private final Dimensions dimensions;

    /** By dimension and place: the residents' amounts. */
    private final CompensatedSums[] held;

    private final CompensatedSums busy;
    private final CompensatedSums squares;
    private final CompensatedSums summedService;
    private final CompensatedSums sums;
    /** Side by side: the ranks of the rules that can be broken here, and their weights in {@link #weightedExcess}. */
    private final int[] breakable;

    private final double[] ruleWeight;
    private final NodeChange noChange;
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
        tallies = new Tallies(graph, dimensions.tallies);
        breakable = dimensions.applicable.stream()
                .filter(rule -> rule.kind != Rule.Kind.SERVICE_LEVEL)
                .mapToInt(rule -> rule.rank)
                .toArray();
        ruleWeight = Arrays.stream(breakable)
                .mapToDouble(rank -> Math.pow(RULE_STEP, Math.max(0, Rule.APART.rank - rank)))
                .toArray();
        unshared = Arrays.copyOf(dimensions.onNodes, 1 + dimensions.traffic.length);
        overflow = new double[nodes.count * unshared.length];
        cost = new double[nodes.count * dimensions.costs.length];
        held = Arrays.stream(dimensions.all)
                .map(row -> new CompensatedSums(row.source == Dimension.Source.TRAFFIC ? 0 : graph.nodes.count))
                .toArray(CompensatedSums[]::new);
        busy = held[dimensions.cpu.index];
        squares = new CompensatedSums(nodes.count);
        summedService = new CompensatedSums(nodes.count);
        sums = new CompensatedSums(dimensions.perRemoteByte.length);
        noChange = new NodeChange(graph);
        clear();
    }

    /** Unassigns every vertex and puts every node in state 0. */
    public void clear() {
        Arrays.fill(nodeOf, NOWHERE);
        Arrays.fill(stateOf, 0);
        Arrays.fill(overflow, 0);
        Arrays.fill(cost, 0);
        residents.clear();
        traffic.clear();
        affinity.clear();
        tallies.clear();
        excess.clear();
        squares.clear();
        summedService.clear();
        sums.clear();
        energy.clear();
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

    /** Whether a vertex that is on no node can go on this one without breaking any rule there, or any further. */
    public boolean fits(int vertex, int node) {
        if (!hasRoom(vertex, node)) {
            return false;
        }
        if (dimensions.traffic.length + dimensions.links.length == 0 && !dimensions.cpu.remote) {
            return true;
        }
        double before = trafficExcess(node, 0);
        traffic.update(vertex, node, 1);
        double after = trafficExcess(node, busyOn(vertex, node));
        traffic.update(vertex, node, -1);
        return !Tolerance.exceeds(after, before);
    }

    /**
     * As {@link #fits}, leaving out traffic, which takes time in the vertex's degree. What is left is monotone: if there
     * is no room, there is none after more vertices are placed either.
     */
    public boolean hasRoom(int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        double seconds = serviceOn(vertex, node);
        if (Tolerance.exceeds(leastLoad(node) + graph.busy(vertex, seconds), dimensions.cpu.capacity[node])
                || graph.threadOverflow(vertex, seconds) > 0
                || !graph.rules.isEligible(operator, node)) {
            return false;
        }
        Dimension[] demanded = dimensions.demanded[operator];
        for (int k = 0; k < demanded.length; k++) {
            if (Tolerance.exceeds(
                    held(demanded[k], node) + dimensions.demand[operator][k], demanded[k].capacity[node])) {
                return false;
            }
        }
        return affinity.harm(operator, node) == 0 && !tallies.harms(vertex, node);
    }

    /** Whether a placed vertex has a part in a broken rule of its own or of its node. Leaves out the links. */
    public boolean isViolating(int vertex) {
        int node = nodeOf[vertex];
        int operator = graph.operatorOf[vertex];
        boolean violating =
                !graph.rules.isEligible(operator, node) || graph.threadOverflow(vertex, service[vertex]) > 0;
        for (Dimension resource : dimensions.demanded[operator]) {
            violating |= Tolerance.exceeds(held(resource, node), resource.capacity[node]);
        }
        for (int k = 0; k < unshared.length; k++) {
            violating |= overflow[node * unshared.length + k] > 0;
        }
        affinity.update(operator, node, -1);
        violating |= affinity.harm(operator, node) > 0;
        affinity.update(operator, node, 1);
        return violating || tallies.harms(vertex, node);
    }

    /** By how much {@link #weightedExcess} would grow if a vertex that is on no node came to this one. */
    public double harm(int vertex, int node) {
        double before = weightedExcess();
        place(vertex, node);
        double after = weightedExcess();
        unassign(vertex);
        return after - before;
    }

    /** All excess as one number in which graver rules count for more; 0 exactly when every rule kept here holds. */
    public double weightedExcess() {
        double weighted = 0;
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
            score.sums[sum] = sum(sum);
        }
        for (int rank = 0; rank < score.excess.length; rank++) {
            score.excess[rank] = excess.of(rank) + (double) affinity.excess(rank);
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

    /** The nodes of some wholly placed operators, ascending. */
    public int[] nodesOf(int... operators) {
        return graph.operators
                .instances(operators)
                .map(vertex -> nodeOf[vertex])
                .distinct()
                .sorted()
                .toArray();
    }

    public boolean isOn(int node) {
        return residents.count(node) > 0 || nodes.staysOn[node];
    }

    /** The value of a figure that is a sum. */
    public double sum(Figure figure) {
        return sum(figure.index) + tallies.sum(figure.index);
    }

    /** The part of {@link #sum} that the nodes' costs make up. */
    public double nodeCosts(Figure figure) {
        return sums.get(figure.index);
    }

    /** A node's costs in a figure that is a sum. */
    public double costOf(Figure figure, int node) {
        NodeCost[] costs = dimensions.costs;
        double total = 0;
        for (int k = 0; k < costs.length; k++) {
            total += costs[k].figure == figure ? cost[node * costs.length + k] : 0;
        }
        return total;
    }

    /** What {@link #costOf} would give after a change to the node. */
    public double costAfter(Figure figure, NodeChange change) {
        int node = change.node;
        int count = residents.count(node) + change.residents;
        double total = 0;
        for (NodeCost row : dimensions.costs) {
            total += row.figure == figure ? row.of(node, stateOf[node], count, usedAfter(row.dimension, change)) : 0;
        }
        return total;
    }

    public double powerOf(int node) {
        return costOf(Figure.POWER, node);
    }

    public double power() {
        return sum(Figure.POWER);
    }

    public int nodesUsed() {
        return (int) sums.get(Figure.NODES_USED.index);
    }

    /** Joules for one pass in exclusive timing that ends at {@code lastFinish}. */
    public double energy(double lastFinish) {
        return energy.get(IDLE_POWER) * lastFinish + energy.get(ACTIVE_ENERGY);
    }

    /** The most tuples a second that an application could take; infinite if it has no rate or strains nothing. */
    public double maxThroughput(int application) {
        return maxThroughput(application, strain(application));
    }

    /** As {@link #maxThroughput(int)}, if the application had this strain. */
    public double maxThroughput(int application, double strain) {
        return graph.offered[application] == 0 || strain == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(Double.MAX_VALUE, graph.offered[application] / strain);
    }

    /** The greatest used share of any thread, node or link of a wholly placed application. Linear in its vertices. */
    public double strain(int application) {
        double strain = 0;
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            int node = nodeOf[vertex];
            strain = Math.max(strain, graph.fill(vertex, service[vertex]));
            if (vertex == graph.firstVertexOf[application] || node != nodeOf[vertex - 1]) {
                strain = Math.max(strain, strainOfNode(node));
            }
        }
        return strain;
    }

    /** The greatest used share of a node's cores, of its bandwidth and links, and of its rack's links. */
    public double strainOfNode(int node) {
        noChange.reset(node);
        RackLinkLoads rackLinks = tallies.rackLinks;
        return Math.max(
                strainAfter(noChange, null), rackLinks == null ? 0 : rackLinks.strain(graph.network.rackOf[node]));
    }

    /** The greatest used share of a node or its links after a change to it, and to the bytes a second over each channel. */
    public double strainAfter(NodeChange change, double @Nullable [] moreOverChannel) {
        int node = change.node;
        double strain = usedAfter(dimensions.cpu, change) / nodes.reliableCores[node];
        for (Dimension row : dimensions.traffic) {
            strain = Math.max(strain, usedAfter(row, change) / row.capacity[node]);
        }
        return Math.max(strain, traffic.linkStrain(node, moreOverChannel));
    }

    private double sum(int index) {
        return sums.get(index) + dimensions.perRemoteByte[index] * traffic.total();
    }

    private double held(Dimension resource, int node) {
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

    /** The excess that traffic has a part in, with one node's counted afresh and so much more busy on it. */
    private double trafficExcess(int node, double moreBusy) {
        double total = dimensions.cpu.overflow(node, load(node) + moreBusy);
        for (Dimension row : dimensions.traffic) {
            total += row.overflow(node, used(row, node));
        }
        for (Dimension link : dimensions.links) {
            total += excess.of(link.rule.rank);
        }
        return total;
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
        excess.add(Rule.ELIGIBILITY, sign, graph.rules.isEligible(operator, node) ? 0 : 1);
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
        NodeCost[] costs = dimensions.costs;
        for (int k = 0, at = node * costs.length; k < costs.length; k++, at++) {
            NodeCost row = costs[k];
            // A constant that is already counted can only change by the node becoming empty.
            if (!row.constant || count == 0 || cost[at] == 0) {
                double used = row.dimension == dimensions.cpu ? load : used(row.dimension, node);
                double now = row.of(node, stateOf[node], count, used);
                sums.add(row.figure.index, -cost[at]);
                sums.add(row.figure.index, now);
                cost[at] = now;
            }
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
