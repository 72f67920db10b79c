package dev.slackline.internal.search.state;

import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;

/** An earlier placement, kept as the vertices that have moved since and where they were. */
public final class Checkpoint {
    final IndexedSet moved;
    final int[] formerNode;

    Checkpoint(int vertexCount) {
        moved = new IndexedSet(vertexCount);
        formerNode = new int[vertexCount];
    }

    /** Makes the present placement the one that is kept. */
    public void take() {
        moved.clear();
    }

    /** One of the vertices that have left their nodes since. There must be one. */
    public int anyMoved(Rng rng) {
        return moved.pick(rng);
    }

    void noteDeparture(int vertex, int node) {
        if (moved.add(vertex)) {
            formerNode[vertex] = node;
        }
    }
}
