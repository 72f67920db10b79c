package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.BundleArrivals;
import dev.slackline.internal.util.Rng;

/**
 * Each vertex's and edge's share of all paths of its application, where a path counts exp(length / softness). The shares
 * are a unit flow from sources to sinks, and the slope of a smoothed longest path. One pass forward and one back.
 */
final class Criticality {
    /** Smaller shares are dropped before they become subnormal numbers, which are slow. */
    private static final double NEGLIGIBLE = 1e-30;

    final double[] ofVertex;
    final double[] ofEdge;

    /** By bundle and instance. Those of a bundle's senders add up to those of its receivers. */
    final double[][] ofSender;

    final double[][] ofReceiver;

    /** The true latency of each application. */
    final double[] latency;

    /** The mean number of vertices on a path of each application, which is the sum of their shares. */
    final double[] hops;

    /** The time and the true finish of each vertex. */
    final double[] time;

    final double[] finish;

    private final Graph graph;
    private final Edges edges;
    private final Loads loads;
    private final Rng rng;

    private final double[] softFinish;
    private final BundleArrivals arrivals;
    private final BundleArrivals softArrivals;

    Criticality(Loads loads, Rng rng) {
        this.loads = loads;
        this.rng = rng;
        graph = loads.graph;
        edges = graph.edges;
        ofVertex = new double[graph.vertexCount];
        ofEdge = new double[edges.count];
        ofSender = SurrogateWeights.perSender(graph);
        ofReceiver = SurrogateWeights.perReceiver(graph);
        latency = new double[graph.applicationCount];
        hops = new double[graph.applicationCount];
        time = new double[graph.vertexCount];
        finish = new double[graph.vertexCount];
        softFinish = new double[graph.vertexCount];
        arrivals = new BundleArrivals(graph, true, loads.nodeOf, finish);
        softArrivals = new BundleArrivals(graph, true, loads.nodeOf, softFinish);
    }

    /** Measures the placement as it stands. The softness is in units of each application's mean hop when last measured. */
    void measure(double softness) {
        arrivals.invalidateAll();
        softArrivals.invalidateAll();
        for (int application = 0; application < latency.length; application++) {
            int first = graph.firstVertexOf[application];
            int end = graph.firstVertexOf[application + 1];
            double seconds = Math.max(1e-200, softness * latency[application] / Math.max(1, hops[application]));
            double longest = 0;
            double softLongest = 0;
            for (int vertex = first; vertex < end; vertex++) {
                extendPaths(vertex, seconds);
                longest = finish[vertex] > longest ? finish[vertex] : longest;
                softLongest = softFinish[vertex] > softLongest ? softFinish[vertex] : softLongest;
            }
            latency[application] = longest;
            shareAmongSinks(first, end, softLongest, 1 / seconds);
            double shares = 0;
            for (int vertex = end - 1; vertex >= first; vertex--) {
                shares += ofVertex[vertex];
                passBack(vertex, 1 / seconds);
            }
            hops[application] = shares;
        }
    }

    /** Sets a vertex's two finishes, and leaves with each input its part of the paths that end here. */
    private void extendPaths(int vertex, double softness) {
        int[] nodeOf = loads.nodeOf;
        int node = nodeOf[vertex];
        int firstEdge = edges.firstIn[vertex];
        int endEdge = edges.firstIn[vertex + 1];
        Bundle[] bundles = graph.bundlesInto(vertex);
        double start = 0;
        double softStart = 0;
        for (int edge = firstEdge; edge < endEdge; edge++) {
            int parent = edges.source[edge];
            double transfer = graph.network.transfer(edges.size[edge], nodeOf[parent], node);
            double arrival = finish[parent] + transfer;
            start = arrival > start ? arrival : start;
            ofEdge[edge] = softFinish[parent] + transfer;
            softStart = ofEdge[edge] > softStart ? ofEdge[edge] : softStart;
        }
        for (Bundle bundle : bundles) {
            start = Math.max(start, arrivals.latest(bundle, node));
            ofReceiver[bundle.index][vertex - bundle.firstReceiver] = softArrivals.latest(bundle, node);
            softStart = Math.max(softStart, ofReceiver[bundle.index][vertex - bundle.firstReceiver]);
        }
        if (endEdge - firstEdge == 1 && bundles.length == 0) {
            ofEdge[firstEdge] = 1;
        } else if (endEdge > firstEdge || bundles.length > 0) {
            softStart += softness * shareAmongInputs(vertex, softStart, 1 / softness);
        }
        time[vertex] = loads.timeOn(vertex, node);
        finish[vertex] = start + time[vertex];
        softFinish[vertex] = softStart + time[vertex];
    }

