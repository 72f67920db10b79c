package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.storm.internal.cluster.Subscription.Locality;
import dev.slackline.storm.internal.config.ConfReader;
import dev.slackline.storm.internal.config.Settings;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.daemon.Acker;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.normalization.NormalizedResourceRequest;
import org.apache.storm.scheduler.resource.strategies.scheduling.ConstraintSolverConfig;
import org.apache.storm.utils.Utils;

/** All that a topology says of itself: components, executors and subscriptions, in an order that never varies. */
public final class ExecutorGraph {
    public final TopologyDetails topology;
    public final Map<String, Component> components = new TreeMap<>();
    public final List<Executor> executors = new ArrayList<>();
    public final List<Subscription> subscriptions = new ArrayList<>();

    /** The heap limit of a worker in megabytes, declared or not. */
    public final double maxHeap;

    /** The same if the topology declares it, and otherwise infinite. */
    public final double declaredMaxHeap;

    public final boolean oneExecutorPerWorker;
    public final boolean oneComponentPerWorker;

    ExecutorGraph(TopologyDetails topology, Declarations declarations, Settings settings, Collection<String> warnings) {
        this.topology = topology;
        maxHeap = topology.getTopologyWorkerMaxHeapSize();
        declaredMaxHeap = declarations.maxHeap ? maxHeap : Double.POSITIVE_INFINITY;
        oneExecutorPerWorker = isSet(Config.TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER);
        oneComponentPerWorker = isSet(Config.TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER);
        readComponents(declarations, settings, warnings);
        readSubscriptions();
        if (components.containsKey(Acker.ACKER_COMPONENT_ID)) {
            addAckStreams();
        }
    }

    public String id() {
        return topology.getId();
    }

    public Component component(String id) {
        return Objects.requireNonNull(components.get(id), id);
    }

    public List<Executor> executorsOf(Component component) {
        return executors.subList(component.first(), component.first() + component.parallelism());
    }

    /** The executors' numbers. */
    public int[] inTaskOrder() {
        return executors.stream()
                .sorted(Comparator.comparingInt(executor -> executor.details.getStartTask()))
                .mapToInt(Executor::number)
                .toArray();
    }

    public boolean declaresCpu() {
        return components.values().stream()
                .anyMatch(component -> !Utils.isSystemId(component.id())
                        && component.declared().containsKey(Resources.CPU));
    }

    /** Megabytes, without shared regions. */
    public double totalHeap() {
        return executors.stream().mapToDouble(e -> e.component.heap()).sum();
    }

    /** No packing within the declared limits has fewer workers. */
    public int fewestWorkers() {
        if (oneExecutorPerWorker) {
            return executors.size();
        }
        double usable = usableHeap(declaredMaxHeap);
        int byHeap = (int) Math.min(executors.size(), Math.ceil(totalHeap() / usable - 1e-6));
        return Math.max(byHeap, oneComponentPerWorker ? components.size() : 1);
    }

    /** Executors of 100 and 300 MB can fill only 700 of 768: a multiple of their greatest common divisor. */
    public double usableHeap(double limit) {
        BigInteger divisor = BigInteger.ZERO;
        for (Component component : components.values()) {
            if (component.heap() != Math.rint(component.heap())) {
                return limit;
            }
            divisor = divisor.gcd(BigInteger.valueOf((long) component.heap()));
        }
        double unit = divisor.doubleValue();
        return unit == 0 || unit > limit ? limit : unit * Math.floor(limit / unit);
    }

    private boolean isSet(String key) {
        return Boolean.TRUE.equals(topology.getConf().get(key));
    }

    private void readComponents(Declarations declarations, Settings settings, Collection<String> warnings) {
        Map<String, List<ExecutorDetails>> byComponent = new TreeMap<>();
        topology.getExecutorToComponent()
                .forEach((details, id) -> byComponent
                        .computeIfAbsent(id, key -> new ArrayList<>())
                        .add(details));
        Optional<ConstraintSolverConfig> constraints = constraints(byComponent.keySet(), warnings);
        byComponent.forEach((id, all) -> {
            all.sort(Comparator.comparingInt(ExecutorDetails::getStartTask));
            NormalizedResourceRequest request = topology.getTotalResources(all.get(0));
            var own = new ConfReader(ownConf(id), "component " + id, warnings);
            var component = new Component(
                    id,
                    topology.getTopology().get_spouts().containsKey(id),
                    executors.size(),
                    all.size(),
                    Resources.from(request.toNormalizedMap()),
                    declarations.demandsOf(id),
                    request.getOnHeapMemoryMb(),
                    topology.getSharedMemoryRequests(all.subList(0, 1)),
                    constraints.map(c -> c.getMaxNodeCoLocationCnts().get(id)).orElse(Integer.MAX_VALUE),
                    constraints
                            .map(c -> c.getIncompatibleComponentSets().get(id))
                            .orElse(Set.of()),
                    Settings.tupleBytes(own).orElse(settings.tupleBytes),
                    Settings.selectivity(own).orElse(1.0),
                    Settings.waitTime(own),
                    Settings.concurrency(own));
            own.refuseOtherKeys();
            components.put(id, component);
            for (int index = 0; index < all.size(); index++) {
                executors.add(new Executor(component, all.get(index), Instance.of(id(), id, index)));
            }
        });
    }

