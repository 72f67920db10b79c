package dev.slackline.internal.term;

import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.AffinityCounts;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** {@code apart} or {@code apartRacks}: no node, or no rack, holds instances of two operators of a group. */
final class ApartTerm extends RuleTerm {
    private final boolean byRack;

    ApartTerm(boolean byRack) {
        super(byRack ? Rule.APART_RACKS : Rule.APART);
        this.byRack = byRack;
    }

    @Override
    protected boolean applies(Graph graph) {
        return groups(graph).length > 0;
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        int[][] groupsOf = byRack ? graph.rules.apartRacksGroupsOf : graph.rules.apartGroupsOf;
        table.countInstancesOf(operator -> groupsOf[operator].length > 0);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        AffinityCounts counts = evaluation.loads.affinity;
        IntArrayList sharing = new IntArrayList();
        for (int[] group : groups(graph)) {
            BitSet reported = new BitSet();
            BitSet nodes = evaluation.loads.nodesOf(group);
            for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
                sharing.clear();
                for (int operator : group) {
                    if ((byRack ? counts.inRack(operator, node) : counts.onNode(operator, node)) > 0) {
                        sharing.add(operator);
                    }
                }
                if (sharing.size() > 1 && !reported.get(placeOf(graph, node))) {
                    int[] present = sharing.toIntArray();
                    reported.set(placeOf(graph, node));
                    String message = "Operators " + Wording.ids(graph, present) + " must be apart and share "
                            + (byRack ? "the rack of node " : "node ") + Wording.node(graph, node) + ".";
                    found.add(ViolationRecord.ofOperator(graph, rule, present.length, 1, present[0], node, message));
                }
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        String place = byRack ? "rack" : "node";
        return first(groups(graph).length, k -> {
            int[] group = groups(graph)[k];
            int needed = byRack ? group.length : NodeBound.spread(graph, group);
            long eligible = Arrays.stream(group)
                    .flatMap(operator -> Arrays.stream(graph.rules.eligibleNodes[operator]))
                    .map(node -> placeOf(graph, node))
                    .distinct()
                    .limit(needed)
                    .count();
            return eligible >= needed
                    ? Optional.empty()
                    : Optional.of(Wording.operators(graph, group) + " need " + needed + " " + place
                            + "s to be apart and may use " + eligible + "; it takes "
                            + Wording.more((double) (needed - eligible), place) + ".");
        });
    }

    private int[][] groups(Graph graph) {
        return byRack ? graph.rules.apartRacks : graph.rules.apart;
    }

    private int placeOf(Graph graph, int node) {
        return byRack ? graph.network.rackOf[node] : node;
    }
}
