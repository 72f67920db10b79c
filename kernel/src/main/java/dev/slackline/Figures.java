package dev.slackline;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import dev.slackline.model.InvalidInputException;
import java.util.List;

/**
 * The figures of a placement. Those of an {@link Improvement} never change. Those from an {@link Evaluator} are a view
 * that its next call of the same kind overwrites, so that pricing allocates nothing.
 */
public final class Figures {
    final Score score;

    private final Graph graph;

    Figures(Graph graph, Score score) {
        this.graph = graph;
        this.score = score;
    }

    /** Returns figures that stay as these are now. */
    public Figures copy() {
        Score kept = new Score();
        kept.copyFrom(score);
        return new Figures(graph, kept);
    }

    /** Whether no limit is exceeded. */
    public boolean feasible() {
        return score.feasible();
    }

    /**
     * How far one rule is broken, in no unit: 0 exactly when it holds, and more the worse it is.
     *
     * @param rule a name as in {@link Violation#rule()}
     */
    public double excess(String rule) {
        List<Rule> rules = graph.dimensions.rules;
        for (int k = 0; k < rules.size(); k++) {
            if (rules.get(k).label.equals(rule)) {
                return score.excess[rules.get(k).rank];
            }
        }
        throw new InvalidInputException("rule", "\"" + rule + "\" is none of " + rules);
    }

    /** The sum of {@link #excess(String)} over all rules. */
    public double excess() {
        return score.totalExcess();
    }

    /** The sum of the applications' latencies, in seconds. */
    public double latency() {
        return score.latency;
    }

    /** The sum of the applications' mean latencies, in seconds. */
    public double meanLatency() {
        return score.meanLatency;
    }

    /** Watts drawn by the nodes that are on. */
    public double power() {
        return score.power();
    }

    /** Bytes a second between different nodes. */
    public double traffic() {
        return score.traffic();
    }

    /** The number of nodes that hold something. */
    public int nodesUsed() {
        return score.nodesUsed();
    }

    /** Joules for one pass in exclusive timing; 0 in pipelined timing. */
    public double energy() {
        return score.energy;
    }

    /**
     * The value that an objective of this name lowers, as in {@link Result#value}. The problem's own figures are always there.
     * To save time, {@code cost}, {@code crossRackTraffic}, {@code throughput} and the imbalances are kept only if the objective names them.
     *
     * @throws InvalidInputException if the figure is not kept
     */
    public double value(String figure) {
        List<Figure> kept = graph.dimensions.figures;
        for (int k = 0; k < kept.size(); k++) {
            if (kept.get(k).label.equals(figure.equals("energy") ? "power" : figure)) {
                return score.value(kept.get(k), graph.exclusive);
            }
        }
        throw new InvalidInputException(
                "figure", "\"" + figure + "\" is none of " + kept + "; any other must be named in the objective");
    }
}