    /** Storm's own reading of its constraint settings. It logs a warning when there are none, so it is not asked then. */
    private Optional<ConstraintSolverConfig> constraints(Set<String> ids, Collection<String> warnings) {
        Map<String, Object> conf = new HashMap<>();
        conf.put(Config.TOPOLOGY_RAS_CONSTRAINTS, Map.of());
        for (String key : List.of(Config.TOPOLOGY_RAS_CONSTRAINTS, "topology.spread.components")) {
            Optional.ofNullable(topology.getConf().get(key)).ifPresent(value -> conf.put(key, value));
        }
        try {
            return Optional.of(new ConstraintSolverConfig(id(), conf, ids));
        } catch (ClassCastException | IndexOutOfBoundsException e) {
            warnings.add("Ignored the topology's constraints: expected pairs of components, or a map by component");
            return Optional.empty();
        }
    }

    private Map<String, Object> ownConf(String id) {
        return Declarations.common(topology, id)
                .map(common -> Utils.parseJson(common.get_json_conf()))
                .orElse(Map.of());
    }

    private void readSubscriptions() {
        boolean nearestFirst = !isSet(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING);
        topology.getTopology()
                .get_bolts()
                .forEach((to, bolt) -> bolt.get_common().get_inputs().forEach((source, grouping) -> {
                    // __system, the source of ticks, has no executor to place.
                    if (components.containsKey(source.get_componentId()) && components.containsKey(to)) {
                        subscriptions.add(new Subscription(
                                source.get_componentId(),
                                source.get_streamId(),
                                to,
                                translate(grouping, nearestFirst),
                                locality(grouping, nearestFirst)));
                    }
                }));
        subscriptions.sort(Comparator.comparing(Subscription::from)
                .thenComparing(Subscription::to)
                .thenComparing(Subscription::stream));
    }

    /** Storm's shuffle sends to the nearest receivers. If the pairs of a forward stream end up together, it routes so. */
    private static Grouping translate(org.apache.storm.generated.Grouping grouping, boolean nearestFirst) {
        return switch (grouping.getSetField()) {
            case SHUFFLE -> nearestFirst ? Grouping.FORWARD : Grouping.SHUFFLE;
            case LOCAL_OR_SHUFFLE -> Grouping.FORWARD;
            case FIELDS -> grouping.get_fields().isEmpty() ? Grouping.GLOBAL : Grouping.FIELDS;
            case ALL -> Grouping.ALL;
            case NONE, DIRECT, CUSTOM_OBJECT, CUSTOM_SERIALIZED -> Grouping.SHUFFLE;
        };
    }

    private static Locality locality(org.apache.storm.generated.Grouping grouping, boolean nearestFirst) {
        if (grouping.is_set_local_or_shuffle()) {
            return nearestFirst ? Locality.NEAREST : Locality.WORKER;
        }
        return grouping.is_set_shuffle() && nearestFirst ? Locality.NEAREST : Locality.NONE;
    }

    /** Every user component reports to the ackers, by the hash of the tuple tree; they answer the spouts. */
    private void addAckStreams() {
        String acker = Acker.ACKER_COMPONENT_ID;
        for (Component component : components.values()) {
            String id = component.id();
            if (component.spout()) {
                subscriptions.add(Subscription.ofAcks(id, Acker.ACKER_INIT_STREAM_ID, acker));
                subscriptions.add(Subscription.ofAcks(acker, Acker.ACKER_ACK_STREAM_ID, id));
            } else if (!Utils.isSystemId(id)) {
                subscriptions.add(Subscription.ofAcks(id, Acker.ACKER_ACK_STREAM_ID, acker));
            }
        }
    }
}
