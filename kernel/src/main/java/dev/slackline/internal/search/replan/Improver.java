package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Annealer;
import dev.slackline.internal.localsearch.Consolidation;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Spends a run's time and the rest of the budget on a placement that is whole and repaired, stage by stage. */
final class Improver {
    /** Shares of the time left. The descents get the algorithm's if it is not run, and annealing gets the rest. */
    private static final double FOR_A_DESCENT = 0.25;

    private static final double FOR_THE_ALGORITHM = 0.6;

    private static final double FOR_JOB_MOVES = 0.85;

    /** The price of a move in each stage of the search by job, in what a mean vertex adds to the first figure. */
    private static final double[] PRICES_OF_A_MOVE = {2, 0.6, 0.2, 0.06, 0.02};

    /** A fresh placement is worth making if the budget can pay for this share of all moves, or the graph is small. */
    private static final double LEAST_SHARE_OF_MOVES = 0.2;

    private static final int SMALL_GRAPH = 100;

    /** From so many forced moves on, the algorithm is asked where they should go. */
    private static final int MANY_FORCED = 16;

    /** Under a limit in cycles, each stage may take so many slices for each cycle. */
    private static final int SLICES_PER_CYCLE = 2;

    private static final double TRIES_PER_VERTEX = 60;

    private final Run run;
    private final Graph graph;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final Incumbent incumbent;
    private final int free;

