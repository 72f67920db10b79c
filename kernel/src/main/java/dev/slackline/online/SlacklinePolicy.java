package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import java.util.Optional;

/** Uses both papers' triggers and any broken limit, and searches from the running placement. */
record SlacklinePolicy(Options options, Budget budget, ServiceLevels levels) implements Policy {
    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return levels.danger(observation, minimal)
                .or(() -> minimal.violations().stream()
                        .findFirst()
                        .map(violation -> "the " + violation.rule() + " limit is exceeded"
                                + violation
                                        .node()
                                        .map(node -> " on node \"" + node + "\"")
                                        .orElse("")))
                .or(() -> drift);
    }

    @Override
    public Result plan(Observation observation, Result minimal) {
        Result planned = Slackline.replan(observation.problem(), observation.running(), options, budget);
        return planned.feasible() || PlanChecks.isEnough(observation, planned, minimal, options.objective(), budget)
                ? planned
                : minimal;
    }
}
