package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * The exact price of a move or a swap in pipelined timing. It changes nothing in the placement, and allocates nothing.
 *
 * <p>Only two nodes change. {@link TrialLoads} has the sums and the rules that follow from that, {@link TimeChanges} the
 * new times of the vertices there, and {@link TrialLatency} the new latency of each application that they belong to.
 */
final class Pricer {
    /** A difference under this share of its terms is their rounding error. */
    private static final double ROUND_OFF = 1e-14;

    private final Trial trial;
    private final Graph graph;
    private final Timeline timeline;
    private final MeanLatency mean;
    private final ServiceLevels levels;
    private final TrialLoads loads;
    private final ResidentGroups groups;
    private final TimeChanges times;
    private final TrialLatency latency;
    private final @Nullable TrialThroughput throughput;

    /** Null under contention. */
    private final @Nullable MoveLatency withoutContention;

    Pricer(Timeline timeline, MeanLatency mean, ServiceLevels levels, @Nullable MoveLatency withoutContention) {
        this.timeline = timeline;
        this.mean = mean;
        this.levels = levels;
        this.withoutContention = withoutContention;
        graph = timeline.graph;
        trial = new Trial(timeline.loads.nodeOf);
        loads = new TrialLoads(timeline.loads, trial);
        groups = new ResidentGroups(timeline);
        times = new TimeChanges(timeline, groups, trial, loads);
        latency = new TrialLatency(timeline, groups, trial, times);
        throughput = levels.throughput.applications.length == 0
                ? null
                : new TrialThroughput(timeline.loads, trial, loads, levels);
    }

    /** Notes that anything may have changed. */
    void invalidateAll() {
        groups.invalidateAll();
    }

    /** Notes that a vertex has come from another node. */
    void moved(int vertex, int from) {
        groups.moved(vertex, from);
    }

    /** Under contention only. The node must be another than the vertex's own, here and below. */
    double latencyAfterMove(int vertex, int node) {
        trial.setMove(vertex, node);
        loads.compute(graph.dimensions.cpu.remote);
        return totalLatency(false);
    }

    /** Fills in, and returns, the score after a move. The service levels must be those of the present score. */
    Score priceMove(int vertex, int node, Score present, Score score) {
        trial.setMove(vertex, node);
        if (withoutContention == null) {
            return price(present, score);
        }
        loads.compute(true);
        int application = graph.applicationOf[vertex];
        double before = timeline.latencyOf(application);
        double time = graph.queued(vertex, loads.firstService);
        double after = withoutContention.after(vertex, node, time);
        levels.replaceLatency(application, after);
        return fill(present, replaced(before, after), graph.meanWeight[vertex] * (time - timeline.time[vertex]), score);
    }

    Score priceSwap(int a, int b, Score present, Score score) {
        trial.setSwap(a, b);
        return price(present, score);
    }

    private Score price(Score present, Score score) {
        loads.compute(true);
        double total = totalLatency(true);
        return fill(present, total, times.weightedChange, score);
    }

    private Score fill(Score present, double totalLatency, double weightedTimeChange, Score score) {
        score.copyFrom(present);
        score.latency = totalLatency;
        double transferChange =
                loads.traffic.weightedTransferChange + (graph.bundles.length == 0 ? 0 : mean.bundledChange(trial));
        score.meanLatency =
                withoutRoundOff(present.meanLatency + (weightedTimeChange + transferChange), present.meanLatency);
        loads.applyTo(score);
        for (int sum = 0; sum < score.sums.length; sum++) {
            score.sums[sum] = withoutRoundOff(score.sums[sum], present.sums[sum]);
        }
        if (throughput != null) {
            throughput.replaceOverflows();
        }
        levels.write(score);
        return score;
    }

    private double totalLatency(boolean withServiceLevels) {
        groups.repair();
        times.compute();
        double removed = 0;
        double added = 0;
        for (int k = 0; k < times.applicationCount; k++) {
            int application = times.applications[k];
            double before = timeline.latencyOf(application);
            double after = latency.of(application);
            if (after != before) {
                removed += before;
                added += after;
                if (withServiceLevels) {
                    levels.replaceLatency(application, after);
                }
            }
        }
        return replaced(removed, added);
    }

    private double replaced(double removed, double added) {
        return withoutRoundOff(timeline.totalLatency - removed, removed) + added;
    }

    /** So that a figure whose last term goes reads exactly 0. */
    private static double withoutRoundOff(double difference, double scale) {
        return difference > ROUND_OFF * scale ? difference : 0;
    }
}
