package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.paper.ReStreamSteps;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.replan.ViolationClearing.Strategy;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.model.Objective;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Re-places a running system: first what has to move, then the repair of violations, and then the algorithm's part. */
public final class Replanner {

    /** The share of the time for a plan with headroom. The rest is for one without, in case there is no room. */
    private static final double WITH_HEADROOM = 0.7;

    /** The limits on a repair's moves are max(FEW_MOVES, the moves that cleared the overloads) × LIMIT_GROWTH^k, k = 1, 2, ... */
    private static final int FEW_MOVES = 4;

    private static final double LIMIT_GROWTH = 1.5;

    private final Run run;
    private final Graph graph;
    private final Objective objective;
    private final Goal goal;
    private final RunningPlacement running;
    private @Nullable Solution start;
    private Optional<String> overruled = Optional.empty();

    /** How an algorithm takes part. */
    public enum Role {
        /** Its answer is one proposal among those of a search from the running placement. */
        SEARCHING,
        /** Its answer is the only proposal, and is followed as far as the budget and the least gain allow. */
        PROPOSING,
        /** As {@link #PROPOSING}, but it starts from the running placement, and an answer that they allow is kept just as it is. */
        CONTINUING,
        /** Re-Stream's own steps, within the budget. */
        RE_STREAM
    }

    public Replanner(Run run, Objective objective, RunningPlacement running) {
        this.run = run;
        this.objective = objective;
        this.running = running;
        graph = run.graph;
        goal = LeastGain.goalFor(objective, graph);
    }

    /** Whether a search on this graph is exhaustive, and so soon over. */
    public static boolean triesEveryPlan(Graph graph) {
        return PlanEnumeration.suits(graph);
    }

    /** Sets a whole placement within the budget, which says where the forced moves go and is the first plan to beat. */
    public Replanner startingFrom(Solution plan) {
        start = plan;
        return this;
    }

    /** What kept the plan from being the algorithm's own answer, if anything did. */
    public Optional<String> overruled() {
        return overruled;
    }

    /** Returns the new placement, which the run has been offered too. */
    public Solution replan(
            Consumer<Run> algorithm, Role role, MigrationBudget budget, double minGain, double headroom) {
        if (headroom > 0 && graph.flows) {
            Graph tighter = Headroom.tighten(graph, running, headroom);
            Run inner = new Run(tighter, run.goal, run.settings, run.deadline.share(WITH_HEADROOM), unreported -> {});
            Replanner cautious = new Replanner(inner, objective, running);
            cautious.start =
                    start == null ? null : new Evaluation(tighter).reset(start).solution();
            Solution plan = new Evaluation(graph)
                    .reset(cautious.replan(algorithm, role, budget, minGain))
                    .solution();
            if (plan.score.feasible() || run.deadline.passed()) {
                run.offer(plan);
                overruled = cautious.overruled;
                if (inner.ending() != Run.Ending.DONE) {
                    run.endBudget();
                }
                return plan;
            }
        }
        return replan(algorithm, role, budget, minGain);
    }

