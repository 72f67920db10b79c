package dev.slackline.online;

import dev.slackline.Move;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a {@link Controller} advises, and why. Immutable and thread-safe. */
public final class Plan {
    private final Problem problem;
    private final Result result;
    private final List<Move> moves;
    private final List<Rescale> rescales;
    private final boolean changes;
    private final String reason;

    private Plan(
            Problem problem, Result result, List<Move> moves, List<Rescale> rescales, boolean changes, String reason) {
        this.problem = problem;
        this.result = result;
        this.moves = moves;
        this.rescales = rescales;
        this.changes = changes;
        this.reason = reason;
    }

    /**
     * The plan that takes an observed system to a result's placement, for a controller of one's own.
     *
     * @param result from placing, re-placing or evaluating {@link Observation#problem()}, or a copy of that with other parallelism
     */
    public static Plan of(Observation observation, Result result, String reason) {
        List<Rescale> rescales = Rescale.between(observation.problem(), result.admitted());
        List<Move> moves = result.moves()
                .orElseGet(() -> Slackline.moves(
                        Rescale.apply(rescales, observation.problem()), observation.running(), result.placement()));
        Map<String, Integer> states = observation.running().states();
        boolean newState = result.nodes().stream().anyMatch(node -> node.state() != states.getOrDefault(node.id(), 0));
        return new Plan(
                Rescale.apply(rescales, observation.declared()),
                result,
                moves,
                rescales,
                newState || !moves.isEmpty() || !rescales.isEmpty(),
                Objects.requireNonNull(reason));
    }

    /** Whether there is anything to do: a move, a rescale, or a new DVFS state for a node that is on. */
    public boolean changes() {
        return changes;
    }

    /** Why, in words for people. */
    public String reason() {
        return reason;
    }

    /** The operators whose parallelism changes. Of the built-in controllers, only one that {@link Controller.Builder#rescales} has any. */
    public List<Rescale> rescales() {
        return rescales;
    }

    /**
     * The problem for the next observation once the plan is carried out: the one that was given to {@link Observation#builder},
     * without the measurements, and with the {@link #rescales()}.
     */
    public Problem problem() {
        return problem;
    }

    /** The moves, in the order to carry them out. An instance that a rescale adds has one, and one that it ends has none. */
    public List<Move> moves() {
        return moves;
    }

    /** The whole placement once the plan is carried out. */
    public Placement placement() {
        return result.placement();
    }

    /** The model's figures for {@link #placement()} under the observed rates and costs. */
    public Result result() {
        return result;
    }

    @Override
    public String toString() {
        return reason + ": " + moves;
    }

    /** The same steps for an observation with other rates, and with further applications that wait. */
    Plan evaluatedFor(Observation other, Collection<String> waiting) {
        Result figures = Slackline.evaluate(
                Rescale.apply(rescales, other.problem()),
                placement().toBuilder().waiting(waiting).build());
        return new Plan(problem, figures, moves, rescales, changes, reason);
    }

    Plan because(String why) {
        return new Plan(problem, result, moves, rescales, changes, why);
    }
}
