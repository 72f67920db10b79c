package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;
import java.util.Arrays;

/** By how many places some vertices fall short of a least number, if each that has no node yet were to add one. */
public final class SpreadTally implements Tally {
    private final int[] placeOf;
    private final int[] inPlace;
    private final int shortAtBest;

    /** The placed vertices that add no place. */
    private int wasted;

    /** Takes each node's place, which is negative if it is in none. */
    public SpreadTally(int[] placeOf, int vertexCount, int least) {
        this.placeOf = placeOf;
        inPlace = new int[placeOf.length];
        shortAtBest = vertexCount == 0 ? 0 : least - vertexCount;
    }

    @Override
    public void update(int vertex, int node, int sign) {
        int place = placeOf[node];
        boolean alone = place >= 0 && (sign > 0 ? inPlace[place]++ : --inPlace[place]) == 0;
        wasted += alone ? 0 : sign;
    }

    @Override
    public double value() {
        return Math.max(0, shortAtBest + wasted);
    }

    @Override
    public void clear() {
        Arrays.fill(inPlace, 0);
        wasted = 0;
    }
}
