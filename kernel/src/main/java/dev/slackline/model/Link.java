package dev.slackline.model;

import java.util.Objects;
import java.util.OptionalDouble;

/** Replaces the latency, the bandwidth or both between two single nodes or two racks, in both directions. */
public final class Link {
    private final String from;
    private final String to;
    private final String description;
    private final OptionalDouble latency;
    private final OptionalDouble bandwidth;

    private Link(Builder builder) {
        from = builder.from;
        to = builder.to;
        description = builder.description;
        latency = builder.latency;
        bandwidth = builder.bandwidth;
    }

    /** Starts a link that replaces nothing. */
    public static Builder builder(String from, String to) {
        return new Builder(from, to);
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = new Builder(from, to);
        builder.description = description;
        builder.latency = latency;
        builder.bandwidth = bandwidth;
        return builder;
    }

    /** The id of one end. */
    public String from() {
        return from;
    }

    /** The id of the other end. */
    public String to() {
        return to;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** The one-way delay in seconds, if it differs from the cluster's. */
    public OptionalDouble latency() {
        return latency;
    }

    /** Bytes a second in each direction, if given; it is then a limit too. */
    public OptionalDouble bandwidth() {
        return bandwidth;
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return "link " + Checks.quote(from) + " - " + Checks.quote(to);
    }

    /** Collects and checks the fields of a {@link Link}. Not thread-safe. */
    public static final class Builder {
        private final String from;
        private final String to;
        private String description = "";
        private OptionalDouble latency = OptionalDouble.empty();
        private OptionalDouble bandwidth = OptionalDouble.empty();

        private Builder(String from, String to) {
            this.from = Checks.id("link", "from", from);
            this.to = Checks.id("link", "to", to);
        }

        /** Sets {@link Link#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Link#latency()}. */
        public Builder latency(double latency) {
            this.latency = OptionalDouble.of(Checks.nonNegative(this, "latency", latency));
            return this;
        }

        /** Sets {@link Link#bandwidth()}. */
        public Builder bandwidth(double bandwidth) {
            this.bandwidth = OptionalDouble.of(Checks.positive(this, "bandwidth", bandwidth));
            return this;
        }

        /** Returns the link, or throws {@link InvalidInputException} if its fields do not agree. */
        public Link build() {
            if (from.equals(to)) {
                throw Checks.refuse(this, "a link joins two different nodes, and a rack link two different racks");
            }
            return new Link(this);
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "link " + Checks.quote(from) + " - " + Checks.quote(to);
        }
    }
}
