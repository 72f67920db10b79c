package dev.slackline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Tuples that flow from one operator to another. Two streams may join the same pair. */
public final class Stream {
    private final String from;
    private final String to;
    private final String description;
    private final double size;
    private final double share;
    private final Grouping grouping;
    private final List<Double> weights;
    private final double hotShare;
    private final boolean feedback;

    private Stream(Builder builder) {
        from = builder.from;
        to = builder.to;
        description = builder.description;
        size = builder.size;
        share = builder.share;
        grouping = builder.grouping;
        weights = List.copyOf(builder.weights);
        hotShare = builder.hotShare;
        feedback = builder.feedback;
    }

    /** Starts a shuffle of empty tuples between two operators. */
    public static Builder builder(String from, String to) {
        return new Builder(from, to);
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        return toBuilder(from, to);
    }

    Builder toBuilder(String newFrom, String newTo) {
        Builder builder = new Builder(newFrom, newTo);
        builder.description = description;
        builder.size = size;
        builder.share = share;
        builder.grouping = grouping;
        builder.weights.addAll(weights);
        builder.hotShare = hotShare;
        builder.feedback = feedback;
        return builder;
    }

    /** The id of the sending operator. */
    public String from() {
        return from;
    }

    /** The id of the receiving operator. */
    public String to() {
        return to;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** Bytes per tuple. Default 0. */
    public double size() {
        return size;
    }

    /** Tuples on this stream per tuple that the sender puts out; may pass 1. Default 1. */
    public double share() {
        return share;
    }

    /** Which receivers each sender reaches. Default {@link Grouping#SHUFFLE}. */
    public Grouping grouping() {
        return grouping;
    }

    /** The skew of a shuffle or fields grouping, one weight per receiving instance; empty if even. */
    public List<Double> weights() {
        return weights;
    }

    /** The share of the hottest key, in [0, 1). Receiver 0 gets it, and the rest is spread over all. Default 0. */
    public double hotShare() {
        return hotShare;
    }

    /** Whether it only counts as traffic, lying on no path and adding to no rate. Default false. */
    public boolean feedback() {
        return feedback;
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return "stream " + Checks.quote(from) + " -> " + Checks.quote(to);
    }

    /** Collects and checks the fields of a {@link Stream}. Not thread-safe. */
    public static final class Builder {
        private final String from;
        private final String to;
        private String description = "";
        private double size;
        private double share = 1;
        private Grouping grouping = Grouping.SHUFFLE;
        private final List<Double> weights = new ArrayList<>();
        private double hotShare;
        private boolean feedback;

        private Builder(String from, String to) {
            this.from = Checks.id("stream", "from", from);
            this.to = Checks.id("stream", "to", to);
        }

        /** Sets {@link Stream#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Stream#size()}. */
        public Builder size(double size) {
            this.size = Checks.nonNegative(this, "size", size);
            return this;
        }

        /** Sets {@link Stream#share()}. */
        public Builder share(double share) {
            this.share = Checks.nonNegative(this, "share", share);
            return this;
        }

        /** Sets {@link Stream#grouping()}. */
        public Builder grouping(Grouping grouping) {
            this.grouping = Objects.requireNonNull(grouping);
            return this;
        }

        /** Sets {@link Stream#feedback()}. */
        public Builder feedback(boolean feedback) {
            this.feedback = feedback;
            return this;
        }

        /** Sets {@link Stream#weights()}; at least one must be above 0. */
        public Builder weights(double... perReceiver) {
            for (double weight : perReceiver) {
                Checks.nonNegative(this, "each of weights", weight);
            }
            if (Arrays.stream(perReceiver).noneMatch(weight -> weight > 0)) {
                throw Checks.refuse(this, "weights must hold at least one number above 0");
            }
            Checks.positive(
                    this,
                    "the greatest of weights",
                    Arrays.stream(perReceiver).max().orElseThrow());
            weights.clear();
            Arrays.stream(perReceiver).forEach(weights::add);
            return this;
        }

        /** Removes {@link Stream#weights()}, so that the receiver's parallelism can change. */
        public Builder clearWeights() {
            weights.clear();
            return this;
        }

        /** Sets {@link Stream#hotShare()}. */
        public Builder hotShare(double hotShare) {
            this.hotShare = Checks.probability(this, "hotShare", hotShare) + 0.0;
            return this;
        }

        /** Returns the stream, or throws {@link InvalidInputException} if its fields do not agree. */
        public Stream build() {
            if (!weights.isEmpty() && grouping != Grouping.SHUFFLE && grouping != Grouping.FIELDS) {
                throw Checks.refuse(this, "weights go with the groupings shuffle and fields, not with " + grouping);
            }
            if (hotShare > 0 && grouping != Grouping.SHUFFLE && grouping != Grouping.FIELDS) {
                throw Checks.refuse(this, "hotShare goes with the groupings shuffle and fields, not with " + grouping);
            }
            if (hotShare > 0 && !weights.isEmpty()) {
                throw Checks.refuse(this, "hotShare and weights both give the skew; keep one of them");
            }
            return new Stream(this);
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "stream " + Checks.quote(from) + " -> " + Checks.quote(to);
        }
    }
}
