package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.Violation;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Uses both papers' triggers and any broken limit, and searches from the running placement. Every move is a restart, so it takes a
 * mere repair unless the search gains in proportion to its further moves. */
record SlacklinePolicy(Options options, Budget budget, ServiceLevels levels) implements Policy {
    /** Unless the budget has its own. Without any, noise would soon overload a node that has just been relieved. */
    private static final double HEADROOM = 0.1;

    /** So few further moves need only the budget's least gain. */
    private static final int FEW_MOVES = 8;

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
        Budget withRoom = budget.headroom() > 0 ? budget : budget.withHeadroom(HEADROOM);
        Result searched = Slackline.replan(observation.problem(), observation.running(), options, withRoom);
        if (moves(searched) <= moves(minimal) + FEW_MOVES || searched.stop() == Stop.CANCELLED) {
            return searched;
        }
        Result repaired = Slackline.replan(
                observation.problem(),
                observation.running(),
                Options.iterations(0).withObjective(options.objective()),
                withRoom);
        boolean suffices =
                repaired.feasible() && levels.danger(observation, repaired).isEmpty();
        double shareMoved = (double) (moves(searched) - moves(repaired) - FEW_MOVES)
                / searched.placement().assignments().size();
        return suffices && gain(repaired, searched) < shareMoved ? repaired : searched;
    }

    private static int moves(Result result) {
        return result.moves().orElseThrow().size();
    }

    /** The greatest relative gain in a named figure, as re-placing counts them, or in the soft rules. */
    private double gain(Result before, Result after) {
        List<String> named = options.objective().figures();
        return Stream.concat(
                        named.equals(List.of("latency")) ? Stream.of("latency", "meanLatency") : named.stream(),
                        before.userFigures().keySet().stream().filter(UserRule.SOFT::equals))
                .filter(figure -> before.value(figure) > 0)
                .mapToDouble(figure -> 1 - after.value(figure) / before.value(figure))
                .max()
                .orElse(0);
    }
}
