package dev.slackline.internal.search.multilevel;

/** The best placement of a level so far, by excess and then by cut. Keeping it up takes time in the moves alone. */
final class BestPartition {
    final int[] nodeOf;
    double excess;
    double cut;

    private final Partition partition;
    private final boolean[] moved;
    private final int[] movedVertices;
    private int movedCount;

    BestPartition(int mostVertices, Partition partition) {
        this.partition = partition;
        nodeOf = new int[mostVertices];
        moved = new boolean[mostVertices];
        movedVertices = new int[mostVertices];
    }

    /** Takes the level's placement as it stands. */
    void begin(Level level) {
        while (movedCount > 0) {
            moved[movedVertices[--movedCount]] = false;
        }
        System.arraycopy(level.nodeOf, 0, nodeOf, 0, level.size);
        keep(level);
    }

    /** Call after each move. A tie replaces the best, so that the search drifts over plateaus. */
    void noteMove(Level level, int vertex) {
        if (!moved[vertex]) {
            moved[vertex] = true;
            movedVertices[movedCount++] = vertex;
        }
        if (!isBetterThan(partition.excess(), partition.cut)) {
            keep(level);
        }
    }

    boolean isBetterThan(double otherExcess, double otherCut) {
        return excess < otherExcess || (excess == otherExcess && cut < otherCut);
    }

    private void keep(Level level) {
        while (movedCount > 0) {
            int vertex = movedVertices[--movedCount];
            moved[vertex] = false;
            nodeOf[vertex] = level.nodeOf[vertex];
        }
        excess = partition.excess();
        cut = partition.cut;
    }
}
