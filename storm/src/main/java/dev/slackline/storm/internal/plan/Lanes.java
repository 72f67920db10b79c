package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.Subscription;
import dev.slackline.storm.internal.cluster.Subscription.Locality;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Divides components that local shuffles join into lanes: slices with an equal part of each component's executors. */
final class Lanes {
    private Lanes() {}

    /** Joined components have as many lanes as the narrowest of them has executors. */
    static Collection<List<Executor>> of(ExecutorGraph graph, List<Executor> executors) {
        Map<String, String> narrowest = new HashMap<>();
        for (Subscription input : graph.subscriptions) {
            if (input.locality() != Locality.NONE && !input.isControl()) {
                String one = narrowest.computeIfAbsent(input.from(), id -> id);
                String other = narrowest.computeIfAbsent(input.to(), id -> id);
                String kept = graph.component(one).parallelism()
                                <= graph.component(other).parallelism()
                        ? one
                        : other;
                narrowest.replaceAll((id, old) -> old.equals(one) || old.equals(other) ? kept : old);
            }
        }
        return executors.stream()
                .collect(Collectors.groupingBy(
                        executor -> {
                            String group = narrowest.getOrDefault(executor.component.id(), executor.component.id());
                            long lanes = graph.component(group).parallelism();
                            return Map.entry(group, executor.index() * lanes / executor.component.parallelism());
                        },
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }
}
