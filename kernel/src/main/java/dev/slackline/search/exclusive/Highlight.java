package dev.slackline.search.exclusive;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.graph.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** The best schedule of a flight. It is scored in full only when a shift hands it in. */
final class Highlight {
    final Schedule best;
    private final Evaluation evaluation;
    private final int[] fullSpeed;
    private boolean news;

    Highlight(Graph graph) {
        best = new Schedule(graph.vertexCount);
        evaluation = new Evaluation(graph);
        fullSpeed = new int[graph.nodes.count];
    }

    void clear() {
        best.latency = Double.MAX_VALUE / 2;
        news = false;
    }

    boolean isBeatenBy(double latency) {
        return Tolerance.exceeds(best.latency, latency);
    }

    /** Keeps a schedule, whose order must be that of each node, if it is the best so far. */
    void offer(Schedule schedule) {
        if (isBeatenBy(schedule.latency)) {
            best.planAs(schedule);
            best.latency = schedule.latency;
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
        if (!best.forward) {
            IntArrays.reverse(best.order);
            best.forward = true;
        }
        return evaluation.reset(best.nodeOf, fullSpeed, best.order).solution();
    }
}
