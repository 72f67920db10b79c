package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;

/**
 * Walks over a set of nodes from a centre outwards: tier by tier of its neighbourhood, and then over all. A tier's order is
 * random.
 */
public final class NearNodes {
    public static final int END = -1;

    /** A prime above any count of nodes. As a stride it visits each once, and mixes kinds of node that are listed in runs. */
    private static final int STRIDE = 1_000_003;

    private final Assignment assignment;
    private final IndexedSet set;
    private final Rng rng;
    private int[] nodes = {};
    private int[] tierEnd = {};
    private int tier;
    private int first;
    private int size;
    private int at;
    private int stride;
    private int left;

    public NearNodes(Assignment assignment, IndexedSet set, Rng rng) {
        this.assignment = assignment;
        this.set = set;
        this.rng = rng;
    }

    public void start(int centre) {
        Neighbourhoods.Neighbourhood around = assignment.units.neighbourhoods.of(centre);
        nodes = around.nodes();
        tierEnd = around.tierEnd();
        enter(0);
    }

    /** Skips the neighbourhood. */
    void startAnywhere() {
        enter(tierEnd.length);
    }

    /** Goes on to the next tier. Returns false if there is none. */
    public boolean widen() {
        if (tier == tierEnd.length || tierEnd[tier] == assignment.residents.length) {
            return false;
        }
        enter(tier + 1);
        return true;
    }

    /** Whether the present tier is not the last, which holds all nodes. */
    public boolean isInNeighbourhood() {
        return tier < tierEnd.length;
    }

    /** The next node of the present tier, or {@link #END}. The last tier repeats the nodes of the others. */
    public int next() {
        while (left > 0) {
            left--;
            at += at + stride < size ? stride : stride - size;
            assignment.steps++;
            int node = tier == tierEnd.length ? set.get(at) : nodes[first + at];
            if (set.contains(node)) {
                return node;
            }
        }
        return END;
    }

    /** As {@link #next}, through all tiers. */
    int nextOfAny() {
        int node = next();
        while (node == END && widen()) {
            node = next();
        }
        return node;
    }

    private void enter(int next) {
        tier = next;
        first = tier == 0 || tier == tierEnd.length ? 0 : tierEnd[tier - 1];
        size = tier == tierEnd.length ? set.size() : tierEnd[tier] - first;
        left = size;
        at = rng.below(size);
        stride = STRIDE % Math.max(1, size);
    }
}
