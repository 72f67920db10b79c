package dev.slackline.storm.internal.flow;

import dev.slackline.model.Node;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.cluster.SlotIndex;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.monitor.Measurement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.storm.scheduler.WorkerSlot;

/** The CPU that a tuple takes in each component, and from that how full a layout makes threads and supervisors. */
public final class CpuModel {
    /** Keeps a supervisor that others fill comparable to the rest. */
    private static final double LEAST_FREE_SHARE = 0.05;

    /**
     * How full a layout makes things.
     *
     * @param max how full the fullest thread or supervisor is: all rates can grow by 1 / max
     * @param norm the 2-norm over that thread and all supervisors. Each estimate is rough, so the second fullest matters too
     */
    public record Strain(double max, double norm) {}

    private final Flows flows;
    private final SlotIndex slots;

    /** By executor: CPU seconds for a tuple at speed 1, without what it costs to leave or reach a worker. */
    private final double[] work;

    /** By node: the speed of a core, and the cores at speed 1 that other topologies leave. */
    private final double[] speed;

    private final double[] free;

    /** By node, and all 0 between calls. */
    private final double[] load;

    public CpuModel(Flows flows, SlotIndex slots, Settings settings) {
        this.flows = flows;
        this.slots = slots;
        speed = slots.offers.stream().mapToDouble(o -> o.machine().speed()).toArray();
        free = slots.offers.stream()
                .map(ResourceOffer::machine)
                .mapToDouble(node ->
                        node.speed() * Math.max(LEAST_FREE_SHARE * node.cores(), node.cores() - node.backgroundLoad()))
                .toArray();
        load = new double[speed.length];
        work = new double[flows.graph.executors.size()];
        double[] cores = flows.measurement
                .map(figures -> measuredCores(figures, settings))
                .orElseGet(this::assumedCores);
        for (Component component : flows.graph.components.values()) {
            int end = component.first() + component.parallelism();
            double rate = flows.rateOf(component.id());
            double timed = rate > 0
                    ? Math.max(0, Arrays.stream(cores, component.first(), end).sum()) / rate
                    : 0;
            double untimed = flows.measured() ? untimedMessages(component) * settings.localWorkPerTuple : 0;
            Arrays.fill(work, component.first(), end, timed + untimed);
        }
    }

    public double workOf(Component component) {
        return work[component.first()];
    }

    /** The layout must be the routed one. */
    public Strain strain(Routing routing, int[] layout) {
        double thread = 0;
        for (int e = 0; e < layout.length; e++) {
            Component component = flows.graph.executors.get(e).component;
            int node = slots.nodeOf(layout[e]);
            double cores = routing.rates[e] * work[e] + routing.sending[e];
            load[node] += cores + routing.receiving[e];
            double busy = cores / speed[node];
            double held = (busy + routing.rates[e] * component.waitTime()) / component.concurrency();
            thread = Math.max(thread, Math.max(busy, held));
        }
        double max = thread;
        double squares = 0;
        for (int slot : layout) {
            int node = slots.nodeOf(slot);
            double utilization = load[node] / free[node];
            max = Math.max(max, utilization);
            squares += utilization * utilization;
            load[node] = 0;
        }
        return new Strain(max, Math.sqrt(squares + thread * thread));
    }

    /** For each tuple. Storm times only a bolt's {@code execute}: not its queue, nor what a spout sends and receives. */
    private double untimedMessages(Component component) {
        if (!component.spout()) {
            return 1;
        }
        double messages = flows.graph.subscriptions.stream()
                .filter(stream ->
                        stream.from().equals(component.id()) || stream.to().equals(component.id()))
                .mapToDouble(stream -> flows.sent(stream) * flows.copies(stream))
                .sum();
        return messages / flows.rateOf(component.id());
    }

    private double[] assumedCores() {
        return flows.graph.executors.stream()
                .map(executor -> executor.component)
                .mapToDouble(c -> c.isCoordinator() ? 0 : Resources.assumedBusy(c.demand(Resources.CPU)))
                .toArray();
    }

    /**
     * An execute time is wall time where the executor then ran. It includes a wait that blocks, and serializing for other
     * workers; both are counted elsewhere.
     */
    private double[] measuredCores(Measurement figures, Settings settings) {
        Assignment then = Assignment.of(figures.slots(), flows.graph);
        var thenSlots = new SlotIndex(flows.graph, offersOf(then));
        int[] layout = thenSlots.layout(then);
        Routing routing = new Routing(flows, thenSlots, settings).route(layout);
        double[] cores = new double[layout.length];
        for (Executor executor : flows.graph.executors) {
            int e = executor.number();
            Component component = executor.component;
            double blocked = component.concurrency() == 1 ? routing.rates[e] * component.waitTime() : 0;
            double busy = figures.of(executor.details).busy() - blocked;
            cores[e] = busy * thenSlots.offerOf(layout[e]).machine().speed() - routing.sending[e];
        }
        return cores;
    }

    /** A supervisor that is no longer on offer is taken to have had speed 1. */
    private List<ResourceOffer> offersOf(Assignment assignment) {
        Map<String, Node> machines = slots.offers.stream()
                .map(ResourceOffer::machine)
                .collect(Collectors.toMap(Node::id, Function.identity()));
        return assignment.workers().keySet().stream()
                .collect(Collectors.groupingBy(WorkerSlot::getNodeId))
                .entrySet()
                .stream()
                .map(node -> ResourceOffer.none(
                        machines.getOrDefault(
                                node.getKey(), Node.builder(node.getKey()).build()),
                        node.getValue()))
                .toList();
    }
}
