package dev.slackline.online;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Infers background load: a node's measured load, less the model's load of the instances that run there. */
final class BackgroundLoads {
    /**
     * A difference under this share of a node's cores is the error of the model or of the measurement. Any background load keeps a node
     * on, so noise must not count as one.
     */
    private static final double NOISE = 0.05;

    private BackgroundLoads() {}

    static Problem inferred(Problem problem, Placement running, Map<String, Double> measured) {
        if (measured.isEmpty()) {
            return problem;
        }
        Graph graph = Terms.compile(problem);
        Loads loads = loadsOf(graph, running);
        Map<String, Consumer<Node.Builder>> changes = new LinkedHashMap<>();
        measured.forEach((id, cores) -> {
            int node = graph.nodes.find(id);
            if (node < 0) {
                throw InvalidInputException.unknown(
                        Observation.Builder.PLACE,
                        "single node",
                        id,
                        problem.cluster().members().stream().map(Node::id).toList());
            }
            double noise = NOISE * graph.nodes.cores[node];
            double surplus = cores - loads.load(node);
            // A full node's measurement stops at its cores, and so is only a lower bound on its load.
            boolean full = cores > graph.nodes.cores[node] - noise;
            if (surplus > noise || (surplus < -noise && !full)) {
                double background = graph.nodes.background[node] + surplus;
                changes.put(id, fields -> fields.backgroundLoad(background > noise ? background : 0));
            }
        });
        return problem.withNodes(changes);
    }

    /** Of the instances and nodes that the problem has, eligible or not. */
    private static Loads loadsOf(Graph graph, Placement running) {
        Loads loads = new Loads(graph);
        running.states().forEach((id, state) -> {
            int node = graph.nodes.find(id);
            if (node >= 0 && state < graph.nodes.stateCount(node)) {
                loads.setState(node, state);
            }
        });
        running.assignments().forEach((instance, id) -> {
            int vertex = graph.find(instance);
            int node = graph.nodes.find(id);
            if (vertex >= 0 && node >= 0) {
                loads.place(vertex, node);
            }
        });
        return loads;
    }
}
