package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.construct.GreedyAssigner;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows an assignment to tell whether it keeps the rules that need no times. Free of cost where no rule can bind. */
final class FeasibilityCheck {
    private final Graph graph;
    private final @Nullable Loads loads;
    private final int[] withThroughput;

    FeasibilityCheck(Graph graph) {
        this.graph = graph;
        loads = GreedyAssigner.isUnlimited(graph) ? null : new Loads(graph);
        withThroughput = IntStream.range(0, graph.applicationCount)
                .filter(application -> graph.minThroughput[application] > 0)
                .toArray();
    }

    boolean canBind() {
        return loads != null;
    }

    /** Adopts an assignment, in which a negative node is none yet. Linear in the vertices and in the edges that move. */
    void follow(int[] nodeOf) {
        if (loads == null) {
            return;
        }
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            if (loads.nodeOf[vertex] != nodeOf[vertex]) {
                put(vertex, nodeOf[vertex]);
            }
        }
    }

    /** Moves a vertex to a node, or off its node if that is negative. */
    void put(int vertex, int node) {
        if (loads != null && loads.nodeOf[vertex] != Loads.NOWHERE) {
            loads.unassign(vertex);
        }
        if (loads != null && node >= 0) {
            loads.place(vertex, node);
        }
    }

    /** Whether a vertex that is on no node may go on this one, the network's limits aside. */
    boolean hasRoom(int vertex, int node) {
        return loads == null || loads.checks.hasRoom(vertex, node);
    }

    /** Whether the assignment, which must be whole, keeps every rule but {@code maxLatency}. */
    boolean isFeasible() {
        if (loads == null) {
            return true;
        }
        boolean feasible = loads.weightedExcess() == 0;
        for (int k = 0; feasible && k < withThroughput.length; k++) {
            int application = withThroughput[k];
            feasible = !Tolerance.exceeds(
                    graph.minThroughput[application] * loads.strains.ofApplication(application),
                    graph.offered[application]);
        }
        return feasible;
    }
}
