package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Grouping;

/**
 * One component's input from one stream of another.
 *
 * @param grouping the kernel's nearest equivalent of Storm's
 */
public record Subscription(String from, String stream, String to, Grouping grouping, Locality locality) {
    /** Which receivers a sender prefers. */
    public enum Locality {
        NONE,
        /** Those in its worker, or else all. */
        WORKER,
        /** Those in its worker, or else on its supervisor, or else in its rack, or else all. */
        NEAREST
    }

    /** A stream of tuple-tree messages to or from the ackers. */
    public static Subscription ofAcks(String from, String stream, String to) {
        return new Subscription(from, stream, to, Grouping.SHUFFLE, Locality.NONE);
    }

    /** Whether it carries the signals of checkpoints or of Trident's batches, whose streams Storm names with a {@code $}. */
    public boolean isControl() {
        return stream.startsWith("$");
    }
}
