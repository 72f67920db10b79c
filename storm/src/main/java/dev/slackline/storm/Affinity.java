package dev.slackline.storm;

import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The bytes a second between any two executors, worked out when asked: there can be far too many pairs to store. */
final class Affinity {
    private record Channel(Stream stream, double bytesPerSecond, double totalWeight) {}

    private final Map<String, Map<String, List<Channel>>> bySenderAndReceiver = new HashMap<>();

    /** @param bytesPerSecond what all senders together put into the stream */
    void add(Stream stream, double bytesPerSecond) {
        double totalWeight =
                stream.weights().stream().mapToDouble(Double::doubleValue).sum();
        bySenderAndReceiver
                .computeIfAbsent(stream.from(), id -> new HashMap<>())
                .computeIfAbsent(stream.to(), id -> new ArrayList<>())
                .add(new Channel(stream, bytesPerSecond, totalWeight));
    }

    /** In both directions. */
    double between(Executor one, Executor other) {
        return sent(one, other) + sent(other, one);
    }

    double between(Collection<Executor> some, Collection<Executor> others) {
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
            bytes += channel.bytesPerSecond() / sender.component.parallelism() * part(channel, sender, receiver);
        }
        return bytes;
    }

    /** The part of one sender's tuples that reaches one receiver. */
    private static double part(Channel channel, Executor sender, Executor receiver) {
        double senders = sender.component.parallelism();
        double receivers = receiver.component.parallelism();
        int i = sender.index();
        int j = receiver.index();
        return switch (channel.stream().grouping()) {
            case ALL -> 1;
            case GLOBAL -> j == 0 ? 1 : 0;
            case SHUFFLE, FIELDS ->
                channel.totalWeight() > 0 ? channel.stream().weights().get(j) / channel.totalWeight() : 1 / receivers;
            case FORWARD -> {
                double overlap =
                        Math.min((i + 1) * receivers, (j + 1) * senders) - Math.max(i * receivers, j * senders);
                yield Math.max(0, overlap) / receivers;
            }
        };
    }
}
