package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import java.util.Optional;

/** Heeds both papers' triggers and any broken limit, and searches from the running placement. */
record SlacklinePolicy(Options options, Budget budget, ServiceLevels levels) implements Policy {
    @Override
    public Optional<String> trigger(Observation observation, Result held, Optional<String> drift) {
        return levels.danger(observation, held)
                .or(() -> held.violations().stream()
                        .findFirst()
                        .map(violation -> "the " + violation.rule() + " limit is exceeded"
                                + violation
                                        .node()
                                        .map(node -> " on node \"" + node + "\"")
                                        .orElse("")))
                .or(() -> drift);
    }

    @Override
    public Result plan(Observation observation, Result held) {
        Result planned = Slackline.replan(observation.problem(), observation.running(), options, budget);
        return planned.feasible() || Worth.isEnough(observation, planned, held, options.objective(), budget)
                ? planned
                : held;
    }
}
