package dev.slackline.internal.graph;

import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Expands streams into edges and bundles, and works out each vertex's rate on the way. */
public final class Flows {
    /**
     * An all-to-all stream is spelt out as edges only if that makes at most this many per instance at its ends, as up to
     * 8 by 8 does. Memory stays linear, and a few edges are faster than a summary.
     */
    private static final int EDGES_PER_INSTANCE = 4;

    final double[] rate;

    /** By operator: the tuples a second that one instance gets whole, however many there are. */
    final double[] undividedRate;

    final Edges edges;
    final Edges feedback;
    final List<Bundle> bundles = new ArrayList<>();

    /** Whether any all-to-all stream has become edges. */
    boolean speltOut;

    private final Operators operators;
    private final boolean spellsOut;
    private final Edges.Builder edgeList = new Edges.Builder();
    private final Edges.Builder feedbackList = new Edges.Builder();

    Flows(Operators operators, boolean spellsOut) {
        this.spellsOut = spellsOut;
        this.operators = operators;
        int[] firstVertex = operators.firstVertex;
        rate = new double[firstVertex[operators.count]];
        undividedRate = new double[operators.count];
        for (int o = 0; o < operators.count; o++) {
            double[] own = split(operators.declaration[o].rate(), operators.declaration[o], true);
            System.arraycopy(own, 0, rate, firstVertex[o], own.length);
        }
        // Connections come in topological order of their senders, so each sender's rate is final when it is read.
        operators.connections.forEach(this::expand);
        edges = edgeList.build(rate.length);
        feedback = feedbackList.build(rate.length);
    }

    /** By operator id, the tuples a second into each instance. */
    public static Map<String, double[]> ratesOf(Application application) {
        Operators operators = new Operators(List.of(application));
        double[] rate = new Flows(operators, false).rate;
        Map<String, double[]> rates = new HashMap<>();
        for (int o = 0; o < operators.count; o++) {
            rates.put(
                    operators.declaration[o].id(),
                    Arrays.copyOfRange(rate, operators.firstVertex[o], operators.firstVertex[o + 1]));
        }
        return rates;
    }

    private void expand(Operators.Connection connection) {
        Stream stream = connection.stream();
        int senders = operators.firstVertex[connection.sender()];
        int receivers = operators.firstVertex[connection.receiver()];
        double[] sent = new double[operators.parallelism(connection.sender())];
        double selectivity = operators.declaration[connection.sender()].selectivity();
        for (int i = 0; i < sent.length; i++) {
            sent[i] = rate[senders + i] * selectivity * stream.share();
        }
        if (!stream.feedback() && (stream.grouping() == Grouping.GLOBAL || stream.grouping() == Grouping.ALL)) {
            undividedRate[connection.receiver()] += CompensatedSums.of(sent);
        }
        if (!stream.feedback() && stream.hotShare() > 0) {
            undividedRate[connection.receiver()] += stream.hotShare() * CompensatedSums.of(sent);
        }
        int q = operators.parallelism(connection.receiver());
        if (stream.grouping() == Grouping.GLOBAL || q == 1) {
            for (int i = 0; i < sent.length; i++) {
                addEdge(stream, senders + i, receivers, sent[i]);
            }
        } else if (stream.grouping() == Grouping.FORWARD) {
            forward(stream, senders, sent, receivers, q);
        } else {
            allToAll(stream, senders, sent, receivers, shares(stream, operators.declaration[connection.receiver()]));
        }
    }

    private void forward(Stream stream, int senders, double[] sent, int receivers, long q) {
        long p = sent.length;
        for (int i = 0; i < p; i++) {
            for (int j = (int) (i * q / p); j <= ((i + 1) * q - 1) / p; j++) {
                double overlap = (double) (Math.min((i + 1) * q, (j + 1) * p) - Math.max(i * q, j * p));
                addEdge(stream, senders + i, receivers + j, sent[i] * (overlap / (double) q));
            }
        }
    }

    private void allToAll(Stream stream, int senders, double[] sent, int receivers, double[] shares) {
        if (spellsOut
                && (long) sent.length * shares.length <= (long) EDGES_PER_INSTANCE * (sent.length + shares.length)) {
            for (int i = 0; i < sent.length; i++) {
                for (int j = 0; j < shares.length; j++) {
                    addEdge(stream, senders + i, receivers + j, sent[i] * shares[j]);
                }
            }
            speltOut = true;
            return;
        }
        double total = CompensatedSums.of(sent);
        double[] received = new double[shares.length];
        Arrays.setAll(received, j -> total * shares[j]);
        bundles.add(new Bundle(bundles.size(), stream, senders, sent, receivers, received));
        if (!stream.feedback()) {
            for (int j = 0; j < received.length; j++) {
                rate[receivers + j] += received[j];
            }
        }
    }

    /** An amount divided among an operator's instances: by the partitions that they own if it is keyed, or else evenly. */
    private static double[] split(double amount, Operator operator, boolean keyed) {
        double[] parts = new double[operator.parallelism()];
        if (keyed && operator.partitions().isPresent()) {
            double[] shares = operator.shares(parts.length);
            Arrays.setAll(parts, i -> amount * shares[i]);
        } else {
            Arrays.fill(parts, amount / parts.length);
        }
        return parts;
    }

    /** The part of a sender's tuples that each receiver gets. */
    private static double[] shares(Stream stream, Operator receiver) {
        if (stream.weights().isEmpty()) {
            double spread = stream.grouping() == Grouping.ALL ? receiver.parallelism() : 1 - stream.hotShare();
            double[] shares = split(spread, receiver, stream.grouping() == Grouping.FIELDS);
            shares[0] += stream.hotShare();
            return shares;
        }
        double largest = Collections.max(stream.weights());
        double total = stream.weights().stream()
                .mapToDouble(weight -> weight / largest)
                .sum();
        return stream.weights().stream()
                .mapToDouble(weight -> weight / largest / total)
                .toArray();
    }

    private void addEdge(Stream stream, int source, int target, double tuples) {
        if (!stream.feedback()) {
            edgeList.add(source, target, stream.size(), tuples);
            rate[target] += tuples;
        } else if (source != target) {
            feedbackList.add(source, target, stream.size(), tuples);
        }
    }
}
