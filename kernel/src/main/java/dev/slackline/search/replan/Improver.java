package dev.slackline.search.replan;

import dev.slackline.eval.Figure;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Allowance;
import dev.slackline.heuristic.Consolidation;
import dev.slackline.heuristic.Deadline;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.Repair;
import dev.slackline.heuristic.Scaling;
import dev.slackline.search.Dice;
import dev.slackline.search.Run;
import dev.slackline.search.Shift;
import dev.slackline.search.replan.Replanner.Manner;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Spends a run's time and the rest of the budget on a placement that is whole and repaired, stage by stage. */
final class Improver {
    /** Shares of the time left. The descents get the algorithm's if it has no turn, and the walk gets the rest. */
    private static final double FOR_A_DESCENT = 0.25;

    private static final double FOR_THE_ALGORITHM = 0.6;

    /** A fresh placement is worth making if the budget can pay for this share of all moves, or the graph is small. */
    private static final double LEAST_SHARE_OF_MOVES = 0.2;

    private static final int SMALL_GRAPH = 100;

    /** From so many forced moves on, the algorithm is asked where they should go. */
    private static final int MANY_FORCED = 16;

    /** Under a limit in cycles, each stage may take so many shifts for each cycle. */
    private static final int SHIFTS_PER_CYCLE = 2;

    private final Run run;
    private final Graph graph;
    private final Goal goal;
    private final Mover mover;
    private final Incumbent incumbent;
    private final int free;

    Improver(Run run, Mover mover, Incumbent incumbent) {
        this.run = run;
        this.mover = mover;
        this.incumbent = incumbent;
        graph = run.graph;
        goal = run.goal;
        free = (int) Arrays.stream(graph.vertices).filter(mover::isFree).count();
    }

    void improve(Consumer<Run> algorithm, Manner manner) {
        if (manner != Manner.SEARCHING) {
            Run branch = propose(algorithm, manner == Manner.CONTINUING);
            follow(branch.best());
            if (branch.ending() == Run.Ending.DONE) {
                run.noteIfCutShort();
            } else {
                run.endBudget();
            }
            return;
        }
        boolean mayMove = !mover.allowance.allowsNoMove();
        placeForced();
        boolean afresh = mayMove && paysForAFreshPlacement();
        if (mayMove) {
            descend(incumbent.best(), afresh ? FOR_A_DESCENT : FOR_THE_ALGORITHM);
        }
        if (goesOn() && afresh) {
            follow(propose(algorithm, true).best());
        } else if (goesOn() && free >= MANY_FORCED) {
            placeForcedBy(algorithm);
        }
        if (graph.vertexCount > 0 && (mayMove || free > 0 || graph.exclusive)) {
            walk();
        }
        run.noteIfCutShort();
    }

    private boolean paysForAFreshPlacement() {
        double state = Arrays.stream(graph.vertices)
                .filter(vertex -> !mover.isFree(vertex))
                .mapToDouble(vertex -> graph.declaration(vertex).state())
                .sum();
        Allowance allowance = mover.allowance;
        return graph.vertexCount <= SMALL_GRAPH
                || (allowance.moves() >= LEAST_SHARE_OF_MOVES * (graph.vertexCount - free)
                        && allowance.bytes() >= LEAST_SHARE_OF_MOVES * state
                        && allowance.nodes() >= incumbent.best().score.nodesUsed);
    }

    private boolean goesOn() {
        return !run.deadline.passed() && !isSettled();
    }

    /** Whether the objective names one figure, and no placement has less of it. */
    private boolean isSettled() {
        return goal.named == 1 && incumbent.best().score.feasible() && run.isProved(incumbent.best().score);
    }

    /** Forced moves cost nothing, so every figure has a say in where they go. */
    private void placeForced() {
        mover.reset(incumbent.anchor());
        if (free > 0) {
            mover.withFreeOnly(() -> lower(0, goal.figures.size(), FOR_A_DESCENT));
        }
        incumbent.tuneAndConsider();
    }

    /** Lets the algorithm place the forced vertices around the others, which it is told cannot leave their nodes. */
    private void placeForcedBy(Consumer<Run> algorithm) {
        int[] fixed = incumbent.best().nodeOf.clone();
        Arrays.setAll(fixed, vertex -> mover.isFree(vertex) ? Loads.NOWHERE : fixed[vertex]);
        Run pinned = branch(new Graph(Pinning.of(graph, fixed)));
        pinned.offer(incumbent.best());
        algorithm.accept(pinned);
        int[] nodeOf = new Relabelling(graph, pinned.best(), fixed, false).nodeOf;
        Arrays.setAll(nodeOf, vertex -> mover.isFree(vertex) ? nodeOf[vertex] : fixed[vertex]);
        mover.reset(nodeOf, pinned.best().stateOf, pinned.best().order);
        Repair.run(mover, run.deadline);
        incumbent.tuneAndConsider();
    }

