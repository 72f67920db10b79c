package dev.slackline;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What {@link Slackline#size} must provide for. Immutable and thread-safe: each {@code with} method returns a changed copy. */
public final class Sizing {
    private final double load;
    private final Loss survives;
    private final Set<String> applications;
    private final Optional<Placement> running;
    private final Budget budget;

    /** What may fail, with everything else still finding a feasible placement. */
    public enum Loss {
        /** No spare room is needed. */
        NOTHING,
        /** Any one node. */
        NODE,
        /** All nodes of any one rack. */
        RACK;

        dev.slackline.internal.search.size.Loss internal() {
            return dev.slackline.internal.search.size.Loss.valueOf(name());
        }
    }

    private Sizing(double load, Loss survives, Set<String> applications, Optional<Placement> running, Budget budget) {
        this.applications = applications;
        this.running = running;
        this.budget = budget;
        this.load = load;
        this.survives = survives;
    }

    /** Sizes for so many times the problem's rates, with no spare room for a loss. */
    public static Sizing forLoad(double factor) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new InvalidInputException("sizing", "the load must be a finite factor above 0, but is " + factor);
        }
        return new Sizing(factor, Loss.NOTHING, Set.of(), Optional.empty(), Budget.unlimited());
    }

    /** Sets the loss that the answer must bear. */
    public Sizing withSurvivalOf(Loss loss) {
        return new Sizing(load, Objects.requireNonNull(loss), applications, running, budget);
    }

    /** Starts from what runs. The answer is then a re-placement of it, whose moves keep the budget. */
    public Sizing withRunning(Placement placement, Budget limits) {
        return new Sizing(load, survives, applications, Optional.of(placement), Objects.requireNonNull(limits));
    }

    /** Lets only these applications change their parallelism; none stands for all. Running instances then move only to make room. */
    public Sizing withApplications(Collection<String> ids) {
        return new Sizing(load, survives, Set.copyOf(ids), running, budget);
    }

    Set<String> applications() {
        return applications;
    }

    Optional<Placement> running() {
        return running;
    }

    Budget budget() {
        return budget;
    }

    /** The factor on all rates. */
    public double load() {
        return load;
    }

    /** The loss that the answer must bear. */
    public Loss survives() {
        return survives;
    }
}
