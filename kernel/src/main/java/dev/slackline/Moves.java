package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.replan.LeastGain;
import dev.slackline.internal.search.replan.MoveOrder;
import dev.slackline.internal.search.replan.Purposes;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Names the moves from a running placement to a new one. */
final class Moves {
    private Moves() {}

    /** A stop for each instance that runs of the applications that are to wait. */
    static List<Move> stops(Placement running, Collection<String> waiting) {
        Set<String> stopped = Set.copyOf(waiting);
        return stopped.isEmpty()
                ? List.of()
                : running.assignments().entrySet().stream()
                        .filter(row -> stopped.contains(row.getKey().application()))
                        .map(row ->
                                new Move(row.getKey(), Optional.of(row.getValue()), null, true, false, Terms.WAITING))
                        .toList();
    }

    /** Takes the running placement both by name and by number, since only the former knows the nodes that are gone. */
    static List<Move> between(
            Placement named, RunningPlacement running, Evaluation target, Objective objective, Deadline deadline) {
        Graph graph = target.graph;
        int[] nodeOf = target.loads.nodeOf;
        MoveOrder order = new MoveOrder(graph, running.nodeOf, nodeOf);
        Purposes purposes = null;
        List<Move> moves = new ArrayList<>();
        for (int vertex : order.sequence.toIntArray()) {
            boolean forced =
                    running.nodeOf[vertex] == Loads.NOWHERE || !graph.isEligible(vertex, running.nodeOf[vertex]);
            String purpose = "forced";
            if (!forced) {
                purposes = purposes != null
                        ? purposes
                        : new Purposes(target, running, LeastGain.goalFor(objective, graph));
                purpose = purposes.of(vertex, deadline).orElse("none");
            }
            Instance instance = graph.instance(vertex);
            moves.add(new Move(
                    instance,
                    Optional.ofNullable(named.assignments().get(instance)),
                    graph.nodes.id(nodeOf[vertex]),
                    forced,
                    order.stopsFirst[vertex],
                    purpose));
        }
        return List.copyOf(moves);
    }
}
