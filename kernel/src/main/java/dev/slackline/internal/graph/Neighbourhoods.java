package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes around each node, nearest first. The <em>distance</em> of two nodes is the {@link Network#transfer} of a tuple of
 * the problem's mean size, so racks, rack links and links all count alike. Thread-safe.
 *
 * <p>The nodes of a zone share one list, which is made when first needed. It holds their rack and what links join to them.
 * All other nodes are about equally far, and no list names them.
 */
public final class Neighbourhoods {
    /** Bounds the memory of a zone's list where a rack is large and its zones are many. */
    private static final int LEAST_LENGTH = 256;

    private static final int LENGTH_PER_MEMBER = 8;

    /** A node at more than this multiple of a tier's least distance begins the next tier. */
    private static final double TIER_RATIO = 1.5;

    private static final int SAMPLES = 9;

    private final Network network;
    private final Buckets nodesByRack;
    private final double tupleSize;
    private final @Nullable Neighbourhood[] ofZone;

    /** Two near nodes, at the median distance of such pairs. */
    private final int typical;

    /**
     * A list in <em>tiers</em> of nearly equal distance: tier t ends before {@code nodes[tierEnd[t]]}.
     *
     * @param closest a node at the least distance from a member of the zone, and {@code gap} that distance
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Neighbourhood(int[] nodes, int[] tierEnd, int closest, double gap) {}

    public Neighbourhoods(Graph graph) {
        network = graph.network;
        nodesByRack = new Buckets(network.rackOf, network.rackCount);
        tupleSize = graph.operators.connections.stream()
                .mapToDouble(connection -> connection.stream().size())
                .average()
                .orElse(0);
        ofZone = new Neighbourhood[network.zoneCount];
        int[] samples = IntStream.range(0, SAMPLES)
                .map(k -> k * graph.nodes.count / SAMPLES)
                .toArray();
        IntArrays.mergeSort(samples, (a, b) -> Double.compare(of(a).gap, of(b).gap));
        typical = member(network.zoneOf[samples[SAMPLES / 2]]);
    }

    public Neighbourhood of(int node) {
        // Threads may each make the same list; a record's fields are final, so it is safe to publish.
        Neighbourhood list = ofZone[network.zoneOf[node]];
        if (list == null) {
            list = list(network.zoneOf[node]);
            ofZone[network.zoneOf[node]] = list;
        }
        return list;
    }

    /** By how much a node is farther from the centre than the centre's closest neighbour is. */
    public double detour(int centre, int node) {
        return Math.max(0, network.transfer(tupleSize, centre, node) - of(centre).gap);
    }

    /** The {@link #detour} within which a centre has so many nodes; infinite if its list has too few. */
    public double reach(int centre, double count) {
        int[] nodes = of(centre).nodes;
        return count > nodes.length
                ? Double.POSITIVE_INFINITY
                : detour(centre, nodes[(int) Math.max(0, Math.ceil(count) - 1)]);
    }

    /** What a tuple of this size takes from a typical node to its closest neighbour. */
    public double shortHop(double size) {
        return network.transfer(size, typical, of(typical).closest);
    }

    /** The same for a tuple of the mean size. */
    public double shortHop() {
        return of(typical).gap;
    }

    /** A random node near the centre, or the centre. After tiers of n nodes in all, it goes further with a chance of 1 / (n + 1). */
    public int draw(int centre, Rng rng) {
        Neighbourhood list = of(centre);
        int first = 0;
        for (int end : list.tierEnd) {
            int at = rng.below(end + 1);
            if (at < end) {
                return list.nodes[at < first ? first + rng.below(end - first) : at];
            }
            first = end;
        }
        return rng.below(network.rackOf.length);
    }

    private int member(int zone) {
        return network.nodesByZone.items[network.nodesByZone.first[zone]];
    }

    private Neighbourhood list(int zone) {
        int centre = member(zone);
        int length = Math.max(LEAST_LENGTH, LENGTH_PER_MEMBER * network.nodesByZone.size(zone));
        int[] found = candidates(centre, length);
        double[] distance = new double[found.length];
        Arrays.setAll(distance, at -> network.transfer(tupleSize, centre, found[at]));
        int[] order = IntStream.range(0, found.length).toArray();
        IntArrays.mergeSort(order, (a, b) -> {
            int byDistance = Double.compare(distance[a], distance[b]);
            return byDistance != 0 ? byDistance : Boolean.compare(isAway(centre, found[a]), isAway(centre, found[b]));
        });
        int[] nodes = Arrays.stream(order).limit(length).map(at -> found[at]).toArray();
        IntArrayList ends = new IntArrayList();
        // The centre comes first, and joins the tier of its closest neighbours.
        for (int at = 2, first = 1; at < nodes.length; at++) {
            if (distance[order[at]] > TIER_RATIO * distance[order[first]]
                    || (isAway(centre, nodes[at]) && !isAway(centre, nodes[first]))) {
                ends.add(at);
                first = at;
            }
        }
        ends.add(nodes.length);
        int closest = nodes.length > 1 ? nodes[1] : (centre + 1) % network.rackOf.length;
        return new Neighbourhood(nodes, ends.toIntArray(), closest, network.transfer(tupleSize, centre, closest));
    }

    private boolean isAway(int centre, int node) {
        return network.rackOf[node] != network.rackOf[centre];
    }

    /** The centre, and then the nodes that may be nearer than the default latency between racks. */
    private int[] candidates(int centre, int length) {
        IntLinkedOpenHashSet found = IntLinkedOpenHashSet.of(centre);
        Buckets channels = network.channelsBySender;
        for (int at = channels.first[centre]; at < channels.first[centre + 1]; at++) {
            found.add(network.linkEnd[channels.items[at] ^ 1]);
        }
        int rack = network.rackOf[centre];
        addRack(rack, centre, length, found);
        channels = network.rackLinks.channelsBySender;
        for (int at = channels.first[rack]; at < channels.first[rack + 1]; at++) {
            addRack(network.rackLinks.end[channels.items[at] ^ 1], centre, length, found);
        }
        if (found.intStream()
                .anyMatch(node -> node != centre && network.latency(centre, node) > network.crossRackLatency)) {
            int count = network.rackOf.length;
            for (int step = 1, added = 0; step < count && added < length; step++) {
                added += found.add((centre + step) % count) ? 1 : 0;
            }
        }
        return found.toIntArray();
    }

    /** Of a large rack, different centres get different stretches. */
    private void addRack(int rack, int centre, int length, IntLinkedOpenHashSet found) {
        int size = nodesByRack.size(rack);
        for (int step = 0, added = 0; step < size && added < length; step++) {
            added += found.add(nodesByRack.items[nodesByRack.first[rack] + (centre + step) % size]) ? 1 : 0;
        }
    }
}
