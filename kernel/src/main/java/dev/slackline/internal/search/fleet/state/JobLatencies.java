package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Columns;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.timing.BundleArrivals;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The latency of each job, and the penalty for passing its {@code maxLatency}. A job is measured afresh, in time linear in
 * its size, when one of its vertices has moved or has a new time.
 *
 * <p>Where the objective does not weigh latency, a job whose times grew by a factor of at most f is only known to take at
 * most f times as long as before. That bound stands for its latency until it passes the limit.
 */
public final class JobLatencies {
    /** As {@code Assignment.OVERFLOW_OFFSET}. */
    private static final double EXCESS_OFFSET = 0.02;

    /** By job. */
    public final double[] latency;

    public final double[] penaltyWeight;
    public final IndexedSet late;

    /** The weighted latencies, the penalties, and the summed excess without weights. */
    double objective;

    public double penalty;
    double excess;

    private final Assignment assignment;
    private final Graph graph;
    private final Edges edges;
    private final int[] nodeOf;
    private final double[] time;
    private final double[] service;
    private final double[] finish;
    private final BundleArrivals arrivals;
    private final IndexedSet staleNodes;
    private final IndexedSet movedJobs;
    private final IndexedSet retimedJobs;
    private final double[] growth;

    /** What {@link #rollback} restores: a vertex's time, or under the complement of a job its latency. */
    private final IntArrayList trailKeys = new IntArrayList();

    private final DoubleArrayList trailValues = new DoubleArrayList();

    /** About what the new times add to the jobs that have not moved. */
    private double secondsOfOthers;

    private double perSecond;
    private boolean limited;
    private boolean anyCounts;

    JobLatencies(Assignment assignment) {
        this.assignment = assignment;
        graph = assignment.graph;
        edges = graph.edges;
        nodeOf = assignment.nodeOf;
        int jobs = graph.applicationCount;
        latency = new double[jobs];
        penaltyWeight = new double[jobs];
        growth = new double[jobs];
        late = new IndexedSet(jobs);
        movedJobs = new IndexedSet(jobs);
        retimedJobs = new IndexedSet(jobs);
        staleNodes = new IndexedSet(graph.nodes.count);
        time = new double[graph.vertexCount];
        service = new double[graph.vertexCount];
        finish = new double[graph.vertexCount];
        arrivals = new BundleArrivals(graph, true, nodeOf, finish);
    }

    void clear() {
        perSecond = assignment.rows.weights.perSecond;
        limited = !assignment.rows.strain.replacesRules();
        anyCounts = perSecond > 0 || (limited && Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite));
        Arrays.fill(latency, 0);
        late.clear();
        objective = 0;
        penalty = 0;
        excess = 0;
        commit();
    }

    /** Whether the objective or a service level reads a job's latency. */
    public boolean counts(int job) {
        return perSecond > 0 || (limited && graph.maxLatency[job] < Double.POSITIVE_INFINITY);
    }

    /** Notes that a part of a job has joined or left a node. */
    void noteMove(int job, int node) {
        if (anyCounts) {
            staleNodes.add(node);
            if (counts(job)) {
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
        return perSecond * seconds;
    }

    /** Measures one job, which must be wholly assigned, while others may have no nodes. */
    void refresh(int job) {
        retimeStaleNodes();
        record(job, measure(job));
        movedJobs.remove(job);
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
            record(job, perSecond == 0 && bound < graph.maxLatency[job] ? bound : measure(job));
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
        for (int at = trailKeys.size() - 1; at >= 0; at--) {
            int key = trailKeys.getInt(at);
            if (key >= 0) {
                time[key] = trailValues.getDouble(at);
            } else {
                set(~key, trailValues.getDouble(at));
            }
        }
        commit();
    }

    public void setWeight(int job, double weight) {
        penalty += (weight - penaltyWeight[job]) * excess(job);
        penaltyWeight[job] = weight;
    }

    /** The node of a vertex on a longest path of a wholly assigned job, drawn by a fraction from 0 up to 1. */
    public int criticalVertex(int job, double fraction) {
        double moment = fraction * measure(job);
        int critical = graph.firstVertexOf[job];
        double longest = -1;
        for (int vertex = critical; vertex < graph.firstVertexOf[job + 1]; vertex++) {
            if (finish[vertex] - time[vertex] <= moment && finish[vertex] > longest) {
                longest = finish[vertex];
                critical = vertex;
            }
        }
        return critical;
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
        double load = load(node);
        double seconds = 0;
        for (int at = 0; at < count; at++) {
            int vertex = held[at];
            double busy = graph.busy(vertex, service[vertex]);
            double now =
                    graph.queued(vertex, service[vertex] * graph.crowding(node, load - busy, squares - busy * busy));
            int job = graph.applicationOf[vertex];
            if (now != time[vertex]) {
                if (counts(job) && !movedJobs.contains(job)) {
                    double factor = now / time[vertex];
                    growth[job] = retimedJobs.add(job) ? Math.max(1, factor) : Math.max(growth[job], factor);
                    seconds += (now - time[vertex]) / assignment.units.siblings(vertex);
                }
                trailKeys.add(vertex);
                trailValues.add(time[vertex]);
                time[vertex] = now;
            }
        }
        assignment.steps += 6L * count;
        return seconds;
    }

    /** Cores in use. */
    public double load(int node) {
        Columns columns = assignment.units.columns;
        return graph.nodes.background[node]
                + assignment.used[node * columns.count + Columns.CPU]
                        / (columns.scale[Columns.CPU] * assignment.rows.speed[node]);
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
                    int parent = edges.source[edge];
                    double arrives = finish[parent] + graph.network.transfer(edges.size[edge], nodeOf[parent], node);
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
        trailValues.add(latency[job]);
        set(job, seconds);
    }

    private void set(int job, double seconds) {
        double before = excess(job);
        objective += perSecond * (seconds - latency[job]);
        latency[job] = seconds;
        double after = excess(job);
        late.set(job, after > 0);
        excess = late.isEmpty() ? 0 : excess + (after - before);
        penalty = late.isEmpty() ? 0 : penalty + penaltyWeight[job] * (after - before);
    }

    /** Logarithmic, so that a job far beyond its limit does not drown out all else. */
    private double excess(int job) {
        double limit = graph.maxLatency[job] * NodeRows.LENIENCE;
        return latency[job] > limit ? EXCESS_OFFSET + StrictMath.log(Math.min(1e9, latency[job] / limit)) : 0;
    }
}
