package dev.slackline.storm.internal.plan;

import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.cluster.Subscription;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.monitor.Measurement.Activity;
import dev.slackline.storm.internal.monitor.Skew;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.storm.daemon.Acker;
import org.apache.storm.generated.GlobalStreamId;

/**
 * A topology as the kernel's application, with measured rates and times where there are any and assumed ones before.
 * Every operator has a selectivity of 1 and each stream its own share, because a sink emits nothing and still acks.
 */
public final class ApplicationMapper {
    private static final double ASSUMED_RATE_PER_SPOUT = 1000;
    private static final double ASSUMED_SIGNALS_PER_SECOND = 1;
    private static final double ACK_BYTES = 32;

    /** Caps assumed rates, which double at each fork that joins again. */
    private static final double MOST_ASSUMED_RATE = 1e12;

    public final ExecutorGraph graph;
    final Application application;
    public final TrafficMatrix traffic = new TrafficMatrix();

    /** Each subscription's stream: in topological order, then the feedback. */
    final Map<Subscription, Stream> streams = new LinkedHashMap<>();

    /** The bolts that were measured to be unevenly loaded. */
    final List<Skew> skews;

    private final Optional<Measurement> measurement;
    private final Map<String, List<Activity>> activities = new HashMap<>();

    ApplicationMapper(ExecutorGraph graph, Optional<Measurement> latest, Settings settings) {
        this.graph = graph;
        measurement = latest.filter(figures -> figures.describes(graph.topology));
        measurement.ifPresent(figures -> graph.executors.forEach(executor -> activities
                .computeIfAbsent(executor.component.id(), id -> new ArrayList<>())
                .add(figures.of(executor.details))));
        skews = measurement.map(figures -> Skew.of(graph.topology, figures)).orElse(List.of());
        Application.Builder builder = Application.builder(graph.id());
        translate(builder);
        // A service level can be judged only by figures that were measured.
        if (measured()) {
            settings.maxLatency.ifPresent(builder::maxLatency);
            if (graph.components.values().stream().anyMatch(c -> c.spout() && traffic.rateOf(c.id()) > 0)) {
                settings.minThroughput.ifPresent(builder::minThroughput);
            }
        }
        application = builder.build();
    }

    public boolean measured() {
        return measurement.isPresent();
    }

    private void translate(Application.Builder builder) {
        Map<String, List<Subscription>> inputs =
                graph.subscriptions.stream().collect(Collectors.groupingBy(Subscription::to));
        List<Subscription> feedback = new ArrayList<>();
        for (Component component : TopologicalOrder.of(graph)) {
            Map<Subscription, Stream> forward = new LinkedHashMap<>();
            for (Subscription input : inputs.getOrDefault(component.id(), List.of())) {
                if (component.spout() || !traffic.has(input.from())) {
                    feedback.add(input);
                } else {
                    forward.put(input, stream(input).build());
                }
            }
            double offered = component.spout() ? offered(component) : unexplained(component, forward);
            traffic.add(component, offered);
            forward.forEach((input, stream) -> add(input, stream, builder));
            builder.operator(operator(component, offered));
        }
        feedback.forEach(input -> add(input, stream(input).feedback(true).build(), builder));
    }

    private void add(Subscription input, Stream stream, Application.Builder builder) {
        streams.put(input, stream);
        builder.stream(stream);
        traffic.add(stream);
    }

    private Operator operator(Component component, double offered) {
        double rate = traffic.rateOf(component.id());
        double busy = measured() && !component.spout()
                ? activitiesOf(component.id()).stream()
                        .mapToDouble(Activity::busy)
                        .sum()
                : isCoordinator(component)
                        ? 0
                        : component.parallelism() * Resources.assumedBusy(component.demand(Resources.CPU));
        // Storm's execute time includes a wait that blocks.
        double blocked = measured() && !component.spout() && component.concurrency() == 1 ? component.waitTime() : 0;
        Operator.Builder operator = Operator.builder(component.id())
                .parallelism(component.parallelism())
                .rate(offered)
                .work(rate > 0 ? Math.max(0, busy / rate - blocked) : 0)
                .wait(component.waitTime())
                .concurrency(component.concurrency())
                .demand(Resources.SLOTS, graph.shareOfWorker(component));
        component.demands().forEach(operator::demand);
        if (component.maxPerNode() < component.parallelism()) {
            operator.maxPerNode(component.maxPerNode());
        }
        return operator.build();
    }

