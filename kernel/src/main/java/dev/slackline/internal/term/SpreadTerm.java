package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.AffinityCounts;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code maxPerNode} or {@code maxPerRack}: the most instances of an operator in one place. */
final class SpreadTerm extends RuleTerm {
    private final boolean byRack;

    SpreadTerm(boolean byRack) {
        super(byRack ? Rule.MAX_PER_RACK : Rule.MAX_PER_NODE);
        this.byRack = byRack;
    }

    @Override
    protected boolean applies(Graph graph) {
        return Arrays.stream(limits(graph)).anyMatch(most -> most != Rules.UNLIMITED);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.countInstancesOf(operator -> limits(graph)[operator] != Rules.UNLIMITED);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        AffinityCounts counts = evaluation.loads.affinity;
        Set<List<Integer>> reported = new HashSet<>();
        for (int vertex : graph.vertices) {
            int operator = graph.operatorOf[vertex];
            int node = evaluation.loads.nodeOf[vertex];
            long held = byRack ? counts.inRack(operator, node) : counts.onNode(operator, node);
            int most = limits(graph)[operator];
            if (held > most && reported.add(List.of(operator, placeOf(graph, node)))) {
                String message = (byRack ? "The rack of node " : "Node ") + Wording.node(graph, node) + " holds " + held
                        + " instances of " + Wording.ids(graph, operator) + " and may hold " + most + ".";
                found.add(ViolationRecord.ofOperator(graph, rule, (double) held, most, operator, node, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        return first(graph.operators.count, operator -> {
            int most = limits(graph)[operator];
            int instances = graph.operators.parallelism(operator);
            if (instances <= most) {
                return Optional.empty();
            }
            long places = Arrays.stream(graph.rules.eligibleNodes[operator])
                    .map(node -> placeOf(graph, node))
                    .distinct()
                    .limit(instances)
                    .count();
            if (instances <= most * places) {
                return Optional.empty();
            }
            String morePlaces =
                    most == 0 ? "" : Wording.more((double) (instances - most * places) / most, place()) + ", or ";
            return Optional.of(Wording.operators(graph, operator) + " has " + instances + " instances and its eligible "
                    + place() + "s may hold " + most * places + "; it takes " + morePlaces + "a " + rule + " of "
                    + Wording.whole((double) instances / (double) places) + ".");
        });
    }

    private int[] limits(Graph graph) {
        return byRack ? graph.rules.maxPerRack : graph.rules.maxPerNode;
    }

    private int placeOf(Graph graph, int node) {
        return byRack ? graph.network.rackOf[node] : node;
    }

    private String place() {
        return byRack ? "rack" : "node";
    }
}
