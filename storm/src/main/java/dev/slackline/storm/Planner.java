package dev.slackline.storm;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.storm.Offer.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds workers for a topology's unassigned executors. It changes nothing in the cluster. */
final class Planner {
    /** The ways of bin packing to try when the kernel's choice does not pack: fullest supervisor first, then emptiest. */
    private static final List<Comparator<Room>> FALLBACKS = List.of(
            Comparator.comparingDouble(room -> room.left(Resources.MEMORY)),
            Comparator.comparingDouble(room -> -room.left(Resources.MEMORY)),
            Comparator.comparingDouble(room -> -room.left(Resources.CPU)));

    private final Job job;
    private final Options options;

    Planner(Job job, Patience patience) {
        this.job = job;
        options = job.settings.options.withCancellation(patience);
    }

    /** Running executors stay where they are. */
    Optional<Assignment> complete() {
        return best(job.offers, job.running.placement());
    }

    /** Running executors may move too. */
    Optional<Assignment> startOver() {
        return job.running.workers().isEmpty()
                ? Optional.empty()
                : best(vacated(), Placement.builder().build());
    }

    /** What would keep the topology from being placed afresh, as far as that shows without a search. */
    List<String> plainShortages() {
        return Shortage.of(job.graph, vacated());
    }

    /** What to say when neither found a plan. */
    String shortage() {
        List<String> reasons = plainShortages();
        int slots =
                vacated().stream().mapToInt(offer -> offer.freePorts().size()).sum();
        return "Does not fit: "
                + (reasons.isEmpty()
                        ? "the resources suffice in total, but no way was found to divide its executors among the "
                                + Text.count(slots, "slot") + " open to it within the heap limit and its constraints"
                        : String.join("; ", reasons));
    }

    /** The plan on the most wanted supervisors that keeps to the worker limit, or else the one with fewest workers. */
    private Optional<Assignment> best(List<Offer> offers, Placement fixed) {
        int limit = job.workerLimit();
        List<Supplier<Assignment>> overLimit = new ArrayList<>();
        for (List<Offer> choice : choices(offers)) {
            Optional<Assignment> plan = attempt(choice, choice, fixed, Integer.MAX_VALUE);
            if (plan.isPresent() && plan.get().workers().size() > limit) {
                Assignment roomy = plan.get();
                overLimit.add(() -> tightened(roomy, choice, fixed));
                plan = attempt(job.withinWorkerLimit(choice, roomy), choice, fixed, limit);
            }
            if (plan.isPresent()) {
                return plan;
            }
        }
        return overLimit.stream()
                .map(Supplier::get)
                .min(Comparator.comparingInt(plan -> plan.workers().size()));
    }

    /** Bisects between the worker limit, which does not pack, and a plan that has more workers. */
    private Assignment tightened(Assignment roomy, List<Offer> offers, Placement fixed) {
        Assignment best = roomy;
        int tooFew = job.workerLimit();
        while (best.workers().size() > tooFew + 1) {
            int workers = (tooFew + best.workers().size()) / 2;
            Optional<Assignment> packed = pack(roomy.placement(), offers, fixed, workers);
            tooFew = packed.isEmpty() ? workers : tooFew;
            best = packed.orElse(best);
        }
        return best;
    }

    /** Ever wider sets of supervisors, each first without restarting a running worker. */
    private Set<List<Offer>> choices(List<Offer> offers) {
        Set<List<Offer>> choices = new LinkedHashSet<>();
        for (Standing worst : List.of(Standing.FAVORED, Standing.PLAIN, Standing.SHUNNED)) {
            List<Offer> open = Offer.downTo(worst, offers);
            choices.add(Offer.each(open, Offer::seal));
            choices.add(open);
        }
        choices.removeIf(choice -> !Shortage.of(job.graph, choice).isEmpty());
        return choices;
    }

    /** The kernel chooses among {@code searched}; what does not pack as it chose may go anywhere in {@code all}. */
    private Optional<Assignment> attempt(List<Offer> searched, List<Offer> all, Placement fixed, int workerLimit) {
        Problem problem = job.problem(searched);
        Result result = fixed.assignments().isEmpty()
                ? Slackline.place(problem, options)
                : Slackline.replan(problem, fixed, options, Budget.unlimited().withMaxMoves(0));
        return pack(result.placement(), all, fixed, workerLimit);
    }

    private Optional<Assignment> pack(Placement wanted, List<Offer> all, Placement fixed, int workerLimit) {
        Optional<Assignment> packed = new WorkerPacker(job, all, fixed, workerLimit).follow(wanted);
        for (Comparator<Room> order : FALLBACKS) {
            packed = packed.or(() -> new WorkerPacker(job, all, fixed, workerLimit).firstFit(order));
        }
        return packed;
    }

    private List<Offer> vacated() {
        return Offer.each(job.offers, Offer::vacate);
    }
}
