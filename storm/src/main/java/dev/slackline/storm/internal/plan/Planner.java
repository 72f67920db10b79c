package dev.slackline.storm.internal.plan;

import static dev.slackline.storm.internal.cluster.SlotIndex.NONE;

import dev.slackline.Budget;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.plan.Score.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds workers for a topology that lacks some. It changes nothing in the cluster. */
public final class Planner {
    private static final List<Preference> WIDENING =
            List.of(Preference.FAVORED, Preference.NEUTRAL, Preference.UNFAVORED);

    private final SchedulingRound round;
    private final Assignment previous;
    private final Deadline deadline;
    private final int workers;
    private final boolean spread;

    /** @param previous the whole assignment that it has lost workers of, or none to place it afresh */
    public Planner(SchedulingRound round, Assignment previous, Deadline deadline) {
        this.round = round;
        this.previous = previous;
        this.deadline = deadline;
        int running = round.running.workers().size();
        int wanted = Math.max(
                round.graph.topology.getNumWorkers(), previous.workers().size());
        int granted = Math.max(running, Math.min(wanted, slots(Preference.UNFAVORED)));
        workers = Math.max(round.graph.fewestWorkers(), Math.min(granted, round.graph.executors.size()));
        spread = round.isSpread() && workers <= round.graph.topology.getNumWorkers();
    }

    /** Whether the topology is spread, and there are slots for more workers than it has. */
    public boolean canGrow() {
        return spread && workers > round.running.workers().size();
    }

    /** Running executors stay in their workers, unless there is no such plan or it is worse than the {@link Baseline}. */
    public Optional<Assignment> plan() {
        return toAssignment(search(WIDENING, true));
    }

    /** Running executors stay in their workers in any case. */
    public Optional<Assignment> complete() {
        return toAssignment(search(WIDENING, false));
    }

    /** As {@link #plan}, with the blacklisted hosts too. */
    public Optional<Assignment> planOnBlacklisted() {
        return toAssignment(search(List.of(Preference.BLACKLISTED), true));
    }

    /** Whether an assignment goes beyond what the topology declares. */
    public boolean overfills(Assignment assignment) {
        return violation(assignment, new Occupancy(new SearchSpace(round, Preference.GONE, workers, false)))
                > Score.TOLERANCE;
    }

    /** What to say when there is no plan. */
    public String shortage() {
        List<String> reasons = Shortage.of(round, round.offers(Preference.UNFAVORED));
        if (!reasons.isEmpty()) {
            return "Does not fit: " + String.join("; ", reasons);
        }
        return ranOutOfTime()
                ? "Not placed: the round ran out of time"
                : "Does not fit: no way was found to divide its executors among the "
                        + StatusText.count(slots(Preference.UNFAVORED), "slot")
                        + " open to it within the resources, the heap limit and the constraints that it declares";
    }

    public boolean ranOutOfTime() {
        return deadline.hasPassed();
    }

    private Optional<Assignment> toAssignment(Optional<Candidate> found) {
        return found.filter(best -> best.score.meets(Criterion.LIMITS))
                .map(best -> round.slots.assignment(best.layout));
    }

    /** Tries ever more supervisors, first around the running executors and then without regard to them. */
    private Optional<Candidate> search(List<Preference> widening, boolean mayMove) {
        Optional<Candidate> best = Optional.empty();
        boolean hasSurvivors = !round.running.workers().isEmpty();
        for (boolean pinned : mayMove && hasSurvivors ? List.of(true, false) : List.of(true)) {
            for (Preference worst : widening) {
                if (isWorthTrying(worst, pinned && hasSurvivors)) {
                    Candidate found = search(new SearchSpace(round, worst, workers, spread), pinned);
                    best = Optional.of(best.map(old -> old.orBetter(found)).orElse(found));
                    if (found.score.meets(Criterion.REGRESSION)) {
                        return best;
                    }
                }
            }
        }
        return best;
    }

    /** Survivors that another scheduler overfilled may stay, so no shortage rules out a plan around them. */
    private boolean isWorthTrying(Preference worst, boolean aroundSurvivors) {
        return round.slots.offers.stream().anyMatch(offer -> offer.preference() == worst)
                && (aroundSurvivors || Shortage.of(round, round.offers(worst)).isEmpty());
    }

    private Candidate search(SearchSpace space, boolean pinned) {
        boolean repair =
                !previous.workers().isEmpty() || !round.running.workers().isEmpty();
        Effort effort = repair ? Effort.quick(round.settings, deadline) : Effort.full(round.settings, deadline);
        int[] partial = pinned ? space.running : round.slots.layout(Assignment.NONE);
        var scorer = new Scorer(space, false);
        scorer.tolerate(Criterion.LIMITS, pinned ? violation(round.running, scorer.occupancy) : 0);
        var packer = new Packer(space, scorer.occupancy, partial);
        List<int[]> starts = new ArrayList<>();
        if (round.settings.followsKernel) {
            int[] nodes = round.nodesOf(askKernel(space, pinned, effort));
            scorer.follow(nodes);
            starts.add(packer.following(nodes));
        }
        if (repair) {
            int[] restored = new Packer(space, scorer.occupancy, space.running).restoring(previous);
            // A worker comes back as it was, however busy that was.
            scorer.tolerate(Criterion.CROWDING, scorer.score(restored).score.get(Criterion.CROWDING));
            Candidate asItWas = scorer.score(restored);
            if (asItWas.score.meets(Criterion.DISPLACEMENT)) {
                return asItWas;
            }
            starts.add(asItWas.layout);
        }
        starts.add(packer.byLanes());
        space.baseline.ifPresent(baseline -> starts.add(baseline.layout));
        Candidate best = starts.stream()
                .filter(start ->
                        IntStream.range(0, start.length).allMatch(e -> partial[e] == NONE || partial[e] == start[e]))
                .map(scorer::score)
                .reduce(Candidate::orBetter)
                .orElseThrow();
        if (!best.score.meets(Criterion.EXTRA_WORKERS)) {
            best = best.orBetter(scorer.score(packer.firstFit()));
        }
        var annealer = new Annealer(space, scorer, partial);
        best = effort.runs() > 0
                ? annealer.improve(best, effort.runs(), Criterion.COST, effort.deadline())
                : annealer.improve(best, Annealer.QUICK, Criterion.SKEW, deadline);
        if (space.baseline.isEmpty() && best.score.get(Criterion.SKEW) > 0) {
            best = best.orBetter(scorer.score(packer.byComponents()));
        }
        return repair ? best : annealer.improve(best, Annealer.THOROUGH, Criterion.LIMITS, deadline);
    }

    private Placement askKernel(SearchSpace space, boolean pinned, Effort effort) {
        Problem problem = KernelProblem.of(space);
        return (pinned && !round.running.workers().isEmpty()
                        ? Slackline.replan(
                                problem,
                                round.running.placement(),
                                effort.kernel(),
                                Budget.unlimited().withMaxMoves(0))
                        : Slackline.place(problem, effort.kernel()))
                .placement();
    }

    private double violation(Assignment assignment, Occupancy occupancy) {
        occupancy.reset(round.slots.layout(assignment));
        return occupancy.violation();
    }

    /** Those that are open to it, and those of its running workers elsewhere. */
    private int slots(Preference worst) {
        return (int) IntStream.range(0, round.slots.size())
                .filter(slot -> round.slots.offerOf(slot).isAtLeast(worst)
                        || round.running.workers().containsKey(round.slots.slot(slot)))
                .count();
    }
}
