package dev.slackline.internal.term;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.Infeasibility;
import dev.slackline.internal.bound.LatencyBound;
import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.bound.PowerBound;
import dev.slackline.internal.bound.SumBounds;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What no feasible placement can beat. Each bound takes about linear time, when first asked for. Not thread-safe. */
public final class Bounds {
    /** Vertices and edges, times how many neighbours each draws to its node, that the quick latency bound affords. */
    private static final int QUICK_EFFORT = 2_000;

    private static final int THOROUGH_EFFORT = 4_000_000;
    private static final int LONGEST_REACH = 256;

    public final BestCase best;

    private final Graph graph;
    private final Map<Figure, Double> known = new HashMap<>();
    private @Nullable LatencyBound latency;
    private boolean proofsTried;
    private Optional<String> infeasibility = Optional.empty();

    public Bounds(Graph graph) {
        this.graph = graph;
        best = new BestCase(graph);
    }

    /** No feasible placement has less of this figure. Always finite. */
    public double of(Figure figure) {
        return known.computeIfAbsent(figure, asked -> finite(compute(asked)));
    }

    /** The quick bound on latency, application by application. */
    public LatencyBound latency() {
        if (latency == null) {
            latency = latencyBound(QUICK_EFFORT, Deadline.never());
        }
        return latency;
    }

    /**
     * A bound on latency that sees the transfers along whole paths. It takes some milliseconds for each thousand vertices,
     * and settles for less when the deadline passes. Unlike the other methods, any thread may call it.
     */
    public double thoroughLatency(Deadline deadline) {
        return finite(latencyBound(THOROUGH_EFFORT, deadline).total);
    }

    /** Why no feasible placement exists, and what would help, if that can be shown quickly. */
    public Optional<String> infeasibility() {
        if (!proofsTried) {
            infeasibility = Infeasibility.of(best, this::latency);
            proofsTried = true;
        }
        return infeasibility;
    }

    private double compute(Figure figure) {
        if (figure == Figure.POWER) {
            Loads empty = new Loads(graph);
            return new PowerBound(best).of(empty, nodesUsed(empty), graph.exclusive ? lastFinish() : 0);
        }
        return switch (figure.kind) {
            case LONGEST_PATH -> latency().total;
            case MEAN_PATH -> new SumBounds(best).meanLatency();
            case SUM -> figure == Figure.TRAFFIC ? new SumBounds(best).traffic() : nodesUsed(new Loads(graph));
        };
    }

    private int nodesUsed(Loads empty) {
        return new NodeBound(best).of(empty, Double.POSITIVE_INFINITY);
    }

    private double lastFinish() {
        return IntStream.range(0, graph.applicationCount)
                .mapToDouble(latency()::of)
                .max()
                .orElse(0);
    }

    private LatencyBound latencyBound(int effort, Deadline deadline) {
        int reach = effort / (1 + graph.vertexCount + graph.edges.count);
        return new LatencyBound(best, Math.min(LONGEST_REACH, reach), deadline);
    }

    /** At the edge of what a double holds, a product within a bound can overflow where no figure does. */
    private static double finite(double bound) {
        return Double.isFinite(bound) ? bound : 0;
    }
}
