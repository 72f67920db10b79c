package dev.slackline.internal.term;

import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.timing.Evaluation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** No node holds instances of two operators of a group. */
final class ApartTerm extends RuleTerm {
    ApartTerm() {
        super(Rule.APART);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.rules.apart.length > 0;
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.countInstancesOf(operator -> graph.rules.apartGroupsOf[operator].length > 0);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        for (int[] group : graph.rules.apart) {
            for (int node : evaluation.loads.nodesOf(group)) {
                int[] present = Arrays.stream(group)
                        .filter(operator -> evaluation.loads.affinity.onNode(operator, node) > 0)
                        .toArray();
                if (present.length > 1) {
                    String message = "Operators " + Wording.ids(graph, present) + " must be apart and share node "
                            + Wording.node(graph, node) + "; more nodes would help.";
                    found.add(ViolationRecord.ofOperator(graph, rule, present.length, 1, present[0], node, message));
                }
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        return first(graph.rules.apart.length, k -> {
            int[] group = graph.rules.apart[k];
            int needed = NodeBound.spread(graph, group);
            long eligible = Arrays.stream(group)
                    .flatMap(operator -> Arrays.stream(graph.rules.eligibleNodes[operator]))
                    .distinct()
                    .limit(needed)
                    .count();
            return eligible >= needed
                    ? Optional.empty()
                    : Optional.of(Wording.operators(graph, group) + " need " + needed
                            + " nodes to be apart and may use " + eligible + "; it takes "
                            + Wording.more((double) (needed - eligible), "node") + ".");
        });
    }
}
