package dev.slackline.eval;

import dev.slackline.graph.Bundle;
import dev.slackline.graph.Edges;

/** Spreads each change along the edges in topological order, and stops wherever a finish or a tail stays as it was. */
final class PipelinedTimeline extends Timeline {
    private final Edges edges;
    private final Worklist staleNodes;
    private final Worklist staleStarts;
    private final Worklist staleTails;

    /** Applications whose last vertex now finishes earlier, so that another may be last. */
    private final Worklist staleLasts;

    /** Vertices on a new node: their neighbours change even if their own finish and tail do not. */
    private final Worklist arrivals;

    private boolean startsFresh;
    private boolean tailsFresh;
    private boolean allStartsStale;
    private boolean allTailsStale;

    PipelinedTimeline(Loads loads) {
        super(loads);
        edges = graph.edges;
        staleNodes = new Worklist(graph.nodes.count);
        staleStarts = new Worklist(graph.vertexCount);
        staleTails = new Worklist(graph.vertexCount);
        staleLasts = new Worklist(graph.applicationCount);
        arrivals = new Worklist(graph.vertexCount);
    }

    @Override
    void reset() {
        allStartsStale = true;
        allTailsStale = true;
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    void moved(int vertex, int from) {
        arrivals.add(vertex);
        if (graph.contention) {
            staleNodes.add(from);
            staleNodes.add(loads.nodeOf[vertex]);
        }
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    void retimed(int node) {
        staleNodes.add(node);
        startsFresh = false;
        tailsFresh = false;
    }

    @Override
    void repairStarts() {
        if (!startsFresh) {
            takeInChanges();
            if (allStartsStale) {
                computeStarts();
            }
            spreadStarts();
            startsFresh = true;
        }
    }

    @Override
    void repairTails() {
        if (!tailsFresh) {
            repairStarts();
            if (allTailsStale) {
                computeTails();
            }
            spreadTails();
            tailsFresh = true;
        }
    }

    private void takeInChanges() {
        for (int vertex = arrivals.pollFirst(); vertex >= 0; vertex = arrivals.pollFirst()) {
            retime(vertex, loads.timeOn(vertex, loads.nodeOf[vertex]));
            markChildren(vertex);
            markParents(vertex);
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
        paths.senderFronts.invalidateAll();
        for (int vertex = 0; vertex < time.length; vertex++) {
            int node = loads.nodeOf[vertex];
            time[vertex] = loads.timeOn(vertex, node);
            start[vertex] = paths.arrival(vertex, node);
            paths.finish[vertex] = start[vertex] + time[vertex];
        }
        for (int application = 0; application < last.length; application++) {
            findLast(application);
        }
        allStartsStale = false;
    }

    private void computeTails() {
        paths.receiverFronts.invalidateAll();
        for (int vertex = time.length - 1; vertex >= 0; vertex--) {
            paths.tail[vertex] = time[vertex] + paths.remainder(vertex, loads.nodeOf[vertex]);
        }
        allTailsStale = false;
    }

    private void spreadStarts() {
        double[] finish = paths.finish;
        // Invariant: every vertex before the one polled is exact, and its parents are among those.
        for (int vertex = staleStarts.pollFirst(); vertex >= 0; vertex = staleStarts.pollFirst()) {
            start[vertex] = paths.arrival(vertex, loads.nodeOf[vertex]);
            double before = finish[vertex];
            double after = start[vertex] + time[vertex];
            if (after != before) {
                finish[vertex] = after;
                markChildren(vertex);
                int application = graph.applicationOf[vertex];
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
        for (int vertex = staleTails.pollLast(); vertex >= 0; vertex = staleTails.pollLast()) {
            double tail = time[vertex] + paths.remainder(vertex, loads.nodeOf[vertex]);
            if (tail != paths.tail[vertex]) {
                paths.tail[vertex] = tail;
                markParents(vertex);
            }
        }
    }

    private void markChildren(int vertex) {
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            staleStarts.add(edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (paths.senderFronts.invalidate(bundle)) {
                staleStarts.addRange(bundle.firstReceiver, bundle.endReceiver);
            }
        }
    }

    private void markParents(int vertex) {
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            staleTails.add(edges.source[edge]);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (paths.receiverFronts.invalidate(bundle)) {
                staleTails.addRange(bundle.firstSender, bundle.endSender);
            }
        }
    }
}
