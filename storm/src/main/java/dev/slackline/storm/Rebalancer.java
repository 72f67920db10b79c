package dev.slackline.storm;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import dev.slackline.storm.Offer.Standing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks the controller whether a healthy topology should move, and turns its answer into workers. */
final class Rebalancer {
    private final Options options;
    private final Controller controller;

    Rebalancer(Settings settings, Patience patience) {
        options = settings.options.withCancellation(patience);
        controller = Controller.builder(settings.controller)
                .options(options)
                .budget(settings.budget)
                .coolDown(Duration.ZERO) // The steward keeps it, because a repair starts it too.
                .build();
    }

    Optional<Assignment> improve(Job job, double seconds) {
        List<Offer> offers = Offer.downTo(worstInUse(job), job.offers);
        Placement running = job.running.placement();
        Plan plan = controller.step(
                Observation.builder(seconds, job.problem(offers), running).build());
        if (plan.moves().isEmpty()) {
            return Optional.empty();
        }
        Optional<Assignment> packed = pack(job, offers, plan.placement());
        if (packed.isPresent() && isAllowed(job, packed.get())) {
            return packed;
        }
        // The controller counts supervisors, not workers. Ask for less: a move touches two workers at most.
        Budget budget = job.settings.budget;
        if (packed.isEmpty() || touchesTooMany(job, packed.get())) {
            budget = budget.withMaxMoves(Math.min(plan.moves().size(), job.settings.maxWorkersTouched / 2));
        }
        List<Offer> narrow = job.withinWorkerLimit(offers, packed.orElse(job.running));
        Placement modest =
                Slackline.replan(job.problem(narrow), running, options, budget).placement();
        return pack(job, narrow, modest).filter(next -> isAllowed(job, next));
    }

    /** Only a placement that packs just as it was planned is known to be a gain. */
    private static Optional<Assignment> pack(Job job, List<Offer> offers, Placement wanted) {
        return new WorkerPacker(job, offers, wanted, Integer.MAX_VALUE)
                .follow(wanted)
                .filter(next -> next.placement().assignments().equals(wanted.assignments()))
                .filter(next -> !next.touchedSince(job.running).isEmpty());
    }

    private static boolean isAllowed(Job job, Assignment next) {
        return next.workers().size() <= job.workerLimit() && !touchesTooMany(job, next);
    }

    private static boolean touchesTooMany(Job job, Assignment next) {
        return next.touchedSince(job.running).size() > job.settings.maxWorkersTouched;
    }

    /** A topology on its favored hosts stays on them, and none moves to a shunned one for gain. */
    private static Standing worstInUse(Job job) {
        boolean allFavored = job.offers.stream()
                .allMatch(offer -> offer.running().isEmpty() || offer.standing() == Standing.FAVORED);
        return allFavored ? Standing.FAVORED : Standing.PLAIN;
    }
}
