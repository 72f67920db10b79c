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

/**
 * The least gain: moves that repair nothing are worth making if together they improve a figure that the objective names by a
 * fraction, while no earlier one worsens. Under its ceiling a figure does neither. The fraction is of the part of the figure that the moves concern, so that a gain
 * in one corner of a fleet is not lost in its total.
 */
public final class LeastGain {
    private final Evaluation toBeat;
    private final Score score;
    private final Graph graph;
    private final Goal goal;
    private final double fraction;

    /** Takes the placement to beat, which must not change afterwards. */
    public LeastGain(Evaluation toBeat, Goal goal, double fraction) {
        this.toBeat = toBeat;
        this.goal = goal;
        this.fraction = fraction;
        graph = toBeat.graph;
        score = toBeat.score(new Score());
    }

    /** The goal by which plans are judged. A maximum hides most relief, so the latency alone brings the mean latency along. */
    public static Goal goalFor(Objective objective, Graph graph) {
        return new Goal(
                objective.figures().equals(Objective.LATENCY.figures())
                        ? Objective.of("latency", "meanLatency").withTolerance(0)
                        : objective,
                graph);
    }

    /** Whether the tracker's placement is worth its moves, as a repair or else for its figures. */
    public boolean repairsOrGains(MigrationTracker tracker) {
        RuleStanding before = RuleStanding.ofStart(toBeat, fraction);
        RuleStanding after = before.of(tracker.evaluation);
        int order = after.compareTo(before);
        return after.compareSeverity(before) <= 0 && (order == 0 ? isEnough(tracker) : order < 0);
    }

    /** Whether the tracker's placement gains enough in a figure. */
    boolean isEnough(MigrationTracker tracker) {
        Score after = tracker.evaluation.score(new Score());
        for (int rank = 0; rank < goal.named; rank++) {
            Figure figure = goal.figures.get(rank);
            double was = goal.value(score, figure);
            double is = goal.value(after, figure);
            int order = Tolerance.compare(goal.countedValue(after, rank), goal.countedValue(score, rank));
            if (order > 0) {
                return false;
            }
            if (order < 0 && (falls(was, is) || fallsWhereConcerned(tracker, figure, was - is))) {
                return true;
            }
        }
        return false;
    }

    /** By application: whether it has moves, yet gains too little by itself in the first figure, if that is a latency. */
    boolean[] gainsTooLittle(MigrationTracker tracker) {
        boolean[] inVain = movedApplications(tracker);
        Figure first = goal.first();
        for (int application = 0; application < inVain.length; application++) {
            inVain[application] &= first.isLatency()
                    && !falls(latency(toBeat, first, application), latency(tracker.evaluation, first, application));
        }
        return inVain;
    }

    private boolean fallsWhereConcerned(MigrationTracker tracker, Figure figure, double gain) {
        if (figure.isLatency()) {
            return fallsWhereAffected(tracker, figure);
        }
        if (figure.kind == Figure.Kind.IMBALANCE) {
            BitSet nodes = touchedNodes(tracker);
            return falls(imbalanceOn(toBeat, figure, nodes), imbalanceOn(tracker.evaluation, figure, nodes));
        }
        boolean divisible = figure.kind == Figure.Kind.SUM
                && !(graph.exclusive && figure == Figure.POWER)
                && Arrays.stream(graph.dimensions.tallies)
                        .noneMatch(row -> row.opaque() && row.figures().contains(figure));
        return divisible && !Tolerance.exceeds(fraction * concernedPart(tracker, figure), gain);
    }

    private static BitSet touchedNodes(MigrationTracker tracker) {
        BitSet nodes = new BitSet();
        for (int index = 0; index < tracker.migrationCount(); index++) {
            nodes.set(tracker.home[tracker.migrated(index)]);
            nodes.set(tracker.evaluation.nodeOf(tracker.migrated(index)));
        }
        return nodes;
    }

    private static double imbalanceOn(Evaluation evaluation, Figure figure, BitSet nodes) {
        return Arrays.stream(evaluation.loads.imbalances)
                .filter(sums -> sums.figure == figure)
                .mapToDouble(sums -> sums.partOf(nodes.stream()))
                .sum();
    }

    /** The costs of the nodes that the moves leave or go to, and all else of the applications that have moves. */
    private double concernedPart(MigrationTracker tracker, Figure figure) {
        boolean[] moved = movedApplications(tracker);
        BitSet nodes = touchedNodes(tracker);
        Loads alone = new Loads(graph);
        alone.placeAll(Arrays.stream(graph.vertices)
                .map(vertex -> moved[graph.applicationOf[vertex]] ? toBeat.nodeOf(vertex) : Loads.NOWHERE)
                .toArray());
        return nodes.stream()
                        .mapToDouble(node -> toBeat.loads.sums.ofNode(figure, node))
                        .sum()
                + (alone.sums.total(figure) - alone.sums.ofNodes(figure));
    }

    /**
     * An application is affected if its latency changes, unless it has no move and changes by less than the least gain: a slow
     * application that merely shares a node would otherwise hide the gain of a quick one.
     */
    private boolean fallsWhereAffected(MigrationTracker tracker, Figure figure) {
        boolean[] moved = movedApplications(tracker);
        double was = 0;
        double is = 0;
        for (int application = 0; application < moved.length; application++) {
            double before = latency(toBeat, figure, application);
            double after = latency(tracker.evaluation, figure, application);
            if (Tolerance.compare(after, before) != 0
                    && (moved[application] || Math.abs(after - before) >= fraction * before)) {
                was += before;
                is += after;
            }
        }
        return falls(was, is);
    }

    private boolean falls(double was, double is) {
        return Tolerance.exceeds(was, is) && !Tolerance.exceeds(is, was * (1 - fraction));
    }

    private boolean[] movedApplications(MigrationTracker tracker) {
        boolean[] moved = new boolean[graph.applicationCount];
        for (int index = 0; index < tracker.migrationCount(); index++) {
            moved[graph.applicationOf[tracker.migrated(index)]] = true;
        }
        return moved;
    }

    private static double latency(Evaluation evaluation, Figure figure, int application) {
        return figure == Figure.LATENCY
                ? evaluation.timeline.latency(application)
                : evaluation.meanLatency(application);
    }
}
