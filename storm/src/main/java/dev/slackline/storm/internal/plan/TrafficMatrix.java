package dev.slackline.storm.internal.plan;

import dev.slackline.model.Grouping;
import dev.slackline.model.Stream;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.Executor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The bytes a second between any two executors, worked out when asked: there can be far too many pairs to store. */
public final class TrafficMatrix {
    /** A stream, with the rates of its senders. */
    private static final class Channel {
        final Stream stream;
        final double[] senderRates;
        final int receivers;
        final double totalWeight;

        Channel(Stream stream, double[] senderRates, int receivers) {
            this.stream = stream;
            this.senderRates = senderRates;
            this.receivers = receivers;
            totalWeight =
                    stream.weights().stream().mapToDouble(Double::doubleValue).sum();
        }

        /** The part of one sender's tuples that reaches one receiver. Only {@code forward} looks at the sender. */
        double part(long sender, int receiver) {
            long senders = senderRates.length;
            return switch (stream.grouping()) {
                case ALL -> 1;
                case GLOBAL -> receiver == 0 ? 1 : 0;
                case SHUFFLE, FIELDS ->
                    totalWeight > 0 ? stream.weights().get(receiver) / totalWeight : 1.0 / receivers;
                case FORWARD -> {
                    long overlap = Math.min((sender + 1) * receivers, (receiver + 1) * senders)
                            - Math.max(sender * receivers, receiver * senders);
                    yield (double) Math.max(0, overlap) / receivers;
                }
            };
        }
    }

    /** Tuples a second into each executor, by component. Feedback adds nothing, as in the kernel. */
    private final Map<String, double[]> rates = new HashMap<>();

    private final Map<String, Map<String, List<Channel>>> bySenderAndReceiver = new HashMap<>();

    /** @param offered tuples a second that enter the component from outside */
    void add(Component component, double offered) {
        double[] each = new double[component.parallelism()];
        Arrays.fill(each, offered / each.length);
        rates.put(component.id(), each);
    }

    /** The sender's own inputs must have been added. */
    void add(Stream stream) {
        double[] senders = ratesOf(stream.from());
        double[] receivers = ratesOf(stream.to());
        var channel = new Channel(stream, senders, receivers.length);
        bySenderAndReceiver
                .computeIfAbsent(stream.from(), id -> new HashMap<>())
                .computeIfAbsent(stream.to(), id -> new ArrayList<>())
                .add(channel);
        if (stream.feedback()) {
            return;
        }
        if (stream.grouping() != Grouping.FORWARD) {
            double sent = rateOf(stream.from()) * stream.share();
            Arrays.setAll(receivers, j -> receivers[j] + sent * channel.part(0, j));
            return;
        }
        for (int i = 0; i < senders.length; i++) {
            int first = (int) ((long) i * receivers.length / senders.length);
            for (int j = first; j < receivers.length && channel.part(i, j) > 0; j++) {
                receivers[j] += senders[i] * stream.share() * channel.part(i, j);
            }
        }
    }

    boolean has(String component) {
        return rates.containsKey(component);
    }

    /** Tuples a second into all its executors. */
    double rateOf(String component) {
        return Arrays.stream(ratesOf(component)).sum();
    }

    /** In both directions. */
    public double between(Executor one, Executor other) {
        return sent(one, other) + sent(other, one);
    }

    public double between(Collection<Executor> some, Collection<Executor> others) {
        double bytes = 0;
        for (Executor one : some) {
            for (Executor other : others) {
                bytes += between(one, other);
            }
        }
        return bytes;
    }

    private double sent(Executor sender, Executor receiver) {
        double bytes = 0;
        for (Channel channel : bySenderAndReceiver
                .getOrDefault(sender.component.id(), Map.of())
                .getOrDefault(receiver.component.id(), List.of())) {
            double tuples = channel.senderRates[sender.index()] * channel.stream.share();
            bytes += tuples * channel.part(sender.index(), receiver.index()) * channel.stream.size();
        }
        return bytes;
    }

    private double[] ratesOf(String component) {
        return Objects.requireNonNull(rates.get(component), component);
    }
}