    private Solution replan(Consumer<Run> algorithm, Role role, MigrationBudget budget, double minGain) {
        boolean repairOnly = run.settings.cycles() == 0;
        if (running.homeCount == 0
                && !(repairOnly && role == Role.SEARCHING)
                && Arrays.stream(running.nodeOf).allMatch(node -> node == Loads.NOWHERE)) {
            algorithm.accept(run);
            return run.best();
        }
        if (repairOnly && start != null && start.score.feasible()) {
            Solution plan = running.isLeftBy(start) ? running.withoutNeedlessMoves(graph, start, run.deadline) : start;
            run.offer(plan);
            run.allowsCycleAfter(0);
            return plan;
        }
        MigrationTracker tracker = new MigrationTracker(completed(), running.migrations(graph, budget));
        if (role == Role.RE_STREAM && !repairOnly) {
            return byReStream(tracker);
        }
        BudgetedSearch search = new BudgetedSearch(run, goal, tracker.migrations);
        tracker.withFreeOnly(() -> repair(tracker, search));
        Incumbent incumbent = new Incumbent(run, goal, tracker, minGain);
        Solution forcedOnly = incumbent.best();
        if (start != null && running.isLeftBy(start)) {
            tracker.reset(start);
            incumbent.consider();
            tracker.reset(forcedOnly);
        }
        if (!run.deadline.passed() && !incumbent.best().score.feasible() && !budget.allowsNoMove()) {
            if (clear(tracker, Strategy.CHEAPEST, incumbent) && !run.deadline.passed()) {
                clear(tracker.reset(forcedOnly), Strategy.FEWEST_MOVES, incumbent);
            }
            // What is left of the budget may lessen the other violations, and must not undo this.
            Solution cleared = incumbent.bestWithinBudget(0);
            repair(tracker.reset(cleared), search);
            incumbent.consider();
            repairInFewerMoves(cleared, tracker, incumbent);
        }
        if (repairOnly) {
            run.allowsCycleAfter(0);
            return incumbent.baseline();
        }
        if (role == Role.SEARCHING && PlanEnumeration.suits(graph)) {
            Solution best = new PlanEnumeration(tracker.reset(forcedOnly), goal, run.deadline)
                    .best(minGain)
                    .orElseGet(incumbent::best);
            run.offer(best);
            run.noteIfCutShort();
            return best;
        }
        Improver improver = new Improver(run, goal, tracker, incumbent, search);
        if (role == Role.SEARCHING) {
            improver.search(algorithm);
        } else {
            overruled = improver.follow(algorithm, role == Role.CONTINUING);
        }
        return incumbent.best();
    }

    /**
     * The search for feasibility takes as many moves as its budget allows, and they can seldom be undone one by one. So where it has
     * added many, it runs again under rising limits, until one suffices.
     */
    private void repairInFewerMoves(Solution cleared, MigrationTracker tracker, Incumbent incumbent) {
        if (cleared.score.feasible() || !incumbent.baseline().score.feasible()) {
            return;
        }
        int known = tracker.reset(incumbent.baseline()).migrationCount();
        double limit = LIMIT_GROWTH * Math.max(FEW_MOVES, tracker.reset(cleared).migrationCount());
        for (; limit < known && !run.deadline.passed(); limit *= LIMIT_GROWTH) {
            MigrationBudget budget = tracker.budget;
            MigrationBudget fewer =
                    new MigrationBudget((int) limit, budget.bytes(), budget.nodes(), budget.applications());
            MigrationTracker capped =
                    new MigrationTracker(new Evaluation(graph).reset(cleared), running.migrations(graph, fewer));
            repair(capped, new BudgetedSearch(run, goal, capped.migrations));
            Solution found = capped.evaluation.solution();
            if (found.score.feasible()) {
                tracker.reset(found);
                incumbent.consider();
                return;
            }
        }
    }

    /** Returns whether an overload is left. */
    private boolean clear(MigrationTracker tracker, Strategy strategy, Incumbent incumbent) {
        int[] states = Dvfs.toFullSpeed(tracker.evaluation);
        boolean anyLeft = ViolationClearing.run(tracker, strategy, run.deadline);
        Dvfs.restore(tracker.evaluation, states, run.deadline);
        incumbent.consider();
        return anyLeft;
    }

    /** The running placement, with a node for each vertex that has no home. */
    private Evaluation completed() {
        int[] nodeOf = running.home.clone();
        if (start != null) {
            int[] known = start.nodeOf;
            Arrays.setAll(nodeOf, vertex -> nodeOf[vertex] == Loads.NOWHERE ? known[vertex] : nodeOf[vertex]);
            return running.evaluation(graph, nodeOf, run.deadline);
        }
        return running.completed(graph, nodeOf, run.goal, run.deadline);
    }

    private void repair(MigrationTracker tracker, BudgetedSearch search) {
        if (!search.strategy.repairsByLnsAlone()) {
            Repair.run(tracker, run.deadline);
        }
        search.repair(tracker);
    }

    private Solution byReStream(MigrationTracker tracker) {
        ReStreamSteps.adapt(tracker, run.deadline);
        Goal ofPaper = new Goal(Objective.parse("latency,power"), graph);
        MoveReverter.undoUselessMoves(tracker, ofPaper, run.deadline);
        Solution answer = tracker.evaluation.solution();
        run.offer(answer);
        run.noteIfCutShort();
        return answer;
    }
}
