package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;

/**
 * The latency that a {@link Trial} would give an application, in pipelined timing.
 *
 * <p>Let L be the present latency, and G the sum over operators of the most that one of their vertices slows down. A path
 * has one vertex of an operator at most, so a path without a moved vertex grows by at most G. The new latency is the
 * greatest of three lengths:
 *
 * <ol>
 *   <li>The longest path through a moved vertex.
 *   <li>The longest through a slower vertex, which needs a look only if its present path plus G beats the best so far.
 *   <li>The longest of the rest, which is at most L, and is L unless a critical vertex moves or speeds up. If one
 *       does, and the first length is under L, a search from the sinks finds the second and third together.
 * </ol>
 */
final class TrialLatency {
    /** Equal instances give many paths of one length, which differ only by the order of their additions. */
    private static final double ROUND_OFF = 1e-15;

    private final Graph graph;
    private final Timeline timeline;
    private final Trial trial;
    private final TimeChanges times;
    private final TrialPaths finishes;
    private final TrialPaths tails;

    /** By operator: its term of G, and 0 between calls. */
    private final double[] gainOf;

    TrialLatency(Timeline timeline, Trial trial, TimeChanges times) {
        this.timeline = timeline;
        this.trial = trial;
        this.times = times;
        graph = timeline.graph;
        finishes = new TrialPaths(timeline, trial, times, true);
        tails = new TrialPaths(timeline, trial, times, false);
        gainOf = new double[graph.operators.count];
    }

    static boolean isLonger(double length, double other) {
        return length > other * (1 + ROUND_OFF);
    }

    /** The times must be {@link TimeChanges#compute computed}. */
    double of(int application) {
        double latency = timeline.latencyOf(application);
        double critical = latency * (1 - Tolerance.RELATIVE);
        boolean hasFirst = graph.applicationOf[trial.first] == application;
        boolean hasSecond = trial.isSwap() && graph.applicationOf[trial.second] == application;
        boolean mayFall = (hasFirst && presentPath(trial.first) >= critical)
                || (hasSecond && presentPath(trial.second) >= critical);
        int firstChanged = hasFirst || hasSecond ? operatorOf(hasFirst ? trial.first : trial.second) : gainOf.length;
        int lastChanged = hasFirst || hasSecond ? operatorOf(hasSecond ? trial.second : trial.first) : -1;
        int firstSlower = gainOf.length;
        int lastSlower = -1;
        double gain = 0;
        double longestSlower = 0;
        for (int group = times.firstGroup[application]; group != TimeChanges.END; group = times.nextGroup[group]) {
            double change = times.change[group];
            if (change == 0) {
                continue;
            }
            int operator = operatorOf(times.firstMember[group]);
            firstChanged = Math.min(firstChanged, operator);
            lastChanged = Math.max(lastChanged, operator);
            if (change < 0) {
                mayFall |= times.longestPath[group] >= critical;
                continue;
            }
            firstSlower = Math.min(firstSlower, operator);
            lastSlower = Math.max(lastSlower, operator);
            longestSlower = Math.max(longestSlower, times.longestPath[group]);
            if (change > gainOf[operator]) {
                gain += change - gainOf[operator];
                gainOf[operator] = change;
            }
        }
        for (int group = times.firstGroup[application];
                gain > 0 && group != TimeChanges.END;
                group = times.nextGroup[group]) {
            gainOf[operatorOf(times.firstMember[group])] = 0;
        }
        if (!hasFirst && !hasSecond && !mayFall && longestSlower + gain <= latency) {
            return latency;
        }

        finishes.begin(firstChanged);
        tails.begin(lastChanged);
        if (hasFirst && hasSecond) {
            // The first vertex may lie on the way to the second, and no gain is known for its edges.
            finishes.setGain(Double.POSITIVE_INFINITY, Math.min(firstSlower, operatorOf(trial.first)));
            finishes.length(trial.second);
        }
        finishes.setGain(gain, firstSlower);
        tails.setGain(gain, lastSlower);
        double longest = mayFall ? 0 : latency;
        longest = hasFirst ? Math.max(longest, through(trial.first)) : longest;
        longest = hasSecond ? Math.max(longest, through(trial.second)) : longest;
        if (isLonger(latency, longest)) {
            return toSinks(application, gain, longest);
        }
        return isLonger(longestSlower + gain, longest) ? throughSlower(application, gain, longest) : longest;
    }

    private double throughSlower(int application, double gain, double floor) {
        double longest = floor;
        for (int group = times.firstGroup[application]; group != TimeChanges.END; group = times.nextGroup[group]) {
            for (int vertex = times.change[group] > 0 ? times.firstMember[group] : TimeChanges.END;
                    vertex != TimeChanges.END && isLonger(times.longestPath[group] + gain, longest);
                    vertex = times.nextMember[vertex]) {
                if (isLonger(presentPath(vertex) + gain, longest)) {
                    longest = Math.max(longest, through(vertex));
                }
            }
        }
        return longest;
    }

    private double toSinks(int application, double gain, double floor) {
        double longest = Math.max(floor, finishes.length(timeline.last[application]));
        for (int at = graph.firstSinkOf[application], end = graph.firstSinkOf[application + 1]; at < end; at++) {
            if (isLonger(timeline.paths.finish[graph.sinks[at]] + gain, longest)) {
                longest = Math.max(longest, finishes.length(graph.sinks[at]));
            }
        }
        return longest;
    }

    private double through(int vertex) {
        return finishes.length(vertex) + (tails.length(vertex) - times.timeAfter(vertex));
    }

    private double presentPath(int vertex) {
        return timeline.start[vertex] + timeline.paths.tail[vertex];
    }

    private int operatorOf(int vertex) {
        return graph.operatorOf[vertex];
    }
}
