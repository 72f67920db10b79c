package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.timing.BundleArrivals;
import dev.slackline.internal.util.IndexedSet;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The latency and the mean latency of each job, and the penalty for passing its {@code maxLatency}. A job is measured
 * afresh, in time linear in its size, when one of its vertices has moved or has a new time.
 *
 * <p>Where the objective does not weigh latency, a job whose times grew by a factor of at most f is only known to take at
 * most f times as long as before. That bound stands for its latency until it passes the limit.
 */
public final class JobLatencies {

    private static final double EXCESS_OFFSET = 0.02;

    /** By job. */
    public final double[] latency;

    /** By job; kept only if it has a weight. */
    final double[] mean;

    public final Limits lateness;

    /** The weighted latencies. */
    double objective;

    private final Assignment assignment;
    private final Graph graph;
    private final Edges edges;
    private final int[] nodeOf;
    private final double[] time;
    private final double[] service;
    private final double[] finish;
    private final BundleArrivals arrivals;
    private final MeanTransfers transfers;
    private final IndexedSet staleNodes;
    private final IndexedSet movedJobs;
    private final IndexedSet retimedJobs;
    private final double[] growth;

    /** What {@link #rollback} restores: a vertex's time, or under the complement of a job its two latencies. */
    private final IntArrayList trailKeys = new IntArrayList();

    private final DoubleArrayList trailValues = new DoubleArrayList();

    /** About what the new times add to the jobs that have not moved. */
    private double secondsOfOthers;

    private Weights weights;
    private boolean limited;
    private boolean anyLimit;

    /** Whether the latencies are kept exact for the objective's sake. */
    private boolean weighed;

    JobLatencies(Assignment assignment) {
        this.assignment = assignment;
        graph = assignment.graph;
        edges = graph.edges;
        nodeOf = assignment.nodeOf;
        int jobs = graph.applicationCount;
        latency = new double[jobs];
        mean = new double[jobs];
        weights = assignment.rows.weights;
        transfers = new MeanTransfers(assignment);
        growth = new double[jobs];
        lateness = new Limits(jobs, EXCESS_OFFSET);
        movedJobs = new IndexedSet(jobs);
        retimedJobs = new IndexedSet(jobs);
        staleNodes = new IndexedSet(graph.nodes.count);
        time = new double[graph.vertexCount];
        service = new double[graph.vertexCount];
        finish = new double[graph.vertexCount];
        arrivals = new BundleArrivals(graph, true, nodeOf, finish);
    }

