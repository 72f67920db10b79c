package dev.slackline.internal.state;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/**
 * Everything about a placement that needs no paths: what each node holds, its load, resources, traffic and power, and the
 * excess of every rule but the two service levels. The placement may be partial, so constructive heuristics build on it.
 * Placing or lifting a vertex takes time in its degree.
 */
public final class Loads {
    public static final int NOWHERE = -1;

    private static final int POWER = 0;
    private static final int IDLE_POWER = 1;
    private static final int ACTIVE_ENERGY = 2;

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

    private final Nodes nodes;
    private final Rules rules;
    public final Excess excess = new Excess();
    private final CompensatedSums busy;
    private final CompensatedSums squares;
    private final CompensatedSums summedService;
    private final CompensatedSums[] used;
    private final CompensatedSums totals = new CompensatedSums(3);
    private int nodesUsed;

    /** Starts with no vertex placed and every node in state 0. */
    public Loads(Graph graph) {
        this.graph = graph;
        nodes = graph.nodes;
        rules = graph.rules;
        nodeOf = new int[graph.vertexCount];
        stateOf = new int[nodes.count];
        service = new double[graph.vertexCount];
        residents = new Residents(graph.vertexCount, nodes.count);
        traffic = new Traffic(graph, nodeOf, excess);
        affinity = new AffinityCounts(graph);
        busy = new CompensatedSums(nodes.count);
        squares = new CompensatedSums(nodes.count);
        summedService = new CompensatedSums(nodes.count);
        used = new CompensatedSums[rules.supply.length];
        Arrays.setAll(used, resource -> new CompensatedSums(graph.nodes.count));
        clear();
    }

    /** Lifts every vertex and puts every node in state 0. */
    public void clear() {
        Arrays.fill(nodeOf, NOWHERE);
        Arrays.fill(stateOf, 0);
        residents.clear();
        traffic.clear();
        affinity.clear();
        excess.clear();
        busy.clear();
        squares.clear();
        summedService.clear();
        totals.clear();
        for (CompensatedSums ofResource : used) {
            ofResource.clear();
        }
        nodesUsed = 0;
        for (int node = 0; node < nodes.count; node++) {
            bookNode(node, 1);
        }
    }

    /** Puts a vertex that is on no node on one, whatever limits that breaks. */
    public void place(int vertex, int node) {
        bookNode(node, -1);
        arrive(vertex, node);
        bookNode(node, 1);
    }

    /** Places each vertex that has a node in this array, and books every node once. None of them may be placed yet. */
    public void placeAll(int[] nodeOfVertex) {
        for (int node = 0; node < nodes.count; node++) {
            bookNode(node, -1);
        }
        for (int vertex = 0; vertex < nodeOfVertex.length; vertex++) {
            if (nodeOfVertex[vertex] != NOWHERE) {
                arrive(vertex, nodeOfVertex[vertex]);
            }
        }
        for (int node = 0; node < nodes.count; node++) {
            bookNode(node, 1);
        }
    }

    /** Takes a placed vertex off its node. */
    public void unassign(int vertex) {
        int node = nodeOf[vertex];
        bookNode(node, -1);
        bookVertex(vertex, node, -1);
        residents.remove(vertex, node);
        nodeOf[vertex] = NOWHERE;
        bookNode(node, 1);
    }

    public void move(int vertex, int node) {
        unassign(vertex);
        place(vertex, node);
    }

