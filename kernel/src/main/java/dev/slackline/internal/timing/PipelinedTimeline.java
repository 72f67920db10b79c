package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Worklist;

/**
 * Spreads each change along the edges in topological order, and stops wherever a finish or a tail stays as it was. Once a
 * change has cost as much as a {@link FlatPasses flat pass} over the rest of its application would, that pass is made.
 */
public final class PipelinedTimeline extends Timeline {
    /** A flat pass covers about so many vertices in the time of one visit. */
    private static final int PASSED_PER_VISIT = 16;

    /** A change that has had fewer visits is likely a thin path, which is cheaper to follow. */
    private static final int LEAST_VISITS = 32;

    private final Edges edges;

    private final FlatPasses passes;

    private final Worklist staleNodes;
    private final Worklist staleStarts;
    private final Worklist staleTails;

    /** Applications whose last vertex now finishes earlier, so that another may be last. */
    private final Worklist staleLasts;

    /** Vertices on a new node: their neighbours change even if their own finish and tail do not. */
    private final Worklist movedVertices;

    private boolean startsFresh;
    private boolean tailsFresh;
    private boolean allStartsStale;
    private boolean allTailsStale;

    public PipelinedTimeline(Loads loads) {
        super(loads);
        edges = graph.edges;
        passes = new FlatPasses(this);
        staleNodes = new Worklist(graph.nodes.count);
        staleStarts = new Worklist(graph.vertexCount);
        staleTails = new Worklist(graph.vertexCount);
        staleLasts = new Worklist(graph.applicationCount);
        movedVertices = new Worklist(graph.vertexCount);
    }

    @Override
    public void reset() {
        allStartsStale = true;
        allTailsStale = true;
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    public void moved(int vertex, int from) {
        movedVertices.add(vertex);
        if (graph.contention) {
            staleNodes.add(from);
            staleNodes.add(loads.nodeOf[vertex]);
        }
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    public void retimed(int node) {
        staleNodes.add(node);
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    public void repairStarts() {
        if (!startsFresh) {
            markChanges();
            if (allStartsStale) {
                computeStarts();
            }
            spreadStarts();
            startsFresh = true;
        }
    }

    @Override
    public void repairTails() {
        if (!tailsFresh) {
            repairStarts();
            if (allTailsStale) {
                computeTails();
            }
            spreadTails();
            tailsFresh = true;
        }
    }

    private void markChanges() {
        for (int vertex = movedVertices.pollFirst(); vertex >= 0; vertex = movedVertices.pollFirst()) {
            retime(vertex, loads.timeOn(vertex, loads.nodeOf[vertex]));
            markChildren(vertex);
            markParents(vertex);
            passes.retimeEdgesOf(vertex);
        }
        Residents residents = loads.residents;
        for (int node = staleNodes.pollFirst(); node >= 0; node = staleNodes.pollFirst()) {
            for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
                retime(vertex, loads.timeOn(vertex, node));
            }
        }
    }

    private void retime(int vertex, double seconds) {
        time[vertex] = seconds;
        staleStarts.add(vertex);
        staleTails.add(vertex);
    }

    private void computeStarts() {
        for (int vertex = 0; vertex < time.length; vertex++) {
            int node = loads.nodeOf[vertex];
            boolean likePrevious = vertex > 0
                    && graph.operatorOf[vertex] == graph.operatorOf[vertex - 1]
                    && node == loads.nodeOf[vertex - 1]
                    && graph.rate[vertex] == graph.rate[vertex - 1];
            time[vertex] = likePrevious ? time[vertex - 1] : loads.timeOn(vertex, node);
        }
        passes.retimeAllEdges();
        passes.forward(0, time.length);
        for (int application = 0; application < last.length; application++) {
            findLast(application);
        }
        allStartsStale = false;
    }

    private void computeTails() {
        passes.backward(0, time.length);
        allTailsStale = false;
    }

    private void spreadStarts() {
        double[] finish = paths.finish;
        int visits = 0;
        // Invariant: every vertex before the one polled is exact, and its parents are among those.
        for (int vertex = staleStarts.pollFirst(); vertex >= 0; vertex = staleStarts.pollFirst()) {
            int application = graph.applicationOf[vertex];
            int end = graph.firstVertexOf[application + 1];
            if (isPassCheaper(visits++, end - vertex)) {
                passes.forward(vertex, end);
                staleStarts.removeRange(vertex, end);
                staleLasts.add(application);
                visits = 0;
                continue;
            }
            start[vertex] = paths.arrival(vertex, loads.nodeOf[vertex]);
            double before = finish[vertex];
            double after = start[vertex] + time[vertex];
            if (after != before) {
                finish[vertex] = after;
                markChildren(vertex);
                if (after > finish[last[application]]) {
                    last[application] = vertex;
                } else if (vertex == last[application] && after < before) {
                    staleLasts.add(application);
                }
            }
        }
        for (int application = staleLasts.pollFirst(); application >= 0; application = staleLasts.pollFirst()) {
            findLast(application);
        }
        sumLatencies();
    }

    private void spreadTails() {
        int visits = 0;
        for (int vertex = staleTails.pollLast(); vertex >= 0; vertex = staleTails.pollLast()) {
            int first = graph.firstVertexOf[graph.applicationOf[vertex]];
            if (isPassCheaper(visits++, vertex + 1 - first)) {
                passes.backward(first, vertex + 1);
                staleTails.removeRange(first, vertex);
                visits = 0;
                continue;
            }
            double tail = time[vertex] + paths.remainder(vertex, loads.nodeOf[vertex]);
            if (tail != paths.tail[vertex]) {
                paths.tail[vertex] = tail;
                markParents(vertex);
            }
        }
    }

    private static boolean isPassCheaper(int visits, int verticesLeft) {
        return visits >= LEAST_VISITS && PASSED_PER_VISIT * visits >= verticesLeft;
    }

    private void markChildren(int vertex) {
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            staleStarts.add(edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (paths.senderArrivals.invalidate(bundle)) {
                staleStarts.addRange(bundle.firstReceiver, bundle.endReceiver);
            }
        }
    }

    private void markParents(int vertex) {
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            staleTails.add(edges.source[edge]);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (paths.receiverArrivals.invalidate(bundle)) {
                staleTails.addRange(bundle.firstSender, bundle.endSender);
            }
        }
    }
}
