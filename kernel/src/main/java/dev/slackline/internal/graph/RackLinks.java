package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** The links between racks. Channel 2k runs from {@code end[2k]} to {@code end[2k + 1]}, and 2k + 1 back. */
public final class RackLinks {
    public final int[] end;

    /** Bytes a second by link; infinite if the link sets none. */
    public final double[] bandwidth;

    /** The channels that leave each rack. */
    public final Buckets channelsBySender;

    /** Seconds by link. */
    public final double[] latency;

    private final int rackCount;
    private final Long2IntOpenHashMap channels = new Long2IntOpenHashMap();

    RackLinks(Cluster cluster, Nodes nodes, int[] rackOf, int rackCount) {
        this.rackCount = rackCount;
        List<Link> links = cluster.rackLinks();
        Object2IntMap<String> numbers = new Object2IntOpenHashMap<>();
        for (int node = 0; node < nodes.count && !links.isEmpty(); node++) {
            int rack = rackOf[node];
            nodes.declaration[node].rack().ifPresent(name -> numbers.put(name, rack));
        }
        end = links.stream()
                .flatMapToInt(link -> IntStream.of(numbers.getInt(link.from()), numbers.getInt(link.to())))
                .toArray();
        bandwidth = links.stream()
                .mapToDouble(link -> link.bandwidth().orElse(Double.POSITIVE_INFINITY))
                .toArray();
        latency = links.stream()
                .mapToDouble(link -> link.latency().orElse(cluster.crossRackLatency()))
                .toArray();
        channelsBySender = new Buckets(end, rackCount);
        for (int channel = 0; channel < end.length; channel++) {
            channels.put(key(end[channel], end[channel ^ 1]), channel);
        }
    }

    /** The channel from one rack to another, or -1 if no link joins them. */
    public int channel(int from, int to) {
        return end.length == 0 ? -1 : channels.getOrDefault(key(from, to), -1);
    }

    private long key(int from, int to) {
        return (long) from * rackCount + to;
    }
}
