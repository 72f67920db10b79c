package dev.slackline.internal.term;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.bound.LatencyBound;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What no feasible placement can beat. Each bound takes about linear time, when first asked for. Not thread-safe. */
public final class Bounds {
    /** The budget of a latency bound: (vertices + edges) times the reach of {@link LatencyBound}. */
    private static final int QUICK_EFFORT = 2_000;

    private static final int THOROUGH_EFFORT = 4_000_000;
    private static final int LONGEST_REACH = 256;

    public final BestCase best;

    public final Graph graph;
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
        Double bound = known.get(figure);
        if (bound == null) {
            FigureTerm term = Terms.of(graph, FigureTerm.class).stream()
                    .filter(each -> each.figure() == figure)
                    .findFirst()
                    .orElseThrow();
            bound = finite(term.bound().applyAsDouble(this));
            known.put(figure, bound);
        }
        return bound;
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
            List<RuleTerm> rules = Terms.rules(graph);
            infeasibility = RuleTerm.first(rules.size(), k -> rules.get(k).proveInfeasible(this))
                    .map(why -> "No placement can fit: " + why);
            proofsTried = true;
        }
        return infeasibility;
    }

    /** As {@link #infeasibility}, for every rule that has a proof, gravest first. An operator without a node hides the others. */
    public Map<Rule, String> proofs() {
        Map<Rule, String> proofs = new LinkedHashMap<>();
        for (RuleTerm term : Terms.rules(graph)) {
            if (!proofs.containsKey(Rule.ELIGIBILITY)) {
                term.proveInfeasible(this).ifPresent(why -> proofs.put(term.rule, why));
            }
        }
        return proofs;
    }

    /** A bound on the sum of a figure's {@link NodeCost}s. */
    public double ofNodeCosts(Figure figure) {
        Loads empty = new Loads(graph);
        int nodesUsed = (int) of(Figure.NODES_USED);
        double lastFinish = graph.exclusive ? lastFinish() : 0;
        return Arrays.stream(graph.dimensions.costsOf(figure))
                .mapToDouble(cost -> new CostBound(best, cost).of(empty, nodesUsed, lastFinish))
                .sum();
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
