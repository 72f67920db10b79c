package dev.slackline.internal.localsearch;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import java.util.function.BiPredicate;

/** Chooses the DVFS state of each node. Every change is a step of the evaluation, and can be undone. */
public final class Dvfs {
    private Dvfs() {}

    /** Re-Stream's step: gives each node the state of least power that raises no latency and breaks no limit further. */
    public static boolean savePower(Evaluation evaluation, Deadline deadline) {
        return sweep(evaluation, PowerSavingCriterion::saves, deadline);
    }

    /** Gives each node the state that is best for a goal, lower or higher. Returns whether the score has improved. */
    public static boolean tune(Evaluation evaluation, Goal goal, Deadline deadline) {
        if (!evaluation.graph.nodes.scalable || deadline.passed()) {
            return false;
        }
        Score before = evaluation.score(new Score());
        BiPredicate<Score, Score> better = (candidate, present) -> goal.compare(candidate, present) < 0;
        // Slow nodes on equally long paths gain only if they speed up together, so start from full speed.
        int mark = evaluation.steps();
        toFullSpeed(evaluation);
        sweep(evaluation, better, deadline);
        if (better.test(evaluation.score(new Score()), before)) {
            return true;
        }
        evaluation.undoTo(mark);
        return sweep(evaluation, better, deadline);
    }

    /** Puts every node in state 0, and returns the states that they had. */
    public static int[] toFullSpeed(Evaluation evaluation) {
        int[] states = evaluation.loads.stateOf.clone();
        for (int node = 0; node < states.length; node++) {
            if (states[node] != 0) {
                evaluation.setState(node, 0);
            }
        }
        return states;
    }

    /** Returns each node at full speed to its former state, unless that breaks a rule further or time is up. */
    public static void restore(Evaluation evaluation, int[] states, Deadline deadline) {
        DeadlinePoller poller = new DeadlinePoller(deadline);
        Score present = new Score();
        Score restored = new Score();
        for (int node = 0; node < states.length; node++) {
            if (states[node] != 0 && !poller.passedAfter(evaluation.graph.vertexCount)) {
                evaluation.score(present);
                evaluation.setState(node, states[node]);
                if (Goal.compareExcess(evaluation.score(restored), present) > 0) {
                    evaluation.undo();
                }
            }
        }
    }

    private static boolean sweep(Evaluation evaluation, BiPredicate<Score, Score> better, Deadline deadline) {
        if (!evaluation.graph.nodes.scalable) {
            return false;
        }
        Score present = evaluation.score(new Score());
        Score candidate = new Score();
        boolean changed = false;
        for (int node = 0; node < evaluation.graph.nodes.count && !deadline.passed(); node++) {
            int states = evaluation.loads.isOn(node) ? evaluation.graph.nodes.stateCount(node) : 0;
            for (int state = 0; state < states; state++) {
                if (state == evaluation.loads.stateOf[node]) {
                    continue;
                }
                evaluation.setState(node, state);
                if (better.test(evaluation.score(candidate), present)) {
                    present.copyFrom(candidate);
                    changed = true;
                } else {
                    evaluation.undo();
                }
            }
        }
        return changed;
    }
}
