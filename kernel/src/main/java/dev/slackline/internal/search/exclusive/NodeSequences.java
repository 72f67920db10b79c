package dev.slackline.internal.search.exclusive;

import java.util.Arrays;

/**
 * The frontier of a {@link ScheduleSweep}. Behind it each node has run some vertices; ahead of it lie the sequences that the
 * nodes have still to run. A sequence is numbered after the node that had it when the sweep began, and two nodes of one
 * kind may swap theirs.
 */
final class NodeSequences {
    /** By node: the weight of all paths that end with its last vertex. */
    final double[] behind;
    /** By sequence: the weight of all paths that begin with its first vertex. */
    final double[] ahead;

    final int[] sequenceOn;
    final int[] nodeOfSequence;

    /** By node and sequence: the weight that arcs from the one to the other save if the sequence runs on that node. */
    private final double[] savings;

    private final int count;

    NodeSequences(int count) {
        this.count = count;
        behind = new double[count];
        ahead = new double[count];
        sequenceOn = new int[count];
        nodeOfSequence = new int[count];
        savings = new double[count * count];
    }

    void clear() {
        Arrays.fill(behind, PathWeights.UNIT);
        Arrays.fill(ahead, PathWeights.UNIT);
        Arrays.fill(savings, 0);
        Arrays.setAll(sequenceOn, node -> node);
        Arrays.setAll(nodeOfSequence, sequence -> sequence);
    }

    void addSaving(int node, int sequence, double weight) {
        savings[node * count + sequence] += weight;
    }

    /** By how much the weight of the paths across the frontier would grow if two nodes swapped their sequences. */
    double priceSwap(int a, int b) {
        int ofA = sequenceOn[a];
        int ofB = sequenceOn[b];
        return (behind[a] - behind[b]) * (ahead[ofB] - ahead[ofA])
                + (savings[a * count + ofA] - savings[a * count + ofB])
                + (savings[b * count + ofB] - savings[b * count + ofA]);
    }

    void swap(int a, int b) {
        int ofA = sequenceOn[a];
        sequenceOn[a] = sequenceOn[b];
        sequenceOn[b] = ofA;
        nodeOfSequence[sequenceOn[a]] = a;
        nodeOfSequence[ofA] = b;
    }
}
