package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** The best schedule of a flight. It is scored in full only when a shift hands it in. */
final class BestSchedule {
    final Schedule best;
    private final Evaluation evaluation;
    private final int[] fullSpeed;
    private boolean news;

    BestSchedule(Graph graph) {
        best = new Schedule(graph.vertexCount);
        evaluation = new Evaluation(graph);
        fullSpeed = new int[graph.nodes.count];
    }

    /** Begins a flight from a packed schedule. */
    void restart(Schedule origin) {
        best.copy(origin);
        news = true;
    }

    /** Keeps a packed schedule if it is the best so far. */
    void offer(Schedule schedule) {
        if (schedule.beats(best)) {
            best.copy(schedule);
            news = true;
        }
    }

    /** The best schedule if it is news. */
    @Nullable
    Solution handIn() {
        if (!news) {
            return null;
        }
        news = false;
        int[] order = best.forward ? best.order : IntArrays.reverse(best.order.clone());
        return evaluation.reset(best.nodeOf, fullSpeed, order).solution();
    }
}
