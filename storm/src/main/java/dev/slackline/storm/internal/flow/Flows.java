package dev.slackline.storm.internal.flow;

import dev.slackline.model.Grouping;
import dev.slackline.model.Stream;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.Subscription;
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
 * The tuples a second on each stream of a topology: measured where there are any, and assumed elsewhere. Each stream has
 * its own share of its sender's input, because a sink emits nothing and still acks.
 */
public final class Flows {
    private static final double ASSUMED_RATE_PER_SPOUT = 1000;

    /** For each sender of signals, or of a stream that was idle when it was measured. */
    private static final double TRICKLE = 1;

    /** As Storm's serializer writes one. */
    private static final double ACK_BYTES = 24;

    /** Caps assumed rates, which double at each fork that joins again. */
    private static final double MOST_ASSUMED_RATE = 1e12;

    public final ExecutorGraph graph;
    public final Optional<Measurement> measurement;

    /** The bolts that were measured to be unevenly loaded. */
    public final List<Skew> skews;

    /** Each subscription's stream: in topological order, then the feedback. */
    public final Map<Subscription, Stream> streams = new LinkedHashMap<>();

    /** Tuples a second that enter each component from outside, in topological order. */
    public final Map<Component, Double> offered = new LinkedHashMap<>();

    private final Map<String, Double> rates = new HashMap<>();

    public Flows(ExecutorGraph graph, Optional<Measurement> measurement) {
        this.graph = graph;
        this.measurement = measurement;
        skews = measurement.map(figures -> Skew.of(graph.topology, figures)).orElse(List.of());
        Map<String, List<Subscription>> inputs =
                graph.subscriptions.stream().collect(Collectors.groupingBy(Subscription::to));
        List<Subscription> feedback = new ArrayList<>();
        for (Component component : TopologicalOrder.of(graph)) {
            List<Subscription> forward = new ArrayList<>();
            for (Subscription input : inputs.getOrDefault(component.id(), List.of())) {
                (component.spout() || !rates.containsKey(input.from()) ? feedback : forward).add(input);
            }
            double rate = component.spout() ? emitted(component) : unexplained(component, forward);
            offered.put(component, rate);
            for (Subscription input : forward) {
                streams.put(input, stream(input).build());
                rate += sent(input) * copies(input);
            }
            rates.put(component.id(), rate);
        }
        feedback.forEach(
                input -> streams.put(input, stream(input).feedback(true).build()));
    }

    public boolean measured() {
        return measurement.isPresent();
    }

    /** Tuples a second that all spouts emit. */
    public double throughput() {
        return graph.components.values().stream()
                .filter(Component::spout)
                .mapToDouble(spout -> rateOf(spout.id()))
                .sum();
    }

    /** Tuples a second into all its executors. Feedback adds nothing, as in the kernel. */
    double rateOf(String component) {
        return rates.getOrDefault(component, 0.0);
    }

    int copies(Subscription input) {
        return input.grouping() == Grouping.ALL ? graph.component(input.to()).parallelism() : 1;
    }

    private Stream.Builder stream(Subscription input) {
        double senderRate = rateOf(input.from());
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

    private double emitted(Component spout) {
        double measured = activitiesOf(spout).mapToDouble(Activity::emitted).sum();
        return measured > 0
                ? measured
                : (measured() || spout.isCoordinator() ? TRICKLE : ASSUMED_RATE_PER_SPOUT) * spout.parallelism();
    }

    /** What a bolt executes although no stream of the model brings it anything. */
    private double unexplained(Component bolt, List<Subscription> inputs) {
        if (inputs.isEmpty()) {
            double ticks = activitiesOf(bolt)
                    .flatMap(activity -> activity.received().values().stream())
                    .mapToDouble(Double::doubleValue)
                    .sum();
            return ticks > 0 ? ticks : TRICKLE * bolt.parallelism();
        }
        // A Trident spout runs as a bolt that receives only signals.
        boolean source = !measured() && !bolt.isCoordinator() && inputs.stream().allMatch(Subscription::isControl);
        return source ? ASSUMED_RATE_PER_SPOUT * bolt.parallelism() : 0;
    }

    /** Tuples a second that all senders put into a stream, before any copying. */
    double sent(Subscription input) {
        String acker = Acker.ACKER_COMPONENT_ID;
        if (graph.component(input.to()).spout()) {
            // The ackers answer once for each tree that the spout began.
            return sent(Subscription.ofAcks(input.to(), Acker.ACKER_INIT_STREAM_ID, acker));
        }
        Component sender = graph.component(input.from());
        if (measured() || input.isControl()) {
            double measured = received(input).sum() / copies(input);
            return measured > 0 ? measured : TRICKLE * sender.parallelism();
        }
        return Math.min(
                MOST_ASSUMED_RATE, rateOf(input.from()) * (input.to().equals(acker) ? 1 : sender.selectivity()));
    }

    private DoubleStream received(Subscription input) {
        var source = new GlobalStreamId(input.from(), input.stream());
        return activitiesOf(graph.component(input.to()))
                .mapToDouble(activity -> activity.received().getOrDefault(source, 0.0));
    }

    private java.util.stream.Stream<Activity> activitiesOf(Component component) {
        return measurement.stream()
                .flatMap(figures -> graph.executorsOf(component).stream().map(e -> figures.of(e.details)));
    }
}
