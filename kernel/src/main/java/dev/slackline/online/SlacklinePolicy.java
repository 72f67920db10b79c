package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.NodeResult;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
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

    /** What a search may add to a repair that does not suffice, or that loses more of a figure than so many moves cost. */
    private static final int SPARE_MOVES = 8;

    static double headroom(Budget budget) {
        return budget.headroom() > 0 ? budget.headroom() : HEADROOM;
    }

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return levels.danger(observation, minimal)
                // An application that waits is no reason: only drift can make room for it.
                .or(() -> minimal.violations().stream()
                        .filter(violation ->
                                violation.hard() && !violation.rule().equals(Terms.WAITING))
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
        Budget withRoom = budget.withHeadroom(headroom(budget));
        Result plan = cheapest(observation, minimal, withRoom);
        return withSpareRoom(observation, minimal, plan, withRoom.headroom()).orElse(plan);
    }

    /**
     * For a plan of forced moves alone, one that fills no node more than halfway from the cluster's mean load to its limit, if that loses
     * less than the least gain. The best placement often gains a trifle by a full node, which the next rise in load must undo.
     */
    private Optional<Result> withSpareRoom(Observation observation, Result minimal, Result plan, double usualHeadroom) {
        Set<String> targets = plan.moves().orElseThrow().stream()
                .map(Move::to)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (targets.isEmpty() || chosenMoves(plan) > 0 || !plan.keepsLimits() || plan.stop() == Stop.CANCELLED) {
            return Optional.empty();
        }
        Cluster cluster = observation.problem().cluster();
        double cores = cluster.members().stream()
                .filter(node -> !node.draining())
                .mapToDouble(Node::cores)
                .sum();
        double mean = plan.nodes().stream().mapToDouble(NodeResult::load).sum() / cores;
        double level = (mean + cluster.maxUtilization()) / 2;
        double headroom = 1 - level / cluster.maxUtilization();
        if (!(headroom > usualHeadroom)
                || plan.nodes().stream().noneMatch(node -> targets.contains(node.id()) && node.utilization() > level)) {
            return Optional.empty();
        }
        Result spread = replan(observation, options, budget.withMaxMoves(0).withHeadroom(headroom));
        double shareMoved = (double) plan.moves().orElseThrow().size()
                / plan.placement().assignments().size();
        boolean asGood = spread.keepsLimits()
                && spread.waiting().equals(plan.waiting())
                && levels.dangerAfter(observation, minimal, spread) <= levels.dangerAfter(observation, minimal, plan)
                && gain(spread, plan) < budget.minGain() * Math.min(1, shareMoved);
        return asGood ? Optional.of(spread) : Optional.empty();
    }

    private Result cheapest(Observation observation, Result minimal, Budget withRoom) {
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
        boolean fallsShort = leastRisk > 0 || gain(least, minimal) >= SPARE_MOVES * priceOfAMove(minimal);
        for (int most : moveLimits(minimal, chosenMoves(least), fallsShort, chosenMoves(searched))) {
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
        return gain(fewer, more) >= priceOfAMove(more) * (chosenMoves(more) - chosenMoves(fewer));
    }

    private static double priceOfAMove(Result plan) {
        return Math.min(
                PRICE_OF_A_MOVE,
                PRICE_IN_INSTANCES / plan.placement().assignments().size());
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
