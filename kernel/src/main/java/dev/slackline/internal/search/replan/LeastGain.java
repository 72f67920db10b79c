package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/**
 * The least gain: moves are worth making if together they lessen a violation, or improve a figure that the objective
 * names by a fraction while no earlier one worsens. It keeps the figures of the placement to beat.
 */
public final class LeastGain {
    final Score score;

    private final Graph graph;
    private final Goal goal;
    private final double fraction;

    /** By application. */
    private final double[] latency;

    private final double[] meanLatency;

    public LeastGain(Evaluation toBeat, Goal goal, double fraction) {
        this.goal = goal;
        this.fraction = fraction;
        graph = toBeat.graph;
        score = toBeat.score(new Score());
        latency = byApplication(toBeat, Figure.LATENCY);
        boolean meanNamed = goal.figures.indexOf(Figure.MEAN_LATENCY) < goal.named;
        meanLatency = meanNamed ? byApplication(toBeat, Figure.MEAN_LATENCY) : latency;
    }

    /** Whether the tracker's placement is worth its moves. */
    public boolean isEnough(MigrationTracker tracker) {
        Score after = tracker.evaluation.score(new Score());
        int order = Goal.compareExcess(after, score);
        return order == 0 ? gainsInAFigure(tracker, after) : order < 0;
    }

    /**
     * As {@link #isEnough}, but a violation must fall by the fraction too. Measurements are noisy, so a
     * system that cannot be repaired always has some tiny gain.
     */
    public boolean outweighsNoise(MigrationTracker tracker) {
        Score after = tracker.evaluation.score(new Score());
        for (Rule rule : graph.dimensions.rules) {
            double was = score.excess[rule.rank];
            double is = after.excess[rule.rank];
            if (Tolerance.exceeds(is, was)) {
                return false;
            }
            // One move relieves only one of many full nodes, so there the fraction is of one node's limit at most.
            double scale = rule.kind == Rule.Kind.SERVICE_LEVEL ? was : Math.min(1, was);
            if (Tolerance.exceeds(was, is) && was - is >= fraction * scale) {
                return true;
            }
        }
        return gainsInAFigure(tracker, after);
    }

    /** By application: whether it has moves, yet gains too little by itself in the first figure, if that is a latency. */
    boolean[] gainsTooLittle(MigrationTracker tracker) {
        boolean[] inVain = new boolean[graph.applicationCount];
        if (goal.first().kind != Figure.Kind.SUM) {
            double[] after = byApplication(tracker.evaluation, goal.first());
            boolean[] moved = moved(tracker);
            for (int application = 0; application < inVain.length; application++) {
                inVain[application] =
                        moved[application] && !falls(before(goal.first())[application], after[application]);
            }
        }
        return inVain;
    }

    private boolean gainsInAFigure(MigrationTracker tracker, Score after) {
        for (Figure figure : goal.figures.subList(0, goal.named)) {
            double was = goal.value(score, figure);
            double is = goal.value(after, figure);
            if (Tolerance.exceeds(is, was)) {
                return false;
            }
            boolean ofApplications = figure.kind != Figure.Kind.SUM;
            if (falls(was, is) || (ofApplications && fallsWhereAffected(tracker, figure))) {
                return true;
            }
        }
        return false;
    }

    /**
     * An application is affected if its latency changes, unless it has no move and changes by less than the least gain:
     * a slow application that merely shares a node would otherwise hide the gain of a quick one.
     */
    private boolean fallsWhereAffected(MigrationTracker tracker, Figure figure) {
        double[] before = before(figure);
        double[] after = byApplication(tracker.evaluation, figure);
        boolean[] moved = moved(tracker);
        double was = 0;
        double is = 0;
        for (int application = 0; application < after.length; application++) {
            double change = Math.abs(after[application] - before[application]);
            if (Tolerance.compare(after[application], before[application]) != 0
                    && (moved[application] || change >= fraction * before[application])) {
                was += before[application];
                is += after[application];
            }
        }
        return falls(was, is);
    }

    private boolean falls(double was, double is) {
        return Tolerance.exceeds(was, is) && !Tolerance.exceeds(is, was * (1 - fraction));
    }

    private double[] before(Figure figure) {
        return figure == Figure.LATENCY ? latency : meanLatency;
    }

    private boolean[] moved(MigrationTracker tracker) {
        boolean[] moved = new boolean[graph.applicationCount];
        for (int index = 0; index < tracker.migrationCount(); index++) {
            moved[graph.applicationOf[tracker.migrated(index)]] = true;
        }
        return moved;
    }

    private static double[] byApplication(Evaluation evaluation, Figure figure) {
        double[] values = new double[evaluation.graph.applicationCount];
        Arrays.setAll(
                values,
                application -> figure == Figure.LATENCY
                        ? evaluation.timeline.latency(application)
                        : evaluation.meanLatency(application));
        return values;
    }
}
