package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the parallelism. A few combinations are all tried. Of many, the {@link OperatorModel} proposes some for each speed
 * of node; the best is then changed a few stages at a time, from its own placement, and placed thoroughly at the end.
 */
final class ParallelismSearch {
    private static final int MOST_TRIED_IN_FULL = 150;
    private static final int MOST_SPEEDS = 4;

    /** Shares of this search's time. What the first two leave is for the last placement. */
    private static final double FOR_PROPOSALS = 0.35;

    private static final double FOR_CHANGES = 0.4;
    private static final int CHANGES = 12;

    /** The fill for which most autoscalers choose, on a node of speed 1. */
    private static final double USUAL_FILL = 0.7;

    private final Graph given;
    private final Objective objective;
    private final Goal goal;
    private final Prober prober;
    private final Ranges ranges;
    private final OperatorModel model;
    private final Consumer<Design> listener;
    private final Set<IntArrayList> tried = new HashSet<>();
    private final Shortlist<Design> designs;
    private @Nullable Design best;

    ParallelismSearch(Graph given, Objective objective, Prober prober, Consumer<Design> listener) {
        this.given = given;
        this.objective = objective;
        this.prober = prober;
        this.listener = listener;
        goal = new Goal(objective, given);
        // Instances that buy nothing in a named figure are not worth running.
        designs = new Shortlist<>(
                goal,
                design -> design.solution().score,
                Comparator.comparing(design -> design.solution().score, goal::compareRules),
                Comparator.comparingInt(design -> design.graph().vertexCount));
        ranges = new Ranges(given);
        model = new OperatorModel(given, ranges);
    }

    /** Every combination, if there are few. */
    List<int[]> allIfFew() {
        List<int[]> all = new ArrayList<>();
        int[] parallelism = ranges.narrowest();
        for (boolean more = ranges.combinations() <= MOST_TRIED_IN_FULL; more; more = ranges.advance(parallelism)) {
            all.add(parallelism.clone());
        }
        return all;
    }

    /** The problem at the least parallelism that could be feasible, whose bounds hold for any. */
    Graph narrowest() {
        return compile(model.leastFeasible());
    }

    Design search(double share) {
        double end = prober.shareLeft() - share;
        List<int[]> all = allIfFew();
        List<int[]> first = all.isEmpty() ? proposals() : all;
        // Compiling and a first placement are never cut, so on a large problem the attempts may pass their shares.
        double lastPlacement = end + share * (1 - FOR_PROPOSALS - FOR_CHANGES);
        for (int[] parallelism : first) {
            if (best != null && best.feasible() && prober.hasLessLeftThan(lastPlacement)) {
                break;
            }
            attempt(
                    parallelism,
                    null,
                    share * (all.isEmpty() ? FOR_PROPOSALS : FOR_PROPOSALS + FOR_CHANGES) / first.size());
        }
        Rng rng = prober.rng();
        for (int change = 0; change < CHANGES && all.isEmpty(); change++) {
            if (best().feasible() && prober.hasLessLeftThan(lastPlacement)) {
                break;
            }
            attempt(changed(best(), rng), best(), share * FOR_CHANGES / CHANGES);
        }
        if (!prober.deadline.passed()) {
            consider(prober.place(best().graph(), objective, Math.max(0, prober.shareLeft() - end), best().solution()));
        }
        return best();
    }

    Graph compile(int[] parallelism) {
        return new Graph(DerivedProblems.withParallelism(given, parallelism), given.terms);
    }

    private Design best() {
        return Objects.requireNonNull(best);
    }

    private List<int[]> proposals() {
        double limit = given.rules.maxUtilization;
        double[] speeds = Arrays.stream(given.nodes.declaration)
                .filter(node -> !node.draining())
                .mapToDouble(Node::speed)
                .distinct()
                .sorted()
                .toArray();
        List<int[]> proposals = new ArrayList<>();
        int kept = Math.min(MOST_SPEEDS, speeds.length);
        for (int k = 0; k < kept; k++) {
            proposals.add(model.propose(speeds[k * (speeds.length - 1) / Math.max(1, kept - 1)], limit, 0.95));
        }
        double median = speeds.length == 0 ? 1 : speeds[speeds.length / 2];
        proposals.add(model.propose(median, limit, 0.75));
        proposals.add(model.propose(1, Math.min(limit, USUAL_FILL), Double.POSITIVE_INFINITY));
        // Room to spare buys latency and throughput, and finds a way out where the narrow proposals all fail.
        for (double fill : goal.first().kind == Figure.Kind.SUM ? new double[] {0.5} : new double[] {0.5, 0.25, 0.1}) {
            proposals.add(model.propose(median, fill * limit, 0.75));
        }
        Set<IntArrayList> seen = new HashSet<>();
        return proposals.stream()
                .filter(proposal -> seen.add(IntArrayList.wrap(proposal)))
                .toList();
    }