    private Stream.Builder stream(Subscription input) {
        double senderRate = traffic.rateOf(input.from());
        boolean ack =
                input.from().equals(Acker.ACKER_COMPONENT_ID) || input.to().equals(Acker.ACKER_COMPONENT_ID);
        // A forward stream has no weights, and would average the skew away.
        boolean skewed = skews.stream().anyMatch(skew -> skew.component().equals(input.to()));
        Grouping grouping = skewed && input.grouping() == Grouping.FORWARD ? Grouping.SHUFFLE : input.grouping();
        Stream.Builder stream = Stream.builder(input.from(), input.to())
                .grouping(grouping)
                .size(ack ? ACK_BYTES : graph.component(input.from()).tupleBytes())
                .share(senderRate > 0 ? sent(input) / senderRate : 0);
        if ((grouping == Grouping.FIELDS || grouping == Grouping.SHUFFLE)
                && received(input).sum() > 0) {
            stream.weights(received(input).toArray());
        }
        return stream;
    }

    private double offered(Component spout) {
        return measured()
                ? activitiesOf(spout.id()).stream()
                        .mapToDouble(Activity::emitted)
                        .sum()
                : (isCoordinator(spout) ? ASSUMED_SIGNALS_PER_SECOND : ASSUMED_RATE_PER_SPOUT) * spout.parallelism();
    }

    /** Whether Storm added the component to coordinate checkpoints or Trident's batches. */
    private static boolean isCoordinator(Component component) {
        return component.id().startsWith("$");
    }

    /** What a bolt executes although no stream of the model brings it anything: ticks, or a backlog. */
    private double unexplained(Component bolt, Map<Subscription, Stream> inputs) {
        if (!measured()) {
            // A Trident spout runs as a bolt that receives only signals.
            boolean source = !inputs.isEmpty()
                    && !isCoordinator(bolt)
                    && inputs.keySet().stream().allMatch(Subscription::isControl);
            return source ? ASSUMED_RATE_PER_SPOUT * bolt.parallelism() : 0;
        }
        return inputs.values().stream().anyMatch(input -> input.share() > 0)
                ? 0
                : activitiesOf(bolt.id()).stream()
                        .flatMap(activity -> activity.received().values().stream())
                        .mapToDouble(Double::doubleValue)
                        .sum();
    }

    /** Tuples a second that all senders put into a stream, before any copying. */
    private double sent(Subscription input) {
        String acker = Acker.ACKER_COMPONENT_ID;
        if (graph.component(input.to()).spout()) {
            // The ackers answer once for each tree that the spout began.
            return sent(Subscription.ofAcks(input.to(), Acker.ACKER_INIT_STREAM_ID, acker));
        }
        if (measured()) {
            return received(input).sum() / copies(input);
        }
        if (input.isControl()) {
            return ASSUMED_SIGNALS_PER_SECOND * graph.component(input.from()).parallelism();
        }
        double selectivity =
                input.to().equals(acker) ? 1 : graph.component(input.from()).selectivity();
        return Math.min(MOST_ASSUMED_RATE, traffic.rateOf(input.from()) * selectivity);
    }

    private DoubleStream received(Subscription input) {
        var source = new GlobalStreamId(input.from(), input.stream());
        return activitiesOf(input.to()).stream()
                .mapToDouble(activity -> activity.received().getOrDefault(source, 0.0));
    }

    private int copies(Subscription input) {
        return input.grouping() == Grouping.ALL ? graph.component(input.to()).parallelism() : 1;
    }

    private List<Activity> activitiesOf(String component) {
        return activities.getOrDefault(component, List.of());
    }
}
