package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.Violation;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Uses both papers' triggers and any broken limit, and searches from the running placement. Every move is a restart, so it takes a
 * mere repair unless the search repairs more, or each of its further moves gains its price.
 */
record SlacklinePolicy(Options options, Budget budget, ServiceLevelTrigger levels) implements Policy {
    /** Unless the budget has its own. Without any, noise would soon overload a node that has just been relieved. */
    private static final double HEADROOM = 0.1;

    /** A move must gain this share of a figure, or so many times one instance's share of the system if that is less. */
    private static final double PRICE_OF_A_MOVE = 0.005;

    private static final double PRICE_IN_INSTANCES = 2;

    /** What a search may add to a repair that does not suffice. */
    private static final int SPARE_MOVES = 8;

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return levels.danger(observation, minimal)
                .or(() -> minimal.violations().stream()
                        .filter(Violation::hard)
                        .findFirst()
                        .map(violation -> violation.rule().equals(Terms.WAITING)
                                ? "application \"" + violation.application().orElseThrow() + "\" waits"
                                : "the " + violation.rule() + " limit is exceeded"
                                        + violation
                                                .node()
                                                .map(node -> " on node \"" + node + "\"")
                                                .orElse("")))
                .or(() -> drift);
    }

    @Override
    public Result plan(Observation observation, Result minimal) {
        Budget withRoom = budget.headroom() > 0 ? budget : budget.withHeadroom(HEADROOM);
        Result searched = replan(observation, options, withRoom);
        if (chosenMoves(searched) == 0 || searched.stop() == Stop.CANCELLED) {
            return searched;
        }
        int searchedDanger = levels.dangerAfter(observation, minimal, searched);
        // Positive for a plan that leaves more violations or more danger than the search does.
        ToIntFunction<Result> risk = plan -> {
            if (!plan.waiting().equals(searched.waiting())) {
                return PlanChecks.admitsMore(observation, plan, searched) ? -1 : 1;
            }
            int order = PlanChecks.compareRules(observation, searched, plan, options.objective(), budget);
            return order != 0 ? -order : levels.dangerAfter(observation, minimal, plan) - searchedDanger;
        };
        Function<Problem, Result> repair =
                problem -> Slackline.replan(problem, observation.running(), options.withoutSearch(), withRoom);
        Result least = levels.calibrated(observation, minimal)
                .map(repair)
                .filter(plan -> plan.waiting().equals(searched.waiting()) && plan.keepsLimits())
                .orElseGet(() -> repair.apply(observation.problem()));
        int leastRisk = risk.applyAsInt(least);
        for (int most : moveLimits(minimal, chosenMoves(least), leastRisk > 0, chosenMoves(searched))) {
            Result sparing = replan(observation, options, withRoom.withMaxMoves(most));
            int sparingRisk = risk.applyAsInt(sparing);
            if (Integer.signum(sparingRisk) <= Integer.signum(leastRisk)) {
                least = sparing;
                leastRisk = sparingRisk;
                if (leastRisk <= 0) {
                    break;
                }
            }
        }
        return leastRisk < 0 || (leastRisk == 0 && !pays(least, searched)) ? least : searched;
    }

    /** The limits on moves that are worth another search, in rising order and below the moves of the first. */
    private static int[] moveLimits(Result minimal, int repairMoves, boolean fallsShort, int searchedMoves) {
        // A good place for the forced instances is free, and must not count as the gain of other moves.
        IntStream forForced =
                minimal.moves().orElseThrow().isEmpty() ? IntStream.empty() : IntStream.of(0, repairMoves);
        IntStream withSpare = fallsShort ? IntStream.of(repairMoves + SPARE_MOVES) : IntStream.empty();
        return IntStream.concat(forForced, withSpare)
                .distinct()
                .filter(most -> most < searchedMoves)
                .toArray();
    }

    private static Result replan(Observation observation, Options how, Budget limits) {
        return Slackline.replan(observation.problem(), observation.running(), how, limits);
    }

    private boolean pays(Result fewer, Result more) {
        double price = Math.min(
                PRICE_OF_A_MOVE,
                PRICE_IN_INSTANCES / more.placement().assignments().size());
        return gain(fewer, more) >= price * (chosenMoves(more) - chosenMoves(fewer));
    }

    private static int chosenMoves(Result result) {
        return (int) result.moves().orElseThrow().stream()
                .filter(move -> !move.forced())
                .count();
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
