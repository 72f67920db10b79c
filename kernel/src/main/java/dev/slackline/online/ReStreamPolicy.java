package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import java.util.Optional;

/** Re-Stream's Algorithm 4: once a rate has changed enough, Algorithms 2 and 3 and then DVFS. */
final class ReStreamPolicy implements Policy {
    private final Options options;
    private final Budget budget;

    ReStreamPolicy(Options options, Budget budget) {
        this.options = options.withAlgorithm("re-stream").withObjective(Objective.parse("latency,power"));
        this.budget = budget;
    }

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return drift;
    }

    @Override
    public Result plan(Observation observation, Result minimal) {
        Result planned = Slackline.replan(observation.problem(), observation.running(), options, budget);
        // Without its moves the plan may still change DVFS states.
        return PlanChecks.isEnough(observation, planned, minimal, options.objective(), budget)
                ? planned
                : Slackline.replan(observation.problem(), observation.running(), options, budget.withMaxMoves(0));
    }
}