    Improver(Run run, Goal goal, MigrationTracker tracker, Incumbent incumbent) {
        this.run = run;
        this.tracker = tracker;
        this.incumbent = incumbent;
        graph = run.graph;
        this.goal = goal;
        free = (int) Arrays.stream(graph.vertices).filter(tracker::isFree).count();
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
        Run branch = branch(graph);
        if (asItIs) {
            branch.startFrom(incumbent.bestWithinBudget());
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
        boolean mayMove = !tracker.budget.allowsNoMove();
        placeForced();
        boolean afresh = mayMove && budgetAllowsFreshPlacement();
        boolean byJob = Fleet.suits(graph) && Fleet.hasJobsOrLanes(graph) && goal.first() != Figure.THROUGHPUT;
        if (mayMove) {
            descend(incumbent.best(), afresh || byJob ? FOR_A_DESCENT : FOR_THE_ALGORITHM);
        }
        useTolerance();
        if (byJob && goesOn() && (mayMove || free > 0)) {
            searchByJob(afresh ? FOR_A_DESCENT : FOR_JOB_MOVES);
        }
        if (goesOn() && afresh) {
            follow(propose(algorithm));
        } else if (goesOn() && free >= MANY_FORCED && !byJob) {
            placeForcedBy(algorithm);
        }
        if (!run.deadline.passed() && graph.vertexCount > 0 && (mayMove || free > 0 || graph.exclusive)) {
            anneal();
        }
        useTolerance();
        run.noteIfCutShort();
    }

    private boolean budgetAllowsFreshPlacement() {
        double state = Arrays.stream(graph.vertices)
                .filter(vertex -> !tracker.isFree(vertex))
                .mapToDouble(vertex -> graph.declaration(vertex).state())
                .sum();
        MigrationBudget budget = tracker.budget;
        return graph.vertexCount <= SMALL_GRAPH
                || (budget.moves() >= LEAST_SHARE_OF_MOVES * (graph.vertexCount - free)
                        && budget.bytes() >= LEAST_SHARE_OF_MOVES * state
                        && budget.applications() >= graph.applicationCount
                        && budget.nodes() >= incumbent.best().score.nodesUsed());
    }

    private boolean goesOn() {
        return !run.deadline.passed() && !isSettled();
    }

    /** Whether the objective names one figure, and no placement has less of it. */
    private boolean isSettled() {
        return goal.named == 1 && incumbent.best().score.feasible() && run.isProved(incumbent.best().score);
    }

    /** Forced moves cost nothing, so they are optimised for every figure. */
    private void placeForced() {
        tracker.reset(incumbent.baseline());
        if (free > 0) {
            tracker.withFreeOnly(() -> lower(0, goal.figures.size(), FOR_A_DESCENT));
        }
        incumbent.tuneAndConsider();
    }

    /** Lets the algorithm place the forced vertices around the others, which it is told cannot leave their nodes. */
    private void placeForcedBy(Consumer<Run> algorithm) {
        int[] fixed = incumbent.best().nodeOf.clone();
        Arrays.setAll(fixed, vertex -> tracker.isFree(vertex) ? Loads.NOWHERE : fixed[vertex]);
        Run pinned = branch(new Graph(Pinning.of(graph, fixed), graph.terms));
        pinned.offer(incumbent.best());
        algorithm.accept(pinned);
        if (run.deadline.passed()) {
            return;
        }
        int[] nodeOf = new Relabelling(graph, pinned.best(), fixed, false, run.deadline).nodeOf;
        Arrays.setAll(nodeOf, vertex -> tracker.isFree(vertex) ? nodeOf[vertex] : fixed[vertex]);
        tracker.reset(nodeOf, pinned.best().stateOf, pinned.best().order);
        Repair.run(tracker, run.deadline);
        incumbent.tuneAndConsider();
    }

    /**
     * Descends in all named figures; then without the first, and so on, in case the earlier ones spend the budget on too
     * small a gain; and without the applications that gain too little, in case they hide the gain of others.
     */
    private void descend(Solution start, double share) {
        for (int first = 0; first < goal.named && !run.deadline.passed(); first++) {
            int figure = first;
            tracker.reset(start);
            lower(figure, goal.named, share);
            if (!incumbent.tuneAndConsider()
                    && !run.deadline.passed()
                    && graph.applicationCount > 1
                    && tracker.migrationCount() > 0) {
                boolean[] gainsTooLittle = incumbent.gainsTooLittle();
                tracker.reset(start)
                        .restrictedTo(
                                vertex -> gainsTooLittle[graph.applicationOf[vertex]]
                                        ? start.nodeOf[vertex]
                                        : MigrationTracker.ANYWHERE,
                                () -> lower(figure, goal.named, share));
                incumbent.tuneAndConsider();
            }
        }
    }

    /** Lowers each later named figure in turn, as far as the ceilings of the earlier ones allow. */
    private void useTolerance() {
        for (int rank = 1; rank < goal.named && goal.tolerance > 0 && !run.deadline.passed(); rank++) {
            Goal relaxed = incumbent.goalFor(rank);
            for (Solution start : List.of(incumbent.baseline(), incumbent.best())) {
                tracker.reset(start);
                lower(relaxed, 0, rank + 1, FOR_A_DESCENT / 2);
                incumbent.tuneAndConsider(relaxed);
            }
        }
    }

    private void lower(int firstFigure, int endFigure, double share) {
        lower(goal, firstFigure, endFigure, share);
    }

    private void lower(Goal goal, int firstFigure, int endFigure, double share) {
        Deadline deadline = share(share);
        WorkSlice slice = WorkSlice.ofSteps(deadline, steps());
        for (Figure figure : goal.figures.subList(firstFigure, endFigure)) {
            if (deadline.passed()) {
                return;
            }
            switch (figure.kind) {
                case LONGEST_PATH -> {
                    Dvfs.tune(tracker.evaluation, goal, deadline);
                    PathDescent.shorten(tracker, goal, slice);
                }
                case MEAN_PATH -> SumDescent.lower(tracker, goal, figure, slice);
                case STRAIN -> ThroughputRepair.level(tracker, slice);
                case SUM -> {
                    if (graph.dimensions.costsOf(figure).length > 0) {
                        Consolidation.improve(tracker, goal, deadline);
                    }
                    if (figure != Figure.NODES_USED) {
                        SumDescent.lower(tracker, goal, figure, slice);
                    }
                }
            }
        }
    }

    /** Runs the algorithm, which knows no budget. */
    private Solution propose(Consumer<Run> algorithm) {
        Run branch = branch(graph);
        branch.offer(incumbent.bestWithinBudget());
        algorithm.accept(branch);
        run.learnFrom(branch);
        return branch.best();
    }

    /**
     * Moves jobs, lanes and nodes, with the budget as a hard rule and a price on each move. The price falls from stage to stage,
     * so the budget goes first to the moves that gain most.
     */
    private void searchByJob(double share) {
        Fleet fleet = new Fleet(run.goal, tracker.migrations, run.settings.seed());
        double left = 1;
        for (int stage = 0; stage < PRICES_OF_A_MOVE.length && goesOn(); stage++) {
            double ofStage = share / PRICES_OF_A_MOVE.length;
            WorkSlice slice = WorkSlice.ofSteps(share(ofStage / left), steps());
            left -= ofStage;
            tracker.reset(fleet.migrate(incumbent.bestWithinBudget(), PRICES_OF_A_MOVE[stage], slice));
            incumbent.tuneAndConsider();
        }
    }

    /** Takes a proposal whole if the budget allows; otherwise its best part, found by undoing moves and by adding them. */
    private void follow(Solution proposal) {
        tracker.reset(proposal);
        if (!run.deadline.passed()) {
            relabel(proposal);
        }
        int[] target = tracker.evaluation.loads.nodeOf.clone();
        if (incumbent.consider() || run.deadline.passed()) {
            return;
        }
        if (!tracker.isWithinBudget()) {
            MoveReverter.undoUntilWithinBudget(tracker, goal, share(FOR_A_DESCENT));
            incumbent.consider();
        }
        if (run.deadline.passed()) {
            return;
        }
        tracker.reset(incumbent.baseline())
                .restrictedTo(vertex -> target[vertex], () -> lower(0, goal.named, FOR_A_DESCENT));
        incumbent.consider();
    }

    /** Leaves the tracker, which is at the proposal, at an equivalent placement with fewer moves if there is one. */
    private void relabel(Solution proposal) {
        int asProposed = tracker.migrationCount();
        Relabelling relabelled = new Relabelling(graph, proposal, tracker.home, true, run.deadline);
        tracker.reset(relabelled.nodeOf, relabelled.stateOf, proposal.order);
        if (tracker.migrationCount() >= asProposed) {
            tracker.reset(proposal);
        }
    }

    private void anneal() {
        Rng rng = new Rng(run.settings.seed(), -3);
        Annealer strict = new Annealer(tracker, goal, rng);
        // What is left of the time is for judging the last result.
        Deadline deadline = share(0.95);
        WorkSlice slice = deadline.isTimed()
                ? WorkSlice.ofTime(deadline, deadline.limitNanos(), deadline.limitNanos())
                : WorkSlice.ofSteps(deadline, steps());
        double steps = TRIES_PER_VERTEX
                * (10 + graph.vertexCount)
                * (250.0 + (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1.0 : 4.0));
        for (int restart = 0; !isSettled() && slice.goesOn(1); restart++) {
            // A start from the baseline has the whole budget to spend in another way.
            tracker.reset(List.of(incumbent.bestWithinBudget(), incumbent.best(), incumbent.baseline())
                    .get(restart % 3));
            Goal aim = goal.tolerance > 0 && restart % 2 == 1 ? incumbent.goalFor(goal.named) : goal;
            Annealer annealer = aim.equals(goal) ? strict : new Annealer(tracker, aim, rng);
            annealer.restart(steps, false);
            if (annealer.anneal(slice)) {
                tracker.reset(annealer.best());
                incumbent.tuneAndConsider(aim);
            }
        }
        if (!isSettled()) {
            run.endBudget();
        }
    }

    private Run branch(Graph of) {
        return new Run(of, run.goal, run.settings, share(FOR_THE_ALGORITHM), unreported -> {});
    }

    private Deadline share(double ofTimeLeft) {
        Deadline whole = run.deadline;
        if (!whole.isTimed()) {
            return whole;
        }
        long left = Math.max(0, whole.limitNanos() - whole.elapsedNanos());
        return new Deadline((long) ((double) left * ofTimeLeft), whole::isCancelled);
    }

    private long steps() {
        return Math.min(run.settings.cycles(), Long.MAX_VALUE / 4 / SLICES_PER_CYCLE / WorkSlice.STEPS)
                * SLICES_PER_CYCLE
                * WorkSlice.STEPS;
    }
}
