package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.replan.TransitLimits.Limit;
import dev.slackline.internal.search.replan.TransitLimits.Use;
import dev.slackline.internal.state.Loads;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ReferenceLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ReferenceOpenHashSet;
import java.util.Arrays;
import java.util.Set;

/**
 * Orders the moves between two placements so that no arrival passes a {@link TransitLimits limit}, one rack after another.
 *
 * <p>A limit is <em>open</em> once it has room for all that is still to come. A move whose limits are all open is ready, and can
 * block nothing. Failing that, one move that fits and makes room for others goes. Failing that too, the moves wait for each other in
 * a cycle, and one instance in the cycle is stopped before all moves.
 */
public final class MoveOrder {
    /** The vertices that move, in order. */
    public final IntArrayList sequence = new IntArrayList();

    /** By vertex: whether it must stop before the moves begin. */
    public final boolean[] stopsFirst;

    private final TransitLimits limits;
    private final boolean[] done;

    /** By vertex: how many limits of its arrival are not open. */
    private final int[] closed;

    /** By vertex: 1 + the rack that it leaves, or 0 if it runs nowhere. */
    private final int[] group;

    /** By group: the moves that are ready, and the number of those that are neither ready nor done. */
    private final IntArrayFIFOQueue[] ready;

    private final int[] blocked;

    /** The limits that are not open, and have gained room since they were last asked whether anything fits. */
    private final ReferenceLinkedOpenHashSet<Limit> grown = new ReferenceLinkedOpenHashSet<>();

    /** Takes the node of each vertex before, or {@link Loads#NOWHERE}, and after. */
    public MoveOrder(Graph graph, int[] from, int[] to) {
        int[] movers = Arrays.stream(graph.vertices)
                .filter(vertex -> from[vertex] != to[vertex])
                .toArray();
        limits = new TransitLimits(graph, from, to, movers);
        stopsFirst = new boolean[from.length];
        done = new boolean[from.length];
        closed = new int[from.length];
        group = new int[from.length];
        blocked = new int[graph.network.rackCount + 1];
        ready = new IntArrayFIFOQueue[blocked.length];
        Arrays.setAll(ready, unused -> new IntArrayFIFOQueue());
        for (int vertex : movers) {
            group[vertex] = from[vertex] == Loads.NOWHERE ? 0 : 1 + graph.network.rackOf[from[vertex]];
            for (Use use : limits.arrivalsOf(vertex)) {
                if (!use.limit().isOpen()) {
                    closed[vertex]++;
                    grown.add(use.limit());
                }
            }
            if (closed[vertex] == 0) {
                ready[group[vertex]].enqueue(vertex);
            } else {
                blocked[group[vertex]]++;
            }
        }
        order(movers);
    }

    private void order(int[] movers) {
        int current = 0;
        int first = 0;
        while (sequence.size() < movers.length) {
            current = ready[current].isEmpty() ? leastBlocked(current) : current;
            if (!ready[current].isEmpty()) {
                carryOut(ready[current].dequeueInt());
            } else if (!grown.isEmpty()) {
                current = takeOne(current);
            } else {
                while (done[movers[first]]) {
                    first++;
                }
                breakCycle(movers[first]);
            }
        }
    }

    /** Of the groups with a ready move, the one most likely to be finished in one go; the current one if there is none. */
    private int leastBlocked(int current) {
        int best = current;
        for (int each = 0; each < ready.length; each++) {
            if (!ready[each].isEmpty() && (ready[best].isEmpty() || blocked[each] < blocked[best])) {
                best = each;
            }
        }
        return best;
    }

    /** Returns the group of the move that it has made, or else the current one. */
    private int takeOne(int current) {
        for (Use use : grown.first().arrivals) {
            int vertex = use.vertex();
            if (holdsRoom(vertex)
                    && limits.departuresOf(vertex).stream()
                            .anyMatch(left -> !left.limit().isOpen())
                    && limits.arrivalsOf(vertex).stream().allMatch(Use::fits)) {
                blocked[group[vertex]]--;
                carryOut(vertex);
                return group[vertex];
            }
        }
        grown.removeFirst();
        return current;
    }

    /** Each closed limit waits for an instance to leave, which waits for a limit in turn: follow them until one repeats. */
    private void breakCycle(int waiting) {
        Set<Limit> seen = new ReferenceOpenHashSet<>();
        Limit limit = closedLimitOf(waiting);
        while (seen.add(limit)) {
            limit = closedLimitOf(largestToLeave(limit));
        }
        int vertex = largestToLeave(limit);
        vacate(vertex);
        stopsFirst[vertex] = true;
    }

    private Limit closedLimitOf(int vertex) {
        return limits.arrivalsOf(vertex).stream()
                .map(Use::limit)
                .filter(limit -> !limit.isOpen())
                .findFirst()
                .orElseThrow();
    }

    private int largestToLeave(Limit limit) {
        return limit.departures.stream()
                .filter(use -> holdsRoom(use.vertex()))
                .reduce((a, b) -> b.amount() > a.amount() ? b : a)
                .orElseThrow()
                .vertex();
    }

    private boolean holdsRoom(int vertex) {
        return !done[vertex] && !stopsFirst[vertex];
    }

    private void carryOut(int vertex) {
        boolean runs = holdsRoom(vertex);
        done[vertex] = true;
        limits.arrivalsOf(vertex).forEach(Use::arrive);
        sequence.add(vertex);
        if (runs) {
            vacate(vertex);
        }
    }

    private void vacate(int vertex) {
        for (Use use : limits.departuresOf(vertex)) {
            Limit limit = use.limit();
            boolean wasOpen = limit.isOpen();
            use.leave();
            if (!limit.isOpen()) {
                grown.add(limit);
            } else if (!wasOpen) {
                grown.remove(limit);
                limit.arrivals.forEach(arrival -> release(arrival.vertex()));
            }
        }
    }

    private void release(int vertex) {
        if (!done[vertex] && --closed[vertex] == 0) {
            blocked[group[vertex]]--;
            ready[group[vertex]].enqueue(vertex);
        }
    }
}
