package dev.slackline.internal.util;

/** Union-find over the numbers 0 to n - 1, with path halving. The caller chooses which root survives a union. */
public final class DisjointSets {
    private final int[] parent;

    public DisjointSets(int count) {
        parent = new int[count];
        clear();
    }

    /** Makes each item a set of its own. */
    public void clear() {
        for (int item = 0; item < parent.length; item++) {
            parent[item] = item;
        }
    }

    /** The root of an item's set. */
    public int find(int item) {
        int at = item;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Joins the sets of two items under the root of the first. */
    public void union(int kept, int absorbed) {
        parent[find(absorbed)] = find(kept);
    }
}