    void clear() {
        weights = assignment.rows.weights;
        limited = !assignment.rows.strain.replacesRules();
        anyLimit = limited && Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite);
        weighed = weights.perDelay > 0;
        Arrays.fill(latency, 0);
        Arrays.fill(mean, 0);
        objective = 0;
        commit();
    }

    /** Whether the objective or a service level reads a job's latency. */
    public boolean counts(int job) {
        return weights.perDelay > 0 || hasLimit(job);
    }

    private boolean isTimed(int job) {
        return weighed || hasLimit(job);
    }

    private boolean hasLimit(int job) {
        return limited && graph.maxLatency[job] < Double.POSITIVE_INFINITY;
    }

    /** Keeps only what the limits need from now on. Otherwise each job that joins a node has all the others there measured again. */
    public void suspendObjective() {
        weighed = false;
    }

    /** Has the next refresh make the objective exact again. All jobs must be assigned. */
    public void resumeObjective() {
        weighed = weights.perDelay > 0;
        for (int vertex = 0; weighed && vertex < graph.vertexCount; vertex++) {
            noteMove(graph.applicationOf[vertex], nodeOf[vertex]);
        }
    }

    double objectiveOf(int job) {
        return weights.perSecond * latency[job] + weights.perMeanSecond * mean[job];
    }

    /** What the cost would rise by if a job took so much longer. */
    public double priceOfDelay(int job, double seconds) {
        double over = limited ? (latency[job] + seconds) / graph.maxLatency[job] - 1 : 0;
        return weights.perDelay * seconds
                + lateness.penalty(job, Math.min(Math.min(1, over), seconds / graph.maxLatency[job]));
    }

    /** Notes that a part of a job has joined or left a node. */
    void noteMove(int job, int node) {
        if (weighed || anyLimit) {
            staleNodes.add(node);
            if (isTimed(job)) {
                movedJobs.add(job);
            }
        }
    }

    /**
     * Takes in the new times and measures the jobs that moved, which must be wholly assigned. Returns a first-order
     * estimate of what {@link #refreshOthers} will add to the objective.
     */
    double refreshMoved() {
        retimeStaleNodes();
        for (int at = 0; at < movedJobs.size(); at++) {
            record(movedJobs.get(at), measure(movedJobs.get(at)));
        }
        movedJobs.clear();
        double seconds = secondsOfOthers;
        secondsOfOthers = 0;
        return weights.perDelay * seconds;
    }

    /** Measures one job, which must be wholly assigned, while others may have no nodes. */
    public void refresh(int job) {
        if (weights.perDelay > 0) {
            retimeStaleNodes();
            record(job, measure(job));
            movedJobs.remove(job);
        }
    }

    private void retimeStaleNodes() {
        for (int at = 0; at < staleNodes.size(); at++) {
            secondsOfOthers += retime(staleNodes.get(at));
        }
        staleNodes.clear();
    }

    /** Takes in the jobs that only share a node with one that moved. */
    void refreshOthers() {
        for (int at = 0; at < retimedJobs.size(); at++) {
            int job = retimedJobs.get(at);
            double bound = latency[job] * growth[job];
            record(job, !weighed && bound < graph.maxLatency[job] ? bound : measure(job));
        }
        retimedJobs.clear();
    }

    void commit() {
        trailKeys.clear();
        secondsOfOthers = 0;
        trailValues.clear();
        staleNodes.clear();
        movedJobs.clear();
        retimedJobs.clear();
    }

    /** Returns to the last commit, as the assignment has. */
    void rollback() {
        while (!trailKeys.isEmpty()) {
            int key = trailKeys.popInt();
            if (key >= 0) {
                time[key] = trailValues.popDouble();
            } else {
                set(~key, trailValues.popDouble(), trailValues.popDouble());
            }
        }
        commit();
    }

    /** A vertex on a longest path of a wholly assigned job, drawn by a fraction from 0 up to 1. */
    public int criticalVertex(int job, double fraction) {
        double longest = measure(job);
        int vertex = graph.firstVertexOf[job + 1] - 1;
        while (finish[vertex] < longest) {
            vertex--;
        }
        for (int parent = vertex; parent >= 0 && finish[vertex] - time[vertex] > fraction * longest; ) {
            parent = latestParent(vertex);
            vertex = parent < 0 ? vertex : parent;
        }
        return vertex;
    }

    /** The parent whose tuples arrived last when its job was last measured, or -1. */
    public int latestParent(int vertex) {
        int latest = -1;
        double arrival = -1;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            double arrives = arrival(edges.source[edge], edges.size[edge], vertex);
            latest = arrives > arrival ? edges.source[edge] : latest;
            arrival = Math.max(arrival, arrives);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            for (int sender = bundle.firstSender; sender < bundle.endSender && !bundle.feedback; sender++) {
                double arrives = arrival(sender, bundle.size, vertex);
                latest = arrives > arrival ? sender : latest;
                arrival = Math.max(arrival, arrives);
            }
        }
        return latest;
    }

    private double arrival(int parent, double size, int vertex) {
        return finish[parent] + graph.network.transfer(size, nodeOf[parent], nodeOf[vertex]);
    }

    private double retime(int node) {
        int[] held = assignment.residents[node].elements();
        int count = assignment.residents[node].size();
        double squares = 0;
        for (int at = 0; at < count; at++) {
            service[held[at]] = assignment.rows.service(held[at], node);
            double busy = graph.busy(held[at], service[held[at]]);
            squares += busy * busy;
        }
        double load = assignment.load(node);
        double seconds = 0;
        for (int at = 0; at < count; at++) {
            int vertex = held[at];
            double busy = graph.busy(vertex, service[vertex]);
            double now =
                    graph.queued(vertex, service[vertex] * graph.crowding(node, load - busy, squares - busy * busy));
            int job = graph.applicationOf[vertex];
            if (now != time[vertex]) {
                if (isTimed(job) && !movedJobs.contains(job)) {
                    double factor = now / time[vertex];
                    growth[job] = retimedJobs.add(job) ? Math.max(1, factor) : Math.max(growth[job], factor);
                    seconds += (now - time[vertex]) * weights.influence[vertex];
                }
                trailKeys.add(vertex);
                trailValues.add(time[vertex]);
                time[vertex] = now;
            }
        }
        assignment.steps += 6L * count;
        return seconds;
    }

    private double measure(int job) {
        int[] firstVertex = graph.operators.firstVertex;
        double longest = 0;
        for (int o = graph.operators.firstOfApplication[job]; o < graph.operators.firstOfApplication[job + 1]; o++) {
            Bundle[] bundles = graph.bundlesInto(firstVertex[o]);
            for (Bundle bundle : bundles) {
                arrivals.invalidate(bundle);
            }
            // Neighbours in rank mostly share a node, and then the bundles reach them at the same time.
            int lastNode = Assignment.NOWHERE;
            double bundled = 0;
            for (int vertex = firstVertex[o]; vertex < firstVertex[o + 1]; vertex++) {
                int node = nodeOf[vertex];
                if (node != lastNode) {
                    lastNode = node;
                    bundled = 0;
                    for (Bundle bundle : bundles) {
                        bundled = Math.max(bundled, arrivals.latest(bundle, node));
                    }
                }
                double start = bundled;
                for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
                    double arrives = arrival(edges.source[edge], edges.size[edge], vertex);
                    start = arrives > start ? arrives : start;
                }
                finish[vertex] = start + time[vertex];
                longest = finish[vertex] > longest ? finish[vertex] : longest;
            }
        }
        int first = graph.firstVertexOf[job];
        int end = graph.firstVertexOf[job + 1];
        assignment.steps += 10 + 3L * (end - first) + edges.firstIn[end] - edges.firstIn[first];
        return longest;
    }

    private void record(int job, double seconds) {
        trailKeys.add(~job);
        trailValues.add(mean[job]);
        trailValues.add(latency[job]);
        set(job, seconds, weighed && weights.perMeanSecond > 0 ? measureMean(job) : 0);
    }

    private double measureMean(int job) {
        double sum = transfers.of(job);
        for (int vertex = graph.firstVertexOf[job]; vertex < graph.firstVertexOf[job + 1]; vertex++) {
            sum += graph.meanWeight[vertex] * time[vertex];
        }
        return sum;
    }

    /** The excess is logarithmic, so that a job far beyond its limit does not drown out all else. */
    private void set(int job, double seconds, double meanSeconds) {
        objective += weights.perSecond * (seconds - latency[job]) + weights.perMeanSecond * (meanSeconds - mean[job]);
        latency[job] = seconds;
        mean[job] = meanSeconds;
        double limit = graph.maxLatency[job] * NodeRows.LENIENCE;
        lateness.set(job, limited && seconds > limit ? StrictMath.log1p(Math.min(1e9, (seconds - limit) / limit)) : 0);
    }
}
