package dev.slackline.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One stage of an application. Each of its instances is one thread and one vertex of the graph. */
public final class Operator {
    private final String id;
    private final String description;
    private final int parallelism;
    private final OptionalInt minParallelism;
    private final OptionalInt maxParallelism;
    private final OptionalDouble work;
    private final double wait;
    private final int concurrency;
    private final Map<String, Double> costs;
    private final double rate;
    private final double selectivity;
    private final Map<String, Double> demands;
    private final double state;
    private final Optional<List<String>> nodes;
    private final List<String> requires;
    private final OptionalInt maxPerNode;
    private final OptionalInt maxPerRack;

    private Operator(Builder builder) {
        id = builder.id;
        description = builder.description;
        parallelism = builder.parallelism;
        minParallelism = builder.minParallelism;
        maxParallelism = builder.maxParallelism;
        work = builder.work;
        wait = builder.wait;
        concurrency = builder.concurrency;
        costs = Checks.frozen(builder.costs);
        rate = builder.rate;
        selectivity = builder.selectivity;
        demands = Checks.frozen(builder.demands);
        state = builder.state;
        nodes = builder.nodes;
        requires = List.copyOf(builder.requires);
        maxPerNode = builder.maxPerNode;
        maxPerRack = builder.maxPerRack;
    }

