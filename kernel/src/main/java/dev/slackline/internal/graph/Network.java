package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Transfer times between nodes, and the limits on what they exchange.
 *
 * <p>Nodes of one rack and one bandwidth look alike from everywhere, and form a <em>zone</em>; a node at the end of a link
 * is a zone of its own. Delays are tabulated by pairs of zones, never by pairs of nodes, and worked out on each call when
 * even that table would be large.
 */
public final class Network {
    private static final int MOST_TABULATED_ZONES = 256;

    public final int[] rackOf;
    public final int rackCount;
    public final int[] zoneOf;
    public final int zoneCount;
    public final Buckets nodesByZone;

    /** Bytes a second by node; infinite if unlimited. */
    public final double[] bandwidth;

    /** The ends of each link. Channel 2k runs from {@code linkEnd[2k]} to {@code linkEnd[2k + 1]}, and 2k + 1 back. */
    public final int[] linkEnd;

    /** Bytes a second by link; infinite if the link sets none. */
    public final double[] linkBandwidth;

    /** The channels that leave each node. */
    public final Buckets channelsBySender;

    public final RackLinks rackLinks;

    public final double rackLatency;
    public final double crossRackLatency;

    /** Whether there are no links and all nodes have one bandwidth, so that only racks make transfers differ. */
    public final boolean uniform;

    /** The mean inverse bandwidth from each node to the next. */
    public final double typicalSecondsPerByte;

    private final double[] linkLatency;

    /** By sender: the channel to each receiver, or null without links. Small tables keep one node's look-ups in cache. */
    private final @Nullable Int2IntOpenHashMap[] channels;

    /** Latency and seconds per byte, side by side, for each pair of zones; empty if there are too many. */
    private final double[] delays;

    Network(Cluster cluster, Nodes nodes) {
        rackLatency = cluster.latency();
        crossRackLatency = cluster.crossRackLatency();
        List<Link> links = cluster.links();
        linkEnd = new int[2 * links.size()];
        linkBandwidth = new double[links.size()];
        linkLatency = new double[links.size()];

        for (int k = 0; k < links.size(); k++) {
            Link link = links.get(k);
            linkEnd[2 * k] = nodes.find(link.from());
            linkEnd[2 * k + 1] = nodes.find(link.to());
            linkBandwidth[k] = link.bandwidth().orElse(Double.POSITIVE_INFINITY);
            linkLatency[k] = link.latency().orElse(-1);
        }
        channelsBySender = new Buckets(linkEnd, nodes.count);
        channels = new Int2IntOpenHashMap[nodes.count];
        for (int channel = 0; channel < linkEnd.length; channel++) {
            Int2IntOpenHashMap ofSender = channels[linkEnd[channel]];
            if (ofSender == null) {
                ofSender = new Int2IntOpenHashMap(channelsBySender.size(linkEnd[channel]), 0.5f);
                channels[linkEnd[channel]] = ofSender;
            }
            ofSender.put(linkEnd[channel ^ 1], channel);
        }

        bandwidth = Arrays.stream(nodes.declaration)
                .mapToDouble(node -> node.bandwidth().orElse(Double.POSITIVE_INFINITY))
                .toArray();
        EquivalenceClasses racks = new EquivalenceClasses(nodes.count).refine(n -> nodes.declaration[n].rack());
        rackOf = racks.classOf;
        EquivalenceClasses zones = new EquivalenceClasses(nodes.count)
                .refine(n -> channelsBySender.size(n) > 0 ? List.of(n) : List.of(rackOf[n], bandwidth[n]));
        zoneOf = zones.classOf;
        rackCount = racks.count();
        rackLinks = new RackLinks(cluster, nodes, rackOf, rackCount);
        uniform = links.isEmpty()
                && cluster.rackLinks().isEmpty()
                && Arrays.stream(bandwidth).distinct().count() == 1;
        typicalSecondsPerByte = typicalSecondsPerByte();
        zoneCount = zones.count();
        nodesByZone = new Buckets(zoneOf, zoneCount);
        delays = new double[zoneCount > MOST_TABULATED_ZONES ? 0 : 2 * zoneCount * zoneCount];
        for (int cell = 0; cell < delays.length; cell += 2) {
            int a = nodesByZone.items[nodesByZone.first[cell / 2 / zoneCount]];
            int b = otherNodeIn(cell / 2 % zoneCount, a);
            delays[cell] = latency(a, b);
            delays[cell + 1] = secondsPerByte(a, b);
        }
    }

    /** Seconds that a tuple of {@code size} bytes takes between two nodes, in either direction; 0 on one node. */
    public double transfer(double size, int a, int b) {
        if (a == b) {
            return 0;
        }
        if (delays.length == 0) {
            int channel = channel(a, b);
            return latency(a, b, channel) + size * secondsPerByte(a, b, channel);
        }
        int cell = 2 * (zoneOf[a] * zoneCount + zoneOf[b]);
        return delays[cell] + size * delays[cell + 1];
    }

    /** About what a tuple takes between two nodes of one rack, for searches to tell heavy edges from light ones. */
    public double typicalTransfer(double size) {
        return rackLatency + size * typicalSecondsPerByte;
    }

    /** The one-way delay between two different nodes. */
    public double latency(int a, int b) {
        return latency(a, b, channel(a, b));
    }

    private double latency(int a, int b, int channel) {
        if (channel >= 0 && linkLatency[channel >> 1] >= 0) {
            return linkLatency[channel >> 1];
        }
        int betweenRacks = rackLinks.channel(rackOf[a], rackOf[b]);
        return rackOf[a] == rackOf[b]
                ? rackLatency
                : betweenRacks < 0 ? crossRackLatency : rackLinks.latency[betweenRacks >> 1];
    }

    /** The inverse of the bandwidth between two different nodes. */
    public double secondsPerByte(int a, int b) {
        return secondsPerByte(a, b, channel(a, b));
    }

    private double secondsPerByte(int a, int b, int channel) {
        boolean replaced = channel >= 0 && Double.isFinite(linkBandwidth[channel >> 1]);
        int betweenRacks = rackLinks.channel(rackOf[a], rackOf[b]);
        double least = Math.min(
                Math.min(bandwidth[a], bandwidth[b]),
                betweenRacks < 0 ? Double.POSITIVE_INFINITY : rackLinks.bandwidth[betweenRacks >> 1]);
        // The cap keeps an empty tuple at 0 seconds on the thinnest of lines, where 0 times infinity would not.
        return Math.min(Double.MAX_VALUE, 1 / (replaced ? linkBandwidth[channel >> 1] : least));
    }

    /** The channel from a to b, or -1 if no link joins them. The opposite channel is {@code channel ^ 1}. */
    public int channel(int a, int b) {
        Int2IntOpenHashMap ofSender = channels[a];
        return ofSender == null ? -1 : ofSender.getOrDefault(b, -1);
    }

    /** A node of the zone other than {@code node}, or that node itself if the zone has no other. */
    public int otherNodeIn(int zone, int node) {
        int first = nodesByZone.items[nodesByZone.first[zone]];
        return first != node ? first : nodesByZone.items[nodesByZone.first[zone + 1] - 1];
    }

    private double typicalSecondsPerByte() {
        double sum = 0;
        for (int node = 0; node < bandwidth.length; node++) {
            sum += secondsPerByte(node, (node + 1) % bandwidth.length) / bandwidth.length;
        }
        return sum;
    }
}
