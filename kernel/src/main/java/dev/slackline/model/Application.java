package dev.slackline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** A graph of operators and streams with its own service level. */
public final class Application {
    private final String id;
    private final String description;
    private final int priority;
    private final List<Operator> operators;
    private final List<Stream> streams;
    private final OptionalDouble maxLatency;
    private final OptionalDouble minThroughput;
    private final List<List<String>> together;
    private final List<List<String>> apart;
    private final List<List<String>> apartRacks;
    private final Flow flow;

    private Application(Builder builder) {
        id = builder.id;
        description = builder.description;
        priority = builder.priority;
        operators = List.copyOf(builder.operators);
        streams = List.copyOf(builder.streams);
        maxLatency = builder.maxLatency;
        minThroughput = builder.minThroughput;
        together = List.copyOf(builder.together);
        apart = List.copyOf(builder.apart);
        apartRacks = List.copyOf(builder.apartRacks);
        flow = new Flow(this, References.checkOperators(this), Map.of());
    }

    /** Starts an application without operators. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = new Builder(id);
        builder.description = description;
        builder.priority = priority;
        builder.operators.addAll(operators);
        builder.streams.addAll(streams);
        builder.maxLatency = maxLatency;
        builder.minThroughput = minThroughput;
        builder.together.addAll(together);
        builder.apart.addAll(apart);
        builder.apartRacks.addAll(apartRacks);
        return builder;
    }

    /** The name, unique in the problem. */
    public String id() {
        return id;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** Where not all applications fit, those of higher priority run first. Any whole number; default 0. */
    public int priority() {
        return priority;
    }

    /** The operators, as declared. */
    public List<Operator> operators() {
        return operators;
    }

    /** The streams, as declared. */
    public List<Stream> streams() {
        return streams;
    }

    /** The most latency in seconds that its service level allows, if any. */
    public OptionalDouble maxLatency() {
        return maxLatency;
    }

    /** The least tuples a second that it must be able to take, if any. */
    public OptionalDouble minThroughput() {
        return minThroughput;
    }

    /** Groups of operator ids whose instances all share one node. */
    public List<List<String>> together() {
        return together;
    }

    /** Groups of operator ids of which no node holds two different ones. */
    public List<List<String>> apart() {
        return apart;
    }

    /** Groups of operator ids of which no rack holds two different ones. */
    public List<List<String>> apartRacks() {
        return apartRacks;
    }

    /**
     * Returns a copy in which some operators take in so many tuples a second in all, as measured. All that reaches such an operator,
     * its own {@code rate} and the {@code share} of each stream, is scaled by one factor. If nothing does, the tuples come from outside.
     *
     * @throws InvalidInputException if there is no operator of one of the ids
     */
    public Application withInputRates(Map<String, Double> tuplesPerSecond) {
        return Edits.scaleInputs(this, tuplesPerSecond);
    }

    Flow flow() {
        return flow;
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return "application " + Checks.quote(id);
    }

    /** Collects and checks the fields of an {@link Application}. Not thread-safe. */
    public static final class Builder {
        private final String id;
        private String description = "";
        private int priority;
        private final List<Operator> operators = new ArrayList<>();
        private final List<Stream> streams = new ArrayList<>();
        private OptionalDouble maxLatency = OptionalDouble.empty();
        private OptionalDouble minThroughput = OptionalDouble.empty();
        private final List<List<String>> together = new ArrayList<>();
        private final List<List<String>> apart = new ArrayList<>();
        private final List<List<String>> apartRacks = new ArrayList<>();

        private Builder(String id) {
            this.id = Checks.id("application", "id", id);
        }

        /** Sets {@link Application#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Application#priority()}. */
        public Builder priority(int priority) {
            this.priority = priority;
            return this;
        }

        /** Sets {@link Application#maxLatency()}. */
        public Builder maxLatency(double maxLatency) {
            this.maxLatency = OptionalDouble.of(Checks.nonNegative(this, "maxLatency", maxLatency));
            return this;
        }

        /** Sets {@link Application#minThroughput()}. */
        public Builder minThroughput(double minThroughput) {
            this.minThroughput = OptionalDouble.of(Checks.nonNegative(this, "minThroughput", minThroughput));
            return this;
        }

        /** Adds an operator. */
        public Builder operator(Operator operator) {
            operators.add(Objects.requireNonNull(operator));
            return this;
        }

        /** Adds an operator. */
        public Builder operator(String operatorId, Consumer<Operator.Builder> fields) {
            try {
                return operator(
                        Checks.filled(Operator.builder(operatorId), fields).build());
            } catch (InvalidInputException refusal) {
                throw refusal.within(toString());
            }
        }

        /** Replaces all of {@link Application#operators()}. */
        public Builder operators(List<Operator> all) {
            operators.clear();
            operators.addAll(all);
            return this;
        }

        /** Adds a stream. */
        public Builder stream(Stream stream) {
            streams.add(Objects.requireNonNull(stream));
            return this;
        }

        /** Adds a stream between two operators, which may be added later. */
        public Builder stream(String from, String to, Consumer<Stream.Builder> fields) {
            try {
                return stream(Checks.filled(Stream.builder(from, to), fields).build());
            } catch (InvalidInputException refusal) {
                throw refusal.within(toString());
            }
        }

        /** Adds a shuffle of empty tuples. */
        public Builder stream(String from, String to) {
            return stream(from, to, unused -> {});
        }

        /** Replaces all of {@link Application#streams()}. */
        public Builder streams(List<Stream> all) {
            streams.clear();
            streams.addAll(all);
            return this;
        }

        /** Adds a group of operators whose instances must all share one node. */
        public Builder together(List<String> operatorIds) {
            together.add(List.copyOf(operatorIds));
            return this;
        }

        /** Adds a group of operators of which no node may hold two different ones. */
        public Builder apart(List<String> operatorIds) {
            apart.add(List.copyOf(operatorIds));
            return this;
        }

        /** Adds a group of operators of which no rack may hold two different ones. */
        public Builder apartRacks(List<String> operatorIds) {
            apartRacks.add(List.copyOf(operatorIds));
            return this;
        }

        /** Returns the application, or throws {@link InvalidInputException} if its fields do not agree. */
        public Application build() {
            if (minThroughput.isPresent() && operators.stream().noneMatch(operator -> operator.rate() > 0)) {
                throw Checks.refuse(this, "minThroughput needs an operator with a rate above 0");
            }
            return new Application(this);
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "application " + Checks.quote(id);
        }
    }
}
