package dev.slackline.internal.tally;

/**
 * Hard limits on the moves that are not forced.
 *
 * @param bytes of state that they carry
 * @param nodes that they leave or go to
 * @param applications that have any
 */
public record MigrationBudget(int moves, double bytes, int nodes, int applications) {
    public static final MigrationBudget UNLIMITED =
            new MigrationBudget(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, Integer.MAX_VALUE, Integer.MAX_VALUE);

    public static final MigrationBudget NONE = new MigrationBudget(0, 0, 0, 0);

    public boolean allowsNoMove() {
        return moves == 0 || nodes < 2 || applications == 0;
    }
}
