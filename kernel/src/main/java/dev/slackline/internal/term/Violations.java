package dev.slackline.internal.term;

import static dev.slackline.internal.bound.Wording.number;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the limits that a placement breaks, gravest rule first, in the caller's names and with what would help. */
public final class Violations {
    private static final int NONE = ViolationRecord.NONE;

    private final Evaluation evaluation;
    private final Graph graph;
    private final Loads loads;
    private final Rules rules;
    private final List<ViolationRecord> found = new ArrayList<>();

    private Violations(Evaluation evaluation) {
        this.evaluation = evaluation;
        graph = evaluation.graph;
        loads = evaluation.loads;
        rules = graph.rules;
    }

    public static List<ViolationRecord> of(Evaluation evaluation) {
        if (evaluation.score(new Score()).feasible()) {
            return List.of();
        }
        Violations breaches = new Violations(evaluation);
        Graph graph = evaluation.graph;
        IntStream.range(0, graph.operators.count).forEach(breaches::checkOperator);
        IntStream.range(0, graph.nodes.count).forEach(breaches::checkNode);
        IntStream.range(0, graph.network.linkEnd.length).forEach(breaches::checkChannel);
        Arrays.stream(graph.rules.together).forEach(breaches::checkTogether);
        Arrays.stream(graph.rules.apart).forEach(breaches::checkApart);
        IntStream.range(0, graph.applicationCount).forEach(breaches::checkServiceLevel);
        breaches.found.sort(Comparator.comparingInt(violation -> violation.rule().rank));
        return breaches.found;
    }

    /** Reports an operator once per node or rack, and its busiest thread alone, so that a wide one does not flood the list. */
    private void checkOperator(int operator) {
        IntOpenHashSet nodes = new IntOpenHashSet();
        IntOpenHashSet racks = new IntOpenHashSet();
        int busiest = graph.operators.firstVertex[operator];
        for (int vertex = busiest; vertex < graph.operators.firstVertex[operator + 1]; vertex++) {
            int node = loads.nodeOf[vertex];
            busiest = busy(vertex) > busy(busiest) ? vertex : busiest;
            if (nodes.add(node)) {
                checkOperatorOn(operator, vertex, node, racks.add(graph.network.rackOf[node]));
            }
        }
        double busy = busy(busiest);
        if (Tolerance.exceeds(busy, rules.maxUtilization)) {
            double parallelism = graph.parallelismToFit(busiest, busy, rules.maxUtilization);
            String advice = Double.isFinite(parallelism)
                    ? String.format(
                            Locale.ROOT, "with its tuples spread alike, parallelism %.0f would fit.", parallelism)
                    : "no parallelism divides its input, so it takes a faster node or another grouping.";
            addForVertex(
                    Rule.THREAD,
                    busy,
                    rules.maxUtilization,
                    busiest,
                    "One thread of " + name(operator) + " needs " + number(busy) + " cores and may use "
                            + number(rules.maxUtilization) + "; " + advice);
        }
    }

    private void checkOperatorOn(int operator, int vertex, int node, boolean firstInRack) {
        if (!rules.isEligible(operator, node)) {
            String advice = rules.eligibleNodes[operator].length == 0
                    ? "No node is eligible: widen its nodes, drop a label from requires, or add such a node."
                    : "Move it to an eligible node, such as " + nodeName(rules.eligibleNodes[operator][0]) + ".";
            addForVertex(
                    Rule.ELIGIBILITY,
                    1,
                    0,
                    vertex,
                    "Operator " + name(operator) + " may not run on node " + nodeName(node)
                            + (graph.nodes.declaration[node].draining() ? ", which is draining. " : ". ") + advice);
        }
        if (!rules.counted[operator]) {
            return;
        }
        long onNode = loads.affinity.onNode(operator, node);
        if (onNode > rules.maxPerNode[operator]) {
            addForOperator(
                    Rule.MAX_PER_NODE,
                    (double) onNode,
                    rules.maxPerNode[operator],
                    operator,
                    node,
                    "Node " + nodeName(node) + " holds " + onNode + " instances of " + name(operator) + " and may hold "
                            + rules.maxPerNode[operator] + "; add nodes or raise maxPerNode.");
        }
        long inRack = loads.affinity.inRack(operator, node);
        if (firstInRack && inRack > rules.maxPerRack[operator]) {
            addForOperator(
                    Rule.MAX_PER_RACK,
                    (double) inRack,
                    rules.maxPerRack[operator],
                    operator,
                    node,
                    "The rack of node " + nodeName(node) + " holds " + inRack + " instances of " + name(operator)
                            + " and may hold " + rules.maxPerRack[operator] + "; add racks or raise maxPerRack.");
        }
    }

