package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import org.jspecify.annotations.Nullable;

/** The best placement that a visit has passed through, judged without the cost of a whole score. */
final class BestTracker {
    /** Scoring costs about two sweeps, so a visit that keeps improving is reported only so often. */
    private static final int SWEEPS_BETWEEN_REPORTS = 32;

    private final Graph graph;
    private final Goal goal;
    private final Loads loads;
    private final Evaluation evaluation;
    private final int[] bestNodes;
    private final Score present = new Score();
    private final Score best = new Score();
    private @Nullable Score toBeat;
    private boolean empty;
    private boolean unreported;
    private int sweepsSinceReport;

    BestTracker(Loads loads, Goal goal) {
        this.loads = loads;
        this.goal = goal;
        graph = loads.graph;
        evaluation = new Evaluation(graph);
        bestNodes = new int[graph.vertexCount];
    }

    void open(Score ofSource) {
        toBeat = ofSource;
        empty = true;
        unreported = false;
        sweepsSinceReport = 0;
    }

    /** Looks at the placement as it stands. The mean latency is not known here; a tie goes to the later, colder one. */
    void record(double[] latencies) {
        sweepsSinceReport++;
        present.latency = 0;
        loads.fill(present);
        for (int application = 0; application < latencies.length; application++) {
            present.latency += latencies[application];
            present.excess[Rule.MAX_LATENCY.rank] +=
                    Rule.overflow(latencies[application], graph.maxLatency[application]);
            if (graph.minThroughput[application] > 0) {
                present.excess[Rule.MIN_THROUGHPUT.rank] +=
                        Rule.overflow(graph.minThroughput[application], loads.strains.maxThroughput(application));
            }
        }
        if (empty || compare(present, best) <= 0) {
            best.copyFrom(present);
            System.arraycopy(loads.nodeOf, 0, bestNodes, 0, bestNodes.length);
            empty = false;
            unreported = true;
        }
    }

    /** The visit's best with its true score, if it is new and either this is the last chance or it is worth the time. */
    @Nullable
    Solution report(boolean lastChance) {
        if (!unreported
                || !(lastChance
                        || (sweepsSinceReport >= SWEEPS_BETWEEN_REPORTS
                                && toBeat != null
                                && compare(best, toBeat) < 0))) {
            return null;
        }
        unreported = false;
        sweepsSinceReport = 0;
        Solution solution =
                evaluation.reset(bestNodes, loads.stateOf, graph.vertices).solution();
        toBeat = solution.score;
        return solution;
    }

    /** Compares the excess, and the figures that the objective names up to the first that is not known here. */
    private int compare(Score a, Score b) {
        int order = Goal.compareExcess(a, b);
        for (int k = 0; order == 0 && k < goal.named && isKnown(goal.figures.get(k)); k++) {
            order = Tolerance.compare(goal.value(a, goal.figures.get(k)), goal.value(b, goal.figures.get(k)));
        }
        return order;
    }

    private static boolean isKnown(Figure figure) {
        return figure.kind == Figure.Kind.LONGEST_PATH || figure.kind == Figure.Kind.SUM;
    }
}
