package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** The best schedule since the last restart. It is scored in full only when it is asked for. */
final class BestSchedule {
    final Schedule best;
    private final Evaluation evaluation;
    private final int[] fullSpeed;
    private boolean changed;

    BestSchedule(Graph graph) {
        best = new Schedule(graph.vertexCount);
        evaluation = new Evaluation(graph);
        fullSpeed = new int[graph.nodes.count];
    }

    /** Restarts from a decoded schedule. */
    void restart(Schedule origin) {
        best.copy(origin);
        changed = true;
    }

    /** Keeps a decoded schedule if it is the best so far. */
    void offer(Schedule schedule) {
        if (schedule.beats(best)) {
            best.copy(schedule);
            changed = true;
        }
    }

    /** The best schedule if it has changed since the last call. */
    @Nullable
    Solution takeIfChanged() {
        if (!changed) {
            return null;
        }
        changed = false;
        int[] order = best.forward ? best.order : IntArrays.reverse(best.order.clone());
        return evaluation.reset(best.nodeOf, fullSpeed, order).solution();
    }
}
