package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;
import java.util.Arrays;
import java.util.BitSet;

/** The places that hold a vertex of one set and none of another, less the vertices of that other which have no node yet. */
public final class NearTally implements Tally {
    private final int[] placeOf;
    private final BitSet some;
    private final BitSet others;

    /** By place + 1. The nodes that are in no place are at 0, where the others do not count. */
    private final int[] someAt;

    private final int[] othersAt;
    private int lacking;
    private int unplacedOthers;

    /** Takes each node's place, which is -1 if it is in none. */
    public NearTally(int[] placeOf, BitSet some, BitSet others) {
        this.placeOf = placeOf;
        this.some = some;
        this.others = others;
        someAt = new int[placeOf.length + 1];
        othersAt = new int[someAt.length];
        clear();
    }

    @Override
    public void update(int vertex, int node, int sign) {
        int at = placeOf[node] + 1;
        lacking -= lacks(at);
        someAt[at] += some.get(vertex) ? sign : 0;
        if (others.get(vertex)) {
            othersAt[at] += at > 0 ? sign : 0;
            unplacedOthers -= sign;
        }
        lacking += lacks(at);
    }

    @Override
    public double value() {
        return Math.max(0, lacking - unplacedOthers);
    }

    @Override
    public void clear() {
        Arrays.fill(someAt, 0);
        Arrays.fill(othersAt, 0);
        lacking = 0;
        unplacedOthers = others.cardinality();
    }

    private int lacks(int at) {
        return someAt[at] > 0 && othersAt[at] == 0 ? 1 : 0;
    }
}
