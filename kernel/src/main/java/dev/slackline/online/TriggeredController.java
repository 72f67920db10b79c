package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import java.util.Optional;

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
        Result minimal = Slackline.replan(observation.problem(), observation.running(), minimalOptions, forcedOnly);
        Plan least = Plan.of(observation, minimal, "nothing calls for a plan");
        Optional<String> changed = drift.since(observation.problem());
        Optional<String> forced = Optional.of(least.moves().size())
                .filter(count -> count > 0)
                .map(count -> count == 1 ? "1 instance needs a node" : count + " instances need a node");
        Optional<String> trigger = forced.or(() -> policy.trigger(observation, minimal, changed));
        if (trigger.isEmpty()) {
            return least.changes() ? least.because("a node is too slow in its DVFS state") : least;
        }
        // A search that found nothing would find nothing again, unless the system has changed since.
        boolean searchedRecently = forced.isEmpty() && changed.isEmpty() && now - lastSearch < coolDown;
        Plan plan = now - lastMove < coolDown || searchedRecently
                ? least.because(forced.orElse(trigger.get() + ", but the cool-down is not over"))
                : search(observation, minimal, trigger.get());
        if (!plan.moves().isEmpty()) {
            lastMove = now;
        }
        return plan;
    }

    private Plan search(Observation observation, Result minimal, String trigger) {
        Plan plan = Plan.of(observation, policy.plan(observation, minimal), trigger);
        lastSearch = observation.time();
        drift.restart(observation.problem());
        return plan.changes() ? plan : plan.because(trigger + ", but no moves within the budget gain enough");
    }
}
