package dev.slackline.simulator;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.online.Controller;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How long to simulate, what changes meanwhile, and who reacts to it. Immutable. */
public final class Scenario {
    private static final Duration USUAL_DURATION = Duration.ofSeconds(60);

    private final @Nullable Duration duration;
    private final Duration warmUp;
    private final long seed;
    private final Trace trace;
    private final String controller;
    private final @Nullable Supplier<Controller> ownController;
    private final Objective objective;
    private final Duration controlInterval;
    private final Duration restartTime;
    private final int queueCapacity;
    private final Consumer<Period> listener;

    private Scenario(Builder builder) {
        duration = builder.duration;
        warmUp = builder.warmUp;
        seed = builder.seed;
        trace = builder.trace;
        controller = builder.controller;
        ownController = builder.ownController;
        objective = builder.objective;
        controlInterval = builder.controlInterval;
        restartTime = builder.restartTime;
        queueCapacity = builder.queueCapacity;
        listener = builder.listener;
    }

    /** Starts a scenario with all defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = ownController == null
                ? builder().controller(controller)
                : builder().controller(controller, ownController);
        builder.duration = duration;
        return builder.warmUp(warmUp)
                .seed(seed)
                .trace(trace)
                .objective(objective)
                .controlInterval(controlInterval)
                .restartTime(restartTime)
                .queueCapacity(queueCapacity)
                .listener(listener);
    }

    /** The names of the controllers. More may come. */
    public static List<String> controllers() {
        return Controllers.NAMES;
    }

    /**
     * How much time is simulated. Default 60 s, or until 60 s after the trace's last event if that would otherwise not happen.
     * One pass of a task graph takes as long as it takes.
     */
    public Duration duration() {
        if (duration != null) {
            return duration;
        }
        double usual = seconds(USUAL_DURATION);
        return trace.end() < usual ? USUAL_DURATION : Duration.ofSeconds((long) Math.ceil(trace.end() + usual));
    }

    /** How many events of the trace come too late to happen within a duration that was set. */
    public long eventsAfterTheEnd() {
        double end = seconds(duration());
        return trace.changes().stream().filter(change -> change.time() >= end).count();
    }

    /** The first part of the duration, which the applications' figures leave out. Default none. */
    public Duration warmUp() {
        return warmUp;
    }

    /** The seed of all chance, the controller's too. Default 1. */
    public long seed() {
        return seed;
    }

    /** What changes during the run. Default nothing. */
    public Trace trace() {
        return trace;
    }

    /** Who moves instances during the run: one of {@link #controllers()}, or a name of one's own. Default {@code none}. */
    public String controller() {
        return controller;
    }

    /** What the searching controllers and the first placement aim for. Default latency. */
    public Objective objective() {
        return objective;
    }

    /** How often the controller looks at the system. Default 1 s. */
    public Duration controlInterval() {
        return controlInterval;
    }

    /** How long a moved instance pauses, beyond the transfer of its state. Default 1 s. */
    public Duration restartTime() {
        return restartTime;
    }

    /** How many tuples an instance holds before its senders have to wait. Default 1,024. */
    public int queueCapacity() {
        return queueCapacity;
    }

    boolean isControlled() {
        return ownController != null || !controller.equals(Controllers.NONE);
    }

    Controller startController() {
        return ownController == null ? Controllers.start(this) : ownController.get();
    }

    Consumer<Period> listener() {
        return listener;
    }

    static double seconds(Duration duration) {
        return (double) duration.toSeconds() + duration.toNanosPart() / 1e9;
    }

    /** Collects a {@link Scenario}, and refuses a bad value with {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private @Nullable Duration duration;
        private Duration warmUp = Duration.ZERO;
        private long seed = 1;
        private Trace trace = Trace.builder().build();
        private String controller = Controllers.NONE;
        private @Nullable Supplier<Controller> ownController;
        private Objective objective = Objective.LATENCY;
        private Duration controlInterval = Duration.ofSeconds(1);
        private Duration restartTime = Duration.ofSeconds(1);
        private int queueCapacity = 1024;
        private Consumer<Period> listener = slice -> {};

        private Builder() {}

        /** Sets {@link Scenario#duration()}. */
        public Builder duration(Duration duration) {
            this.duration = positive("duration", duration);
            return this;
        }

        /** Sets {@link Scenario#warmUp()}. */
        public Builder warmUp(Duration warmUp) {
            this.warmUp = notNegative("warm-up", warmUp);
            return this;
        }

        /** Sets {@link Scenario#seed()}. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Sets {@link Scenario#trace()}. */
        public Builder trace(Trace trace) {
            this.trace = Objects.requireNonNull(trace);
            return this;
        }

        /** Sets {@link Scenario#controller()}. */
        public Builder controller(String controller) {
            this.controller = Controllers.known(controller);
            ownController = null;
            return this;
        }

        /**
         * Runs a controller of one's own, such as one with a budget, under a name that the results will carry. As a
         * controller has a memory, each run asks for a new one. Its clock is the run's, and is negative when it is asked
         * for the first placement.
         */
        public Builder controller(String name, Supplier<Controller> factory) {
            controller = Objects.requireNonNull(name);
            ownController = Objects.requireNonNull(factory);
            return this;
        }

        /** Sets {@link Scenario#objective()}. */
        public Builder objective(Objective objective) {
            this.objective = Objects.requireNonNull(objective);
            return this;
        }

        /** Sets {@link Scenario#controlInterval()}. */
        public Builder controlInterval(Duration controlInterval) {
            this.controlInterval = positive("control interval", controlInterval);
            return this;
        }

        /** Sets {@link Scenario#restartTime()}. */
        public Builder restartTime(Duration restartTime) {
            this.restartTime = notNegative("restart time", restartTime);
            return this;
        }

        /** Sets {@link Scenario#queueCapacity()}. */
        public Builder queueCapacity(int queueCapacity) {
            if (queueCapacity < 1) {
                throw new InvalidInputException("queue capacity", "it must be at least 1, not " + queueCapacity);
            }
            this.queueCapacity = queueCapacity;
            return this;
        }

        /**
         * Reports each slice of the {@link Simulation#timeline()} as it ends, on the calling thread, as for showing
         * progress. What the listener throws ends the run and reaches the caller.
         */
        public Builder listener(Consumer<Period> listener) {
            this.listener = Objects.requireNonNull(listener);
            return this;
        }

        /** Returns the scenario. */
        public Scenario build() {
            Scenario scenario = new Scenario(this);
            if (warmUp.compareTo(scenario.duration()) >= 0) {
                throw new InvalidInputException(
                        "warm-up", "it must be shorter than the duration of " + seconds(scenario.duration()) + " s");
            }
            return scenario;
        }

        private static Duration positive(String name, Duration value) {
            if (notNegative(name, value).isZero()) {
                throw new InvalidInputException(name, "it must be longer than 0");
            }
            return value;
        }

        private static Duration notNegative(String name, Duration value) {
            if (value.isNegative()) {
                throw new InvalidInputException(name, "it must not be negative");
            }
            return value;
        }
    }
}
