package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Cordons;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import dev.slackline.model.Node;
import it.unimi.dsi.fastutil.objects.ReferenceOpenHashSet;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** An instance runs only on the nodes that its operator's {@code nodes}, {@code requires} and {@code costs} allow, and none that drains. It arrives on none that is cordoned. */
final class EligibilityTerm extends RuleTerm {
    EligibilityTerm() {
        super(Rule.ELIGIBILITY);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.rules.cordons.occupied
                || Arrays.stream(graph.rules.eligibleNodes).anyMatch(nodes -> nodes.length < graph.nodes.count);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        Rules rules = graph.rules;
        // Equal lists are one array, so its identity stands for its content.
        table.distinguishOperators(operator -> rules.eligibleNodes[operator]);
        Set<int[]> seen = new ReferenceOpenHashSet<>();
        IntStream.range(0, graph.operators.count)
                .filter(operator -> rules.eligibleNodes[operator].length < graph.nodes.count
                        && seen.add(rules.eligibleNodes[operator]))
                .forEach(operator -> table.distinguishNodes(node -> rules.isEligible(operator, node)));
        if (rules.cordons.occupied) {
            table.distinguishNodes(node -> rules.cordons.isOccupied(node) ? node : Cordons.NONE);
            table.distinguishVertices(rules.cordons::nodeOf);
        }
    }

    /** Once for each operator and node, so that a wide operator does not flood the list. */
    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        Set<List<Integer>> reported = new HashSet<>();
        for (int vertex : graph.vertices) {
            int operator = graph.operatorOf[vertex];
            int node = evaluation.loads.nodeOf[vertex];
            if (!graph.isEligible(vertex, node) && reported.add(List.of(operator, node))) {
                int[] eligible = graph.eligibleNodes(vertex);
                Node declared = graph.nodes.declaration[node];
                String message = "Operator " + Wording.ids(graph, operator) + " may not run on node "
                        + Wording.node(graph, node)
                        + (declared.draining()
                                ? ", which is draining. "
                                : declared.cordoned() ? ", which is cordoned. " : ". ")
                        + (eligible.length == 0
                                ? "No node is eligible: " + advice(graph, operator)
                                : "Move it to an eligible node, such as " + Wording.node(graph, eligible[0]) + ".");
                found.add(ViolationRecord.ofVertex(evaluation.loads, rule, 1, 0, vertex, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        return first(
                graph.operators.count,
                operator ->
                        graph.operators.instances(operator).allMatch(vertex -> graph.eligibleNodes(vertex).length > 0)
                                ? Optional.empty()
                                : Optional.of("no node is eligible for " + Wording.operators(graph, operator) + "; "
                                        + advice(graph, operator)));
    }

    private static String advice(Graph graph, int operator) {
        return (graph.operators.declaration[operator].hasOnlyCosts()
                        ? "give it work for the nodes that its costs do not name, "
                        : "")
                + (Arrays.stream(graph.nodes.declaration).anyMatch(Node::cordoned) ? "lift a cordon, " : "")
                + "widen its nodes, drop a label from requires, or add such a node.";
    }
}
