package dev.slackline.model;

import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Applications to place, and the cluster to place them on. */
public final class Problem {
    /** The most instances that a problem may have. */
    public static final int MAX_INSTANCES = 2_000_000;

    private final String description;
    private final Timing timing;
    private final double variability;
    private final boolean contention;
    private final List<Application> applications;
    private final Cluster cluster;
    private final List<UserRule> rules;
    private final Set<String> leftOut;

    private Problem(Builder builder) {
        description = builder.description;
        timing = builder.timing;
        variability = builder.variability;
        contention = builder.contention;
        applications = List.copyOf(builder.applications);
        cluster = builder.cluster.build();
        rules = List.copyOf(builder.rules);
        leftOut = Set.copyOf(builder.leftOut);
    }

    /** Starts a problem without applications or nodes. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = builder();
        builder.leftOut.addAll(leftOut);
        return builder.description(description)
                .timing(timing)
                .variability(variability)
                .contention(contention)
                .applications(applications)
                .cluster(cluster)
                .rules(rules);
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** How vertices share a node. Default {@link Timing#PIPELINED}. */
    public Timing timing() {
        return timing;
    }

    /** How much queueing there is: 1 is M/M/1, 0.5 is M/D/1 and 0 is none. Default 1. */
    public double variability() {
        return variability;
    }

    /** Whether threads wait for a core. Default true. */
    public boolean contention() {
        return contention;
    }

    /** The applications, as declared. */
    public List<Application> applications() {
        return applications;
    }

    /** The nodes and their network. */
    public Cluster cluster() {
        return cluster;
    }

    /** The caller's own rules and figures. Hard ones are listed from the gravest down. */
    public List<UserRule> rules() {
        return rules;
    }

    /** The ids of the applications that {@link #without} has removed. */
    public Set<String> leftOut() {
        return leftOut;
    }

    /** Returns a copy without some applications, which its {@link #rules()} may still name. Unknown ids are passed over. */
    public Problem without(Collection<String> ids) {
        if (ids.isEmpty()) {
            return this;
        }
        Set<String> removed = Set.copyOf(ids);
        Builder rest = toBuilder();
        applications.stream().map(Application::id).filter(removed::contains).forEach(rest.leftOut::add);
        rest.applications.removeIf(application -> removed.contains(application.id()));
        // A part of a valid problem is valid.
        return new Problem(rest);
    }

    /** Returns a copy in which every stream from one operator to another is changed, as when its weights must go. */
    public Problem withStream(String application, String from, String to, Consumer<Stream.Builder> change) {
        return Edits.changeStreams(this, application, from, to, change);
    }

    /** Returns a copy in which one operator is changed, as when its rate or parallelism has. */
    public Problem withOperator(String application, String operator, Consumer<Operator.Builder> change) {
        return Edits.changeOperator(this, application, operator, change);
    }

    /**
     * Returns a copy in which one node, or a whole counted group, is changed. A node is lost with
     * {@code withNode("worker-2", node -> node.draining(true))}. Changing one member of a group spells the group out.
     */
    public Problem withNode(String node, Consumer<Node.Builder> change) {
        return withNodes(Map.of(node, change));
    }

    /** As {@link #withNode} for each of some nodes by id, in one pass. */
    public Problem withNodes(Map<String, Consumer<Node.Builder>> changes) {
        return Edits.changeNodes(this, changes);
    }

    /** Returns a copy in which every operator's {@code rate} is multiplied by a factor. */
    public Problem withRatesTimes(double factor) {
        return Edits.scaleRates(this, factor);
    }

    /** Collects and checks the parts of a {@link Problem}. Not thread-safe. */
    public static final class Builder {
        private String description = "";
        private Timing timing = Timing.PIPELINED;
        private double variability = 1;
        private boolean contention = true;
        private final List<Application> applications = new ArrayList<>();
        private Cluster.Builder cluster = Cluster.builder();
        private final List<UserRule> rules = new ArrayList<>();
        private final Set<String> leftOut = new HashSet<>();

        private Builder() {}

        /** Sets {@link Problem#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Problem#timing()}. */
        public Builder timing(Timing timing) {
            this.timing = Objects.requireNonNull(timing);
            return this;
        }

        /** Sets {@link Problem#variability()}. */
        public Builder variability(double variability) {
            this.variability = Checks.nonNegative(this, "variability", variability);
            return this;
        }

        /** Sets {@link Problem#contention()}. */
        public Builder contention(boolean contention) {
            this.contention = contention;
            return this;
        }

        /** Adds an application. */
        public Builder application(Application application) {
            applications.add(Objects.requireNonNull(application));
            return this;
        }

        /** Adds an application. */
        public Builder application(String id, Consumer<Application.Builder> fields) {
            return application(Checks.filled(Application.builder(id), fields).build());
        }

        /** Replaces all of {@link Problem#applications()}. */
        public Builder applications(List<Application> all) {
            applications.clear();
            applications.addAll(all);
            return this;
        }

        /** Replaces the cluster, with the nodes added so far. */
        public Builder cluster(Cluster cluster) {
            this.cluster = cluster.toBuilder();
            return this;
        }

        /** Sets fields of the cluster, keeping what it has. */
        public Builder cluster(Consumer<Cluster.Builder> fields) {
            fields.accept(cluster);
            return this;
        }

        /** Adds a single node to the cluster. */
        public Builder node(String id, Consumer<Node.Builder> fields) {
            cluster.node(id, fields);
            return this;
        }

        /** Adds {@code count} equal nodes named {@code id-0}, {@code id-1} and so on to the cluster. */
        public Builder nodes(String id, int count, Consumer<Node.Builder> fields) {
            cluster.nodes(id, count, fields);
            return this;
        }

        /** Adds a rule or a figure of one's own. */
        public Builder rule(UserRule rule) {
            rules.add(Objects.requireNonNull(rule));
            return this;
        }

        /** Replaces all of {@link Problem#rules()}. */
        public Builder rules(List<UserRule> all) {
            rules.clear();
            rules.addAll(all);
            return this;
        }

        /** Returns the problem, or throws {@link InvalidInputException} if its parts do not agree. */
        public Problem build() {
            Problem problem = new Problem(this);
            SizeLimits.check(problem);
            References.checkApplications(problem);
            References.checkRules(problem);
            Magnitudes.check(problem);
            if (timing == Timing.EXCLUSIVE) {
                refuseWhatNeedsPipelining(problem);
            }
            return problem;
        }

        private static void refuseWhatNeedsPipelining(Problem problem) {
            String why = " has no meaning in exclusive timing; remove it, or use pipelined timing";
            if (problem.cluster.remoteWorkPerTuple() > 0) {
                throw Checks.refuse("cluster", "remoteWorkPerTuple" + why);
            }
            if (problem.cluster.remoteWorkPerByte() > 0) {
                throw Checks.refuse("cluster", "remoteWorkPerByte" + why);
            }
            for (Application application : problem.applications) {
                for (Operator operator : application.operators()) {
                    if (operator.waitTime() > 0) {
                        throw Checks.refuse(application, operator, "wait" + why);
                    }
                }
            }
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "problem";
        }
    }
}
