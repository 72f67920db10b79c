package dev.slackline.internal.tally;

import dev.slackline.internal.util.Tolerance;

/**
 * What a change of placement costs: the moves that are not forced, then their bytes of state, then the bytes of state that
 * any move carries between racks.
 */
public record MigrationCost(int moves, double bytes, double crossRackBytes) implements Comparable<MigrationCost> {
    @Override
    public int compareTo(MigrationCost other) {
        int order = moves != other.moves ? moves - other.moves : Tolerance.compare(bytes, other.bytes);
        return order != 0 ? order : Tolerance.compare(crossRackBytes, other.crossRackBytes);
    }
}
