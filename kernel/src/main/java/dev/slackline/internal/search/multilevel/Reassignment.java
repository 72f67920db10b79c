package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.util.WorkSlice;

/** Moves a level's vertices to the nodes of a stored placement. */
final class Reassignment implements Task {
    private final Partition partition;
    private final Level level;
    private final int[] nodeOf;
    private int vertex;

    Reassignment(Partition partition, Level level, int[] nodeOf) {
        this.partition = partition;
        this.level = level;
        this.nodeOf = nodeOf;
    }

    @Override
    public boolean advance(WorkSlice slice) {
        for (; vertex < level.size; vertex++) {
            if (level.nodeOf[vertex] != nodeOf[vertex]) {
                partition.move(level, vertex, nodeOf[vertex]);
                if (!slice.goesOn(4L + level.entries(vertex))) {
                    return false;
                }
            }
        }
        return true;
    }
}
