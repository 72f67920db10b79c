package dev.slackline.internal.graph;

import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.model.Stream;

/**
 * An all-to-all stream, which stands for an edge from each sender to each receiver and stores none.
 *
 * <p>Whatever flows from sender i to receiver j is a product of one factor of each. The factors are <em>masses</em>:
 * fractions in fixed point, so that sums of them per node are exact however often they are added and taken away.
 */
public final class Bundle {
    private static final double WHOLE = 0x1p61;

    /** Its position in {@link Graph#bundles}. */
    public final int index;

    public final int firstSender;
    public final int endSender;
    public final int firstReceiver;
    public final int endReceiver;

    /** Bytes per tuple. */
    public final double size;

    /** Whether it only counts as traffic. */
    public final boolean feedback;

    private final long[] senderMass;
    private final long[] receiverMass;
    private final long[] meanMass;
    private final double[] received;
    private final double tuplesPerMass;
    private final double bytesPerMass;
    public final long allSenders;
    public final long allReceivers;

    /** Takes the tuples a second that each sender puts in, and that each receiver gets. */
    Bundle(int index, Stream stream, int firstSender, double[] sent, int firstReceiver, double[] received) {
        this.index = index;
        this.firstSender = firstSender;
        this.firstReceiver = firstReceiver;
        this.received = received;
        endSender = firstSender + sent.length;
        endReceiver = firstReceiver + received.length;
        size = stream.size();
        feedback = stream.feedback();
        senderMass = masses(sent);
        receiverMass = masses(received);
        meanMass = new long[received.length];
        allSenders = sum(senderMass);
        allReceivers = sum(receiverMass);
        double tuples = CompensatedSums.of(received);
        tuplesPerMass = tuples / WHOLE / WHOLE;
        bytesPerMass = tuples * size / WHOLE / WHOLE;
    }

    /** The edges that it stands for. An operator that feeds back into itself has none from an instance to itself. */
    public long pairCount() {
        return (long) senderMass.length * (receiverMass.length - (firstSender == firstReceiver ? 1 : 0));
    }

    public long senderMass(int vertex) {
        return senderMass[vertex - firstSender];
    }

    public long receiverMass(int vertex) {
        return receiverMass[vertex - firstReceiver];
    }

    /** A receiver's factor in {@link #meanWeight}. */
    public long meanMass(int vertex) {
        return meanMass[vertex - firstReceiver];
    }

    /** Bytes a second from some senders to some receivers. */
    public double bytes(long senders, long receivers) {
        return bytesPerMass * ((double) senders * (double) receivers);
    }

    /** Tuples a second from some senders to some receivers. */
    public double tuples(long senders, long receivers) {
        return tuplesPerMass * ((double) senders * (double) receivers);
    }

    /** The factor of the transfer time between some senders and some receivers in the mean latency. */
    public static double meanWeight(long senders, long meanMassOfReceivers) {
        return (double) senders * (double) meanMassOfReceivers / (WHOLE * WHOLE);
    }

    /** Hands the receivers' weights in the mean latency back to the senders. Part of compiling. */
    void passWeightsBack(double[] vertexWeight, double[] vertexRate) {
        long total = 0;
        for (int j = 0; j < received.length; j++) {
            int vertex = firstReceiver + j;
            meanMass[j] = received[j] == 0
                    ? 0
                    : Math.round(vertexWeight[vertex] * (received[j] / vertexRate[vertex]) * WHOLE);
            total += meanMass[j];
        }
        for (int i = 0; i < senderMass.length; i++) {
            vertexWeight[firstSender + i] += meanWeight(senderMass[i], total);
        }
    }

    private static long[] masses(double[] parts) {
        double total = CompensatedSums.of(parts);
        long[] masses = new long[parts.length];
        for (int k = 0; k < parts.length; k++) {
            masses[k] = parts[k] == 0 ? 0 : Math.round(parts[k] / total * WHOLE);
        }
        return masses;
    }

    private static long sum(long[] masses) {
        long sum = 0;
        for (long mass : masses) {
            sum += mass;
        }
        return sum;
    }
}
