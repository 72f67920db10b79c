package dev.slackline.model;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The node of each instance and the DVFS state of each node, by name. It is tied to no problem, so it may be partial or
 * stale. In {@link Timing#EXCLUSIVE} timing, the instances on a node run in the order of {@link #assignments()}.
 */
public final class Placement {
    private final Map<Instance, String> assignments;
    private final Map<String, Integer> states;
    private final Set<String> waiting;

    private Placement(Builder builder) {
        assignments = Collections.unmodifiableMap(new LinkedHashMap<>(builder.assignments));
        states = Collections.unmodifiableMap(new LinkedHashMap<>(builder.states));
        Set<String> unplaced = new LinkedHashSet<>(builder.waiting);
        if (!unplaced.isEmpty()) {
            assignments.keySet().forEach(instance -> unplaced.remove(instance.application()));
        }
        waiting = Collections.unmodifiableSet(unplaced);
    }

    /** Starts an empty placement. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.assignments.putAll(assignments);
        builder.states.putAll(states);
        builder.waiting.addAll(waiting);
        return builder;
    }

    /** The id of each placed instance's node, in the order in which they were assigned. */
    public Map<Instance, String> assignments() {
        return assignments;
    }

    /** The id of the node that runs an instance; throws {@link InvalidInputException} if this places no such instance. */
    public String nodeOf(String application, String operator, int index) {
        Instance instance = Instance.of(application, operator, index);
        String node = assignments.get(instance);
        if (node == null) {
            throw Checks.refuse("placement", "it has no node for " + instance);
        }
        return node;
    }

    /** The DVFS state of each node that is not in state 0. */
    public Map<String, Integer> states() {
        return states;
    }

    /** The ids of the applications that are left out on purpose, so that the placement is whole without them. */
    public Set<String> waiting() {
        return waiting;
    }

    /** Equal placements have the same nodes and states; the order of the assignments and those that wait are not compared. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Placement that && assignments.equals(that.assignments) && states.equals(that.states);
    }

    @Override
    public int hashCode() {
        return 31 * assignments.hashCode() + states.hashCode();
    }

    @Override
    public String toString() {
        return states.isEmpty() ? assignments.toString() : assignments + " in states " + states;
    }

    /** Collects a {@link Placement}. Not thread-safe. */
    public static final class Builder {
        private final Map<Instance, String> assignments = new LinkedHashMap<>();
        private final Map<String, Integer> states = new LinkedHashMap<>();
        private final Set<String> waiting = new LinkedHashSet<>();

        private Builder() {}

        /** Puts an instance on a node. One that is already placed moves there, and keeps its turn in the order. */
        public Builder assign(Instance instance, String node) {
            assignments.put(Objects.requireNonNull(instance), Objects.requireNonNull(node));
            return this;
        }

        /** Sets a node's DVFS state: 0 is full speed, and k the k-th of {@link Node#lowerStates()}. */
        public Builder state(String node, int state) {
            if (Checks.notNegativeCount("node " + Checks.quote(node), "state", state) == 0) {
                states.remove(node);
            } else {
                states.put(node, state);
            }
            return this;
        }

        /** Adds to {@link Placement#waiting()}. An application that has an instance assigned does not wait. */
        public Builder waiting(Collection<String> applications) {
            waiting.addAll(List.copyOf(applications));
            return this;
        }

        /** Returns the placement. */
        public Placement build() {
            return new Placement(this);
        }
    }
}
