package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.replan.MoveOrder;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Loads;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import java.util.List;
import java.util.Optional;

/** Names the moves from a running placement to a new one. */
final class Moves {
    private Moves() {}

    /** Takes the running placement both by name and by number, since only the former knows the nodes that are gone. */
    static List<Move> between(Graph graph, Placement named, RunningPlacement running, int[] nodeOf) {
        MoveOrder order = new MoveOrder(graph, running.nodeOf, nodeOf);
        return order.sequence
                .intStream()
                .mapToObj(vertex -> {
                    Instance instance = graph.instance(vertex);
                    return new Move(
                            instance,
                            Optional.ofNullable(named.assignments().get(instance)),
                            graph.nodes.id(nodeOf[vertex]),
                            running.nodeOf[vertex] == Loads.NOWHERE
                                    || !graph.isEligible(vertex, running.nodeOf[vertex]),
                            order.stopsFirst[vertex]);
                })
                .toList();
    }
}
