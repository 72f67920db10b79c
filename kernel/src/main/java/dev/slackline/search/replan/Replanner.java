package dev.slackline.search.replan;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Score;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Allowance;
import dev.slackline.heuristic.FirstPlacement;
import dev.slackline.heuristic.Insertion;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.ReStreamSteps;
import dev.slackline.heuristic.Repair;
import dev.slackline.heuristic.Scaling;
import dev.slackline.model.Objective;
import dev.slackline.search.Run;
import dev.slackline.search.Shift;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.Consumer;

/** Re-places a running system: first what has to move, then the repair of violations, and then the algorithm's part. */
public final class Replanner {
    /** The most work for mending service levels before any search, which bounds a hopeless case. */
    private static final long STEPS_FOR_PROMISES = 25 * Shift.STEPS;

    private final Run run;
    private final Graph graph;
    private final Running running;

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

    public Replanner(Run run, Running running) {
        this.run = run;
        this.running = running;
        graph = run.graph;
    }

    /** Returns the new placement, which the run has been offered too. */
    public Solution replan(Consumer<Run> algorithm, Manner manner, Allowance allowance, double minGain) {
        boolean repairOnly = run.settings.cycles() == 0;
        if (running.settled == 0 && !(repairOnly && manner == Manner.SEARCHING)) {
            algorithm.accept(run);
            return run.best();
        }
        Mover mover = new Mover(completed(), running.home, allowance);
        if (manner == Manner.RE_STREAM && !repairOnly) {
            return byReStream(mover);
        }
        mover.withFreeOnly(() -> mend(mover));
        Incumbent incumbent = new Incumbent(run, mover, minGain);
        if (!incumbent.best().score.feasible() && !allowance.allowsNoMove()) {
            mend(mover);
            incumbent.consider();
        }
        if (repairOnly) {
            run.allowsCycleAfter(0);
        } else {
            new Improver(run, mover, incumbent).improve(algorithm, manner);
        }
        return incumbent.best();
    }

    /** The running placement, with a node for each vertex that has no home. */
    private Evaluation completed() {
        if (running.settled == 0 && !Insertion.isThrifty(run.goal)) {
            return new Evaluation(graph).reset(FirstPlacement.place(graph));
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
        if (graph.exclusive) {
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

    private void mend(Mover mover) {
        Repair.run(mover, run.deadline);
        if (mover.evaluation.score(new Score()).feasible()) {
            return;
        }
        int[] states = Scaling.toFullSpeed(mover.evaluation);
        Shift shift = Shift.ofSteps(run.deadline, STEPS_FOR_PROMISES);
        PathDescent.keepPromises(mover, run.goal, shift);
        Headroom.keepPromises(mover, shift);
        Scaling.restore(mover.evaluation, states);
        mover.commit();
    }

    private Solution byReStream(Mover mover) {
        ReStreamSteps.adapt(mover, run.deadline);
        Goal ofPaper = new Goal(Objective.parse("latency,power"), graph);
        Pruning.undoIdleMoves(mover, ofPaper, ofPaper.named, run.deadline);
        Solution answer = mover.evaluation.solution();
        run.offer(answer);
        run.noteIfCutShort();
        return answer;
    }
}
