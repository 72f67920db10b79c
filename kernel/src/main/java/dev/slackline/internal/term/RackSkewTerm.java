package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.AffinityCounts;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Over the racks that have an eligible node, an operator's counts of instances differ by at most its {@code rackSkew}. */
final class RackSkewTerm extends RuleTerm {
    RackSkewTerm() {
        super(Rule.RACK_SKEW);
    }

    @Override
    protected boolean applies(Graph graph) {
        return Arrays.stream(graph.rules.eligibleRacks).anyMatch(racks -> racks.length > 1);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.countInstancesOf(operator -> graph.rules.rackSkew[operator] != Rules.UNLIMITED);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        AffinityCounts counts = evaluation.loads.affinity;
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int most = graph.rules.rackSkew[operator];
            int[] nodes = graph.rules.eligibleNodes[operator];
            if (most == Rules.UNLIMITED || nodes.length == 0) {
                continue;
            }
            int fullest = nodes[0];
            int emptiest = nodes[0];
            for (int node : nodes) {
                fullest = counts.inRack(operator, node) > counts.inRack(operator, fullest) ? node : fullest;
                emptiest = counts.inRack(operator, node) < counts.inRack(operator, emptiest) ? node : emptiest;
            }
            long skew = counts.inRack(operator, fullest) - counts.inRack(operator, emptiest);
            if (skew > most) {
                String message = "Operator " + Wording.ids(graph, operator) + " has " + counts.inRack(operator, fullest)
                        + " instances in the rack of node " + Wording.node(graph, fullest) + " and "
                        + counts.inRack(operator, emptiest) + " in that of node " + Wording.node(graph, emptiest)
                        + ", and they may differ by " + most + ".";
                found.add(ViolationRecord.ofOperator(
                        graph, rule, (double) skew, most, operator, ViolationRecord.NONE, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        return first(bounds.graph.operators.count, operator -> tooLittleRoom(bounds.graph, operator));
    }

    /** The rack with the least room under {@code maxPerNode} holds all the others down. */
    private static Optional<String> tooLittleRoom(Graph graph, int operator) {
        Rules rules = graph.rules;
        int[] racks = rules.eligibleRacks[operator];
        if (racks.length < 2) {
            return Optional.empty();
        }
        long[] room = new long[graph.network.rackCount];
        for (int node : rules.eligibleNodes[operator]) {
            int rack = graph.network.rackOf[node];
            room[rack] = Math.min(rules.maxPerRack[operator], room[rack] + rules.maxPerNode[operator]);
        }
        long least = Arrays.stream(racks).mapToLong(rack -> room[rack]).min().orElseThrow();
        long inAll = Arrays.stream(racks)
                .mapToLong(rack -> Math.min(room[rack], least + rules.rackSkew[operator]))
                .sum();
        int instances = graph.operators.parallelism(operator);
        return instances <= inAll
                ? Optional.empty()
                : Optional.of(Wording.operators(graph, operator) + " has " + instances
                        + " instances, and its smallest rack may hold " + least + ", so its rackSkew allows "
                        + inAll + " in all; add nodes to that rack, or raise the rackSkew.");
    }
}
