package dev.slackline.online;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A running system at one moment. It stands alone: nothing carries over from earlier observations, so a node is up unless
 * this one says otherwise. Immutable and thread-safe.
 */
public final class Observation {
    private final double time;
    private final Problem declared;
    private final Problem problem;
    private final Placement running;
    private final Map<String, Double> latencies;
    private final Map<String, Double> throughputs;
    private final Map<List<String>, Double> backlogs;

    private Observation(Builder builder) {
        time = builder.time;
        declared = builder.problem;
        problem = builder.measuredProblem();
        running = builder.running;
        latencies = Map.copyOf(builder.latencies);
        throughputs = Map.copyOf(builder.throughputs);
        backlogs = Map.copyOf(builder.backlogs);
    }

    private Observation(Observation original, Problem problem, Set<String> unmeasured) {
        this.problem = problem;
        time = original.time;
        declared = original.declared;
        running = original.running;
        backlogs = original.backlogs;
        latencies = new HashMap<>(original.latencies);
        throughputs = new HashMap<>(original.throughputs);
        latencies.keySet().removeAll(unmeasured);
        throughputs.keySet().removeAll(unmeasured);
    }

    /**
     * Starts an observation.
     *
     * @param seconds the time on any clock of the caller's that does not run backwards
     * @param problem the applications and nodes that there are now; the builder puts measurements over its figures
     * @param running what runs where; it may be partial or stale, and is empty before the first placement
     */
    public static Builder builder(double seconds, Problem problem, Placement running) {
        return new Builder(seconds, problem, running);
    }

    /** The time in seconds. */
    public double time() {
        return time;
    }

    /** The problem with the measured rates, costs and background loads, and with the nodes that are down marked as draining. */
    public Problem problem() {
        return problem;
    }

    /** What runs where. */
    public Placement running() {
        return running;
    }

    /** An application's latency in seconds, if it was measured. */
    public OptionalDouble latency(String application) {
        return measured(latencies, application);
    }

    /** The tuples a second that an application took in, if they were measured. */
    public OptionalDouble throughput(String application) {
        return measured(throughputs, application);
    }

    /** The tuples that wait outside for an operator, if they were measured. */
    public OptionalDouble backlog(String application, String operator) {
        return measured(backlogs, List.of(application, operator));
    }

    Set<String> runningApplications() {
        return running.assignments().keySet().stream()
                .map(Instance::application)
                .collect(Collectors.toSet());
    }

    /** The problem as it was given, without the measurements. */
    Problem declared() {
        return declared;
    }

    /** The same with another {@link #problem()}, for which the latency and throughput of some applications no longer hold. */
    Observation of(Problem other, Set<String> unmeasured) {
        return new Observation(this, other, unmeasured);
    }

