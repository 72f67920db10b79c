package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.RunningOrder;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Translates placements between the caller's names and the graph's numbers. */
final class Placements {
    private Placements() {}

    /** For an answer, in which a node that is off has no state. */
    static Placement named(Graph graph, Solution solution) {
        boolean[] on = graph.nodes.staysOn.clone();
        Arrays.stream(solution.nodeOf).forEach(node -> on[node] = true);
        return named(graph, solution, node -> on[node]);
    }

    static Placement named(Graph graph, Solution solution, IntPredicate hasState) {
        Placement.Builder placement = Placement.builder();
        for (int vertex : solution.order) {
            placement.assign(graph.instance(vertex), graph.nodes.id(solution.nodeOf[vertex]));
        }
        for (int node = 0; node < graph.nodes.count; node++) {
            placement.state(graph.nodes.id(node), hasState.test(node) ? solution.stateOf[node] : 0);
        }
        return placement.build();
    }

    /** Reads a placement that must be whole and name nothing unknown. */
    static Solution toSolution(Graph graph, Placement placement) {
        int[] nodeOf = new int[graph.vertexCount];
        Arrays.fill(nodeOf, Loads.NOWHERE);
        IntArrayList listed = new IntArrayList(nodeOf.length);
        placement.assignments().forEach((instance, node) -> {
            int vertex = vertex(graph, instance);
            nodeOf[vertex] = node(graph, node, instance);
            listed.add(vertex);
        });
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            if (nodeOf[vertex] == Loads.NOWHERE) {
                throw new InvalidInputException(
                        "placement",
                        "it has no node for instance " + graph.instance(vertex) + "; " + (nodeOf.length - listed.size())
                                + " of " + nodeOf.length + " are missing");
            }
        }
        int[] stateOf = new int[graph.nodes.count];
        placement.states().forEach((id, state) -> {
            int node = node(graph, id, "states");
            if (state >= graph.nodes.stateCount(node)) {
                throw new InvalidInputException(
                        "placement, node \"" + id + "\"",
                        "it has no state " + state + "; its last is " + (graph.nodes.stateCount(node) - 1));
            }
            stateOf[node] = state;
        });
        int[] order = graph.exclusive ? RunningOrder.of(graph, nodeOf, listed.toIntArray()) : graph.vertices;
        return new Evaluation(graph).reset(nodeOf, stateOf, order).solution();
    }

    static int vertex(Graph graph, Instance instance) {
        int vertex = graph.find(instance);
        if (vertex < 0) {
            throw new InvalidInputException("placement", "the problem has no instance " + instance);
        }
        return vertex;
    }

    private static int node(Graph graph, String id, Object place) {
        int node = graph.nodes.find(id);
        if (node < 0) {
            throw new InvalidInputException("placement, " + place, "the cluster has no node \"" + id + "\"");
        }
        return node;
    }
}
