package dev.slackline.storm.internal.plan;

import dev.slackline.model.Placement;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.cluster.SlotIndex;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.flow.CpuModel;
import dev.slackline.storm.internal.flow.Flows;
import dev.slackline.storm.internal.flow.Routing;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.DaemonConfig;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** One topology in one round: what it is, what it runs as, and what the supervisors have for it. */
public final class SchedulingRound {
    /** A status is one line of Storm's UI, and a mistake in a shared file is repeated by every supervisor. */
    private static final int MAX_WARNINGS = 10;

    /**
     * What the model expects of an assignment.
     *
     * @param messages between workers, in a second
     * @param peak spout tuples a second at which a thread or a supervisor saturates
     */
    public record Forecast(double messages, double peak) {}

    public final Settings settings;
    public final ExecutorGraph graph;
    public final Flows flows;
    public final Assignment running;
    public final SlotIndex slots;
    final Routing routing;
    final CpuModel cpu;
    final double minWorkerCpu;

    /** The order decides which of equal workers Storm's default scheduler would keep. */
    final Map<WorkerSlot, List<ExecutorDetails>> workersInStormsOrder;

    /** The most workers that the cluster allows any topology. */
    final int slotQuota;

    private final Set<String> warnings = new LinkedHashSet<>();

    public SchedulingRound(ClusterSnapshot snapshot, TopologyDetails topology) {
        settings = new Settings(snapshot.conf, topology.getConf(), warnings);
        graph = snapshot.graph(topology, settings, warnings);
        flows = new Flows(graph, snapshot.measurement(topology));
        running = Assignment.running(snapshot.cluster, graph);
        slots = new SlotIndex(graph, snapshot.offers(graph, running, warnings));
        routing = new Routing(flows, slots, settings);
        cpu = new CpuModel(flows, slots, settings);
        workersInStormsOrder = EvenScheduler.getAliveAssignedWorkerSlotExecutors(snapshot.cluster, topology.getId());
        minWorkerCpu = snapshot.cluster.getMinWorkerCpu();
        slotQuota = snapshot.conf.get(DaemonConfig.NIMBUS_SLOTS_PER_TOPOLOGY) instanceof Number quota
                ? quota.intValue()
                : Integer.MAX_VALUE;
    }

    /**
     * Whether it gets all the workers that it asks for, across hosts. Packing it tighter takes a declared CPU, or a
     * measured one and leave to move again when the load rises.
     */
    public boolean isSpread() {
        return !graph.declaresCpu() && !(flows.measured() && settings.rebalance);
    }

    /** The supervisors of that preference or better, and any other on which it has a worker. */
    List<ResourceOffer> offers(Preference worst) {
        return slots.offers.stream()
                .filter(offer ->
                        offer.isAtLeast(worst) || offer.slots().stream().anyMatch(running.workers()::containsKey))
                .toList();
    }

    /**
     * The running assignment must be the measured one. It has carried its rate, so if the model has a thread or a supervisor
     * over full, it overstates all loads of that kind by as much: the machines are faster, or larger, than the settings say.
     */
    public Forecast forecast(Assignment assignment) {
        CpuModel.Strain present = routeForStrain(running);
        CpuModel.Strain planned = routeForStrain(assignment);
        double strain = Math.max(
                planned.thread() / Math.max(1, present.thread()),
                planned.supervisor() / Math.max(1, present.supervisor()));
        return new Forecast(routing.messages(), flows.throughput() / strain);
    }

    private CpuModel.Strain routeForStrain(Assignment assignment) {
        int[] layout = slots.layout(assignment);
        return cpu.strain(routing.route(layout), layout);
    }

    /** The node of each executor, or {@link SlotIndex#NONE}. */
    int[] nodesOf(Placement placement) {
        Map<String, Integer> nodes = new HashMap<>();
        slots.offers.forEach(offer -> nodes.put(offer.id(), nodes.size()));
        return graph.executors.stream()
                .mapToInt(
                        executor -> nodes.getOrDefault(placement.assignments().get(executor.instance), SlotIndex.NONE))
                .toArray();
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    /** Such as "Placed 12 executors in 3 workers on 2 supervisors", followed by any warnings. */
    public String status(String verb, Assignment assignment) {
        int workers = assignment.workers().size();
        routing.route(slots.layout(assignment))
                .worstSkew()
                .ifPresent(skew -> warn("With Storm sending to the nearest receivers, " + skew.describe()));
        return status(verb + " " + StatusText.count(graph.executors.size(), "executor") + " in "
                + StatusText.count(workers, "worker")
                + (workers > graph.topology.getNumWorkers() ? " (more than topology.workers)" : "")
                + " on " + StatusText.count(assignment.supervisors(), "supervisor"));
    }

    public String status(String outcome) {
        return "Slackline: " + outcome + "."
                + warnings.stream()
                        .limit(MAX_WARNINGS)
                        .map(warning -> " " + warning + ".")
                        .collect(Collectors.joining());
    }
}
