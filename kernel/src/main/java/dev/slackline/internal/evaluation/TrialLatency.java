package dev.slackline.internal.evaluation;

import static dev.slackline.internal.evaluation.ResidentGroups.END;
import static dev.slackline.internal.timing.Paths.isLonger;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.internal.util.Tolerance;
import org.jspecify.annotations.Nullable;

/**
 * The latency that a {@link Trial} would give an application, in pipelined timing.
 *
 * <p>Under contention, an application that is small for the number of its changed groups gets one pass over its
 * {@link QuotientGraph}. Any other is searched as follows.
 *
 * <p>Let L be the present latency, and G the sum of the {@link Slowdowns}: a path without a moved vertex grows by at most
 * G. The new latency is the greatest of three lengths:
 *
 * <ol>
 *   <li>The longest path through a moved vertex.
 *   <li>The longest through a slower vertex, which needs a look only if its present path plus G beats the best so far.
 *   <li>The longest of the rest, which is at most L, and is L unless a critical vertex moves or speeds up. If one
 *       does, and the first length is under L, a search from the sinks finds the second and third together.
 * </ol>
 */
final class TrialLatency {
    /** A flat pass covers about so many vertices and edges in the time that the search spends on one changed group. */
    private static final int PASSED_PER_GROUP = 400;

    private final Graph graph;
    private final Timeline timeline;
    private final ResidentGroups groups;
    private final Trial trial;
    private final TimeChanges times;
    private final Slowdowns slowdowns;
    private final TrialPaths finishes;
    private final TrialPaths tails;

    /** Null without contention. */
    private final @Nullable QuotientGraph quotient;

    TrialLatency(Timeline timeline, ResidentGroups groups, Trial trial, TimeChanges times) {
        this.timeline = timeline;
        this.groups = groups;
        this.trial = trial;
        this.times = times;
        graph = timeline.graph;
        slowdowns = new Slowdowns(graph.operators.count);
        finishes = new TrialPaths(timeline, groups, trial, times, slowdowns, true);
        tails = new TrialPaths(timeline, groups, trial, times, slowdowns, false);
        quotient = graph.contention ? new QuotientGraph(timeline, groups, times) : null;
    }

    /** The times must be {@link TimeChanges#compute computed}. */
    double of(int application) {
        double latency = timeline.latencyOf(application);
        double critical = latency * (1 - Tolerance.RELATIVE);
        boolean hasFirst = graph.applicationOf[trial.first] == application;
        boolean hasSecond = trial.isSwap() && graph.applicationOf[trial.second] == application;
        boolean mayFall = (hasFirst && timeline.pathThrough(trial.first) >= critical)
                || (hasSecond && timeline.pathThrough(trial.second) >= critical);
        int firstChanged = hasFirst ? trial.first : hasSecond ? trial.second : graph.vertexCount;
        int lastChanged = hasSecond ? trial.second : hasFirst ? trial.first : -1;
        double longestSlower = 0;
        int changed = 1;
        slowdowns.clear();
        for (int group = times.firstGroup[application]; group != END; group = times.nextGroup[group]) {
            firstChanged = Math.min(firstChanged, group);
            lastChanged = Math.max(lastChanged, group);
            changed++;
            double path = groups.longestPath[group];
            if (times.change[group] < 0) {
                mayFall |= path >= critical;
            } else {
                longestSlower = path > longestSlower ? path : longestSlower;
                slowdowns.add(graph.operatorOf[group], times.change[group]);
            }
        }
        double mostSlower = longestSlower + slowdowns.total();
        if (!hasFirst && !hasSecond && !mayFall && mostSlower <= latency) {
            return latency;
        }

        if (quotient != null && !(hasFirst && hasSecond) && size(application) <= (long) PASSED_PER_GROUP * changed) {
            int moved = hasFirst ? trial.first : hasSecond ? trial.second : Trial.NONE;
            return quotient.latency(application, moved, hasFirst ? trial.target : trial.home);
        }
        finishes.begin(application, graph.operatorOf[firstChanged]);
        tails.begin(application, graph.operatorOf[lastChanged]);
        if (hasFirst && hasSecond) {
            // The first vertex may lie on the way to the second.
            finishes.computeExactly(trial.second);
        }
        double longest = mayFall ? 0 : latency;
        longest = hasFirst ? Math.max(longest, through(trial.first)) : longest;
        longest = hasSecond ? Math.max(longest, through(trial.second)) : longest;
        if (isLonger(latency, longest)) {
            return toSinks(application, longest);
        }
        return isLonger(mostSlower, longest) ? throughSlower(application, longest) : longest;
    }

    private int size(int application) {
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        return end - first + graph.edges.firstIn[end] - graph.edges.firstIn[first];
    }

    /** A path counts at its first slower vertex, so only that vertex and later ones can lengthen it. */
    private double throughSlower(int application, double floor) {
        double longest = floor;
        for (int group = times.firstGroup[application]; group != END; group = times.nextGroup[group]) {
            if (times.change[group] < 0 || !isLonger(groups.longestPath[group] + slowdowns.total(), longest)) {
                continue;
            }
            double gain = times.change[group] + slowdowns.below(-1, -graph.operatorOf[group]);
            for (int vertex = group;
                    vertex != END && isLonger(groups.longestPath[group] + gain, longest);
                    vertex = groups.nextMember[vertex]) {
                if (isLonger(timeline.pathThrough(vertex) + gain, longest)
                        && isLonger(timeline.start[vertex] + tails.length(vertex), longest)) {
                    longest = Math.max(longest, through(vertex));
                }
            }
        }
        return longest;
    }

    private double toSinks(int application, double floor) {
        double longest = Math.max(floor, finishes.length(timeline.last[application]));
        for (int at = graph.firstSinkOf[application], end = graph.firstSinkOf[application + 1]; at < end; at++) {
            if (isLonger(timeline.paths.finish[graph.sinks[at]] + slowdowns.total(), longest)) {
                longest = Math.max(longest, finishes.length(graph.sinks[at]));
            }
        }
        return longest;
    }

    private double through(int vertex) {
        return finishes.length(vertex) + (tails.length(vertex) - times.timeAfter(vertex));
    }
}
