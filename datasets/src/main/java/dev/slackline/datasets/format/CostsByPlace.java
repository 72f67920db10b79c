package dev.slackline.datasets.format;

import dev.slackline.model.Cluster;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * The {@code costs} of a rule in a file. A node's cost is the first that is given of those for its id, its group, its rack and
 * {@code *}; else 0.
 *
 * @param groupOf by the id of a single node: that of its entry in the cluster
 */
record CostsByPlace(Map<String, Double> costs, Map<String, String> groupOf)
        implements ToDoubleBiFunction<Instance, Node> {
    private static final String ELSEWHERE = "*";

    static Map<String, String> groupsOf(Cluster cluster) {
        Map<String, String> groupOf = new HashMap<>();
        cluster.nodes().forEach(entry -> entry.members().forEach(member -> groupOf.put(member.id(), entry.id())));
        return groupOf;
    }

    /** All that may stand as a key. */
    static Set<String> placesOf(Cluster cluster) {
        Set<String> places = new LinkedHashSet<>(List.of(ELSEWHERE));
        for (Node entry : cluster.nodes()) {
            places.add(entry.id());
            entry.rack().ifPresent(places::add);
            entry.members().forEach(member -> places.add(member.id()));
        }
        return places;
    }

    @Override
    public double applyAsDouble(Instance instance, Node node) {
        return on(node);
    }

    /** The same costs, by the names of a cluster that may have lost nodes or spelt out groups. */
    Map<String, Double> restatedFor(Cluster cluster) {
        Map<String, Double> kept = new LinkedHashMap<>(costs);
        kept.keySet().retainAll(placesOf(cluster));
        CostsByPlace restated = new CostsByPlace(kept, groupsOf(cluster));
        for (Node node : cluster.members()) {
            if (restated.on(node) != on(node)) {
                kept.put(node.id(), on(node));
            }
        }
        return kept;
    }

    private double on(Node node) {
        return Optional.ofNullable(costs.get(node.id()))
                .or(() -> Optional.ofNullable(groupOf.get(node.id())).map(costs::get))
                .or(() -> node.rack().map(costs::get))
                .orElse(costs.getOrDefault(ELSEWHERE, 0.0));
    }
}
