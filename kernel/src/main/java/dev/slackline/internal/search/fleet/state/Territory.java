package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.graph.Graph;
import java.util.function.IntPredicate;

/** What one search may change: it moves only the jobs that it owns, and only onto its open nodes. */
public final class Territory {
    public final IndexedSet jobs;

    /** The nodes that it may open. */
    public final IndexedSet nodes;

    public final OpenNodes open;

    private final Graph graph;
    private boolean whole;

    public Territory(Graph graph) {
        this.graph = graph;
        jobs = new IndexedSet(graph.applicationCount);
        nodes = new IndexedSet(graph.nodes.count);
        open = new OpenNodes(graph.network.rackOf, graph.network.rackCount);
    }

    public void takeAll() {
        take(job -> true, node -> true);
        whole = true;
    }

    public boolean isWhole() {
        return whole;
    }

    /** Leaves out jobs without instances, and draining nodes unless all are. */
    public void take(IntPredicate ownsJob, IntPredicate ownsNode) {
        whole = false;
        jobs.clear();
        nodes.clear();
        for (int job = 0; job < graph.applicationCount; job++) {
            jobs.set(job, ownsJob.test(job) && graph.firstVertexOf[job + 1] > graph.firstVertexOf[job]);
        }
        for (int pass = 0; pass < 2 && nodes.isEmpty(); pass++) {
            for (int node = 0; node < graph.nodes.count; node++) {
                nodes.set(node, ownsNode.test(node) && (pass > 0 || !graph.nodes.declaration[node].draining()));
            }
        }
    }

    public boolean owns(int job) {
        return jobs.contains(job);
    }

    /** Opens its nodes: all of them, or those that are in use or free of charge. */
    public void reopen(Assignment assignment, boolean all) {
        open.closeAll();
        for (int at = 0; at < nodes.size(); at++) {
            int node = nodes.get(at);
            if (all || !assignment.residents[node].isEmpty() || assignment.rows.fixedCost[node] == 0) {
                open.open(node);
            }
        }
        assignment.steps += nodes.size();
    }
}
