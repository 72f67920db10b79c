package dev.slackline.storm.internal.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.normalization.NormalizedResourceRequest;
import org.apache.storm.utils.Utils;

/**
 * The resource figures that a topology declares itself. Nimbus fills in all others from Storm's defaults and storm.yaml,
 * so a topology-wide value counts as declared only if it differs from both.
 */
final class Declarations {
    private static final Map<String, Object> STORM_DEFAULTS = Utils.readDefaultConfig();
    private static final List<String> REQUEST_KEYS = List.of(
            Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT,
            Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB,
            Config.TOPOLOGY_COMPONENT_RESOURCES_OFFHEAP_MEMORY_MB,
            Config.TOPOLOGY_ACKER_CPU_PCORE_PERCENT,
            Config.TOPOLOGY_ACKER_RESOURCES_ONHEAP_MEMORY_MB,
            Config.TOPOLOGY_ACKER_RESOURCES_OFFHEAP_MEMORY_MB,
            Config.TOPOLOGY_METRICS_CONSUMER_CPU_PCORE_PERCENT,
            Config.TOPOLOGY_METRICS_CONSUMER_RESOURCES_ONHEAP_MEMORY_MB,
            Config.TOPOLOGY_METRICS_CONSUMER_RESOURCES_OFFHEAP_MEMORY_MB);

    /** Whether {@code topology.worker.max.heap.size.mb} is declared. */
    final boolean maxHeap;

    /** What an executor of each component declares, by {@link Resources}' names. */
    private final Map<String, Map<String, Double>> demands = new HashMap<>();

    private final TopologyDetails topology;
    private final Map<String, Object> declaredConf;

    /** @param all whether every figure counts as declared, as under the Resource Aware Scheduler */
    Declarations(TopologyDetails topology, Map<String, Object> clusterConf, boolean all) {
        this.topology = topology;
        maxHeap = all || !isInherited(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, clusterConf);
        declaredConf = new HashMap<>(topology.getConf());
        REQUEST_KEYS.stream()
                .filter(key -> !all && isInherited(key, clusterConf))
                .forEach(key -> declaredConf.put(key, 0.0));
        if (!all) {
            declaredConf.remove(
                    Config.TOPOLOGY_COMPONENT_RESOURCES_MAP, clusterConf.get(Config.TOPOLOGY_COMPONENT_RESOURCES_MAP));
        }
    }

    Map<String, Double> demandsOf(String component) {
        return demands.computeIfAbsent(
                component,
                id -> Resources.from(common(topology, id)
                        .map(common -> new NormalizedResourceRequest(common, declaredConf, id))
                        .orElseGet(() -> new NormalizedResourceRequest(declaredConf, id))
                        .toNormalizedMap()));
    }

    /** Storm's own components have none. */
    static Optional<ComponentCommon> common(TopologyDetails topology, String id) {
        return Optional.ofNullable(topology.getTopology().get_bolts().get(id))
                .map(Bolt::get_common)
                .or(() -> Optional.ofNullable(
                                topology.getTopology().get_spouts().get(id))
                        .map(SpoutSpec::get_common));
    }

    private boolean isInherited(String key, Map<String, Object> clusterConf) {
        return topology.getConf().get(key) instanceof Number own
                && List.of(STORM_DEFAULTS, clusterConf).stream()
                        .anyMatch(conf ->
                                conf.get(key) instanceof Number given && given.doubleValue() == own.doubleValue());
    }
}
