package dev.slackline.internal.search.size;

import dev.slackline.internal.construct.Completion;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A choice of widths and nodes, as a problem of its own.
 *
 * @param nodes the catalogue's number of each node of the graph, ascending
 * @param chosen those that may be used, by the catalogue's numbers
 * @param placement null until it is placed
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and compared by identity.
record Design(
        int[] widths,
        Graph graph,
        int[] nodes,
        BitSet chosen,
        @Nullable Solution placement) {
    Solution solution() {
        return Objects.requireNonNull(placement);
    }

    boolean feasible() {
        return solution().score.feasible();
    }

    Design with(Solution solution) {
        return new Design(widths, graph, nodes, chosen, solution);
    }

    /** Takes nodes by the graph's numbers. Users' rules see the moves from this placement, if there is one. */
    Design without(int... lost) {
        Placement running = graph.running;
        if (placement != null && !graph.problem.rules().isEmpty()) {
            Placement.Builder plan = Placement.builder();
            for (int vertex : graph.vertices) {
                plan.assign(graph.instance(vertex), graph.nodes.id(placement.nodeOf[vertex]));
            }
            running = plan.build();
        }
        return new Design(widths, DerivedProblems.draining(graph, lost, running), nodes, chosen, null);
    }

    /** The catalogue's number of each vertex's node. */
    IntStream used() {
        return Arrays.stream(solution().nodeOf).map(node -> nodes[node]);
    }

    /** Places this design like another: each instance that both have keeps its node if it may, and the others are fitted in. */
    Solution startFrom(Design other, Goal goal, Deadline deadline) {
        Operators before = other.graph.operators;
        Loads loads = new Loads(graph);
        for (int node = 0; node < nodes.length && graph.nodes.scalable; node++) {
            int same = Arrays.binarySearch(other.nodes, nodes[node]);
            loads.setState(node, same < 0 ? 0 : other.solution().stateOf[same]);
        }
        int[] nodeOf = new int[graph.vertexCount];
        Arrays.setAll(nodeOf, vertex -> {
            int operator = graph.operatorOf[vertex];
            int former = before.firstVertex[operator] + vertex - graph.operators.firstVertex[operator];
            int node = former < before.firstVertex[operator + 1]
                    ? Arrays.binarySearch(nodes, other.nodes[other.solution().nodeOf[former]])
                    : -1;
            return node >= 0 && graph.isEligible(vertex, node) ? node : Loads.NOWHERE;
        });
        loads.placeAll(nodeOf);
        int[] order = Arrays.equals(widths, other.widths) ? other.solution().order : graph.vertices;
        if (Arrays.stream(nodeOf).anyMatch(node -> node == Loads.NOWHERE)) {
            Completion.complete(loads, order, goal, deadline);
        }
        return new Evaluation(graph).reset(loads.nodeOf, loads.stateOf, order).solution();
    }
}
