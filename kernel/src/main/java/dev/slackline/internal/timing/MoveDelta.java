package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import java.util.Arrays;

/**
 * What a move does to every figure and limit but the paths, read from the two nodes without making it: several times
 * faster than booking the move and taking it back. For pipelined timing without contention.
 */
final class MoveDelta {
    private final Graph graph;
    private final Loads loads;
    private final Network network;
    private final Rules rules;

    /** Whether a move can change nothing beyond its two nodes. */
    private final boolean local;

    /** By rule: the change in its excess, and in the number of places that break it. */
    private final double[] excessChange = new double[Rule.BUILT_IN];

    private final int[] termChange = new int[Rule.BUILT_IN];
    private double sent;
    private double received;
    private double withHome;
    private double withTarget;
    private double meanChange;

    MoveDelta(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        network = graph.network;
        rules = graph.rules;
        local = graph.bundles.length == 0
                && Arrays.stream(network.linkBandwidth).noneMatch(Double::isFinite)
                && Arrays.stream(graph.minThroughput).allMatch(least -> least == 0);
    }

    boolean canPrice(int vertex) {
        return local && !rules.counted[graph.operatorOf[vertex]];
    }

    /** Turns the present score into that after a move to another node. */
    void apply(int vertex, int target, Score score) {
        int home = loads.nodeOf[vertex];
        sent = 0;
        received = 0;
        withHome = 0;
        withTarget = 0;
        meanChange = 0;
        addEdges(graph.edges, vertex, home, target);
        if (graph.feedback.count > 0) {
            addEdges(graph.feedback, vertex, home, target);
        }
        changeNode(vertex, home, -1, withHome, score);
        changeNode(vertex, target, 1, withTarget, score);
        score.sums[Figure.TRAFFIC.index] = Math.max(0, score.traffic() + (withHome - withTarget));
        score.meanLatency = Math.max(0, score.meanLatency + meanChange);
        for (int rank = 0; rank <= Rule.BANDWIDTH.rank; rank++) {
            boolean holds = loads.excess.terms(rank) + termChange[rank] == 0;
            score.excess[rank] = holds ? 0 : Math.max(Double.MIN_NORMAL, score.excess[rank] + excessChange[rank]);
            excessChange[rank] = 0;
            termChange[rank] = 0;
        }
    }

    private void addEdges(Edges edges, int vertex, int home, int target) {
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            received += edges.bytes[edge];
            addEdge(edges, edge, loads.nodeOf[edges.source[edge]], home, target);
        }
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            sent += edges.bytes[edges.arcEdge[arc]];
            addEdge(edges, edges.arcEdge[arc], loads.nodeOf[edges.arcTarget[arc]], home, target);
        }
    }

    private void addEdge(Edges edges, int edge, int other, int home, int target) {
        withHome += other == home ? edges.bytes[edge] : 0;
        withTarget += other == target ? edges.bytes[edge] : 0;
        double size = edges.size[edge];
        meanChange +=
                edges.meanWeight[edge] * (network.transfer(size, target, other) - network.transfer(size, home, other));
    }

    /** The vertex joins a node (sign 1) or leaves it (sign -1), and exchanges so many bytes with what else is there. */
    private void changeNode(int vertex, int node, int sign, double localBytes, Score score) {
        Nodes nodes = graph.nodes;
        int operator = graph.operatorOf[vertex];
        double service = loads.serviceOn(vertex, node);
        double busy = graph.rate[vertex] * service;
        meanChange += sign * graph.meanWeight[vertex] * graph.queued(vertex, service);
        book(Rule.ELIGIBILITY, sign, rules.isEligible(operator, node) ? 0 : 1);
        book(Rule.THREAD, sign, Rule.overflow(busy, rules.maxUtilization));
        for (int k = 0; k < rules.demands[operator].length; k++) {
            int resource = rules.demandedResources[operator][k];
            double used = loads.used(resource, node);
            book(Rule.RESOURCE, -1, loads.resourceOverflow(resource, node, used));
            book(
                    Rule.RESOURCE,
                    1,
                    loads.resourceOverflow(
                            resource, node, loads.usedWith(resource, node, sign * rules.demands[operator][k])));
        }
        change(Rule.BANDWIDTH, loads.traffic.sent(node), sign * (sent - localBytes), network.bandwidth[node]);
        change(Rule.BANDWIDTH, loads.traffic.received(node), sign * (received - localBytes), network.bandwidth[node]);

        int held = loads.residents.count(node);
        double load = loads.load(node);
        double power = -loads.powerOf(node);
        if (held > 0) {
            score.sums[Figure.NODES_USED.index]--;
            book(Rule.CPU, -1, Rule.overflow(load, nodes.capacity[node]));
        }
        double newLoad = loads.loadWith(node, sign * busy);
        if (held + sign > 0) {
            score.sums[Figure.NODES_USED.index]++;
            book(Rule.CPU, 1, Rule.overflow(newLoad, nodes.capacity[node]));
        }
        power += held + sign > 0 || nodes.staysOn[node] ? nodes.power(node, loads.stateOf[node], newLoad) : 0;
        score.sums[Figure.POWER.index] = Math.max(0, score.power() + power);
    }

    private void change(Rule rule, double used, double added, double available) {
        book(rule, -1, Rule.overflow(used, available));
        book(rule, 1, Rule.overflow(used + added, available));
    }

    private void book(Rule rule, int sign, double overflow) {
        if (overflow > 0) {
            excessChange[rule.rank] += sign * overflow;
            termChange[rule.rank] += sign;
        }
    }
}
