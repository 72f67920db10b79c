package dev.slackline.storm.internal.plan;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.config.RoundDeadline;
import dev.slackline.storm.internal.config.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks the controller whether a healthy topology should move, and turns its answer into workers. */
public final class Rebalancer {
    private final Options options;
    private final Controller controller;
    private final RoundDeadline deadline;

    public Rebalancer(Settings settings, RoundDeadline deadline) {
        this.deadline = deadline;
        options = settings.options.withCancellation(deadline);
        controller = Controller.builder(settings.controller)
                .options(options)
                .budget(settings.budget)
                .coolDown(Duration.ZERO) // The manager keeps it, because a repair starts it too.
                .build();
    }

    /** Evens out measured skew that the placement causes. Otherwise it follows the controller, unless that adds skew. */
    public Optional<Assignment> improve(SchedulingRound round, double seconds) {
        List<ResourceOffer> offers = ResourceOffer.downTo(worstInUse(round), round.offers);
        var fixed = ResourceOffer.runningOn(
                offers.stream().filter(ResourceOffer::frozen).toList());
        var balancer = new ShuffleBalancer(round, offers, fixed, deadline);
        double excess = balancer.excess(round.running);
        if (excess > 0 && !round.mapper.skews.isEmpty()) {
            Assignment even =
                    balancer.balance(round.running, next -> !touchesTooMany(round, next) && !movesTooMany(round, next));
            if (balancer.excess(even) < excess * (1 - round.settings.budget.minGain())) {
                return Optional.of(even);
            }
        }
        return askController(round, offers, seconds).filter(next -> balancer.excess(next) <= excess + 1e-9);
    }

    private Optional<Assignment> askController(SchedulingRound round, List<ResourceOffer> offers, double seconds) {
        Placement running = round.running.placement();
        Plan plan = controller.step(
                Observation.builder(seconds, round.problem(offers), running).build());
        if (plan.moves().isEmpty()) {
            return Optional.empty();
        }
        Optional<Assignment> packed = pack(round, offers, plan.placement());
        if (packed.isPresent() && isAllowed(round, packed.get())) {
            return packed;
        }
        // The controller counts supervisors, not workers. Ask for less: a move touches two workers at most.
        Budget budget = round.settings.budget;
        if (packed.isEmpty() || touchesTooMany(round, packed.get())) {
            budget = budget.withMaxMoves(Math.min(plan.moves().size(), round.settings.maxWorkersTouched / 2));
        }
        List<ResourceOffer> narrow = round.withinWorkerLimit(offers, packed.orElse(round.running));
        Placement smaller = Slackline.replan(round.problem(narrow), running, options, budget)
                .placement();
        return pack(round, narrow, smaller).filter(next -> isAllowed(round, next));
    }

    /** Only a placement that packs just as it was planned is known to be a gain. */
    private static Optional<Assignment> pack(SchedulingRound round, List<ResourceOffer> offers, Placement wanted) {
        return new WorkerPacker(round, offers, wanted, Integer.MAX_VALUE)
                .follow(wanted)
                .filter(next -> next.placement().assignments().equals(wanted.assignments()))
                .filter(next -> !next.touchedSince(round.running).isEmpty());
    }

    private static boolean isAllowed(SchedulingRound round, Assignment next) {
        return next.workers().size() <= round.workerLimit() && !touchesTooMany(round, next);
    }

    private static boolean touchesTooMany(SchedulingRound round, Assignment next) {
        return next.touchedSince(round.running).size() > round.settings.maxWorkersTouched;
    }

    private static boolean movesTooMany(SchedulingRound round, Assignment next) {
        long moves = next.workers().entrySet().stream()
                .mapToLong(worker -> {
                    List<Executor> before = round.running.workers().getOrDefault(worker.getKey(), List.of());
                    return worker.getValue().stream()
                            .filter(executor -> !before.contains(executor))
                            .count();
                })
                .sum();
        return moves > round.settings.budget.maxMoves();
    }

    /** A topology on its favored hosts stays on them, and none moves to an unfavored one for gain. */
    private static Preference worstInUse(SchedulingRound round) {
        boolean allFavored = round.offers.stream()
                .allMatch(offer -> offer.running().isEmpty() || offer.preference() == Preference.FAVORED);
        return allFavored ? Preference.FAVORED : Preference.NEUTRAL;
    }
}
