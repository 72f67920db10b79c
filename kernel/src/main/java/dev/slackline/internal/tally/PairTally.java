package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;
import java.util.Arrays;
import java.util.BitSet;

/** The pairs of different vertices, one from each of two sets, that share a place or that do not. */
public final class PairTally implements Tally {
    private final boolean sharing;
    private final int[] placeOf;
    private final BitSet[] sets;

    /** By set: its placed vertices, and those in each place. */
    private final int[] placed = new int[2];

    private final int[][] inPlace;
    private long pairs;

    /** Takes each node's place, which is negative if it is in none. */
    public PairTally(boolean sharing, int[] placeOf, BitSet some, BitSet others) {
        this.sharing = sharing;
        this.placeOf = placeOf;
        sets = new BitSet[] {some, others};
        inPlace = new int[2][placeOf.length];
    }

    @Override
    public void update(int vertex, int node, int sign) {
        // Either way, the pairs are those with the placement as it is without the vertex.
        int place = placeOf[node];
        if (sign < 0) {
            count(vertex, place, sign);
        }
        for (int set = 0; set < 2; set++) {
            if (sets[set].get(vertex)) {
                long beside = place < 0 ? 0 : inPlace[1 - set][place];
                pairs += sign * (sharing ? beside : placed[1 - set] - beside);
            }
        }
        if (sign > 0) {
            count(vertex, place, sign);
        }
    }

    @Override
    public double value() {
        return (double) pairs;
    }

    @Override
    public void clear() {
        Arrays.fill(placed, 0);
        Arrays.fill(inPlace[0], 0);
        Arrays.fill(inPlace[1], 0);
        pairs = 0;
    }

    private void count(int vertex, int place, int sign) {
        for (int set = 0; set < 2; set++) {
            if (sets[set].get(vertex)) {
                placed[set] += sign;
                if (place >= 0) {
                    inPlace[set][place] += sign;
                }
            }
        }
    }
}
