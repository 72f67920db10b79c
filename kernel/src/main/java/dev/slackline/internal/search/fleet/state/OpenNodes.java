package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;

/**
 * The nodes that a search may move something onto, as a whole and by rack. Each rack's nodes are a stretch of one array
 * with the closed ones in front, so closing the first open node keeps the order of the others.
 */
public final class OpenNodes {
    private final int[] rackOf;
    private final int[] firstOfRack;
    private final int[] firstOpen;
    private final int[] nodes;
    private final int[] position;
    private final IndexedSet all;

    public OpenNodes(int[] rackOf, int rackCount) {
        this.rackOf = rackOf;
        Buckets byRack = new Buckets(rackOf, rackCount);
        firstOfRack = byRack.first;
        nodes = byRack.items;
        firstOpen = new int[rackCount];
        position = new int[nodes.length];
        all = new IndexedSet(nodes.length);
        for (int at = 0; at < nodes.length; at++) {
            position[nodes[at]] = at;
        }
        closeAll();
    }

    public void closeAll() {
        System.arraycopy(firstOfRack, 1, firstOpen, 0, firstOpen.length);
        all.clear();
    }

    /** Opens a node in front of the open ones of its rack. */
    public void open(int node) {
        if (all.add(node)) {
            moveTo(node, --firstOpen[rackOf[node]]);
        }
    }

    public void close(int node) {
        if (all.contains(node)) {
            all.remove(node);
            moveTo(node, firstOpen[rackOf[node]]++);
        }
    }

    public boolean contains(int node) {
        return all.contains(node);
    }

    public int size() {
        return all.size();
    }

    public int get(int index) {
        return all.get(index);
    }

    /** There must be an open node. */
    public int pick(Rng rng) {
        return all.pick(rng);
    }

    public int rackCount() {
        return firstOpen.length;
    }

    public int sizeOf(int rack) {
        return firstOfRack[rack + 1] - firstOpen[rack];
    }

    public int get(int rack, int index) {
        return nodes[firstOpen[rack] + index];
    }

    /** An open node of a rack, or any if the rack has none. */
    public int pick(int rack, Rng rng) {
        return sizeOf(rack) == 0 ? pick(rng) : get(rack, rng.below(sizeOf(rack)));
    }

    private void moveTo(int node, int at) {
        int other = nodes[at];
        nodes[position[node]] = other;
        position[other] = position[node];
        nodes[at] = node;
        position[node] = at;
    }
}
