package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Deadline;
import it.unimi.dsi.fastutil.doubles.DoubleHeapSemiIndirectPriorityQueue;
import java.util.Arrays;

/**
 * The least time that passes before each vertex starts (its head) or, with the edges turned round, after it ends (its
 * tail). The comments speak of heads.
 *
 * <p>Beyond the longest path, each vertex draws its ancestors onto its own node, the one whose transfer would arrive last
 * first, as in Rajaraman and Wong's clustering for least delay. Either one of them stays away and its transfer is paid,
 * or all are there: then they must fit, and in exclusive timing they run one after another.
 */
final class HeadsAndTails {
    private static final int VERTICES_BETWEEN_CLOCK_READINGS = 64;

    private final BestCase best;
    private final VertexSizes sizes;
    private final Graph graph;
    private final boolean heads;
    private final int[] first;
    private final int[] parent;
    private final double[] size;
    private final double[] time;
    private final double[] lead;

    /** By bundle: the lead that it imposes on the vertices at its near end, or NaN until worked out. */
    private final double[] leadOfBundle;

    /** The edges into the drawn vertices; the key of each is the lead, negated, if it stays a transfer. */
    private final DoubleHeapSemiIndirectPriorityQueue frontier;

    private final double[] key;

    /** By edge of the frontier: the seconds from the start of its target to the start of the drawing vertex. */
    private final double[] onward;

    /** By vertex: one more than the vertex that drew it last. */
    private final int[] drawnBy;

    /** The drawn vertices, by rising lead. */
    private final int[] drawn;

    private final double[] sums;

    private HeadsAndTails(BestCase best, VertexSizes sizes, boolean heads, int reach) {
        this.best = best;
        this.sizes = sizes;
        this.heads = heads;
        graph = best.graph;
        Edges edges = graph.edges;
        first = heads ? edges.firstIn : edges.firstOut;
        parent = heads ? edges.source : edges.arcTarget;
        size = heads ? edges.size : edges.arcSize;
        time = best.time;
        lead = new double[graph.vertexCount];
        leadOfBundle = new double[graph.bundles.length];
        Arrays.fill(leadOfBundle, Double.NaN);
        key = new double[reach == 0 ? 0 : edges.count];
        onward = new double[key.length];
        frontier = new DoubleHeapSemiIndirectPriorityQueue(key, 0);
        drawnBy = new int[reach == 0 ? 0 : graph.vertexCount];
        drawn = new int[Math.min(reach, graph.vertexCount)];
        sums = new double[sizes.largest.length];
    }

    /** Each vertex draws at most {@code reach} others, and none once the deadline has passed. */
    static double[] of(BestCase best, VertexSizes sizes, boolean heads, int reach, Deadline deadline) {
        boolean worthDrawing = !best.distances.areFree() && (best.graph.exclusive || !sizes.isNegligible());
        return new HeadsAndTails(best, sizes, heads, worthDrawing ? reach : 0).compute(deadline);
    }

    private double[] compute(Deadline deadline) {
        boolean drawing = drawn.length > 0;
        for (int step = 0; step < lead.length; step++) {
            int vertex = heads ? step : lead.length - 1 - step;
            double least = 0;
            for (int edge = first[vertex], end = first[vertex + 1]; edge < end; edge++) {
                double finish = lead[parent[edge]] + time[parent[edge]];
                least = finish > least ? finish : least;
            }
            for (Bundle bundle : heads ? graph.bundlesInto(vertex) : graph.bundlesOutOf(vertex)) {
                least = bundle.feedback ? least : Math.max(least, leadOf(bundle));
            }
            drawing = drawing && (step % VERTICES_BETWEEN_CLOCK_READINGS != 0 || !deadline.passed());
            lead[vertex] = drawing ? draw(vertex, least) : least;
        }
        return lead;
    }

    /** Either all senders share the receiver's node, or one of them pays the transfer. */
    private double leadOf(Bundle bundle) {
        if (Double.isNaN(leadOfBundle[bundle.index])) {
            int from = heads ? bundle.firstSender : bundle.firstReceiver;
            int end = heads ? bundle.endSender : bundle.endReceiver;
            double earliest = Double.POSITIVE_INFINITY;
            double latest = 0;
            double inSequence = 0;
            boolean fits = end - from <= graph.rules.maxPerNode[graph.operatorOf[from]];
            Arrays.fill(sums, 0);
            for (int sender = from; sender < end; sender++) {
                earliest = Math.min(earliest, lead[sender] + time[sender]);
                latest = Math.max(latest, lead[sender] + time[sender]);
                inSequence += graph.exclusive && sender > from ? time[sender] : 0;
                fits &= sizes.addTo(sums, sender);
            }
            double transfer = best.distances.least(bundle.size);
            leadOfBundle[bundle.index] =
                    Math.max(latest, earliest + (fits ? Math.min(transfer, inSequence) : transfer));
        }
        return leadOfBundle[bundle.index];
    }

    private double draw(int vertex, double known) {
        double bound = known;
        double leastIfRemote = Double.POSITIVE_INFINITY;
        int count = 0;
        frontier.clear();
        Arrays.fill(sums, 0);
        sizes.addTo(sums, vertex);
        widen(vertex, 0, bound);
        while (!frontier.isEmpty() && count < drawn.length) {
            int edge = frontier.dequeue();
            int ancestor = parent[edge];
            if (drawnBy[ancestor] == vertex + 1) {
                continue;
            }
            drawnBy[ancestor] = vertex + 1;
            leastIfRemote = Math.min(leastIfRemote, -key[edge]);
            double together = graph.exclusive ? finishInSequence(ancestor, count) : 0;
            count++;
            if (!sizes.addTo(sums, ancestor) || together >= leastIfRemote) {
                return Math.max(bound, leastIfRemote);
            }
            bound = Math.max(bound, together);
            widen(ancestor, onward[edge] + time[ancestor], bound);
        }
        return bound;
    }

    private void widen(int member, double seconds, double bound) {
        for (int edge = first[member]; edge < first[member + 1]; edge++) {
            double arrival = lead[parent[edge]] + time[parent[edge]] + best.distances.least(size[edge]) + seconds;
            if (arrival > bound) {
                key[edge] = -arrival;
                onward[edge] = seconds;
                frontier.enqueue(edge);
            }
        }
    }

    /** Adds a vertex to those drawn, and returns when one node can be through with them all. */
    private double finishInSequence(int newcomer, int count) {
        int at = count;
        for (; at > 0 && lead[drawn[at - 1]] > lead[newcomer]; at--) {
            drawn[at] = drawn[at - 1];
        }
        drawn[at] = newcomer;
        double finish = 0;
        for (int k = 0; k <= count; k++) {
            finish = Math.max(finish, lead[drawn[k]]) + time[drawn[k]];
        }
        return finish;
    }
}
