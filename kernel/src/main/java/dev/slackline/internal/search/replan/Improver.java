package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Spends a run's time and the rest of the budget on a placement that is whole and repaired, stage by stage. */
final class Improver {
    /** Shares of the time left: for the forced moves, for levelling as a repair, for each other stage that is not the last, and for the last. */
    private static final double FOR_FORCED_MOVES = 0.25;

    private static final double FOR_LEVELLING = 0.3;
    private static final double FOR_A_STAGE = 0.6;
    private static final double FOR_THE_LAST = 0.95;

    /** For lowering the figures of a problem that is not small. The annealer that follows gains little there. */
    private static final double FOR_THE_MAIN_STAGE = 0.85;

    /** What the first figure gets of a stage, if others are named. */
    private static final double FOR_THE_FIRST_FIGURE = 0.75;

    /** Under a limit in cycles, a whole stage may take so many slices for each cycle. */
    private static final int SLICES_PER_CYCLE = 8;

    private final Run run;
    private final Graph graph;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final Incumbent incumbent;
    private final BudgetedSearch search;

    Improver(Run run, Goal goal, MigrationTracker tracker, Incumbent incumbent, BudgetedSearch search) {
        this.run = run;
        this.tracker = tracker;
        this.incumbent = incumbent;
        graph = run.graph;
        this.goal = goal;
        this.search = search;
    }

    /**
     * Follows an algorithm's answer as far as the budget and the least gain allow, and returns which of them did not.
     *
     * @param asItIs whether the algorithm starts from the running placement, and its answer must not be made cheaper
     */
    Optional<String> follow(Consumer<Run> algorithm, boolean asItIs) {
        if (run.deadline.passed()) {
            run.noteIfCutShort();
            return Optional.empty();
        }
        Run branch = new Run(graph, run.goal, run.settings, run.deadline.shareOfRest(FOR_A_STAGE), unreported -> {});
        if (asItIs) {
            branch.startFrom(incumbent.bestWithinBudget(0));
        }
        algorithm.accept(branch);
        run.learnFrom(branch);
        Solution proposal = branch.best();
        boolean affordable = tracker.reset(proposal).isWithinBudget();
        boolean kept = asItIs && incumbent.adopt();
        if (!kept) {
            follow(proposal);
        }
        if (branch.ending() == Run.Ending.DONE) {
            run.noteIfCutShort();
        } else {
            run.endBudget();
        }
        kept |= !asItIs
                && branch.goalFor(goal.named).compare(incumbent.best().score, proposal.score, run.goal.named) <= 0;
        return kept ? Optional.empty() : Optional.of(affordable ? "leastGain" : "budget");
    }

    /** Searches from the running placement, with the algorithm's answer as one proposal among others. */
    void search(Consumer<Run> algorithm) {
        if (run.deadline.passed()) {
            run.noteIfCutShort();
            return;
        }
        Strategy strategy = search.strategy;
        boolean mayMove = !tracker.budget.allowsNoMove();
        boolean anyFree = Arrays.stream(graph.vertices).anyMatch(tracker::isFree);
        boolean anneals = !strategy.isWideFleet() && graph.vertexCount > 0 && (mayMove || anyFree || graph.exclusive);
        tracker.reset(incumbent.baseline());
        incumbent.tuneAndConsider(goal);
        if (strategy.admitsLns() && anyFree) {
            lower(true, mayMove ? FOR_FORCED_MOVES : anneals ? FOR_A_STAGE : FOR_THE_LAST);
        } else if (anyFree && mayMove && !strategy.isSmall()) {
            tracker.withFreeOnly(() -> anneal(FOR_FORCED_MOVES));
        }
        if (strategy.levelsAsRepair()
                && mayMove
                && !incumbent.forcedOnly().score.feasible()
                && goesOn()) {
            long cycles = (long) (FOR_LEVELLING * SLICES_PER_CYCLE * (double) run.settings.cycles());
            search.lower(
                    goal, 0, false, incumbent.forcedOnly(), run.deadline.shareOfRest(FOR_LEVELLING), cycles, plan -> {
                        search.repair(tracker.reset(plan));
                        incumbent.tuneAndConsider(goal);
                    });
        }
        if (mayMove && goesOn()) {
            lowerWithinBudget(algorithm);
        }
        if (anneals) {
            anneal(FOR_THE_LAST);
        }
        if (!isSettled()) {
            run.endBudget();
        }
        run.noteIfCutShort();
    }

    private boolean goesOn() {
        return !run.deadline.passed() && !isSettled();
    }

    /** Whether the objective names one figure, and no placement has less of it. */
    private boolean isSettled() {
        return goal.named == 1 && incumbent.best().score.feasible() && run.isProved(incumbent.best().score);
    }

