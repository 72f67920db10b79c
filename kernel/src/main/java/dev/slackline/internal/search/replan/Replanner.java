package dev.slackline.internal.search.replan;

import dev.slackline.internal.construct.Insertion;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationBudget;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.paper.ReStreamSteps;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.Objective;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.Consumer;

/** Re-places a running system: first what has to move, then the repair of violations, and then the algorithm's part. */
public final class Replanner {
    /** The most work for repairing service levels before any search, which bounds a hopeless case. */
    private static final long STEPS_FOR_SERVICE_LEVELS = 25 * WorkSlice.STEPS;

    private final Run run;
    private final Graph graph;
    private final RunningPlacement running;

    /** How an algorithm takes part. */
    public enum Role {
        /** Its answer is one proposal among those of a search from the running placement. */
        SEARCHING,
        /** Its answer is the only proposal, and is followed as far as the budget and the least gain allow. */
        PROPOSING,
        /** As {@link #PROPOSING}, but it starts from the running placement. */
        CONTINUING,
        /** Re-Stream's own steps, within the budget. */
        RE_STREAM
    }

    public Replanner(Run run, RunningPlacement running) {
        this.run = run;
        this.running = running;
        graph = run.graph;
    }

    /** Returns the new placement, which the run has been offered too. */
    public Solution replan(Consumer<Run> algorithm, Role role, MigrationBudget budget, double minGain) {
        boolean repairOnly = run.settings.cycles() == 0;
        if (running.homeCount == 0 && !(repairOnly && role == Role.SEARCHING)) {
            algorithm.accept(run);
            return run.best();
        }
        MigrationTracker tracker = new MigrationTracker(completed(), running.home, budget);
        if (role == Role.RE_STREAM && !repairOnly) {
            return byReStream(tracker);
        }
        tracker.withFreeOnly(() -> repair(tracker));
        Incumbent incumbent = new Incumbent(run, tracker, minGain);
        if (!run.deadline.passed() && !incumbent.best().score.feasible() && !budget.allowsNoMove()) {
            repair(tracker);
            incumbent.consider();
        }
        if (repairOnly) {
            run.allowsCycleAfter(0);
        } else {
            new Improver(run, tracker, incumbent).improve(algorithm, role);
        }
        return incumbent.best();
    }

    /** The running placement, with a node for each vertex that has no home. */
    private Evaluation completed() {
        if (running.homeCount == 0 && !Insertion.favoursFewNodes(graph, run.goal)) {
            return new Evaluation(graph).reset(LeastSlackFirst.place(graph, run.deadline));
        }
        int[] order = running.order();
        int[] nodeOf = running.home;
        if (running.homeCount < graph.vertexCount) {
            Loads loads = new Loads(graph);
            for (int node = 0; node < graph.nodes.count; node++) {
                loads.setState(node, running.stateOf[node]);
            }
            loads.placeAll(running.home);
            Insertion.complete(loads, order, run.goal, run.deadline);
            nodeOf = loads.nodeOf;
        }
        Evaluation evaluation = new Evaluation(graph).reset(nodeOf, running.stateOf, order);
        if (graph.exclusive && !run.deadline.passed()) {
            // The same schedule in the order of its starts, in which a vertex that moves is ordered on its new node by
            // its start.
            int[] byStart = order.clone();
            IntArrays.mergeSort(
                    byStart,
                    (a, b) ->
                            Double.compare(evaluation.timeline.earliestStart(a), evaluation.timeline.earliestStart(b)));
            evaluation.reset(nodeOf, running.stateOf, byStart);
        }
        return evaluation;
    }

    private void repair(MigrationTracker tracker) {
        Repair.run(tracker, run.deadline);
        if (run.deadline.passed() || tracker.evaluation.score(new Score()).feasible()) {
            return;
        }
        int[] states = Dvfs.toFullSpeed(tracker.evaluation);
        WorkSlice slice = WorkSlice.ofSteps(run.deadline, STEPS_FOR_SERVICE_LEVELS);
        PathDescent.repairMaxLatency(tracker, run.goal, slice);
        ThroughputRepair.run(tracker, slice);
        Dvfs.restore(tracker.evaluation, states, run.deadline);
        tracker.commit();
    }

    private Solution byReStream(MigrationTracker tracker) {
        ReStreamSteps.adapt(tracker, run.deadline);
        Goal ofPaper = new Goal(Objective.parse("latency,power"), graph);
        MoveReverter.undoUselessMoves(tracker, ofPaper, ofPaper.named, run.deadline);
        Solution answer = tracker.evaluation.solution();
        run.offer(answer);
        run.noteIfCutShort();
        return answer;
    }
}
