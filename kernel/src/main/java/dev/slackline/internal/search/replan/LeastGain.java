package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Objective;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The least gain: moves that repair nothing are worth making if together they improve a figure that the objective names by a
 * fraction, while no earlier one worsens. Under its ceiling a figure does neither. The fraction is of the part of the figure that the moves concern, so that a gain
 * in one corner of a fleet is not lost in its total.
 */
public final class LeastGain {
    private final Graph graph;
    private final Goal goal;
    private final double fraction;

    /** Of the placement to beat. */
    private final Score score;

    private final int[] nodeOf;

    /** By the rank of a named figure: each application's part of a latency, or each node's part of a sum or an imbalance. */
    private final double[][] parts;

    /** Takes the placement to beat. */
    public LeastGain(Evaluation toBeat, Goal goal, double fraction) {
        this.goal = goal;
        this.fraction = fraction;
        graph = toBeat.graph;
        score = toBeat.score(new Score());
        nodeOf = toBeat.loads.nodeOf.clone();
        parts = goal.figures.subList(0, goal.named).stream()
                .map(figure -> partsOf(toBeat, figure))
                .map(DoubleStream::toArray)
                .toArray(double[][]::new);
    }

    /** The goal by which plans are judged. A maximum hides most relief, so the latency alone brings the mean latency along. */
    public static Goal goalFor(Objective objective, Graph graph) {
        return new Goal(
                objective.figures().equals(Objective.LATENCY.figures())
                        ? Objective.of("latency", "meanLatency").withTolerance(0)
                        : objective,
                graph);
    }

    /** Whether a goal is the one that {@link #goalFor} makes of the latency alone. */
    static boolean isLoneLatency(Goal goal) {
        return goal.tolerance == 0
                && goal.figures.subList(0, goal.named).equals(List.of(Figure.LATENCY, Figure.MEAN_LATENCY));
    }

    /** Whether the tracker's placement is worth its moves over another, as a repair or else for its figures. */
    public static boolean repairsOrGains(MigrationTracker tracker, Evaluation toBeat, Goal goal, double fraction) {
        RuleStanding before = RuleStanding.ofStart(toBeat, fraction);
        RuleStanding after = before.of(tracker.evaluation);
        int order = after.compareTo(before);
        return after.compareSeverity(before) <= 0
                && (order == 0 ? new LeastGain(toBeat, goal, fraction).isEnough(tracker) : order < 0);
    }

    /** Whether all moves of the tracker's placement gain enough in a figure. */
    boolean isEnough(MigrationTracker tracker) {
        return isEnough(
                tracker,
                IntStream.range(0, tracker.migrationCount())
                        .map(tracker::migrated)
                        .toArray());
    }

    /** Whether the tracker's placement gains enough for the moves of some vertices. */
    boolean isEnough(MigrationTracker tracker, int[] moves) {
        Score after = tracker.evaluation.score(new Score());
        for (int rank = 0; rank < goal.named; rank++) {
            Figure figure = goal.figures.get(rank);
            double was = goal.value(score, figure);
            double is = goal.value(after, figure);
            int order = Tolerance.compare(goal.countedValue(after, rank), goal.countedValue(score, rank));
            if (order > 0) {
                return false;
            }
            if (order < 0 && (falls(was, is) || fallsWhereConcerned(tracker, moves, rank, was - is))) {
                return true;
            }
        }
        return false;
    }

    private boolean fallsWhereConcerned(MigrationTracker tracker, int[] moves, int rank, double gain) {
        Figure figure = goal.figures.get(rank);
        BitSet applications = new BitSet();
        BitSet nodes = new BitSet();
        for (int vertex : moves) {
            applications.set(graph.applicationOf[vertex]);
            nodes.set(tracker.home[vertex]);
            nodes.set(tracker.evaluation.nodeOf(vertex));
        }
        if (figure.isLatency()) {
            return fallsWhereAffected(tracker.evaluation, applications, rank);
        }
        if (figure.kind == Figure.Kind.IMBALANCE) {
            return falls(
                    Math.sqrt(nodes.stream()
                            .mapToDouble(node -> parts[rank][node] * parts[rank][node])
                            .sum()),
                    imbalanceOn(tracker.evaluation, figure, nodes::stream));
        }
        if (!isDivisible(figure)) {
            // One of several changes concerns its moves' share of a figure that has no parts. The strain is a maximum.
            double share =
                    figure == Figure.THROUGHPUT ? 1 : (double) moves.length / Math.max(1, tracker.migrationCount());
            return share > 0 && !Tolerance.exceeds(fraction * share * goal.value(score, figure), gain);
        }
        double ofNodes = nodes.stream().mapToDouble(node -> parts[rank][node]).sum();
        return !Tolerance.exceeds(fraction * (ofNodes + beyondNodes(applications, figure)), gain);
    }

    private DoubleStream partsOf(Evaluation evaluation, Figure figure) {
        if (figure.isLatency()) {
            return IntStream.range(0, graph.applicationCount).mapToDouble(each -> latency(evaluation, figure, each));
        }
        IntStream nodes = IntStream.range(0, graph.nodes.count);
        if (figure.kind == Figure.Kind.IMBALANCE) {
            return nodes.mapToDouble(node -> imbalanceOn(evaluation, figure, () -> IntStream.of(node)));
        }
        return isDivisible(figure)
                ? nodes.mapToDouble(node -> evaluation.loads.sums.ofNode(figure, node))
                : DoubleStream.empty();
    }

    private static double imbalanceOn(Evaluation evaluation, Figure figure, Supplier<IntStream> nodes) {
        return Arrays.stream(evaluation.loads.imbalances)
                .filter(sums -> sums.figure == figure)
                .mapToDouble(sums -> sums.partOf(nodes.get()))
                .sum();
    }

    private boolean isDivisible(Figure figure) {
        return figure.kind == Figure.Kind.SUM
                && !(graph.exclusive && figure == Figure.POWER)
                && Arrays.stream(graph.dimensions.tallies)
                        .noneMatch(row -> row.opaque() && row.figures().contains(figure));
    }

    /** What some applications add to a figure, other than the costs of nodes. */
    private double beyondNodes(BitSet applications, Figure figure) {
        Loads alone = new Loads(graph);
        alone.placeAll(Arrays.stream(graph.vertices)
                .map(vertex -> applications.get(graph.applicationOf[vertex]) ? nodeOf[vertex] : Loads.NOWHERE)
                .toArray());
        return alone.sums.total(figure) - alone.sums.ofNodes(figure);
    }

    /**
     * An application is affected if its latency changes, unless it has no move and changes by less than the least gain: a slow
     * application that merely shares a node would otherwise hide the gain of a quick one.
     */
    private boolean fallsWhereAffected(Evaluation plan, BitSet moved, int rank) {
        double was = 0;
        double is = 0;
        for (int application = 0; application < graph.applicationCount; application++) {
            double before = parts[rank][application];
            double after = latency(plan, goal.figures.get(rank), application);
            if (Tolerance.compare(after, before) != 0
                    && (moved.get(application) || Math.abs(after - before) >= fraction * before)) {
                was += before;
                is += after;
            }
        }
        return falls(was, is);
    }

    private boolean falls(double was, double is) {
        return Tolerance.exceeds(was, is) && !Tolerance.exceeds(is, was * (1 - fraction));
    }

    private static double latency(Evaluation evaluation, Figure figure, int application) {
        return figure == Figure.LATENCY
                ? evaluation.timeline.latency(application)
                : evaluation.meanLatency(application);
    }
}
