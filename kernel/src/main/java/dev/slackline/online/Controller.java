package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Decides, one observation at a time, whether and how to re-place a running system.
 *
 * <pre>{@code
 * Controller controller = Controller.builder("slackline").budget(Budget.unlimited().withMaxMoves(4)).build();
 * Plan plan = controller.step(Observation.builder(now, problem, running).rate("wordcount", "read", 30_000).build());
 * }</pre>
 *
 * <p>A controller remembers when and for which rates it last planned, so it serves one system and is not thread-safe.
 */
@FunctionalInterface
public interface Controller {
    /**
     * Returns what to do now, which is often nothing. The caller may refuse the plan: the next observation says what
     * runs, and if that shows none of the moves, no cool-down begins.
     *
     * @throws InvalidInputException if the observation is earlier than the one before
     */
    Plan step(Observation observation);

    /**
     * The names that {@link #builder} takes.
     *
     * <ul>
     *   <li>{@code slackline} searches from the running placement when rates, costs or nodes have changed, a limit is
     *       broken, or service levels are in danger. It can {@link Builder#rescales rescale} too.
     *   <li>{@code re-stream} is that paper's Algorithm 4: its steps run when rates, costs or nodes have changed.
     *   <li>{@code pa-stream} is that paper's Algorithm 1: when service levels are in danger, its colony searches
     *       afresh, and whatever differs moves.
     * </ul>
     */
    static List<String> names() {
        return List.of("slackline", "re-stream", "pa-stream");
    }

    /** Starts a controller of one of the {@link #names()}, in any letter case. */
    static Builder builder(String name) {
        String lowered = name.toLowerCase(Locale.ROOT);
        if (!names().contains(lowered)) {
            throw InvalidInputException.unknown("controller", "controller", name, names());
        }
        return new Builder(lowered);
    }

    /** Collects the settings of a {@link Controller}. Not thread-safe. */
    final class Builder {
        private final String name;
        private Options options = Options.iterations(20);
        private Budget budget = Budget.unlimited();
        private Duration coolDown = Duration.ofSeconds(30);
        private double rateThreshold = 0.2;
        private double warningBand = 0.1;
        private int candidateLimit = 1;
        private boolean rescales;

        private Builder(String name) {
            this.name = name;
        }

        /**
         * Sets how a step calls {@code replan}: at most five times to search, or ten if it rescales, and some more {@link
         * Options#withoutSearch() without}. Default 20 iterations. The papers' controllers replace the algorithm by their own.
         */
        public Builder options(Options options) {
            this.options = Objects.requireNonNull(options);
            return this;
        }

        /** Sets the limits of each plan, and its least gain. Default {@link Budget#unlimited()}. */
        public Builder budget(Budget budget) {
            this.budget = Objects.requireNonNull(budget);
            return this;
        }

        /** Sets for how long after a plan whose moves were made only forced ones follow. Default 30 seconds. */
        public Builder coolDown(Duration coolDown) {
            require(!coolDown.isNegative(), "the cool-down must not be negative, but is " + coolDown);
            this.coolDown = coolDown;
            return this;
        }

        /** Sets the fraction by which a rate or a cost must differ from the last plan's to call for another. Default 0.2. */
        public Builder rateThreshold(double fraction) {
            require(fraction >= 0, "the rate threshold must be 0 or more, but is " + fraction);
            rateThreshold = fraction;
            return this;
        }

        /** Sets how near to its service level, as a fraction of it, an application is a candidate. Default 0.1. */
        public Builder warningBand(double fraction) {
            require(fraction >= 0 && fraction <= 1, "the warning band must be from 0 to 1, but is " + fraction);
            warningBand = fraction;
            return this;
        }

        /** Sets how many candidates are tolerated: one more calls for a plan, as one missed service level does. Default 1. */
        public Builder candidateLimit(int applications) {
            require(applications >= 0, "the candidate limit must be 0 or more, but is " + applications);
            candidateLimit = applications;
            return this;
        }

        /**
         * Lets {@code slackline} change the parallelism of operators that have a range. Default false, since the caller must then carry
         * out {@link Plan#rescales()}, and observe {@link Plan#problem()} from there on.
         */
        public Builder rescales(boolean rescales) {
            require(
                    !rescales || name.equals("slackline"),
                    "only \"slackline\" can rescale, and \"" + name + "\" cannot");
            this.rescales = rescales;
            return this;
        }

        /** Returns a new controller that has seen nothing yet. */
        public Controller build() {
            Drift drift = new Drift(rateThreshold);
            ServiceLevelTrigger levels = new ServiceLevelTrigger(warningBand, candidateLimit);
            Policy policy = switch (name) {
                case "re-stream" -> new ReStreamPolicy(options, budget);
                case "pa-stream" -> new PaStreamPolicy(options, budget, levels);
                default -> new SlacklinePolicy(options, budget, levels);
            };
            double coolDownSeconds = (double) coolDown.getSeconds() + coolDown.getNano() / 1e9;
            Policy whole = rescales ? new RescalingPolicy(policy, options, budget) : policy;
            return new AdmissionMargin(
                    new TriggeredController(whole, options, budget, drift, coolDownSeconds),
                    options,
                    budget,
                    new Drift(rateThreshold));
        }

        private static void require(boolean holds, String otherwise) {
            if (!holds) {
                throw new InvalidInputException("controller", otherwise);
            }
        }
    }
}
