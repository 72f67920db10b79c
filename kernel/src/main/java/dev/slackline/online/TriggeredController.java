package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all controllers share: forced moves come at once, and anything else waits for a reason and for the cool-down. */
final class TriggeredController implements Controller {
    private final Policy policy;
    private final Options minimalOptions;
    private final Budget forcedOnly;
    private final Drift drift;
    private final double coolDown;
    private double lastStep = Double.NEGATIVE_INFINITY;
    private double lastMove = Double.NEGATIVE_INFINITY;
    private double lastSearch = Double.NEGATIVE_INFINITY;

    /** The last plan if it changes something, until the next observation shows what became of it. */
    private @Nullable Proposal proposal;

    /** A plan, when and from what it was made, and how to forget the search that made it. */
    private record Proposal(Plan plan, double time, Placement before, Runnable forgetSearch) {
        /** Whether any part of it has been carried out, or at least begun. */
        boolean showsIn(Placement running) {
            if (!plan.rescales().isEmpty()
                    && !running.assignments()
                            .keySet()
                            .equals(before.assignments().keySet())) {
                return true;
            }
            return plan.moves().isEmpty()
                    ? !running.states().equals(before.states())
                    : plan.moves().stream()
                            .map(Move::instance)
                            .anyMatch(instance -> !Objects.equals(
                                    running.assignments().get(instance),
                                    before.assignments().get(instance)));
        }
    }

    TriggeredController(Policy policy, Options options, Budget budget, Drift drift, double coolDownSeconds) {
        this.policy = policy;
        this.drift = drift;
        minimalOptions = options.withoutSearch();
        forcedOnly = budget.withMaxMoves(0);
        coolDown = coolDownSeconds;
    }

    @Override
    public Plan step(Observation observation) {
        double now = observation.time();
        if (now < lastStep) {
            throw new InvalidInputException(
                    "observation", "its time is " + now + " s, but the one before was at " + lastStep + " s");
        }
        lastStep = now;
        follow(observation.running());
        Runnable forgetSearch = checkpoint();
        Plan plan = decide(observation);
        if (plan.changes()) {
            proposal = new Proposal(plan, now, observation.running(), forgetSearch);
        }
        return plan;
    }

    /** Only moves that were made start the cool-down. The reason for a plan that was not carried out still stands. */
    private void follow(Placement running) {
        if (proposal == null) {
            return;
        }
        if (proposal.showsIn(running)) {
            lastMove =
                    proposal.plan.moves().isEmpty() && proposal.plan.rescales().isEmpty() ? lastMove : proposal.time;
        } else {
            proposal.forgetSearch.run();
        }
        proposal = null;
    }

    private Runnable checkpoint() {
        double searched = lastSearch;
        Runnable restoreDrift = drift.checkpoint();
        return () -> {
            lastSearch = searched;
            restoreDrift.run();
        };
    }

    private Plan decide(Observation observation) {
        double now = observation.time();
        Result minimal = Slackline.replan(observation.problem(), observation.running(), minimalOptions, forcedOnly);
        policy.observe(observation, minimal);
        Plan least = Plan.of(observation, minimal, "nothing calls for a plan");
        Optional<String> changed = drift.since(observation.problem());
        // A stop costs more than a move, so it is never made before moves within the budget have been tried.
        Optional<String> stop = least.moves().stream()
                .filter(Move::stops)
                .findFirst()
                .map(move ->
                        "application \"" + move.instance().application() + "\" is in the way of a higher priority");
        Optional<String> forced = Optional.of(least.moves().size())
                .filter(count -> count > 0)
                .map(count -> count == 1 ? "1 instance needs a node" : count + " instances need a node");
        Optional<String> trigger = stop.or(() -> forced).or(() -> policy.trigger(observation, minimal, changed));
        if (trigger.isEmpty()) {
            return least.changes() ? least.because("a node is too slow in its DVFS state") : least;
        }
        // A search that found nothing would find nothing again, unless the system has changed since.
        boolean searchedRecently = forced.isEmpty() && changed.isEmpty() && now - lastSearch < coolDown;
        return stop.isEmpty() && (now - lastMove < coolDown || searchedRecently)
                ? least.because(forced.orElse(trigger.get() + ", but the cool-down is not over"))
                : search(observation, minimal, trigger.get());
    }

    private Plan search(Observation observation, Result minimal, String trigger) {
        Plan plan = Plan.of(observation, policy.plan(observation, minimal), trigger);
        lastSearch = observation.time();
        drift.restart(Rescale.apply(plan.rescales(), observation.problem()));
        if (!plan.rescales().isEmpty()) {
            String widths = plan.rescales().stream().map(Rescale::toString).collect(Collectors.joining(", "));
            return plan.because(trigger + "; rescaling " + widths);
        }
        return plan.changes() ? plan : plan.because(trigger + ", but no moves within the budget gain enough");
    }
}
