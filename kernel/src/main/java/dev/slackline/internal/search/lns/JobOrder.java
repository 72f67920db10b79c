package dev.slackline.internal.search.lns;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The order in which jobs are first placed. Those that are hard to place late come first: a job that would miss its {@code
 * maxLatency} if it were spread over ordinary nodes, and one that needs much of a rack.
 */
final class JobOrder {
    /** About how much the wait for a core stretches service on a full node. */
    private static final double STRETCH = 1.15;

    /** Jobs whose cost density is this multiple of the mean go first. They are few and small. */
    static final double HIGH_DENSITY = 2;

    private static final double LARGE_SHARE = 0.3;

    private JobOrder() {}

    /** The other jobs follow by their cost density, or else by size. */
    static int[] of(Units units, NodeRows rows, boolean byDensity) {
        Graph graph = units.graph;
        Weights weights = rows.weights;
        double[] spread =
                latenciesIfSpread(units, Arrays.stream(rows.speed).average().orElseThrow());
        double large = LARGE_SHARE * units.neighbourhoods.of(0).tierEnd()[0];
        int[] tier = new int[graph.applicationCount];
        Arrays.setAll(tier, job -> {
            if (isConfined(graph, job)) {
                return -1;
            }
            if (byDensity && weights.density[job] > HIGH_DENSITY * weights.meanDensity) {
                return 0;
            }
            return spread[job] > graph.maxLatency[job] ? 1 : units.jobSize[job] > large ? 2 : 3;
        });
        int[] jobs = IntStream.range(0, tier.length).toArray();
        IntArrays.mergeSort(jobs, (a, b) -> {
            if (tier[a] != tier[b]) {
                return tier[a] - tier[b];
            }
            return byDensity && weights.density[a] != weights.density[b]
                    ? Double.compare(weights.density[b], weights.density[a])
                    : Double.compare(units.jobSize[b], units.jobSize[a]);
        });
        return jobs;
    }

    /** Whether a user's rule concerns a part of the fleet that includes this job, which then needs its pick of the nodes. */
    private static boolean isConfined(Graph graph, int job) {
        TallyRow[] rows = graph.dimensions.tallies;
        return rows.length > 0
                && IntStream.range(graph.firstVertexOf[job], graph.firstVertexOf[job + 1])
                        .flatMap(vertex -> Arrays.stream(graph.dimensions.tallyIndex.byVertex[vertex]))
                        .anyMatch(row ->
                                rows[row].rule() != null && rows[row].rule() != Rule.RACK_LINK && !rows[row].opaque());
    }

    /** With whole lanes, all other transfers within a rack, and every node of one speed. */
    private static double[] latenciesIfSpread(Units units, double speed) {
        Graph graph = units.graph;
        Edges edges = graph.edges;
        double[] latency = new double[graph.applicationCount];
        double[] finish = new double[graph.vertexCount];
        double[] arrival = new double[graph.bundles.length];
        for (int vertex = 0; vertex < finish.length; vertex++) {
            double start = 0;
            for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
                int parent = edges.source[edge];
                boolean local = units.laneOf[parent] == units.laneOf[vertex];
                start = Math.max(start, finish[parent] + (local ? 0 : units.neighbourhoods.shortHop(edges.size[edge])));
            }
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                start = Math.max(start, bundle.feedback ? 0 : arrival[bundle.index]);
            }
            finish[vertex] = start + graph.queued(vertex, STRETCH * units.service[vertex] / speed);
            for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                double arrives = finish[vertex] + units.partners.bundleSeconds[bundle.index];
                arrival[bundle.index] = Math.max(arrival[bundle.index], arrives);
            }
            latency[units.job(vertex)] = Math.max(latency[units.job(vertex)], finish[vertex]);
        }
        return latency;
    }
}
