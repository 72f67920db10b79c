package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.util.Buckets;
import dev.slackline.model.Operator;
import it.unimi.dsi.fastutil.objects.Reference2DoubleMap;
import it.unimi.dsi.fastutil.objects.Reference2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** What a vertex or an edge costs before it has a place: the mean over nodes, or over pairs of different nodes. */
final class MeanCosts {
    /** Past this many zones, the mean over pairs is taken from an even sample of them. */
    private static final int MOST_ZONES = 256;

    private final Graph graph;

    /** By operator; negative until first asked for. */
    private final double[] service;

    /** By set of eligible nodes: the mean of 1 / speed. */
    private final Reference2DoubleMap<int[]> meanSlowness = new Reference2DoubleOpenHashMap<>();

    private final double latency;
    private final double secondsPerByte;

    MeanCosts(Graph graph) {
        this.graph = graph;
        service = new double[graph.operators.count];
        Arrays.fill(service, -1);
        Network network = graph.network;
        Buckets zones = network.nodesByZone;
        int stride = 1 + (network.zoneCount - 1) / MOST_ZONES;
        double pairs = 0;
        double latencies = 0;
        double perByte = 0;
        for (int from = 0; from < network.zoneCount; from += stride) {
            int a = zones.items[zones.first[from]];
            for (int to = 0; to < network.zoneCount; to += stride) {
                double count = (double) zones.size(from) * (zones.size(to) - (from == to ? 1 : 0));
                if (count > 0) {
                    int b = network.otherNodeIn(to, a);
                    pairs += count;
                    // Running means, which cannot overflow as sums could.
                    latencies += (network.latency(a, b) - latencies) * (count / pairs);
                    perByte += (network.secondsPerByte(a, b) - perByte) * (count / pairs);
                }
            }
        }
        latency = latencies;
        secondsPerByte = perByte;
    }

    /** A vertex's time at its mean service over the nodes that it may run on. */
    double time(int vertex) {
        int operator = graph.operatorOf[vertex];
        if (service[operator] < 0) {
            int[] eligible = graph.rules.eligibleNodes[operator];
            Operator declared = graph.declaration(vertex);
            service[operator] = declared.costs().isEmpty()
                    ? declared.work()
                            * meanSlowness.computeIfAbsent(
                                    eligible, key -> mean(eligible, node -> 1 / graph.nodes.speed[node]))
                    : mean(eligible, node -> graph.service(vertex, node));
        }
        return graph.queued(vertex, service[operator]);
    }

    double transfer(double size) {
        return latency + size * secondsPerByte;
    }

    private static double mean(int[] nodes, IntToDoubleFunction value) {
        double sum = 0;
        for (int node : nodes) {
            sum += value.applyAsDouble(node);
        }
        return sum / Math.max(1, nodes.length);
    }
}
