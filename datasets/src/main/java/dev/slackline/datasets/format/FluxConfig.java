package dev.slackline.datasets.format;

import dev.slackline.datasets.format.FluxFile.Component;
import dev.slackline.datasets.text.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Storm's settings as a topology sees them: a component's own, or else the topology's, or else Storm's defaults. */
final class FluxConfig {
    static final String TASKS = "topology.tasks";
    static final String CPU = "topology.component.cpu.pcore.percent";
    static final String ON_HEAP = "topology.component.resources.onheap.memory.mb";
    static final String OFF_HEAP = "topology.component.resources.offheap.memory.mb";

    private static final String MOST_TASKS = "topology.max.task.parallelism";

    /** Our names for what Storm's loads demand, and the settings that add up to each. */
    private static final Map<String, List<String>> RESOURCES =
            Map.of("cpu", List.of(CPU), "memory", List.of(ON_HEAP, OFF_HEAP));

    private static final Map<String, Double> DEFAULT_LOADS = Map.of(CPU, 10.0, ON_HEAP, 128.0, OFF_HEAP, 0.0);

    private final ReadContext context;
    private final Map<String, Value> topology = new HashMap<>();
    private final Set<String> reportedUnset = new HashSet<>();

    FluxConfig(ReadContext context) {
        this.context = context;
    }

    static List<String> resources() {
        return RESOURCES.keySet().stream().sorted().toList();
    }

    void add(Map<String, Value> config, boolean override) {
        config.forEach(override ? topology::put : topology::putIfAbsent);
    }

    Optional<Value> find(String key) {
        return find(topology, key);
    }

    private Optional<Value> find(Component component, String key) {
        return find(component.config(), key).or(() -> find(key));
    }

    private Optional<Value> find(Map<String, Value> config, String key) {
        Optional<Value> value = Optional.ofNullable(config.get(key));
        if (value.isPresent() && !Placeholders.isSet(value.get()) && reportedUnset.add(key)) {
            context.warn("the setting " + key + " has a placeholder without a value, and is left out");
        }
        return value.filter(Placeholders::isSet).map(Yaml::typed);
    }

    /** Storm starts no more executors than there are tasks. */
    int executors(Component component) {
        int executors = component.parallelism();
        for (String limit : List.of(TASKS, MOST_TASKS)) {
            executors = Math.min(
                    executors,
                    find(component, limit)
                            .map(Value::integer)
                            .filter(n -> n > 0)
                            .orElse(executors));
        }
        return executors;
    }

    /** What one executor demands of one of the {@link #resources}. */
    double demand(Component component, String resource) {
        return RESOURCES.getOrDefault(resource, List.of()).stream()
                .mapToDouble(
                        key -> find(component, key).map(Value::number).orElse(DEFAULT_LOADS.getOrDefault(key, 0.0)))
                .sum();
    }

    /** Whether that demand comes from the file, rather than from Storm's defaults alone. */
    boolean statesDemand(Component component, String resource) {
        return RESOURCES.getOrDefault(resource, List.of()).stream()
                .anyMatch(key ->
                        find(component, key).filter(load -> load.number() > 0).isPresent());
    }
}