    private void checkNode(int node) {
        if (loads.residents.count(node) == 0) {
            return;
        }
        for (int resource = 0; resource < rules.supply.length; resource++) {
            checkAmount(
                    Rule.RESOURCE,
                    node,
                    resource,
                    loads.used(resource, node),
                    rules.supply[resource][node],
                    "of " + quote(rules.resourceNames.get(resource)));
        }
        checkAmount(Rule.CPU, node, NONE, loads.load(node), graph.nodes.capacity[node], "usable cores");
        checkAmount(
                Rule.BANDWIDTH,
                node,
                NONE,
                loads.traffic.sent(node),
                graph.network.bandwidth[node],
                "bytes a second to send");
        checkAmount(
                Rule.BANDWIDTH,
                node,
                NONE,
                loads.traffic.received(node),
                graph.network.bandwidth[node],
                "bytes a second to receive");
    }

    private void checkChannel(int channel) {
        Network network = graph.network;
        checkAmount(
                Rule.LINK,
                network.linkEnd[channel],
                NONE,
                loads.traffic.overChannel(channel),
                network.linkBandwidth[channel >> 1],
                "bytes a second on its link to " + nodeName(network.linkEnd[channel ^ 1]));
    }

    private void checkAmount(Rule rule, int node, int resource, double needed, double available, String what) {
        if (Tolerance.exceeds(needed, available)) {
            found.add(new ViolationRecord(
                    rule,
                    needed,
                    available,
                    NONE,
                    NONE,
                    NONE,
                    node,
                    resource,
                    "Node " + nodeName(node) + " needs " + number(needed) + " " + what + " and has " + number(available)
                            + "; " + number(needed - available) + " more would do."));
        }
    }

    private void checkTogether(int[] group) {
        int nodes = hosts(group).length;
        if (nodes > 1) {
            addForOperator(
                    Rule.TOGETHER,
                    nodes,
                    1,
                    group[0],
                    NONE,
                    "Operators " + names(group) + " must share one node and are on " + nodes
                            + "; a node with room for all of them would help.");
        }
    }

    private void checkApart(int[] group) {
        for (int node : hosts(group)) {
            int[] present = Arrays.stream(group)
                    .filter(operator -> loads.affinity.onNode(operator, node) > 0)
                    .toArray();
            if (present.length > 1) {
                addForOperator(
                        Rule.APART,
                        present.length,
                        1,
                        present[0],
                        node,
                        "Operators " + names(present) + " must be apart and share node " + nodeName(node)
                                + "; more nodes would help.");
            }
        }
    }

    private void checkServiceLevel(int application) {
        String name = "Application " + quote(graph.applicationId(application));
        double latency = evaluation.timeline.latency(application);
        if (Tolerance.exceeds(latency, graph.maxLatency[application])) {
            found.add(
                    new ViolationRecord(
                            Rule.MAX_LATENCY,
                            latency,
                            graph.maxLatency[application],
                            application,
                            NONE,
                            NONE,
                            NONE,
                            NONE,
                            name + " takes " + number(latency) + " s and may take "
                                    + number(graph.maxLatency[application])
                                    + " s; faster nodes, more parallelism on its critical path or a higher maxLatency would help."));
        }
        double most = loads.maxThroughput(application);
        if (Tolerance.exceeds(graph.minThroughput[application], most)) {
            found.add(new ViolationRecord(
                    Rule.MIN_THROUGHPUT,
                    graph.minThroughput[application],
                    most,
                    application,
                    NONE,
                    NONE,
                    NONE,
                    NONE,
                    name + " must be able to take " + number(graph.minThroughput[application])
                            + " tuples a second and can take " + number(most)
                            + "; more nodes, or more parallelism in its busiest operator, would help."));
        }
    }

    private void addForVertex(Rule rule, double needed, double available, int vertex, String message) {
        found.add(new ViolationRecord(
                rule,
                needed,
                available,
                graph.applicationOf[vertex],
                graph.operatorOf[vertex],
                vertex,
                loads.nodeOf[vertex],
                NONE,
                message));
    }

    private void addForOperator(Rule rule, double needed, double available, int operator, int node, String message) {
        found.add(new ViolationRecord(
                rule, needed, available, graph.operators.applicationOf[operator], operator, NONE, node, NONE, message));
    }

    private int[] hosts(int[] group) {
        int[] firstVertex = graph.operators.firstVertex;
        return Arrays.stream(group)
                .flatMap(operator -> Arrays.stream(loads.nodeOf, firstVertex[operator], firstVertex[operator + 1]))
                .distinct()
                .sorted()
                .toArray();
    }

    private double busy(int vertex) {
        return graph.rate[vertex] * loads.service[vertex];
    }

    private String names(int[] operators) {
        return Arrays.stream(operators).mapToObj(this::name).collect(Collectors.joining(", "));
    }

    private String name(int operator) {
        return quote(graph.operators.declaration[operator].id());
    }

    private String nodeName(int node) {
        return quote(graph.nodes.id(node));
    }

    private static String quote(String name) {
        return '"' + name + '"';
    }
}