    /** Turns the inputs' arrivals into parts of 1, and returns the logarithm of their count relative to the latest. */
    private double shareAmongInputs(int vertex, double latest, double sharpness) {
        double total = 0;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            ofEdge[edge] = decay((latest - ofEdge[edge]) * sharpness);
            total += ofEdge[edge];
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            double[] parts = ofReceiver[bundle.index];
            int j = vertex - bundle.firstReceiver;
            parts[j] = bundle.feedback ? 0 : decay((latest - parts[j]) * sharpness);
            total += parts[j];
        }
        if (total == 0) {
            return 0;
        }
        double scale = 1 / total;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            ofEdge[edge] *= scale;
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            ofReceiver[bundle.index][vertex - bundle.firstReceiver] *= scale;
        }
        return logarithm(total);
    }

    private void shareAmongSinks(int first, int end, double latest, double sharpness) {
        double total = 0;
        for (int vertex = first; vertex < end; vertex++) {
            ofVertex[vertex] = graph.isSink(vertex) ? decay((latest - softFinish[vertex]) * sharpness) : 0;
            total += ofVertex[vertex];
        }
        double scale = total > 0 ? 1 / total : 0;
        for (int vertex = first; vertex < end; vertex++) {
            ofVertex[vertex] *= scale;
        }
    }

    private void passBack(int vertex, double sharpness) {
        double share = ofVertex[vertex];
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            double part = ofEdge[edge] * share;
            ofEdge[edge] = part < NEGLIGIBLE ? 0 : part;
            ofVertex[edges.source[edge]] += ofEdge[edge];
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            ofReceiver[bundle.index][vertex - bundle.firstReceiver] *= share;
            if (vertex == bundle.firstReceiver && !bundle.feedback) {
                passToSenders(bundle, sharpness);
            }
        }
    }

    /** The senders are weighed as one receiver sees them, drawn by its share; over many measurements that evens out. */
    private void passToSenders(Bundle bundle, double sharpness) {
        double total = 0;
        int receiver = bundle.firstReceiver;
        for (int j = 0; j < ofReceiver[bundle.index].length; j++) {
            total += ofReceiver[bundle.index][j];
            receiver = rng.fraction() * total < ofReceiver[bundle.index][j] ? bundle.firstReceiver + j : receiver;
        }
        int node = loads.nodeOf[receiver];
        double latest = softArrivals.latest(bundle, node);
        double[] parts = ofSender[bundle.index];
        double sum = 0;
        for (int i = 0; i < parts.length; i++) {
            int sender = bundle.firstSender + i;
            double arrival = softFinish[sender] + graph.network.transfer(bundle.size, loads.nodeOf[sender], node);
            parts[i] = decay(Math.max(0, latest - arrival) * sharpness);
            sum += parts[i];
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i] *= sum > 0 ? total / sum : 0;
            ofVertex[bundle.firstSender + i] += parts[i];
        }
    }

    /** Close to exp(-x) for x of 0 or more, in five multiplications. */
    private static double decay(double x) {
        double base = x < 32 ? 1 - x * (1.0 / 32) : 0;
        double fourth = base * base * (base * base);
        double sixteenth = fourth * fourth * (fourth * fourth);
        return sixteenth * sixteenth;
    }

    /** Close to ln(x) for x of 1 or more: the bits of a double, read as a number, are nearly its logarithm. */
    private static double logarithm(double x) {
        return (double) (Double.doubleToRawLongBits(x) - Double.doubleToRawLongBits(1))
                * (0.6931471805599453 * 0x1p-52);
    }
}
