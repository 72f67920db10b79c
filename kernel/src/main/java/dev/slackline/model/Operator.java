package dev.slackline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One stage of an application. Each of its instances is one thread and one vertex of the graph. */
public final class Operator {
    /** The resource of which a {@link #slotGroup()} holds one for each instance of its widest operator. */
    public static final String SLOTS = "slots";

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
    private final OptionalInt partitions;
    private final List<Double> partitionWeights;
    private final double selectivity;
    private final Map<String, Double> demands;
    private final Map<String, Double> totalDemands;
    private final double state;
    private final double totalState;
    private final Optional<List<String>> nodes;
    private final List<String> requires;
    private final OptionalInt maxPerNode;
    private final OptionalInt maxPerRack;
    private final OptionalInt rackSkew;
    private final Optional<String> slotGroup;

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
        partitions = builder.partitions;
        partitionWeights = builder.partitionWeights;
        selectivity = builder.selectivity;
        demands = Checks.frozen(builder.demands);
        totalDemands = Checks.frozen(builder.totalDemands);
        state = builder.state;
        totalState = builder.totalState;
        nodes = builder.nodes;
        requires = List.copyOf(builder.requires);
        maxPerNode = builder.maxPerNode;
        maxPerRack = builder.maxPerRack;
        rackSkew = builder.rackSkew;
        slotGroup = builder.slotGroup;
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
        builder.partitions = partitions;
        builder.partitionWeights = partitionWeights;
        builder.selectivity = selectivity;
        builder.demands.putAll(demands);
        builder.totalDemands.putAll(totalDemands);
        builder.state = state;
        builder.totalState = totalState;
        builder.nodes = nodes;
        builder.requires.addAll(requires);
        builder.maxPerNode = maxPerNode;
        builder.maxPerRack = maxPerRack;
        builder.rackSkew = rackSkew;
        builder.slotGroup = slotGroup;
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

    /** The number of instances, which are numbered from 0. Default 1. It may lie outside the range of sizing. */
    public int parallelism() {
        return parallelism;
    }

    /** The fewest instances that sizing may choose. Default {@link #parallelism()}, or 1 if only the most is set. */
    public int minParallelism() {
        return minParallelism.orElse(maxParallelism.isPresent() ? 1 : parallelism);
    }

    /** The most instances that sizing may choose. Default {@link #parallelism()}, or the fewest if that is more. */
    public int maxParallelism() {
        return maxParallelism.orElse(Math.max(parallelism, minParallelism.orElse(1)));
    }

