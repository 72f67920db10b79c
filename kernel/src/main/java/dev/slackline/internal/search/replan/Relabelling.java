package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/**
 * Turns a placement that was found afresh into an equally good one that agrees more with the running one, by exchanging
 * {@link Symmetry nodes that are alike, and instances that are}.
 */
final class Relabelling {
    final int[] nodeOf;
    final int[] stateOf;

    private final Graph graph;
    private final int[] home;
    private final DeadlinePoller poller;

    /** The end of each run of consecutive vertices that are alike. */
    private final int[] runEnds;

    Relabelling(Graph graph, Solution fresh, int[] home, Deadline deadline) {
        poller = new DeadlinePoller(deadline);
        this.graph = graph;
        this.home = home;
        runEnds = Symmetry.runsOfVertices(graph);
        int[] label = matchNodes(fresh.nodeOf);
        nodeOf = Arrays.stream(fresh.nodeOf).map(node -> label[node]).toArray();
        stateOf = new int[label.length];
        for (int node = 0; node < label.length; node++) {
            stateOf[label[node]] = fresh.stateOf[node];
        }
        for (int run = 0, first = 0; run < runEnds.length; first = runEnds[run++]) {
            matchVertices(first, runEnds[run]);
        }
    }

    /** The new label of each node. The pairs of twins that share most vertices are matched first. */
    private int[] matchNodes(int[] fresh) {
        int[] kind = Symmetry.nodeKinds(graph);
        Long2IntOpenHashMap shared = overlaps(fresh, kind);
        long[] pairs = shared.keySet().toLongArray();
        // Sorted as plain numbers, since there may be millions: the negated count above the pair, which is under 2^32.
        Arrays.setAll(pairs, k -> (long) -shared.get(pairs[k]) << Integer.SIZE | pairs[k]);
        Arrays.sort(pairs);
        int[] label = new int[kind.length];
        Arrays.fill(label, Loads.NOWHERE);
        boolean[] given = new boolean[kind.length];
        for (long key : pairs) {
            long pair = key & 0xFFFF_FFFFL;
            int node = (int) (pair / kind.length);
            int twin = (int) (pair % kind.length);
            if (label[node] == Loads.NOWHERE && !given[twin]) {
                label[node] = twin;
                given[twin] = true;
            }
        }
        Buckets byKind = new Buckets(kind, kind.length);
        int[] next = byKind.first.clone();
        for (int node = 0; node < label.length; node++) {
            while (label[node] == Loads.NOWHERE) {
                int twin = byKind.items[next[kind[node]]++];
                label[node] = given[twin] ? Loads.NOWHERE : twin;
            }
        }
        return label;
    }

    /** By fresh node and running node of one kind: how many vertices could stay if the one became the other. Empty if time runs out. */
    private Long2IntOpenHashMap overlaps(int[] fresh, int[] kind) {
        Long2IntOpenHashMap shared = new Long2IntOpenHashMap();
        for (int run = 0, first = 0; run < runEnds.length; first = runEnds[run++]) {
            Int2IntOpenHashMap running = count(home, first, runEnds[run]);
            for (Int2IntMap.Entry wanted : count(fresh, first, runEnds[run]).int2IntEntrySet()) {
                if (poller.passedAfter(running.size())) {
                    return new Long2IntOpenHashMap();
                }
                int node = wanted.getIntKey();
                running.int2IntEntrySet().fastForEach(there -> {
                    if (kind[node] == kind[there.getIntKey()]) {
                        shared.addTo(
                                (long) node * kind.length + there.getIntKey(),
                                Math.min(wanted.getIntValue(), there.getIntValue()));
                    }
                });
            }
        }
        return shared;
    }

    /** Keeps how many of the vertices each node gets, and leaves as many as can be at home. */
    private void matchVertices(int first, int end) {
        Int2IntOpenHashMap places = count(nodeOf, first, end);
        IntArrayList leaving = new IntArrayList();
        int[] wanted = Arrays.copyOfRange(nodeOf, first, end);
        for (int vertex = first; vertex < end; vertex++) {
            if (places.get(home[vertex]) > 0) {
                places.addTo(home[vertex], -1);
                nodeOf[vertex] = home[vertex];
            } else {
                leaving.add(vertex);
            }
        }
        for (int node : wanted) {
            if (places.addTo(node, -1) > 0) {
                nodeOf[leaving.popInt()] = node;
            }
        }
    }

    private static Int2IntOpenHashMap count(int[] nodes, int first, int end) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap(2);
        Arrays.stream(nodes, first, end).filter(node -> node != Loads.NOWHERE).forEach(node -> counts.addTo(node, 1));
        return counts;
    }
}