    /**
     * Descends in all named figures; then without the first, and so on, in case the earlier ones spend the budget on too
     * small a gain; and without the applications that gain too little, in case they hide the gain of others.
     */
    private void descend(Solution start, double share) {
        for (int first = 0; first < goal.named && !run.deadline.passed(); first++) {
            int figure = first;
            mover.reset(start);
            lower(figure, goal.named, share);
            if (!incumbent.tuneAndConsider() && graph.applicationCount > 1 && mover.awayCount() > 0) {
                boolean[] inVain = incumbent.movedInVain();
                mover.reset(start)
                        .restrictedTo(
                                vertex -> inVain[graph.applicationOf[vertex]] ? start.nodeOf[vertex] : Mover.ANYWHERE,
                                () -> lower(figure, goal.named, share));
                incumbent.tuneAndConsider();
            }
        }
    }

    private void lower(int firstFigure, int endFigure, double share) {
        Deadline deadline = share(share);
        Shift shift = Shift.ofSteps(deadline, steps());
        for (Figure figure : goal.figures.subList(firstFigure, endFigure)) {
            switch (figure) {
                case LATENCY -> {
                    Scaling.tune(mover.evaluation, goal, deadline);
                    PathDescent.shorten(mover, goal, shift);
                }
                case NODES_USED -> Consolidation.improve(mover, goal, deadline);
                case POWER -> {
                    Consolidation.improve(mover, goal, deadline);
                    SumDescent.lower(mover, goal, figure, shift);
                }
                default -> SumDescent.lower(mover, goal, figure, shift);
            }
        }
    }

    /** Runs the algorithm, which knows no budget. */
    private Run propose(Consumer<Run> algorithm, boolean fromRunning) {
        Run branch = branch(graph);
        if (fromRunning) {
            branch.offer(incumbent.leader());
        }
        algorithm.accept(branch);
        run.learnFrom(branch);
        return branch;
    }

    /** Takes a proposal whole if the budget allows; otherwise the best part of it, found from both ends. */
    private void follow(Solution proposal) {
        mover.reset(proposal);
        int asProposed = mover.awayCount();
        Relabelling relabelled = new Relabelling(graph, proposal, mover.home, true);
        mover.reset(relabelled.nodeOf, relabelled.stateOf, proposal.order);
        if (mover.awayCount() >= asProposed) {
            mover.reset(proposal);
        }
        int[] target = mover.evaluation.loads.nodeOf.clone();
        if (incumbent.consider() || run.deadline.passed()) {
            return;
        }
        if (!mover.isWithinAllowance()) {
            Pruning.shed(mover, goal, share(FOR_A_DESCENT));
            incumbent.consider();
        }
        mover.reset(incumbent.anchor())
                .restrictedTo(vertex -> target[vertex], () -> lower(0, goal.named, FOR_A_DESCENT));
        incumbent.consider();
    }

    private void walk() {
        Walk walk = new Walk(mover, goal, new Dice(run.settings.seed(), -3));
        // What is left of the time is for weighing the last find.
        Deadline deadline = share(0.95);
        Shift shift = deadline.isTimed()
                ? Shift.ofTime(deadline, deadline.limitNanos(), deadline.limitNanos())
                : Shift.ofSteps(deadline, steps());
        for (int flight = 0; !isSettled() && shift.goesOn(1); flight++) {
            // A start from the anchor has the whole budget to spend in another way.
            mover.reset(List.of(incumbent.leader(), incumbent.best(), incumbent.anchor())
                    .get(flight % 3));
            if (walk.fly(shift)) {
                incumbent.tuneAndConsider();
            }
        }
        if (!isSettled()) {
            run.endBudget();
        }
    }

    private Run branch(Graph of) {
        return new Run(of, goal, run.settings, share(FOR_THE_ALGORITHM), unheard -> {});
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
        return Math.min(run.settings.cycles(), Long.MAX_VALUE / 4 / SHIFTS_PER_CYCLE / Shift.STEPS)
                * SHIFTS_PER_CYCLE
                * Shift.STEPS;
    }
}