    /** Changes a node's DVFS state, in time linear in what it holds. */
    public void setState(int node, int state) {
        bookNode(node, -1);
        stateOf[node] = state;
        for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
            bookService(vertex, node, -1);
            service[vertex] = serviceOn(vertex, node);
            bookService(vertex, node, 1);
        }
        bookNode(node, 1);
    }

    /** Whether a vertex that is on no node can go on this one without breaking any rule there, or any further. */
    public boolean fits(int vertex, int node) {
        if (!hasRoom(vertex, node)) {
            return false;
        }
        double before = excess.of(Rule.BANDWIDTH.rank) + excess.of(Rule.LINK.rank);
        traffic.book(vertex, node, 1);
        double after = excess.of(Rule.BANDWIDTH.rank) + excess.of(Rule.LINK.rank);
        traffic.book(vertex, node, -1);
        return !Tolerance.exceeds(after, before);
    }

    /** As {@link #fits}, leaving out the network's limits, which take time in the vertex's degree to check. */
    public boolean hasRoom(int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        double added = graph.rate[vertex] * serviceOn(vertex, node);
        if (Tolerance.exceeds(load(node) + added, nodes.capacity[node])
                || Tolerance.exceeds(added, rules.maxUtilization)
                || !rules.isEligible(operator, node)) {
            return false;
        }
        int[] resources = rules.demandedResources[operator];
        for (int k = 0; k < resources.length; k++) {
            if (Tolerance.exceeds(
                    used(resources[k], node) + rules.demands[operator][k], rules.supply[resources[k]][node])) {
                return false;
            }
        }
        return affinity.harm(operator, node) == 0;
    }

    /** Whether a placed vertex has a part in a broken rule of its own or of its node. Leaves out the links. */
    public boolean isViolating(int vertex) {
        int node = nodeOf[vertex];
        int operator = graph.operatorOf[vertex];
        for (int resource : rules.demandedResources[operator]) {
            if (Tolerance.exceeds(used(resource, node), rules.supply[resource][node])) {
                return true;
            }
        }
        affinity.book(operator, node, -1);
        boolean inBadCompany = affinity.harm(operator, node) > 0;
        affinity.book(operator, node, 1);
        return inBadCompany
                || !rules.isEligible(operator, node)
                || Tolerance.exceeds(load(node), nodes.capacity[node])
                || Tolerance.exceeds(graph.rate[vertex] * service[vertex], rules.maxUtilization)
                || Tolerance.exceeds(
                        Math.max(traffic.sent(node), traffic.received(node)), graph.network.bandwidth[node]);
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
        for (int rank = 0; rank < Rule.MAX_LATENCY.rank; rank++) {
            weighted = weighted * RULE_STEP + excess(rank);
        }
        return weighted;
    }

    /** The excess of the rule of a {@link Rule#rank}. */
    public double excess(int rank) {
        return excess.of(rank) + (double) affinity.excess(rank);
    }

    /** Seconds per tuple that a vertex would take on a node in its present state. */
    public double serviceOn(int vertex, int node) {
        double atFullSpeed = graph.service(vertex, node);
        return stateOf[node] == 0 ? atFullSpeed : atFullSpeed / nodes.frequency[node][stateOf[node]];
    }

    /** The time that a vertex takes on its own node, or would take after joining another. */
    public double timeOn(int vertex, int node) {
        boolean resident = nodeOf[vertex] == node;
        double seconds = resident ? service[vertex] : serviceOn(vertex, node);
        if (graph.contention) {
            double own = resident ? graph.rate[vertex] * seconds : 0;
            seconds *= graph.crowding(node, load(node) - own, squares.get(node) - own * own);
        }
        return graph.queued(vertex, seconds);
    }

    /** Cores in use on a node, background load included. */
    public double load(int node) {
        return nodes.background[node] + busy.get(node);
    }

    public double used(int resource, int node) {
        return used[resource].get(node);
    }

    public boolean isOn(int node) {
        return residents.count(node) > 0 || nodes.staysOn[node];
    }

    public double powerOf(int node) {
        return isOn(node) ? nodes.power(node, stateOf[node], load(node)) : 0;
    }

    public double power() {
        return totals.get(POWER);
    }

    /** Joules for one pass in exclusive timing that ends at {@code lastFinish}. */
    public double energy(double lastFinish) {
        return totals.get(IDLE_POWER) * lastFinish + totals.get(ACTIVE_ENERGY);
    }

    public int nodesUsed() {
        return nodesUsed;
    }

    /** The most tuples a second that an application could take; infinite if it has no rate or strains nothing. */
    public double maxThroughput(int application) {
        double strain = strain(application);
        return graph.offered[application] == 0 || strain == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(Double.MAX_VALUE, graph.offered[application] / strain);
    }

    /** The fullest share of any thread, node or line that a wholly placed application uses. Linear in its vertices. */
    public double strain(int application) {
        double strain = 0;
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            int node = nodeOf[vertex];
            strain = Math.max(
                    strain, Math.max(graph.rate[vertex] * service[vertex], load(node) / nodes.reliableCores[node]));
            strain = Math.max(strain, traffic.strain(node));
        }
        return strain;
    }

    private void arrive(int vertex, int node) {
        nodeOf[vertex] = node;
        residents.add(vertex, node);
        service[vertex] = serviceOn(vertex, node);
        bookVertex(vertex, node, 1);
    }

    private void bookVertex(int vertex, int node, int sign) {
        int operator = graph.operatorOf[vertex];
        excess.book(Rule.ELIGIBILITY, sign, rules.isEligible(operator, node) ? 0 : 1);
        bookService(vertex, node, sign);
        int[] resources = rules.demandedResources[operator];
        for (int k = 0; k < resources.length; k++) {
            excess.book(Rule.RESOURCE, -1, resourceOverflow(resources[k], node, used(resources[k], node)));
            used[resources[k]].add(node, sign * rules.demands[operator][k]);
            excess.book(Rule.RESOURCE, 1, resourceOverflow(resources[k], node, used(resources[k], node)));
        }
        affinity.book(operator, node, sign);
        traffic.book(vertex, node, sign);
    }

    public double loadWith(int node, double moreBusy) {
        return nodes.background[node] + busy.with(node, moreBusy);
    }

    public double usedWith(int resource, int node, double more) {
        return used[resource].with(node, more);
    }

    public double resourceOverflow(int resource, int node, double amount) {
        double supply = rules.supply[resource][node];
        return Rule.overflow(amount, supply, supply > 0 ? supply : rules.largestDemand[resource]);
    }

    private void bookService(int vertex, int node, int sign) {
        double own = graph.rate[vertex] * service[vertex];
        busy.add(node, sign * own);
        excess.book(Rule.THREAD, sign, Rule.overflow(own, rules.maxUtilization));
        if (graph.contention) {
            squares.add(node, sign * own * own);
        } else if (graph.exclusive) {
            summedService.add(node, sign * service[vertex]);
        }
    }

    /** Adds a node's part to the totals (sign 1), or takes it away before the node changes (sign -1). */
    private void bookNode(int node, int sign) {
        if (!isOn(node)) {
            return;
        }
        totals.add(POWER, sign * powerOf(node));
        if (graph.exclusive) {
            totals.add(IDLE_POWER, sign * nodes.idlePower[node][stateOf[node]]);
            totals.add(ACTIVE_ENERGY, sign * nodes.loadPower[node][stateOf[node]] * summedService.get(node));
        }
        if (residents.count(node) > 0) {
            nodesUsed += sign;
            excess.book(Rule.CPU, sign, Rule.overflow(load(node), nodes.capacity[node]));
        }
    }
}
