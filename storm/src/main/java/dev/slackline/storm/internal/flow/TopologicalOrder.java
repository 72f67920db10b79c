package dev.slackline.storm.internal.flow;

import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.Subscription;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Orders components so that only the subscriptions that close a cycle point backwards. */
final class TopologicalOrder {
    private record Visit(Component component, Iterator<Subscription> outputs) {}

    private TopologicalOrder() {}

    /** The reverse of the order in which a depth-first search from the spouts leaves them. */
    static List<Component> of(ExecutorGraph graph) {
        Map<String, List<Subscription>> outputs = graph.subscriptions.stream()
                .filter(subscription -> !graph.component(subscription.to()).spout())
                .collect(Collectors.groupingBy(Subscription::from));
        List<Component> roots = new ArrayList<>(graph.components.values());
        roots.sort(Comparator.comparing(component -> !component.spout()));
        Set<String> seen = new HashSet<>();
        Deque<Component> order = new ArrayDeque<>();
        Deque<Visit> path = new ArrayDeque<>();
        Iterator<Component> nextRoot = roots.iterator();
        while (!path.isEmpty() || nextRoot.hasNext()) {
            if (!path.isEmpty() && !path.getFirst().outputs().hasNext()) {
                order.push(path.pop().component());
                continue;
            }
            Component next = path.isEmpty()
                    ? nextRoot.next()
                    : graph.component(path.getFirst().outputs().next().to());
            if (seen.add(next.id())) {
                path.push(new Visit(
                        next, outputs.getOrDefault(next.id(), List.of()).iterator()));
            }
        }
        return List.copyOf(order);
    }
}