    private static <K> OptionalDouble measured(Map<K, Double> values, K key) {
        Double value = values.get(key);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Collects measurements, and throws {@link InvalidInputException} for an unknown name or a bad number. Not thread-safe. */
    public static final class Builder {
        static final String PLACE = "observation";

        private final double time;
        private final Placement running;
        private final Problem problem;
        private final Map<String, Application> applications = new LinkedHashMap<>();

        /** All operators of each application that has a measured one, by id. */
        private final Map<String, Map<String, Operator>> operators = new HashMap<>();

        /** The whole input of operators, by application and id. */
        private final Map<String, Map<String, Double>> inputs = new HashMap<>();

        private final Map<String, Double> nodeLoads = new LinkedHashMap<>();
        private final Map<String, Double> latencies = new HashMap<>();
        private final Map<String, Double> throughputs = new HashMap<>();
        private final Map<List<String>, Double> backlogs = new HashMap<>();
        private final Map<String, Consumer<Node.Builder>> down = new LinkedHashMap<>();

        private Builder(double time, Problem problem, Placement running) {
            if (!Double.isFinite(time)) {
                throw new InvalidInputException(PLACE, "the time must be finite, but is " + time);
            }
            this.time = time;
            this.problem = problem;
            this.running = Objects.requireNonNull(running);
            problem.applications().forEach(application -> applications.put(application.id(), application));
        }

        /**
         * Sets the tuples a second that all instances of an operator take in, from outside and from its streams together, as by {@link
         * Application#withInputRates}.
         */
        public Builder rate(String application, String operator, double tuplesPerSecond) {
            operatorOf(application, operator);
            inputs.computeIfAbsent(application, id -> new HashMap<>()).put(operator, checked("rate", tuplesPerSecond));
            return this;
        }

        /** Sets the tuples a second that enter an operator from outside, on top of what its streams bring. */
        public Builder outsideRate(String application, String operator, double tuplesPerSecond) {
            return replace(application, edit(application, operator).rate(tuplesPerSecond));
        }

        /**
         * Sets the tuples that wait outside for an operator, such as a consumer's lag. A controller that rescales then rides out short
         * bursts, and widens enough to catch up. The operator's rate should be what is offered: its intake plus the growth of this.
         */
        public Builder backlog(String application, String operator, double tuples) {
            operatorOf(application, operator);
            backlogs.put(List.of(application, operator), checked("backlog", tuples));
            return this;
        }

        /** Sets an operator's work per tuple. Its {@code costs} still win where it has any; change those in the problem. */
        public Builder work(String application, String operator, double work) {
            return replace(application, edit(application, operator).work(work));
        }

        /** Sets the seconds per tuple that an operator waits for something outside. */
        public Builder wait(String application, String operator, double seconds) {
            return replace(application, edit(application, operator).wait(seconds));
        }

        /** Sets the tuples that an operator puts out for each that it takes in. */
        public Builder selectivity(String application, String operator, double selectivity) {
            return replace(application, edit(application, operator).selectivity(selectivity));
        }

        /** Sets an application's latency in seconds. Without it, the model's figure is held against the service level. */
        public Builder latency(String application, double seconds) {
            latencies.put(known(application).id(), checked("latency", seconds));
            return this;
        }

        /** Sets the tuples a second that an application took in from outside. */
        public Builder throughput(String application, double tuplesPerSecond) {
            throughputs.put(known(application).id(), checked("throughput", tuplesPerSecond));
            return this;
        }

        /**
         * Sets the cores in use on a single node, by the instances and by all else. What the model cannot put down to the instances that
         * run there becomes its {@code backgroundLoad}, unless that is within 5% of its cores of the declared one.
         */
        public Builder nodeLoad(String node, double cores) {
            nodeLoads.put(Objects.requireNonNull(node), checked("load", cores));
            return this;
        }

        /** Says that a node of the problem is lost. */
        public Builder nodeDown(String node) {
            down.put(Objects.requireNonNull(node), fields -> fields.draining(true));
            return this;
        }

        /** Returns the observation. */
        public Observation build() {
            return new Observation(this);
        }

        private Problem measuredProblem() {
            Problem measured = operators.isEmpty()
                    ? problem
                    : problem.toBuilder()
                            .applications(applications.values().stream()
                                    .map(this::measured)
                                    .toList())
                            .build();
            return BackgroundLoads.inferred(measured, running, nodeLoads).withNodes(down);
        }

        private Application measured(Application application) {
            Map<String, Operator> changed = operators.get(application.id());
            if (changed == null) {
                return application;
            }
            // The model refuses a least throughput without any rate, and a silent source is no fault of the caller's.
            Application edited = withoutThroughput(application)
                    .operators(List.copyOf(changed.values()))
                    .build()
                    .withInputRates(inputs.getOrDefault(application.id(), Map.of()));
            boolean silenced = edited.operators().stream().allMatch(operator -> operator.rate() == 0);
            return silenced || application.minThroughput().isEmpty()
                    ? edited
                    : edited.toBuilder()
                            .minThroughput(application.minThroughput().getAsDouble())
                            .build();
        }

        private static Application.Builder withoutThroughput(Application application) {
            Application.Builder copy = Application.builder(application.id())
                    .description(application.description())
                    .priority(application.priority())
                    .streams(application.streams());
            application.maxLatency().ifPresent(copy::maxLatency);
            application.together().forEach(copy::together);
            application.apart().forEach(copy::apart);
            application.apartRacks().forEach(copy::apartRacks);
            return copy;
        }

        private Operator.Builder edit(String application, String operator) {
            return operatorOf(application, operator).toBuilder();
        }

        private Operator operatorOf(String application, String operator) {
            Map<String, Operator> byId = operatorsOf(application);
            Operator found = byId.get(operator);
            if (found == null) {
                throw InvalidInputException.unknown(
                        PLACE + ", " + known(application), "operator", operator, byId.keySet());
            }
            return found;
        }

        private Builder replace(String application, Operator.Builder edited) {
            Operator operator = edited.build();
            operatorsOf(application).put(operator.id(), operator);
            return this;
        }

        private Map<String, Operator> operatorsOf(String application) {
            return operators.computeIfAbsent(application, id -> {
                Map<String, Operator> byId = new LinkedHashMap<>();
                known(id).operators().forEach(operator -> byId.put(operator.id(), operator));
                return byId;
            });
        }

        private Application known(String id) {
            Application application = applications.get(id);
            if (application == null) {
                throw InvalidInputException.unknown(PLACE, "application", id, applications.keySet());
            }
            return application;
        }

        private static double checked(String what, double value) {
            if (!(value >= 0 && Double.isFinite(value))) {
                throw new InvalidInputException(
                        PLACE, "the " + what + " must be finite and 0 or more, but is " + value);
            }
            return value;
        }
    }
}
