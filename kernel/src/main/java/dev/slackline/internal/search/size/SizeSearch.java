package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses the parallelism and the nodes, and writes them as a problem of its own. */
public final class SizeSearch {
    /** Shares of the time if losses must be borne: for the parallelism, and for the nodes. The rest is for the last placement. */
    private static final double FOR_PARALLELISM = 0.4;

    private static final double FOR_NODES = 0.5;

    /** What is kept for writing the answer. */
    private static final double FOR_THE_END = 0.02;

    private final Graph given;
    private final Objective objective;
    private final Prober prober;
    private final ParallelismSearch parallelism;

    /** What the answer must bear the loss of. */
    public enum Loss {
        NOTHING,
        NODE,
        RACK
    }

    /**
     * The outcome. Without an answer, the design is the least bad one found, on the whole catalogue.
     *
     * @param afterLoss by the id of each chosen node: a placement without its domain, numbered as in the catalogue
     * @param bound no answer has less of the first figure
     * @param advice why there is no answer, or null if there is one
     */
    public record Answer(
            Design design,
            Map<String, Design> afterLoss,
            double bound,
            @Nullable String advice) {}

    public SizeSearch(Problem problem, Objective objective, Prober prober, Consumer<Design> listener) {
        this.objective = objective;
        this.prober = prober;
        given = Design.catalogue(problem, objective);
        parallelism = new ParallelismSearch(given, objective, prober, listener);
    }

    public Answer search(Loss loss) {
        Figure first = new Goal(objective, given).first();
        double bound = bound(first, loss);
        Design design = parallelism.search(loss == Loss.NOTHING ? 1 - FOR_THE_END : FOR_PARALLELISM);
        if (!design.feasible()) {
            return new Answer(design, Map.of(), bound, SizeAdvice.of(design));
        }
        if (loss == Loss.NOTHING || design.graph().vertexCount == 0) {
            return new Answer(on(design.nodes(), design.graph(), design.solution()), Map.of(), bound, null);
        }
        List<int[]> others = given.nodes.count <= SurvivalSearch.MOST_NODES_FOR_ALL_SETS
                        && given.dimensions.costsOf(first).length > 0
                ? parallelism.allIfFew()
                : List.of();
        SurvivalSearch best = new SurvivalSearch(design.graph(), first, loss == Loss.RACK, prober);
        boolean borne = best.search(design, FOR_NODES / (others.isEmpty() ? 1 : 4));
        // What is cheapest without a loss need not be with one, so a small problem tries every parallelism again.
        for (int[] other : others) {
            double share = FOR_NODES / 2 / others.size();
            Graph graph = parallelism.compile(other);
            Design rival = prober.deadline.passed()
                    ? design
                    : new Design(
                            graph,
                            prober.findFeasible(graph, objective, share, null).best());
            SurvivalSearch nodes = new SurvivalSearch(rival.graph(), first, loss == Loss.RACK, prober);
            if (!prober.deadline.passed()
                    && rival.feasible()
                    && nodes.search(rival, share)
                    && (!borne || Tolerance.exceeds(best.price(), nodes.price()))) {
                best = nodes;
                design = rival;
                borne = true;
            }
        }
        return borne
                ? answer(design.graph(), best, bound)
                : new Answer(
                        best.failure == null ? design : best.failure,
                        Map.of(),
                        bound,
                        SizeAdvice.ofLoss(best.failure, loss));
    }

    private Answer answer(Graph graph, SurvivalSearch nodes, double bound) {
        Design sized =
                on(nodes.chosen(), graph, Objects.requireNonNull(nodes.proofs().get(SurvivalSearch.NO_LOSS)));
        Solution placed = prober.place(
                        sized.graph(), objective, Math.max(0, prober.shareLeft() - FOR_THE_END), sized.solution())
                .best();
        Map<String, Design> afterLoss = new LinkedHashMap<>();
        nodes.chosen().stream()
                .forEach(node -> afterLoss.put(
                        graph.nodes.id(node),
                        new Design(graph, Objects.requireNonNull(nodes.proofs().get(nodes.domainOf(node))))));
        return new Answer(new Design(sized.graph(), placed), afterLoss, bound, null);
    }

    /** The problem with only some nodes, which are always on. A cluster needs one node, even for no instances. */
    private Design on(BitSet chosen, Graph graph, Solution solution) {
        int[] kept = chosen.isEmpty() ? new int[] {0} : chosen.stream().toArray();
        Problem problem = DerivedProblems.withNodes(
                graph,
                node -> Arrays.binarySearch(kept, node) < 0
                        ? null
                        : graph.nodes.declaration[node].toBuilder()
                                .alwaysOn(chosen.get(node))
                                .build());
        Graph sized = Terms.compile(problem, objective);
        int[] nodeOf = Arrays.stream(solution.nodeOf)
                .map(node -> Arrays.binarySearch(kept, node))
                .toArray();
        int[] stateOf = Arrays.stream(kept).map(node -> solution.stateOf[node]).toArray();
        return new Design(
                sized,
                new Evaluation(sized).reset(nodeOf, stateOf, solution.order).solution());
    }

    /**
     * Costs by node only grow with the parallelism, which other figures need not. After the loss of any one of R racks the rest
     * must cost the bound, so all of them cost R / (R - 1) times that.
     */
    private double bound(Figure first, Loss loss) {
        if (given.dimensions.costsOf(first).length == 0) {
            return 0;
        }
        double bound = new Bounds(parallelism.narrowest()).of(first);
        int racks = given.network.rackCount;
        return loss == Loss.RACK && first == Figure.COST && racks > 1 ? bound * racks / (racks - 1) : bound;
    }
}
