package dev.slackline.internal.term;

import static dev.slackline.internal.term.Wording.number;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** All instances of a group of operators share one node. */
final class TogetherTerm extends RuleTerm {
    TogetherTerm() {
        super(Rule.TOGETHER);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.rules.together.length > 0;
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.countInstancesOf(operator -> graph.rules.togetherGroupsOf[operator].length > 0);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        for (int[] group : graph.rules.together) {
            int nodes = evaluation.loads.nodesOf(group).cardinality();
            if (nodes > 1) {
                String message =
                        "Operators " + Wording.ids(graph, group) + " must share one node and are on " + nodes + ".";
                found.add(ViolationRecord.ofOperator(graph, rule, nodes, 1, group[0], ViolationRecord.NONE, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        int[][] groups = bounds.graph.rules.together;
        return first(
                groups.length, k -> contradiction(bounds.graph, groups[k]).or(() -> tooLarge(bounds.best, groups[k])));
    }

    private static Optional<String> contradiction(Graph graph, int[] group) {
        for (int operator : group) {
            if (NodeBound.spread(graph, operator) > 1) {
                return Optional.of("the instances of " + Wording.operators(graph, operator)
                        + " must share one node, which its maxPerNode" + " or maxPerRack forbids; raise that to "
                        + graph.operators.parallelism(operator) + ".");
            }
            for (int other : group) {
                if (other != operator && graph.rules.areApart(operator, other)) {
                    return Optional.of(Wording.operators(graph, operator, other)
                            + " must be both together and apart; drop one of the two rules.");
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> tooLarge(BestCase best, int[] group) {
        int[] vertices = best.graph.operators.instances(group).toArray();
        if (group.length == 0 || best.fitOnOneNode(vertices)) {
            return Optional.empty();
        }
        double cores = Arrays.stream(vertices).mapToDouble(best::busy).sum();
        return Optional.of(Wording.operators(best.graph, group)
                + " must share one node; add one that is eligible for them" + " all and has their summed demands and "
                + number(cores) + " free cores, or split the group.");
    }
}
