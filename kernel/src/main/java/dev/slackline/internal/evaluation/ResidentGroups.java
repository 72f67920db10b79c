package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Worklist;
import java.util.Arrays;

/**
 * The vertices on each node, in groups of one operator and one rate. Contention changes the times in a group alike, so a
 * price computes one of them. A group has the number of its first member, and {@link #END} ends every list. Without
 * contention there are no groups.
 */
final class ResidentGroups {
    static final int END = -1;

    /** By node. */
    final int[] firstOnNode;

    /** By group: the next on its node, its summed meanWeight, and the longest path through a member. */
    final int[] nextOnNode;

    final double[] meanWeight;
    final double[] longestPath;

    /** By vertex. */
    final int[] groupOf;

    final int[] nextMember;

    /** By application: a number above 0 that grows whenever its paths may have changed. */
    final long[] version;

    /** By application: the same for the nodes of its vertices. */
    final long[] placementVersion;

    private final Graph graph;
    private final Timeline timeline;
    private final Worklist staleNodes;
    private final Worklist staleApplications;

    /** By operator: its latest group on the node in hand. */
    private final int[] latestGroup;

    private boolean allStale = true;
    private boolean fresh;

    ResidentGroups(Timeline timeline) {
        this.timeline = timeline;
        graph = timeline.graph;
        int grouped = graph.contention ? graph.vertexCount : 0;
        firstOnNode = new int[graph.nodes.count];
        nextOnNode = new int[grouped];
        meanWeight = new double[grouped];
        longestPath = new double[grouped];
        groupOf = new int[graph.vertexCount];
        nextMember = new int[grouped];
        version = new long[graph.applicationCount];
        placementVersion = new long[graph.applicationCount];
        staleNodes = new Worklist(graph.nodes.count);
        staleApplications = new Worklist(graph.applicationCount);
        latestGroup = new int[graph.operators.count];
        Arrays.fill(firstOnNode, END);
        Arrays.fill(latestGroup, END);
    }

    void invalidateAll() {
        allStale = true;
        fresh = false;
    }

    /** Notes that a vertex has come from another node. */
    void moved(int vertex, int from) {
        placementVersion[graph.applicationOf[vertex]]++;
        staleApplications.add(graph.applicationOf[vertex]);
        staleNodes.add(from);
        staleNodes.add(timeline.loads.nodeOf[vertex]);
        fresh = false;
    }

    /** Brings the groups and the timeline up to date. */
    void repair() {
        if (fresh) {
            return;
        }
        timeline.repairTails();
        if (allStale) {
            staleNodes.addRange(0, graph.nodes.count);
            staleApplications.addRange(0, graph.applicationCount);
        }
        for (int node = staleNodes.pollFirst(); node >= 0; node = staleNodes.pollFirst()) {
            if (graph.contention) {
                regroup(node);
            }
        }
        for (int stale = staleApplications.pollFirst(); stale >= 0; stale = staleApplications.pollFirst()) {
            version[stale]++;
            placementVersion[stale] += allStale ? 1 : 0;
            if (graph.contention) {
                findLongestPaths(graph.firstVertexOf[stale], graph.firstVertexOf[stale + 1]);
            }
        }
        allStale = false;
        fresh = true;
    }

    private void regroup(int node) {
        Residents residents = timeline.loads.residents;
        firstOnNode[node] = END;
        for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
            int group = latestGroup[graph.operatorOf[vertex]];
            if (group != END && graph.rate[group] == graph.rate[vertex]) {
                nextMember[vertex] = nextMember[group];
                nextMember[group] = vertex;
                meanWeight[group] += graph.meanWeight[vertex];
            } else {
                group = vertex;
                nextMember[group] = END;
                meanWeight[group] = graph.meanWeight[vertex];
                nextOnNode[group] = firstOnNode[node];
                firstOnNode[node] = group;
                latestGroup[graph.operatorOf[vertex]] = group;
                staleApplications.add(graph.applicationOf[vertex]);
            }
            groupOf[vertex] = group;
        }
        for (int group = firstOnNode[node]; group != END; group = nextOnNode[group]) {
            latestGroup[graph.operatorOf[group]] = END;
        }
    }

    private void findLongestPaths(int first, int end) {
        Arrays.fill(longestPath, first, end, 0);
        for (int vertex = first; vertex < end; vertex++) {
            double path = timeline.pathThrough(vertex);
            if (path > longestPath[groupOf[vertex]]) {
                longestPath[groupOf[vertex]] = path;
            }
        }
    }
}
