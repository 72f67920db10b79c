package dev.slackline.online;

import dev.slackline.Move;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a {@link Controller} advises, and why. Immutable and thread-safe. */
public final class Plan {
    private final Result result;
    private final List<Move> moves;
    private final boolean changes;
    private final String reason;

    private Plan(Result result, List<Move> moves, boolean changes, String reason) {
        this.result = result;
        this.moves = moves;
        this.changes = changes;
        this.reason = reason;
    }

    /**
     * The plan that takes an observed system to a result's placement, for a controller of one's own.
     *
     * @param result from placing, re-placing or evaluating {@link Observation#problem()}
     */
    public static Plan of(Observation observation, Result result, String reason) {
        List<Move> moves = result.moves()
                .orElseGet(() -> Slackline.moves(observation.problem(), observation.running(), result.placement()));
        Map<String, Integer> states = observation.running().states();
        boolean rescaled = result.nodes().stream().anyMatch(node -> node.state() != states.getOrDefault(node.id(), 0));
        return new Plan(result, moves, rescaled || !moves.isEmpty(), Objects.requireNonNull(reason));
    }

    /** Whether there is anything to do: a move, or a new DVFS state for a node that is on. */
    public boolean changes() {
        return changes;
    }

    /** Why, in words for people. */
    public String reason() {
        return reason;
    }

    /** The moves, in the order to carry them out. */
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

    Plan because(String why) {
        return new Plan(result, moves, changes, why);
    }
}
