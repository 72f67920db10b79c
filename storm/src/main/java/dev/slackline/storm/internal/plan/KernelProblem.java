package dev.slackline.storm.internal.plan;

import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.config.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** A topology as the kernel's problem, whose nodes are the supervisors. */
public final class KernelProblem {
    private KernelProblem() {}

    /** With all supervisors, and the heap limit as it is set. */
    public static Problem of(SchedulingRound round) {
        return build(round, round.slots.offers, shareByHeap(round.graph, round.graph.maxHeap), Integer.MAX_VALUE);
    }

    /** With the slots and the sizes of workers that a search is to use. */
    static Problem of(SearchSpace space) {
        SchedulingRound round = space.round;
        List<ResourceOffer> offers = round.offers(space.worst);
        double evenSize = Math.ceil((double) round.graph.executors.size() / space.workers);
        Problem problem = space.baseline.isPresent()
                ? build(round, offers, component -> 1 / evenSize, turns(space))
                : build(round, offers, shareByHeap(round.graph, space.preferredMaxHeap), space.workers);
        return round.settings.followsKernel && space.workers < offers.size()
                ? problem.toBuilder()
                        .rule(UserRule.hard("topology.workers", Measures.nodesOver(space.workers, Selection.all())))
                        .build()
                : problem;
    }

    /** The fewest slots of each supervisor that add up to the workers. */
    private static int turns(SearchSpace space) {
        int turns = 0;
        for (long slots = 0; slots < Math.min(space.workers, space.openSlots.length); turns++) {
            int taken = turns;
            slots += space.offers.stream()
                    .filter(offer -> offer.slots().size() > taken)
                    .count();
        }
        return turns;
    }

    private static ToDoubleFunction<Component> shareByHeap(ExecutorGraph graph, double maxHeap) {
        double usable = graph.usableHeap(maxHeap);
        return component -> graph.oneExecutorPerWorker || component.heap() >= usable ? 1 : component.heap() / usable;
    }

    private static Problem build(
            SchedulingRound round, List<ResourceOffer> offers, ToDoubleFunction<Component> shareOfSlot, int mostSlots) {
        Settings settings = round.settings;
        return Problem.builder()
                .description(round.graph.topology.getName()
                        + (round.flows.measured() ? ", as measured" : ", with assumed rates"))
                .application(application(round, shareOfSlot))
                .cluster(cluster -> cluster.maxUtilization(settings.maxUtilization)
                        .latency(settings.hopLatency)
                        .crossRackLatency(settings.crossRackLatency)
                        .remoteWorkPerTuple(settings.remoteWorkPerTuple)
                        .remoteWorkPerByte(settings.remoteWorkPerByte)
                        .nodes(offers.stream()
                                .map(offer -> node(round, offer, shareOfSlot, mostSlots))
                                .toList()))
                .build();
    }

    private static Application application(SchedulingRound round, ToDoubleFunction<Component> shareOfSlot) {
        Application.Builder application = Application.builder(round.graph.id());
        round.flows.offered.forEach((component, rate) -> {
            Operator.Builder operator = Operator.builder(component.id())
                    .parallelism(component.parallelism())
                    .rate(rate)
                    .work(round.cpu.workOf(component))
                    .wait(component.waitTime())
                    .concurrency(component.concurrency())
                    .demand(Resources.SLOTS, shareOfSlot.applyAsDouble(component));
            component.demands().forEach(operator::demand);
            if (component.maxPerNode() < component.parallelism()) {
                operator.maxPerNode(component.maxPerNode());
            }
            application.operator(operator.build());
        });
        round.flows.streams.values().forEach(application::stream);
        // A service level can be judged only by figures that were measured.
        if (round.flows.measured()) {
            round.settings.maxLatency.ifPresent(application::maxLatency);
            round.settings.minThroughput.ifPresent(application::minThroughput);
        }
        return application.build();
    }

    /** What is running always fits, even if another scheduler overfilled it. */
    private static Node node(
            SchedulingRound round, ResourceOffer offer, ToDoubleFunction<Component> shareOfSlot, int mostSlots) {
        Map<String, Double> held = new HashMap<>();
        offer.slots().stream()
                .flatMap(slot -> round.running.workers().getOrDefault(slot, List.of()).stream())
                .forEach(executor -> {
                    executor.component.demands().forEach((name, amount) -> held.merge(name, amount, Double::sum));
                    held.merge(Resources.SLOTS, shareOfSlot.applyAsDouble(executor.component), Double::sum);
                });
        Map<String, Double> capacity = new TreeMap<>(offer.room());
        capacity.put(Resources.SLOTS, (double) Math.min(mostSlots, offer.slots().size()));
        held.forEach((name, amount) -> capacity.merge(name, amount, Math::max));
        Node.Builder node = offer.machine().toBuilder();
        capacity.forEach(node::resource);
        return node.build();
    }
}