    /** Whether sizing may, or must, choose another {@link #parallelism()}. */
    public boolean hasRange() {
        return minParallelism() != parallelism || maxParallelism() != parallelism;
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

    /** Tuples a second that enter from outside, split by {@link #shares(int)}. Default 0. */
    public double rate() {
        return rate;
    }

    /** The number of parts in which its input comes, such as a topic's partitions or key groups, if it is so divided. */
    public OptionalInt partitions() {
        return partitions;
    }

    /** The relative size of each of the {@link #partitions()}; empty if they are equal. */
    public List<Double> partitionWeights() {
        return partitionWeights;
    }

    /**
     * Each instance's share of the {@link #rate()}, and of what a {@code fields} stream spreads by key, at some parallelism.
     * Of G partitions, instance i of p owns those from ceil(iG/p) up to ceil((i+1)G/p), which may be none. Without
     * partitions the shares are equal.
     */
    public double[] shares(int instances) {
        double[] shares = new double[Checks.count(this, "parallelism", instances, SizeLimits.INSTANCES)];
        long parts = partitions.orElse(instances);
        double total = weightOfParts(0, parts);
        Arrays.setAll(
                shares,
                i -> weightOfParts(
                                (i * parts + instances - 1) / instances, ((i + 1) * parts + instances - 1) / instances)
                        / total);
        return shares;
    }

    private double weightOfParts(long first, long end) {
        return partitionWeights.isEmpty()
                ? (double) (end - first)
                : partitionWeights.subList((int) first, (int) end).stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
    }

    /** Tuples out per tuple in. Default 1. */
    public double selectivity() {
        return selectivity;
    }

    /** The amount of each named resource that each instance holds, whatever the parallelism. */
    public Map<String, Double> demands() {
        return demands;
    }

    /** The amount of each named resource that the instances hold between them, in equal parts. */
    public Map<String, Double> totalDemands() {
        return totalDemands;
    }

    /** All that one instance holds: the {@link #demands()} and its part of the {@link #totalDemands()}. */
    public Map<String, Double> instanceDemands() {
        if (totalDemands.isEmpty()) {
            return demands;
        }
        Map<String, Double> all = new LinkedHashMap<>(demands);
        totalDemands.forEach((resource, total) -> all.merge(resource, total / parallelism, Double::sum));
        return Checks.frozen(all);
    }

    /** Bytes of state that each instance has, whatever the parallelism. Default 0. */
    public double state() {
        return state;
    }

    /** Bytes of state that the instances have between them, in equal parts. Default 0. */
    public double totalState() {
        return totalState;
    }

    /** Bytes that a move of one instance carries: the {@link #state()} and its part of the {@link #totalState()}. */
    public double instanceState() {
        return state + totalState / parallelism;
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

    /** The most by which its counts of instances may differ, over the racks that have an eligible node, if limited. */
    public OptionalInt rackSkew() {
        return rackSkew;
    }

    /** Operators of one application that name the same group share {@link #SLOTS}. Only sizing reads it, and sets their demands. */
    public Optional<String> slotGroup() {
        return slotGroup;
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
        private OptionalInt partitions = OptionalInt.empty();
        private List<Double> partitionWeights = List.of();
        private double selectivity = 1;
        private final Map<String, Double> demands = new LinkedHashMap<>();
        private final Map<String, Double> totalDemands = new LinkedHashMap<>();
        private double state;
        private double totalState;
        private Optional<List<String>> nodes = Optional.empty();
        private final List<String> requires = new ArrayList<>();
        private OptionalInt maxPerNode = OptionalInt.empty();
        private OptionalInt maxPerRack = OptionalInt.empty();
        private OptionalInt rackSkew = OptionalInt.empty();
        private Optional<String> slotGroup = Optional.empty();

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

        /** Divides its input into this many equal {@link Operator#partitions()}. */
        public Builder partitions(int count) {
            partitions = OptionalInt.of(Checks.count(this, "partitions", count, SizeLimits.INSTANCES));
            partitionWeights = List.of();
            return this;
        }

        /** Divides its input into {@link Operator#partitions()} of these relative sizes. */
        public Builder partitions(List<Double> weights) {
            List<Double> checked = weights.stream()
                    .map(weight -> Checks.nonNegative(this, "each of partitions", weight))
                    .toList();
            if (checked.stream().noneMatch(weight -> weight > 0)) {
                throw Checks.refuse(this, "partitions needs at least one weight above 0");
            }
            partitions(checked.size());
            partitionWeights = checked;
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

        /** Sets {@link Operator#totalState()}. */
        public Builder totalState(double bytes) {
            totalState = Checks.nonNegative(this, "totalState", bytes);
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

        /** Sets {@link Operator#rackSkew()}, which is at least 1. */
        public Builder rackSkew(int most) {
            rackSkew = OptionalInt.of(Checks.count(this, "rackSkew", most, Integer.MAX_VALUE));
            return this;
        }

        /** Sets {@link Operator#slotGroup()}. */
        public Builder slotGroup(String group) {
            slotGroup = Optional.of(Checks.id(toString(), "slotGroup", group));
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

        /** Sets how much of a resource the instances hold between them. */
        public Builder totalDemand(String resource, double amount) {
            totalDemands.put(resource, Checks.nonNegative(this, "the total demand for ", resource, amount));
            return this;
        }

        /** Replaces all of {@link Operator#totalDemands()}. */
        public Builder totalDemands(Map<String, Double> amountByResource) {
            totalDemands.clear();
            amountByResource.forEach(this::totalDemand);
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
            int least = minParallelism.orElse(1);
            int most = maxParallelism.orElse(least);
            if (least > most) {
                throw Checks.refuse(this, "minParallelism " + least + " is above maxParallelism " + most);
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
