package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import java.util.Optional;

/** Pa-Stream's Algorithm 1 as printed: when service levels are in danger, search afresh and move whatever differs. */
final class PaStreamPolicy implements Policy {
    private final Options options;
    private final Budget budget;
    private final ServiceLevelTrigger levels;

    PaStreamPolicy(Options options, Budget budget, ServiceLevelTrigger levels) {
        this.options = options.withAlgorithm("abc-paper");
        this.budget = budget;
        this.levels = levels;
    }

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return levels.danger(observation, minimal);
    }

    @Override
    public Result plan(Observation observation, Result minimal) {
        Result fresh = Slackline.place(observation.problem(), options);
        // The paper knows neither admission nor a budget, but both are hard limits.
        Result planned = minimal.waiting().isEmpty()
                        && fresh.waiting().isEmpty()
                        && PlanChecks.isWithinBudget(observation, fresh, budget)
                ? fresh
                : Slackline.replan(observation.problem(), observation.running(), options, budget);
        return PlanChecks.isEnough(observation, planned, minimal, options.objective(), budget) ? planned : minimal;
    }
}
