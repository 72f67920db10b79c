package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.RackLinks;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.CompensatedSums;

/** The bytes a second over each channel of the {@link RackLinks}. Its value is the excess of {@link Rule#RACK_LINK}. */
public final class RackLinkLoads extends RackTraffic {
    private final RackLinks links;
    private final CompensatedSums carried;
    private final CountedSum overflow = new CountedSum();
    private double usableShare = 1;

    public RackLinkLoads(Graph graph) {
        super(graph);
        links = graph.network.rackLinks;
        carried = new CompensatedSums(links.end.length);
    }

    /** Lets only a share of each bandwidth be used. Nothing may be placed. */
    public void limitTo(double share) {
        usableShare = share;
    }

    public double carried(int channel) {
        return carried.get(channel);
    }

    /** The greatest used share of the links of a rack, in either direction. */
    public double strain(int rack) {
        double strain = 0;
        for (int k = links.channelsBySender.first[rack]; k < links.channelsBySender.first[rack + 1]; k++) {
            int channel = links.channelsBySender.items[k];
            strain = Math.max(strain, Math.max(carried(channel), carried(channel ^ 1)) / links.bandwidth[channel >> 1]);
        }
        return strain;
    }

    @Override
    void addEdge(int from, int to, double bytes) {
        replace(links.channel(from, to), 0, bytes);
    }

    @Override
    void addMass(Bundle bundle, boolean sends, int rack, long mass) {
        long before = (sends ? senders : receivers).get(bundle.index, rack);
        for (int k = links.channelsBySender.first[rack]; k < links.channelsBySender.first[rack + 1]; k++) {
            int channel = links.channelsBySender.items[k];
            long there = (sends ? receivers : senders).get(bundle.index, links.end[channel ^ 1]);
            if (there != 0) {
                replace(sends ? channel : channel ^ 1, bundle.bytes(before, there), bundle.bytes(before + mass, there));
            }
        }
    }

    @Override
    public double value() {
        return overflow.value();
    }

    @Override
    public void clear() {
        super.clear();
        carried.clear();
        overflow.clear();
    }

    private void replace(int channel, double oldBytes, double newBytes) {
        if (channel >= 0) {
            double capacity = usableShare * links.bandwidth[channel >> 1];
            overflow.add(-1, Rule.overflow(carried(channel), capacity));
            carried.add(channel, -oldBytes);
            carried.add(channel, newBytes);
            overflow.add(1, Rule.overflow(carried(channel), capacity));
        }
    }
}
