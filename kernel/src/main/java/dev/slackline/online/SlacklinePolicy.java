package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import java.util.Optional;

/** Uses both papers' triggers and any broken limit, and searches from the running placement. */
record SlacklinePolicy(Options options, Budget budget, ServiceLevels levels) implements Policy {
    /** Unless the budget has its own. Without any, noise would soon overload a node that has just been relieved. */
    private static final double HEADROOM = 0.1;

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return levels.danger(observation, minimal)
                .or(() -> minimal.violations().stream()
                        .filter(Violation::hard)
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
        return Slackline.replan(
                observation.problem(),
                observation.running(),
                options,
                budget.headroom() > 0 ? budget : budget.withHeadroom(HEADROOM));
    }
}