    private void lowerWithinBudget(Consumer<Run> algorithm) {
        Strategy strategy = search.strategy;
        double share = strategy.isSmall() ? FOR_A_STAGE : FOR_THE_MAIN_STAGE;
        if (strategy.admitsFreshPlacement(
                tracker.migrations, incumbent.best().score.nodesUsed())) {
            lowerWithProposal(algorithm, share, this::follow);
        } else if (strategy.replansOnSmoothedPaths(run.deadline.isTimed() && run.settings.threads() > 1)) {
            lowerWithProposal(search::annealOnSmoothedPaths, share, plan -> judge(plan, goal));
        } else if (strategy.admitsLns()) {
            lower(false, strategy.isWideFleet() ? FOR_THE_LAST : share);
        }
    }

    /** Lowers the first figure while a proposal is made, takes that in, and then lowers the other figures. */
    private void lowerWithProposal(Consumer<Run> proposer, double share, Consumer<Solution> takeIn) {
        Solution start = incumbent.bestWithinBudget(0);
        if (!search.strategy.admitsLns()) {
            new Proposal(run, proposer, start, share).make().ifPresent(takeIn);
            return;
        }
        double first = share * partOf(0);
        new Proposal(run, proposer, start, first)
                .makeBeside(deadline -> {
                    lower(0, false, deadline, first);
                    return !isSettled();
                })
                .ifPresent(takeIn);
        Deadline stage = run.deadline.shareOfRest((share - first) / (1 - first));
        for (int rank = 1; rank < goal.named && goesOn(); rank++) {
            lower(rank, false, stage.share(1.0 / (goal.named - 1)), share * partOf(rank));
        }
    }

    /** Lowers each named figure in turn. */
    private void lower(boolean forcedOnly, double share) {
        Deadline stage = run.deadline.shareOfRest(share);
        for (int rank = 0; rank < goal.named && goesOn(); rank++) {
            lower(rank, forcedOnly, stage.share(partOf(rank)), share * partOf(rank));
        }
    }

    private double partOf(int rank) {
        return goal.named == 1 ? 1 : rank == 0 ? FOR_THE_FIRST_FIGURE : (1 - FOR_THE_FIRST_FIGURE) / (goal.named - 1);
    }

    /** Under a limit in cycles, it takes so great a share of them. */
    private void lower(int rank, boolean forcedOnly, Deadline deadline, double share) {
        // Without a tolerance, the earlier figures' best plan may have spent the budget on too small a gain.
        Solution start = forcedOnly
                ? incumbent.baseline()
                : rank > 0 && goal.tolerance == 0 ? incumbent.best() : incumbent.bestWithinBudget(rank);
        Goal relaxed = incumbent.goalFor(rank);
        long cycles = (long) (share * SLICES_PER_CYCLE * (double) run.settings.cycles());
        search.lower(relaxed, rank, forcedOnly, start, deadline, cycles, plan -> judge(plan, relaxed));
    }

    private void judge(Solution plan, Goal aim) {
        tracker.reset(plan);
        incumbent.tuneAndConsider(aim);
    }

    /** Takes a proposal whole if the budget allows; otherwise its best part, found by undoing the moves that add least. */
    private void follow(Solution proposal) {
        tracker.reset(proposal);
        if (!run.deadline.passed()) {
            relabel(proposal);
        }
        incumbent.consider();
        if (!run.deadline.passed() && !tracker.isWithinBudget()) {
            MoveReverter.undoUntilWithinBudget(tracker, goal, run.deadline.shareOfRest(FOR_A_STAGE));
            incumbent.consider();
        }
    }

    /** Leaves the tracker, which is at the proposal, at an equivalent placement with fewer moves if there is one. */
    private void relabel(Solution proposal) {
        int asProposed = tracker.migrationCount();
        boolean affordable = tracker.isWithinBudget();
        Relabelling relabelled = new Relabelling(graph, proposal, tracker.home, run.deadline);
        tracker.reset(relabelled.nodeOf, relabelled.stateOf, proposal.order);
        if (tracker.migrationCount() >= asProposed || (affordable && !tracker.isWithinBudget())) {
            tracker.reset(proposal);
        }
    }

    /** Takes a share of the time left. Under a limit in cycles it always does the same work. */
    private void anneal(double share) {
        WorkSlice slice = search.sliceOf(run.deadline.shareOfRest(share));
        for (int restart = 0; !isSettled() && slice.goesOn(1); restart++) {
            // A start from the baseline has the whole budget to spend in another way.
            tracker.reset(List.of(incumbent.bestWithinBudget(0), incumbent.best(), incumbent.baseline())
                    .get(restart % 3));
            Goal aim = incumbent.goalFor(restart % 2 == 1 ? goal.named : 0);
            search.anneal(tracker, aim, restart, slice).ifPresent(plan -> judge(plan, aim));
        }
    }
}