    /** Starts an operator with one instance that costs nothing. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        return toBuilder(id);
    }

    Builder toBuilder(String newId) {
        Builder builder = new Builder(newId);
        builder.description = description;
        builder.parallelism = parallelism;
        builder.minParallelism = minParallelism;
        builder.maxParallelism = maxParallelism;
        builder.work = work;
        builder.wait = wait;
        builder.concurrency = concurrency;
        builder.costs.putAll(costs);
        builder.rate = rate;
        builder.selectivity = selectivity;
        builder.demands.putAll(demands);
        builder.state = state;
        builder.nodes = nodes;
        builder.requires.addAll(requires);
        builder.maxPerNode = maxPerNode;
        builder.maxPerRack = maxPerRack;
        return builder;
    }

    /** The name, unique in its application. */
    public String id() {
        return id;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** The number of instances, which are numbered from 0. Default 1. */
    public int parallelism() {
        return parallelism;
    }

    /** The fewest instances that sizing may choose. Default {@link #parallelism()}, or 1 if only the most is set. */
    public int minParallelism() {
        return minParallelism.orElse(maxParallelism.isPresent() ? 1 : parallelism);
    }

    /** The most instances that sizing may choose. Default {@link #parallelism()}. */
    public int maxParallelism() {
        return maxParallelism.orElse(parallelism);
    }

    /** Work per tuple: seconds on a node of speed 1. Default 0. */
    public double work() {
        return work.orElse(0);
    }

    /** Whether it has {@link #costs()} and was given no work, not even 0. It may then run only on the nodes that they name. */
    public boolean hasOnlyCosts() {
        return work.isEmpty() && !costs.isEmpty();
    }

    /** The field {@code wait}: seconds per tuple spent waiting for something outside, on no core. Default 0. */
    public double waitTime() {
        return wait;
    }

    /** The tuples that one instance can hold at once, in service or waiting. Default 1. */
    public int concurrency() {
        return concurrency;
    }

    /** Seconds per tuple on the named nodes or counted groups, in place of work / speed. */
    public Map<String, Double> costs() {
        return costs;
    }

    /** Tuples a second that enter from outside, split evenly over the instances. Default 0. */
    public double rate() {
        return rate;
    }

    /** Tuples out per tuple in. Default 1. */
    public double selectivity() {
        return selectivity;
    }

    /** The amount of each named resource that one instance holds. */
    public Map<String, Double> demands() {
        return demands;
    }

    /** Bytes that a move of one instance carries. Default 0. */
    public double state() {
        return state;
    }

    /** The nodes or counted groups that it may run on; absent allows all, and an empty list none. */
    public Optional<List<String>> nodes() {
        return nodes;
    }

    /** Labels that its node must have. */
    public List<String> requires() {
        return requires;
    }

    /** The most instances on one node, if limited. */
    public OptionalInt maxPerNode() {
        return maxPerNode;
    }

    /** The most instances in one rack, if limited. */
    public OptionalInt maxPerRack() {
        return maxPerRack;
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return "operator " + Checks.quote(id);
    }

    /** Collects and checks the fields of an {@link Operator}. Not thread-safe. */
    public static final class Builder {
        private final String id;
        private String description = "";
        private int parallelism = 1;
        private OptionalInt minParallelism = OptionalInt.empty();
        private OptionalInt maxParallelism = OptionalInt.empty();
        private OptionalDouble work = OptionalDouble.empty();
        private double wait;
        private int concurrency = 1;
        private final Map<String, Double> costs = new LinkedHashMap<>();
        private double rate;
        private double selectivity = 1;
        private final Map<String, Double> demands = new LinkedHashMap<>();
        private double state;
        private Optional<List<String>> nodes = Optional.empty();
        private final List<String> requires = new ArrayList<>();
        private OptionalInt maxPerNode = OptionalInt.empty();
        private OptionalInt maxPerRack = OptionalInt.empty();

        private Builder(String id) {
            this.id = Checks.id("operator", "id", id);
        }

        /** Sets {@link Operator#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Operator#parallelism()}. */
        public Builder parallelism(int parallelism) {
            this.parallelism = Checks.count(this, "parallelism", parallelism, SizeLimits.INSTANCES);
            return this;
        }

        /** Sets {@link Operator#work()}. */
        public Builder work(double work) {
            this.work = OptionalDouble.of(Checks.nonNegative(this, "work", work));
            return this;
        }

        /** Sets {@link Operator#minParallelism()}. */
        public Builder minParallelism(int least) {
            minParallelism = OptionalInt.of(Checks.count(this, "minParallelism", least, SizeLimits.INSTANCES));
            return this;
        }

        /** Sets {@link Operator#maxParallelism()}. */
        public Builder maxParallelism(int most) {
            maxParallelism = OptionalInt.of(Checks.count(this, "maxParallelism", most, SizeLimits.INSTANCES));
            return this;
        }

        /** Sets {@link Operator#waitTime()}. */
        public Builder wait(double seconds) {
            wait = Checks.nonNegative(this, "wait", seconds);
            return this;
        }

        /** As {@link #wait(double)}. Without this method, {@code wait(1)} would call {@link Object#wait(long)}. */
        public Builder wait(int seconds) {
            return wait((double) seconds);
        }

        /** Sets {@link Operator#concurrency()}. */
        public Builder concurrency(int concurrency) {
            this.concurrency = Checks.count(this, "concurrency", concurrency, Integer.MAX_VALUE);
            return this;
        }

        /** Sets {@link Operator#rate()}. */
        public Builder rate(double rate) {
            this.rate = Checks.nonNegative(this, "rate", rate);
            return this;
        }

        /** Sets {@link Operator#selectivity()}. */
        public Builder selectivity(double selectivity) {
            this.selectivity = Checks.nonNegative(this, "selectivity", selectivity);
            return this;
        }

        /** Sets {@link Operator#state()}. */
        public Builder state(double state) {
            this.state = Checks.nonNegative(this, "state", state);
            return this;
        }

        /** Sets {@link Operator#maxPerNode()}. */
        public Builder maxPerNode(int maxPerNode) {
            this.maxPerNode = OptionalInt.of(Checks.notNegativeCount(this, "maxPerNode", maxPerNode));
            return this;
        }

        /** Sets {@link Operator#maxPerRack()}. */
        public Builder maxPerRack(int maxPerRack) {
            this.maxPerRack = OptionalInt.of(Checks.notNegativeCount(this, "maxPerRack", maxPerRack));
            return this;
        }

        /** Sets the seconds per tuple on a node or counted group. A single node's cost wins over its group's. */
        public Builder cost(String node, double seconds) {
            costs.put(node, Checks.nonNegative(this, "the cost on ", node, seconds));
            return this;
        }

        /** Replaces all of {@link Operator#costs()}. */
        public Builder costs(Map<String, Double> secondsByNode) {
            costs.clear();
            secondsByNode.forEach(this::cost);
            return this;
        }

        /** Sets how much of a resource each instance holds. */
        public Builder demand(String resource, double amount) {
            demands.put(resource, Checks.nonNegative(this, "the demand for ", resource, amount));
            return this;
        }

        /** Allows only these nodes or counted groups. */
        public Builder nodes(List<String> allowed) {
            nodes = Optional.of(List.copyOf(allowed));
            return this;
        }

        /** Adds a label that its node must have. */
        public Builder requires(String label) {
            requires.add(Objects.requireNonNull(label));
            return this;
        }

        /** Returns the operator, or throws {@link InvalidInputException} if its fields do not agree. */
        public Operator build() {
            if (parallelism < minParallelism.orElse(1)) {
                throw Checks.refuse(
                        this, "parallelism " + parallelism + " is under minParallelism " + minParallelism.getAsInt());
            }
            if (parallelism > maxParallelism.orElse(parallelism)) {
                throw Checks.refuse(
                        this, "parallelism " + parallelism + " is above maxParallelism " + maxParallelism.getAsInt());
            }
            return new Operator(this);
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "operator " + Checks.quote(id);
        }
    }
}
