package dev.slackline.internal.state;

import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Rules;
import java.util.Arrays;
import java.util.List;

/**
 * The rules that count instances. The excess of maxPerNode and maxPerRack is the instances too many, that of rackSkew
 * is in {@link RackSkews}, and that of the others the pairs of instances that break it, so that every step towards keeping a rule shows as a gain.
 */
public final class AffinityCounts {
    private static final List<Rule> KEPT =
            List.of(Rule.MAX_PER_NODE, Rule.MAX_PER_RACK, Rule.RACK_SKEW, Rule.TOGETHER, Rule.APART, Rule.APART_RACKS);

    private final Graph graph;
    private final Rules rules;
    private final CountMatrix onNode;
    private final CountMatrix inRack;
    private final CountMatrix togetherOnNode;
    private final Rivals apartOnNode;
    private final Rivals apartInRack;
    private final RackSkews skews;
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
                memberships += (long) graph.operators.parallelism(o) * rules.togetherGroupsOf[o].length;
            }
        }
        int rows = counted == 0 ? 0 : graph.operators.count;
        onNode = new CountMatrix(rows, graph.nodes.count, counted);
        inRack = new CountMatrix(rows, graph.network.rackCount, counted);
        togetherOnNode = new CountMatrix(rules.together.length, graph.nodes.count, memberships);
        apartOnNode = new Rivals(graph, rules.apart, rules.apartGroupsOf, onNode, graph.nodes.count);
        apartInRack = new Rivals(graph, rules.apartRacks, rules.apartRacksGroupsOf, inRack, graph.network.rackCount);
        skews = new RackSkews(graph, inRack);
        togetherPlaced = new int[rules.together.length];
    }

    /** By how much these rules' excess would grow if an instance of the operator, now on no node, came to this one. */
    public long harm(int operator, int node) {
        if (!rules.counted[operator]) {
            return 0;
        }
        return beyondNodeLimit(operator, node)
                + beyondRackLimit(operator, node)
                + moreSkew(operator, node)
                + absentPartners(operator, node)
                + presentRivals(operator, node)
                + rivalsInRack(operator, node);
    }

    /** Counts an instance's arrival on a node (sign 1) or its departure (sign -1). Returns its {@link #harm} there. */
    public long update(int operator, int node, int sign) {
        if (!rules.counted[operator]) {
            return 0;
        }
        // Either way, the harm is that of joining the node as it is without the instance.
        if (sign < 0) {
            count(operator, node, sign);
        }
        long harm = add(Rule.MAX_PER_NODE, sign, beyondNodeLimit(operator, node))
                + add(Rule.MAX_PER_RACK, sign, beyondRackLimit(operator, node))
                + add(Rule.RACK_SKEW, sign, moreSkew(operator, node))
                + add(Rule.TOGETHER, sign, absentPartners(operator, node))
                + add(Rule.APART, sign, presentRivals(operator, node))
                + add(Rule.APART_RACKS, sign, rivalsInRack(operator, node));
        if (sign > 0) {
            count(operator, node, sign);
        }
        return harm;
    }

    private long add(Rule rule, int sign, long harm) {
        excess[rule.rank] += sign * harm;
        return harm;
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
            delta.addCount(Rule.RACK_SKEW, skews.rise(operator, graph.network.rackOf[from], graph.network.rackOf[to]));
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
        skews.clear();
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
        int rack = graph.network.rackOf[node];
        apartOnNode.update(operator, node, sign, onNode.add(operator, node, sign));
        apartInRack.update(operator, rack, sign, inRack.add(operator, rack, sign));
        skews.update(operator, sign);
        for (int group : rules.togetherGroupsOf[operator]) {
            togetherOnNode.add(group, node, sign);
            togetherPlaced[group] += sign;
        }
    }

    private long beyondNodeLimit(int operator, int node) {
        return rules.maxPerNode[operator] != Rules.UNLIMITED && onNode(operator, node) >= rules.maxPerNode[operator]
                ? 1
                : 0;
    }

    private long beyondRackLimit(int operator, int node) {
        return rules.maxPerRack[operator] != Rules.UNLIMITED && inRack(operator, node) >= rules.maxPerRack[operator]
                ? 1
                : 0;
    }

    private long moreSkew(int operator, int node) {
        return skews.rise(operator, RackSkews.NO_RACK, graph.network.rackOf[node]);
    }

    private long absentPartners(int operator, int node) {
        long absent = 0;
        for (int group : rules.togetherGroupsOf[operator]) {
            absent += togetherPlaced[group] - togetherOnNode.get(group, node);
        }
        return absent;
    }

    private long presentRivals(int operator, int node) {
        return apartOnNode.of(operator, node);
    }

    private long rivalsInRack(int operator, int node) {
        return apartInRack.of(operator, graph.network.rackOf[node]);
    }
}
