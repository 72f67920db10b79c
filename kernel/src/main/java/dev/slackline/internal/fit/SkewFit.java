package dev.slackline.internal.fit;

import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Expresses the measured shares of an operator's instances in the model's fields. It prefers those that hold at any
 * parallelism, {@code hotShare} and {@code partitions}, to {@code weights}.
 */
final class SkewFit {
    /** Shares within this fraction of each other count as equal. */
    private static final double NOISE = 0.01;

    /** The fewest parts into which the keys of an operator without {@code partitions} are divided. */
    private static final int KEY_GROUPS = 128;

    private final Operator operator;
    private final double[] shares;
    private final boolean keyed;

    /** Takes each instance's load, in any unit and not all 0. */
    SkewFit(Operator operator, double[] loads, boolean keyed) {
        this.operator = operator;
        this.keyed = keyed;
        double total = Arrays.stream(loads).sum();
        shares = Arrays.stream(loads).map(load -> load / total).toArray();
    }

    /** Adds to each receiver's rate what a stream brings whose grouping leaves no choice. */
    static void addFixedFlow(Grouping grouping, double[] sent, double[] received) {
        double total = Arrays.stream(sent).sum();
        switch (grouping) {
            case ALL -> Arrays.setAll(received, i -> received[i] + total);
            case GLOBAL -> received[0] += total;
            case FORWARD -> {
                // On a line of length senders x receivers, sender s covers [s x receivers, (s + 1) x receivers).
                long senders = sent.length;
                long receivers = received.length;
                long at = 0;
                while (at < senders * receivers) {
                    int sender = (int) (at / receivers);
                    int receiver = (int) (at / senders);
                    long end = Math.min((sender + 1) * receivers, (receiver + 1) * senders);
                    received[receiver] += sent[sender] * (double) (end - at) / (double) receivers;
                    at = end;
                }
            }
            default -> {}
        }
    }

    Operator appliedToOperator() {
        if (!(keyed || operator.rate() > 0) || usesHotShare() || matches(operator.shares(shares.length))) {
            return operator;
        }
        int width = shares.length;
        int least = Math.max(keyed ? KEY_GROUPS : 1, operator.maxParallelism());
        long parts = operator.partitions().orElse((least + width - 1) / width * width);
        int[] owned = IntStream.range(0, width)
                .map(i -> (int) (((i + 1) * parts + width - 1) / width - (i * parts + width - 1) / width))
                .toArray();
        if (IntStream.range(0, width).anyMatch(i -> owned[i] == 0 && shares[i] > 0)) {
            return operator;
        }
        double[] perPart = IntStream.range(0, width)
                .filter(i -> owned[i] > 0)
                .mapToDouble(i -> shares[i] / owned[i])
                .sorted()
                .toArray();
        double median = perPart[(perPart.length - 1) / 2];
        // Counters cannot tell one hot key from many warm ones. One part takes the excess, so sizing never counts on
        // splitting it.
        List<Double> weights = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            if (owned[i] > 0) {
                double usual = Math.min(median, shares[i] / owned[i]);
                weights.add(Math.max(0, shares[i] - usual * (owned[i] - 1)));
                weights.addAll(Collections.nCopies(owned[i] - 1, usual));
            }
        }
        return operator.toBuilder().partitions(weights).build();
    }

    Stream appliedTo(Stream input) {
        if (input.feedback() || (input.grouping() != Grouping.FIELDS && input.grouping() != Grouping.SHUFFLE)) {
            return input;
        }
        Stream.Builder even = input.toBuilder().clearWeights().hotShare(0);
        if (input.grouping() == Grouping.FIELDS) {
            return (usesHotShare() ? even.hotShare(hotShare()) : even).build();
        }
        if (matches(withHotShare(0))) {
            return even.build();
        }
        // Weights would fix the parallelism. A hot share has the busiest instance right, though it makes that the
        // first.
        return (operator.hasRange() && hotShare() < 1 ? even.hotShare(hotShare()) : even.weights(shares)).build();
    }

    private boolean usesHotShare() {
        return operator.rate() == 0
                && operator.partitions().isEmpty()
                && !matches(withHotShare(0))
                && hotShare() < 1
                && matches(withHotShare(hotShare()));
    }

    /** Solves busiest = h + (1 - h) / p for h. */
    private double hotShare() {
        double busiest = Arrays.stream(shares).max().orElseThrow();
        return (busiest * shares.length - 1) / (shares.length - 1);
    }

    private double[] withHotShare(double hot) {
        return IntStream.range(0, shares.length)
                .mapToDouble(i -> (i == 0 ? hot : 0) + (1 - hot) / shares.length)
                .toArray();
    }

    private boolean matches(double[] modelled) {
        return IntStream.range(0, shares.length).allMatch(i -> Math.abs(modelled[i] - shares[i]) <= NOISE * shares[i]);
    }
}
