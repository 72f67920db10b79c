package dev.slackline.internal.state;

import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import java.util.Arrays;
import java.util.List;

/**
 * The rules that count instances. The excess of maxPerNode and maxPerRack is the instances too many, and that of the others the pairs of instances that break it, so that every step towards keeping a rule shows as a gain.
 */
public final class AffinityCounts {
    private static final List<Rule> KEPT =
            List.of(Rule.MAX_PER_NODE, Rule.MAX_PER_RACK, Rule.TOGETHER, Rule.APART, Rule.APART_RACKS);

    private final Graph graph;
    private final Rules rules;
    private final CountMatrix onNode;
    private final CountMatrix inRack;
    private final CountMatrix togetherOnNode;
    private final CountMatrix apartOnNode;
    private final CountMatrix apartInRack;
    private final int[] togetherPlaced;

    /** By {@link Rule#rank}. */
    private final long[] excess;

    public AffinityCounts(Graph graph) {
        this.graph = graph;
        rules = graph.rules;
        excess = new long[graph.dimensions.rules.size()];
        for (Rule rule : graph.dimensions.rules) {
            if (rule.kind == Rule.Kind.COUNT && !KEPT.contains(rule)) {
                throw new IllegalArgumentException("no counts are kept for " + rule);
            }
        }
        long counted = 0;
        long memberships = 0;
        for (int o = 0; o < graph.operators.count; o++) {
            if (rules.counted[o]) {
                counted += graph.operators.parallelism(o);
                memberships += (long) graph.operators.parallelism(o)
                        * (rules.togetherGroupsOf[o].length
                                + rules.apartGroupsOf[o].length
                                + rules.apartRacksGroupsOf[o].length);
            }
        }
        int rows = counted == 0 ? 0 : graph.operators.count;
        onNode = new CountMatrix(rows, graph.nodes.count, counted);
        inRack = new CountMatrix(rows, graph.network.rackCount, counted);
        togetherOnNode = new CountMatrix(rules.together.length, graph.nodes.count, memberships);
        apartOnNode = new CountMatrix(rules.apart.length, graph.nodes.count, memberships);
        apartInRack = new CountMatrix(rules.apartRacks.length, graph.network.rackCount, memberships);
        togetherPlaced = new int[rules.together.length];
    }

    /** By how much these rules' excess would grow if an instance of the operator, now on no node, came to this one. */
    public long harm(int operator, int node) {
        if (!rules.counted[operator]) {
            return 0;
        }
        return beyondNodeLimit(operator, node)
                + beyondRackLimit(operator, node)
                + absentPartners(operator, node)
                + presentRivals(operator, node)
                + rivalsInRack(operator, node);
    }

    /** Counts an instance's arrival on a node (sign 1) or its departure (sign -1). */
    public void update(int operator, int node, int sign) {
        if (!rules.counted[operator]) {
            return;
        }
        // Either way, the harm is that of joining the node as it is without the instance.
        if (sign < 0) {
            count(operator, node, sign);
        }
        excess[Rule.MAX_PER_NODE.rank] += sign * beyondNodeLimit(operator, node);
        excess[Rule.MAX_PER_RACK.rank] += sign * beyondRackLimit(operator, node);
        excess[Rule.TOGETHER.rank] += sign * absentPartners(operator, node);
        excess[Rule.APART.rank] += sign * presentRivals(operator, node);
        excess[Rule.APART_RACKS.rank] += sign * rivalsInRack(operator, node);
        if (sign > 0) {
            count(operator, node, sign);
        }
    }

    /**
     * Adds what the move of an instance would change, without making it. In a swap, call it for both instances, with the
     * other's operator as {@code swapped}; in a move that is -1.
     */
    public void priceMove(int operator, int from, int to, int swapped, ScoreDelta delta) {
        if (!rules.counted[operator] || operator == swapped) {
            return;
        }
        long tooMany = onNode(operator, from) > rules.maxPerNode[operator] ? 1 : 0;
        delta.addCount(Rule.MAX_PER_NODE, beyondNodeLimit(operator, to) - tooMany);
        if (graph.network.rackOf[from] != graph.network.rackOf[to]) {
            tooMany = inRack(operator, from) > rules.maxPerRack[operator] ? 1 : 0;
            delta.addCount(Rule.MAX_PER_RACK, beyondRackLimit(operator, to) - tooMany);
            delta.addCount(Rule.APART_RACKS, rivalsInRack(operator, to) - rivalsInRack(operator, from));
            for (int group : rules.apartRacksGroupsOf[operator]) {
                delta.addCount(Rule.APART_RACKS, isIn(group, rules.apartRacksGroupsOf, swapped) ? -1 : 0);
            }
        }
        for (int group : rules.togetherGroupsOf[operator]) {
            if (!isIn(group, rules.togetherGroupsOf, swapped)) {
                delta.addCount(Rule.TOGETHER, togetherOnNode.get(group, from) - 1 - togetherOnNode.get(group, to));
            }
        }
        delta.addCount(Rule.APART, presentRivals(operator, to) - presentRivals(operator, from));
        for (int group : rules.apartGroupsOf[operator]) {
            delta.addCount(Rule.APART, isIn(group, rules.apartGroupsOf, swapped) ? -1 : 0);
        }
    }

    private static boolean isIn(int group, int[][] groupsOf, int operator) {
        return operator >= 0 && Arrays.binarySearch(groupsOf[operator], group) >= 0;
    }

    public long excess(int rank) {
        return excess[rank];
    }

    public void clear() {
        onNode.clear();
        inRack.clear();
        togetherOnNode.clear();
        apartOnNode.clear();
        apartInRack.clear();
        Arrays.fill(togetherPlaced, 0);
        Arrays.fill(excess, 0);
    }

    public long onNode(int operator, int node) {
        return onNode.get(operator, node);
    }

    public long inRack(int operator, int node) {
        return inRack.get(operator, graph.network.rackOf[node]);
    }

    private void count(int operator, int node, int sign) {
        onNode.add(operator, node, sign);
        inRack.add(operator, graph.network.rackOf[node], sign);
        for (int group : rules.togetherGroupsOf[operator]) {
            togetherOnNode.add(group, node, sign);
            togetherPlaced[group] += sign;
        }
        for (int group : rules.apartGroupsOf[operator]) {
            apartOnNode.add(group, node, sign);
        }
        for (int group : rules.apartRacksGroupsOf[operator]) {
            apartInRack.add(group, graph.network.rackOf[node], sign);
        }
    }

    private long beyondNodeLimit(int operator, int node) {
        return onNode(operator, node) >= rules.maxPerNode[operator] ? 1 : 0;
    }

    private long beyondRackLimit(int operator, int node) {
        return inRack(operator, node) >= rules.maxPerRack[operator] ? 1 : 0;
    }

    private long absentPartners(int operator, int node) {
        long absent = 0;
        for (int group : rules.togetherGroupsOf[operator]) {
            absent += togetherPlaced[group] - togetherOnNode.get(group, node);
        }
        return absent;
    }

    private long presentRivals(int operator, int node) {
        long rivals = 0;
        for (int group : rules.apartGroupsOf[operator]) {
            rivals += apartOnNode.get(group, node) - onNode(operator, node);
        }
        return rivals;
    }

    private long rivalsInRack(int operator, int node) {
        long rivals = 0;
        for (int group : rules.apartRacksGroupsOf[operator]) {
            rivals += apartInRack.get(group, graph.network.rackOf[node]) - inRack(operator, node);
        }
        return rivals;
    }
}
