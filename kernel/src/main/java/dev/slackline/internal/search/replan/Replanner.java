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
    /** The most work for mending service levels before any search, which bounds a hopeless case. */
    private static final long STEPS_FOR_PROMISES = 25 * WorkSlice.STEPS;

    private final Run run;
    private final Graph graph;
    private final RunningPlacement running;

    /** How an algorithm takes part. */
    public enum Manner {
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
    public Solution replan(Consumer<Run> algorithm, Manner manner, MigrationBudget allowance, double minGain) {
        boolean repairOnly = run.settings.cycles() == 0;
        if (running.settled == 0 && !(repairOnly && manner == Manner.SEARCHING)) {
            algorithm.accept(run);
            return run.best();
        }
        MigrationTracker tracker = new MigrationTracker(completed(), running.home, allowance);
        if (manner == Manner.RE_STREAM && !repairOnly) {
            return byReStream(tracker);
        }
        tracker.withFreeOnly(() -> mend(tracker));
        Incumbent incumbent = new Incumbent(run, tracker, minGain);
        if (!run.deadline.passed() && !incumbent.best().score.feasible() && !allowance.allowsNoMove()) {
            mend(tracker);
            incumbent.consider();
        }
        if (repairOnly) {
            run.allowsCycleAfter(0);
        } else {
            new Improver(run, tracker, incumbent).improve(algorithm, manner);
        }
        return incumbent.best();
    }

    /** The running placement, with a node for each vertex that has no home. */
    private Evaluation completed() {
        if (running.settled == 0 && !Insertion.favoursFewNodes(graph, run.goal)) {
            return new Evaluation(graph).reset(LeastSlackFirst.place(graph, run.deadline));
        }
        int[] order = running.order();
        int[] nodeOf = running.home;
        if (running.settled < graph.vertexCount) {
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
            // The same schedule in the order of its starts, in which a vertex that moves finds its turn by its time.
            int[] byStart = order.clone();
            IntArrays.mergeSort(
                    byStart,
                    (a, b) ->
                            Double.compare(evaluation.timeline.earliestStart(a), evaluation.timeline.earliestStart(b)));
            evaluation.reset(nodeOf, running.stateOf, byStart);
        }
        return evaluation;
    }

    private void mend(MigrationTracker tracker) {
        Repair.run(tracker, run.deadline);
        if (run.deadline.passed() || tracker.evaluation.score(new Score()).feasible()) {
            return;
        }
        int[] states = Dvfs.toFullSpeed(tracker.evaluation);
        WorkSlice shift = WorkSlice.ofSteps(run.deadline, STEPS_FOR_PROMISES);
        PathDescent.keepPromises(tracker, run.goal, shift);
        ThroughputRepair.keepPromises(tracker, shift);
        Dvfs.restore(tracker.evaluation, states, run.deadline);
        tracker.commit();
    }

    private Solution byReStream(MigrationTracker tracker) {
        ReStreamSteps.adapt(tracker, run.deadline);
        Goal ofPaper = new Goal(Objective.parse("latency,power"), graph);
        MoveReverter.undoIdleMoves(tracker, ofPaper, ofPaper.named, run.deadline);
        Solution answer = tracker.evaluation.solution();
        run.offer(answer);
        run.noteIfCutShort();
        return answer;
    }
}