    /** Widens what is late or overfull. If nothing is, it narrows stages that have room, or widens some at random. */
    private int[] changed(Design design, Rng rng) {
        int[] parallelism = design.parallelism();
        Evaluation evaluation = new Evaluation(design.graph()).reset(design.solution());
        if (!design.feasible() && widenViolators(evaluation, parallelism)) {
            return parallelism;
        }
        boolean narrows = !design.feasible() || rng.below(3) < (goal.first().kind == Figure.Kind.SUM ? 2 : 1);
        double chance = Math.max(1.0 / ranges.stages.length, rng.fraction());
        for (int stage = 0; stage < ranges.stages.length; stage++) {
            int present = ranges.get(parallelism, stage);
            if (rng.fraction() >= chance) {
                continue;
            }
            double fill = fullest(evaluation, stage);
            if (narrows && present > 1 && fill * present / (present - 1) <= given.rules.maxUtilization) {
                ranges.set(parallelism, stage, present - 1 - present / 12);
            } else if (!narrows && rng.fraction() < fill * fill) {
                ranges.set(parallelism, stage, OperatorModel.wider(present));
            }
        }
        return parallelism;
    }

    private boolean widenViolators(Evaluation evaluation, int[] parallelism) {
        int[] before = parallelism.clone();
        for (ViolationRecord violation : Terms.violations(evaluation)) {
            int application = violation.application();
            if (violation.rule() == Rule.THREAD) {
                ranges.set(
                        parallelism,
                        ranges.stageOf[violation.operator()],
                        OperatorModel.wider(before[violation.operator()]));
            } else if (violation.rule().kind == Rule.Kind.SERVICE_LEVEL) {
                double speed = given.nodes.speed[evaluation.nodeOf(evaluation.graph.firstVertexOf[application])];
                model.hasten(
                        parallelism,
                        application,
                        speed,
                        0.95 * model.latency(parallelism, application, speed) / violation.ratio());
            }
        }
        return !Arrays.equals(before, parallelism);
    }

    private double fullest(Evaluation evaluation, int stage) {
        return evaluation
                .graph
                .operators
                .instances(ranges.stages[stage])
                .mapToDouble(vertex -> evaluation.graph.fill(vertex, evaluation.loads.service[vertex]))
                .max()
                .orElseThrow();
    }

    private void attempt(int[] parallelism, @Nullable Design from, double share) {
        if (best != null && (prober.deadline.passed() || tried.contains(IntArrayList.wrap(parallelism)))) {
            return;
        }
        tried.add(IntArrayList.wrap(parallelism));
        Graph graph = compile(parallelism);
        if (best != null && best.feasible() && cannotWin(new Bounds(graph))) {
            return;
        }
        Solution start = from == null ? null : prober.complete(graph, objective, carriedOver(from, graph));
        consider(prober.place(graph, objective, share, start));
    }

    private boolean cannotWin(Bounds bounds) {
        double least = goal.value(designs.best(0).solution().score, goal.first());
        return bounds.infeasibility().isPresent() || Tolerance.exceeds(bounds.of(goal.first()), goal.tolerated(least));
    }

    /** Each instance that exists in both keeps its node. */
    private static int[] carriedOver(Design from, Graph to) {
        Operators before = from.graph().operators;
        return Arrays.stream(to.vertices)
                .map(vertex -> {
                    int operator = to.operatorOf[vertex];
                    int index = vertex - to.operators.firstVertex[operator];
                    return index < before.parallelism(operator)
                            ? from.solution().nodeOf[before.firstVertex[operator] + index]
                            : Loads.NOWHERE;
                })
                .toArray();
    }

    private void consider(Run run) {
        run.shortlist().forEach(solution -> designs.add(new Design(run.graph, solution)));
        if (!designs.best().equals(best)) {
            best = designs.best();
            listener.accept(best);
        }
    }
}
