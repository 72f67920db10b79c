package dev.slackline.internal.search.exclusive;

import java.util.Arrays;

/**
 * The front of a {@link ScheduleSweep}. Behind it each node has run some vertices; ahead of it lie the <em>lanes</em>, the
 * sequences that the nodes have still to run. A lane is numbered after the node that it had when the sweep began, and two
 * nodes of a kind may trade theirs.
 */
final class NodeSequences {
    /** By node: the weight of all paths that end with its last vertex. */
    final double[] behind;
    /** By lane: the weight of all paths that begin with its first vertex. */
    final double[] ahead;

    final int[] laneOn;
    final int[] nodeUnder;

    /** By node and lane: the weight that arcs from the one to the other save if the lane runs on that node. */
    private final double[] savings;

    private final int count;

    NodeSequences(int count) {
        this.count = count;
        behind = new double[count];
        ahead = new double[count];
        laneOn = new int[count];
        nodeUnder = new int[count];
        savings = new double[count * count];
    }

    void clear() {
        Arrays.fill(behind, PathWeights.UNIT);
        Arrays.fill(ahead, PathWeights.UNIT);
        Arrays.fill(savings, 0);
        Arrays.setAll(laneOn, node -> node);
        Arrays.setAll(nodeUnder, lane -> lane);
    }

    void addSaving(int node, int lane, double weight) {
        savings[node * count + lane] += weight;
    }

    /** By how much the weight of the paths across the front would grow if two nodes traded their lanes. */
    double priceTrade(int a, int b) {
        int ofA = laneOn[a];
        int ofB = laneOn[b];
        return (behind[a] - behind[b]) * (ahead[ofB] - ahead[ofA])
                + (savings[a * count + ofA] - savings[a * count + ofB])
                + (savings[b * count + ofB] - savings[b * count + ofA]);
    }

    void trade(int a, int b) {
        int ofA = laneOn[a];
        laneOn[a] = laneOn[b];
        laneOn[b] = ofA;
        nodeUnder[laneOn[a]] = a;
        nodeUnder[ofA] = b;
    }
}
