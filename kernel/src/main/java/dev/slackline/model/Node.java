package dev.slackline.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A machine or, with a {@link #count()}, a group of equal machines. */
public final class Node {
    private final String id;
    private final String description;
    private final OptionalInt count;
    private final double speed;
    private final double cores;
    private final double failureProbability;
    private final double backgroundLoad;
    private final OptionalDouble bandwidth;
    private final Optional<String> rack;
    private final List<String> labels;
    private final Map<String, Double> resources;
    private final double idlePower;
    private final OptionalDouble maxPower;
    private final OptionalDouble pricePerHour;
    private final boolean alwaysOn;
    private final boolean draining;
    private final boolean cordoned;
    private final List<PowerState> lowerStates;

    /** Takes the collections frozen, so that the members of a group share them. */
    private Node(Builder builder, String id, OptionalInt count, List<String> labels, Map<String, Double> resources) {
        this.id = id;
        description = builder.description;
        this.count = count;
        speed = builder.speed;
        cores = builder.cores;
        failureProbability = builder.failureProbability;
        backgroundLoad = builder.backgroundLoad;
        bandwidth = builder.bandwidth;
        rack = builder.rack;
        this.labels = labels;
        this.resources = resources;
        idlePower = builder.idlePower;
        maxPower = builder.maxPower;
        pricePerHour = builder.pricePerHour;
        alwaysOn = builder.alwaysOn;
        draining = builder.draining;
        cordoned = builder.cordoned;
        lowerStates = List.copyOf(builder.lowerStates);
    }

    /** Starts a single node with one core of speed 1. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = new Builder(id);
        builder.description = description;
        builder.count = count;
        builder.speed = speed;
        builder.cores = cores;
        builder.failureProbability = failureProbability;
        builder.backgroundLoad = backgroundLoad;
        builder.bandwidth = bandwidth;
        builder.rack = rack;
        builder.labels.addAll(labels);
        builder.resources.putAll(resources);
        builder.idlePower = idlePower;
        builder.maxPower = maxPower;
        builder.pricePerHour = pricePerHour;
        builder.alwaysOn = alwaysOn;
        builder.draining = draining;
        builder.cordoned = cordoned;
        builder.lowerStates.addAll(lowerStates);
        return builder;
    }

    /** The name, unique in the cluster. */
    public String id() {
        return id;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** If present, this stands for that many nodes named {@code id-0}, {@code id-1} and so on. */
    public OptionalInt count() {
        return count;
    }

    /** Work per second on each core. Default 1. */
    public double speed() {
        return speed;
    }

    /** The number of cores, at least 1 and not necessarily whole. Default 1. */
    public double cores() {
        return cores;
    }

    /** The part of its cores that cannot be counted on, in [0, 1). Default 0. */
    public double failureProbability() {
        return failureProbability;
    }

    /** Cores that others use. Default 0. */
    public double backgroundLoad() {
        return backgroundLoad;
    }

    /** Bytes a second that it can send, and likewise receive, if limited. */
    public OptionalDouble bandwidth() {
        return bandwidth;
    }

    /** Its rack. Nodes without one share a rack. */
    public Optional<String> rack() {
        return rack;
    }

    /** The labels that operators may require. */
    public List<String> labels() {
        return labels;
    }

    /** The amount of each named resource. One that is not listed is 0. */
    public Map<String, Double> resources() {
        return resources;
    }

    /** Watts when it is on and idle. Default 0. */
    public double idlePower() {
        return idlePower;
    }

    /** What an hour costs while it is on, in any currency. Default 0. */
    public double pricePerHour() {
        return pricePerHour.orElse(0);
    }

    /** Whether it was given a {@link #pricePerHour()}, if only 0. */
    public boolean hasPrice() {
        return pricePerHour.isPresent();
    }

    /** Whether it is on, and so draws power and is paid for, even when it holds nothing. Default false. */
    public boolean alwaysOn() {
        return alwaysOn;
    }

    /** Whether it may hold nothing, as when it is lost. Default false. */
    public boolean draining() {
        return draining;
    }

    /** Whether no instance may arrive on it. In a re-placement, those that are there may stay. Default false. */
    public boolean cordoned() {
        return cordoned;
    }

    /** Its DVFS states. State 0 is the node itself, and state k the k-th entry. */
    public List<PowerState> lowerStates() {
        return lowerStates;
    }

    /** Watts under full load. Default {@link #idlePower()}. */
    public double maxPower() {
        return maxPower.orElse(idlePower);
    }

    /** The single nodes that this stands for: itself, or the members of its group. */
    public List<Node> members() {
        if (count.isEmpty()) {
            return List.of(this);
        }
        List<Node> members = new ArrayList<>(count.getAsInt());
        Builder fields = toBuilder();
        for (int k = 0; k < count.getAsInt(); k++) {
            members.add(new Node(fields, id + "-" + k, OptionalInt.empty(), labels, resources));
        }
        return Collections.unmodifiableList(members);
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return "node " + Checks.quote(id);
    }

    /** Collects and checks the fields of a {@link Node}. Not thread-safe. */
    public static final class Builder {
        private final String id;
        private String description = "";
        private OptionalInt count = OptionalInt.empty();
        private double speed = 1;
        private double cores = 1;
        private double failureProbability;
        private double backgroundLoad;
        private OptionalDouble bandwidth = OptionalDouble.empty();
        private Optional<String> rack = Optional.empty();
        private final List<String> labels = new ArrayList<>();
        private final Map<String, Double> resources = new LinkedHashMap<>();
        private double idlePower;
        private OptionalDouble maxPower = OptionalDouble.empty();
        private OptionalDouble pricePerHour = OptionalDouble.empty();
        private boolean alwaysOn;
        private boolean draining;
        private boolean cordoned;
        private final List<PowerState> lowerStates = new ArrayList<>();

        private Builder(String id) {
            this.id = Checks.id("node", "id", id);
        }

        /** Sets {@link Node#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Node#count()}. */
        public Builder count(int count) {
            this.count = OptionalInt.of(Checks.count(this, "count", count, SizeLimits.NODES));
            return this;
        }

        /** Sets {@link Node#speed()}. */
        public Builder speed(double speed) {
            this.speed = Checks.positive(this, "speed", speed);
            return this;
        }

        /** Sets {@link Node#cores()}. */
        public Builder cores(double cores) {
            this.cores = Checks.atLeastOne(this, "cores", cores);
            return this;
        }

        /** Sets {@link Node#failureProbability()}. */
        public Builder failureProbability(double failureProbability) {
            this.failureProbability = Checks.probability(this, "failureProbability", failureProbability);
            return this;
        }

        /** Sets {@link Node#backgroundLoad()}. */
        public Builder backgroundLoad(double backgroundLoad) {
            this.backgroundLoad = Checks.nonNegative(this, "backgroundLoad", backgroundLoad);
            return this;
        }

        /** Sets {@link Node#bandwidth()}. */
        public Builder bandwidth(double bandwidth) {
            this.bandwidth = OptionalDouble.of(Checks.positive(this, "bandwidth", bandwidth));
            return this;
        }

        /** Sets {@link Node#rack()}. */
        public Builder rack(String rack) {
            this.rack = Optional.of(rack);
            return this;
        }

        /** Sets {@link Node#idlePower()}. */
        public Builder idlePower(double idlePower) {
            this.idlePower = Checks.nonNegative(this, "idlePower", idlePower);
            return this;
        }

        /** Sets {@link Node#maxPower()}. */
        public Builder maxPower(double maxPower) {
            this.maxPower = OptionalDouble.of(Checks.nonNegative(this, "maxPower", maxPower));
            return this;
        }

        /** Sets {@link Node#pricePerHour()}. */
        public Builder pricePerHour(double pricePerHour) {
            this.pricePerHour = OptionalDouble.of(Checks.nonNegative(this, "pricePerHour", pricePerHour));
            return this;
        }

        /** Sets {@link Node#alwaysOn()}. */
        public Builder alwaysOn(boolean alwaysOn) {
            this.alwaysOn = alwaysOn;
            return this;
        }

        /** Sets {@link Node#draining()}. */
        public Builder draining(boolean draining) {
            this.draining = draining;
            return this;
        }

        /** Sets {@link Node#cordoned()}. */
        public Builder cordoned(boolean cordoned) {
            this.cordoned = cordoned;
            return this;
        }

        /** Adds a label. */
        public Builder label(String label) {
            labels.add(Objects.requireNonNull(label));
            return this;
        }

        /** Sets how much of a resource it has. */
        public Builder resource(String resource, double amount) {
            resources.put(resource, Checks.nonNegative(this, "the resource ", resource, amount));
            return this;
        }

        /** Adds a DVFS state: a fraction of the full frequency in (0, 1), and watts when idle and under full load. */
        public Builder lowerState(double frequency, double idleWatts, double maxWatts) {
            String place = this + ", lower state " + (lowerStates.size() + 1);
            if (!(frequency > 0 && frequency < 1)) {
                throw Checks.refuse(place, "frequency must be above 0 and under 1, but is " + frequency);
            }
            SizeLimits.check(this, "the number of lowerStates", lowerStates.size() + 1L, SizeLimits.LOWER_STATES);
            Checks.positive(place, "frequency", frequency);
            Checks.powerRange(
                    place,
                    Checks.nonNegative(place, "idlePower", idleWatts),
                    Checks.nonNegative(place, "maxPower", maxWatts));
            lowerStates.add(new PowerState(frequency, idleWatts, maxWatts));
            return this;
        }

        /** Returns the node, or throws {@link InvalidInputException} if its fields do not agree. */
        public Node build() {
            Checks.powerRange(this, idlePower, maxPower.orElse(idlePower));
            return new Node(this, id, count, List.copyOf(labels), Checks.frozen(resources));
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "node " + Checks.quote(id);
        }
    }
}
