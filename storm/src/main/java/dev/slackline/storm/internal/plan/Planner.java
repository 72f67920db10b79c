package dev.slackline.storm.internal.plan;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.config.RoundDeadline;
import dev.slackline.storm.internal.config.StatusText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds workers for a topology's unassigned executors. It changes nothing in the cluster. */
public final class Planner {
    /** The ways of bin packing to try when the kernel's choice does not pack: fullest supervisor first, then emptiest. */
    private static final List<Comparator<SupervisorBin>> FALLBACKS = List.of(
            Comparator.comparingDouble(bin -> bin.left(Resources.MEMORY)),
            Comparator.comparingDouble(bin -> -bin.left(Resources.MEMORY)),
            Comparator.comparingDouble(bin -> -bin.left(Resources.CPU)));

    /** Above this size annealing alone does not even out a plan in its steps, and starts from whole lanes. */
    private static final int MAX_EXECUTORS_TO_ANNEAL = 100;

    private final SchedulingRound round;
    private final Options options;
    private final RoundDeadline deadline;

    public Planner(SchedulingRound round, RoundDeadline deadline) {
        this.round = round;
        this.deadline = deadline;
        options = round.settings.options.withCancellation(deadline);
    }

    /** Running executors stay where they are. */
    public Optional<Assignment> complete() {
        return best(round.offers, round.running.placement());
    }

    /** Running executors may move too. */
    public Optional<Assignment> startOver() {
        return round.running.workers().isEmpty()
                ? Optional.empty()
                : best(vacated(), Placement.builder().build());
    }

    /** What would keep the topology from being placed afresh, as far as that shows without a search. */
    public List<String> evidentShortages() {
        return Shortage.of(round, vacated());
    }

    /** Leaves running executors where they are if it can. */
    public Optional<Assignment> plan() {
        return complete().or(this::startOver);
    }

    /** What to say when neither found a plan. */
    public String shortage() {
        List<String> reasons = evidentShortages();
        int slots =
                vacated().stream().mapToInt(offer -> offer.freePorts().size()).sum();
        return "Does not fit: "
                + (reasons.isEmpty()
                        ? "no way was found to divide its executors among the " + StatusText.count(slots, "slot")
                                + " open to it within the supervisors' resources, the heap limit and its constraints"
                        : String.join("; ", reasons));
    }

    /** The plan on the most preferred supervisors that keeps to the worker limit, or else the one with fewest workers. */
    private Optional<Assignment> best(List<ResourceOffer> offers, Placement fixed) {
        int limit = round.workerLimit();
        List<Supplier<Assignment>> overLimit = new ArrayList<>();
        for (List<ResourceOffer> choice : choices(offers)) {
            Optional<Assignment> plan = attempt(choice, choice, fixed, Integer.MAX_VALUE);
            if (plan.isPresent() && plan.get().workers().size() > limit) {
                Assignment unlimited = plan.get();
                overLimit.add(() -> balanced(withFewerWorkers(unlimited, choice, fixed), choice, fixed));
                plan = attempt(round.withinWorkerLimit(choice, unlimited), choice, fixed, limit);
            }
            if (plan.isPresent()) {
                return plan.map(found -> balanced(found, choice, fixed));
            }
        }
        return overLimit.stream()
                .map(Supplier::get)
                .min(Comparator.comparingInt(plan -> plan.workers().size()));
    }

    /** Even shuffles come before the worker limit: a starved bolt costs more than a worker. */
    private Assignment balanced(Assignment plan, List<ResourceOffer> offers, Placement fixed) {
        var balancer = new ShuffleBalancer(round, offers, ResourceOffer.runningOn(offers), deadline);
        double excess = balancer.excess(plan);
        if (excess == 0) {
            return plan;
        }
        Assignment start = new WorkerPacker(round, offers, fixed, Integer.MAX_VALUE)
                .byLanes(plan)
                .filter(lanes ->
                        round.graph.executors.size() > MAX_EXECUTORS_TO_ANNEAL && balancer.excess(lanes) < excess)
                .orElse(plan);
        return balancer.balance(start, any -> true);
    }

    /** Bisects between the worker limit, which does not pack, and a plan that has more workers. */
    private Assignment withFewerWorkers(Assignment unlimited, List<ResourceOffer> offers, Placement fixed) {
        Assignment best = unlimited;
        int tooFew = round.workerLimit();
        while (best.workers().size() > tooFew + 1) {
            int workers = (tooFew + best.workers().size()) / 2;
            Optional<Assignment> packed = pack(unlimited.placement(), offers, fixed, workers);
            tooFew = packed.isEmpty() ? workers : tooFew;
            best = packed.orElse(best);
        }
        return best;
    }

    /** Ever wider sets of supervisors, each first without restarting a running worker. */
    private Set<List<ResourceOffer>> choices(List<ResourceOffer> offers) {
        Set<List<ResourceOffer>> choices = new LinkedHashSet<>();
        for (Preference worst : List.of(Preference.FAVORED, Preference.NEUTRAL, Preference.UNFAVORED)) {
            List<ResourceOffer> open = ResourceOffer.downTo(worst, offers);
            choices.add(ResourceOffer.each(open, ResourceOffer::freeze));
            choices.add(open);
        }
        choices.removeIf(choice -> !Shortage.of(round, choice).isEmpty());
        return choices;
    }

    /** The kernel chooses among {@code searched}; what does not pack as it chose may go anywhere in {@code all}. */
    private Optional<Assignment> attempt(
            List<ResourceOffer> searched, List<ResourceOffer> all, Placement fixed, int workerLimit) {
        Problem problem = round.problem(searched);
        Result result = fixed.assignments().isEmpty()
                ? Slackline.place(problem, options)
                : Slackline.replan(problem, fixed, options, Budget.unlimited().withMaxMoves(0));
        return pack(result.placement(), all, fixed, workerLimit);
    }

    private Optional<Assignment> pack(Placement wanted, List<ResourceOffer> all, Placement fixed, int workerLimit) {
        Optional<Assignment> packed = new WorkerPacker(round, all, fixed, workerLimit).follow(wanted);
        for (Comparator<SupervisorBin> order : FALLBACKS) {
            packed = packed.or(() -> new WorkerPacker(round, all, fixed, workerLimit).firstFit(order));
        }
        return packed;
    }

    private List<ResourceOffer> vacated() {
        return ResourceOffer.each(round.offers, ResourceOffer::vacate);
    }
}
