package dev.slackline.testkit;

import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Timing;
import dev.slackline.spi.UserRule;
import dev.slackline.testkit.Expansion.Edge;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The reference's figures, each computed from its definition. */
final class Outcome {
    static final List<String> FIGURES = List.of(
            "latency", "meanLatency", "power", "traffic", "nodesUsed", "cost", "crossRackTraffic", "throughput");

    /** Those that decide even when they are not named. */
    static final List<String> TIE_BREAKERS = FIGURES.subList(0, 5);

    final Layout layout;
    final Expansion graph;
    final Schedule schedule;

    /** By node. */
    final List<List<Vertex>> residents;

    final double[] load;
    final double[] sent;
    final double[] received;

    Outcome(Layout layout) {
        this.layout = layout;
        graph = layout.graph;
        schedule = new Schedule(layout);
        residents = layout.residents();
        load = graph.hosts.stream()
                .mapToDouble(host -> host.entry().backgroundLoad() + layout.remoteLoad(host))
                .toArray();
        graph.vertices.forEach(vertex -> load[layout.host(vertex).index()] += layout.busy(vertex));
        sent = new double[load.length];
        received = new double[load.length];
        for (Edge edge : graph.edges) {
            int from = layout.host(edge.from()).index();
            int to = layout.host(edge.to()).index();
            if (from != to) {
                sent[from] += edge.rate() * edge.size();
                received[to] += edge.rate() * edge.size();
            }
        }
    }

    /** A figure as an objective means it: in exclusive timing, power is the energy. */
    double figure(String name) {
        return switch (name) {
            case "latency" -> Arrays.stream(schedule.latency).sum();
            case "meanLatency" -> Arrays.stream(meanLatencies()).sum();
            case "power" -> energy().orElseGet(this::power);
            case "traffic" -> Arrays.stream(sent).sum();
            case "nodesUsed" ->
                (double) graph.hosts.stream().filter(this::isUsed).count();
            case "cost" ->
                graph.hosts.stream()
                                .filter(this::isOn)
                                .mapToDouble(host -> host.entry().pricePerHour())
                                .sum()
                        + figure("crossRackTraffic")
                                * 3600
                                / 1e9
                                * graph.problem.cluster().crossRackPricePerGB();
            case "crossRackTraffic" ->
                bytes((from, to) -> !from.entry().rack().equals(to.entry().rack()));
            case "throughput" ->
                IntStream.range(0, schedule.latency.length)
                        .mapToDouble(this::strain)
                        .max()
                        .orElse(0);
            case "imbalance" -> imbalance(node -> node.cores() * node.speed(), this::utilization);
            default ->
                name.startsWith("imbalance:") ? imbalanceOf(name.substring(name.indexOf(':') + 1)) : ownFigure(name);
        };
    }

    double used(Host host, String resource) {
        return residents.get(host.index()).stream()
                .mapToDouble(vertex -> vertex.demand(resource))
                .sum();
    }

    private double imbalanceOf(String resource) {
        ToDoubleFunction<Node> amount = node -> node.resources().getOrDefault(resource, 0.0);
        return imbalance(amount, host -> used(host, resource) / amount.applyAsDouble(host.entry()));
    }

    /** A weighted variance is half the mean squared difference of all pairs, which is exactly 0 for equal shares. */
    private double imbalance(ToDoubleFunction<Node> weight, ToDoubleFunction<Host> share) {
        List<Host> counted = graph.hosts.stream()
                .filter(host -> !host.entry().draining() && weight.applyAsDouble(host.entry()) > 0)
                .toList();
        double[] weights = counted.stream().map(Host::entry).mapToDouble(weight).toArray();
        double[] shares = counted.stream().mapToDouble(share).toArray();
        double total = Arrays.stream(weights).sum();
        double variance = 0;
        for (int a = 0; a < shares.length; a++) {
            for (int b = 0; b < a; b++) {
                double difference = Limits.exceeds(Math.max(shares[a], shares[b]), Math.min(shares[a], shares[b]))
                        ? shares[a] - shares[b]
                        : 0;
                variance += weights[a] / total * (weights[b] / total) * difference * difference;
            }
        }
        return Math.sqrt(variance);
    }

    /** By application. */
    double[] meanLatencies() {
        double[] age = new double[graph.vertices.size()];
        double[] leaving = new double[schedule.latency.length];
        double[] mean = new double[leaving.length];
        for (Vertex vertex : graph.vertices) {
            age[vertex.index] = schedule.time[vertex.index];
            for (Edge edge : vertex.inputs) {
                if (edge.rate() > 0) {
                    age[vertex.index] += edge.rate() / vertex.rate * (age[edge.from().index] + layout.transfer(edge));
                }
            }
            leaving[vertex.application] += vertex.sink ? vertex.rate : 0;
        }
        for (Vertex vertex : graph.vertices) {
            if (vertex.sink && vertex.rate > 0) {
                mean[vertex.application] += vertex.rate / leaving[vertex.application] * age[vertex.index];
            }
        }
        return mean;
    }

    boolean isUsed(Host host) {
        return !residents.get(host.index()).isEmpty();
    }

    boolean isOn(Host host) {
        return isUsed(host) || host.entry().alwaysOn() || host.entry().backgroundLoad() > 0;
    }

    double utilization(Host host) {
        return load[host.index()] / host.entry().cores();
    }

    double power(Host host) {
        return idlePower(host) + (maxPower(host) - idlePower(host)) * Math.min(1, utilization(host));
    }

    double power() {
        return graph.hosts.stream().filter(this::isOn).mapToDouble(this::power).sum();
    }

    OptionalDouble energy() {
        if (graph.problem.timing() != Timing.EXCLUSIVE) {
            return OptionalDouble.empty();
        }
        double lastFinish = Arrays.stream(schedule.latency).max().orElse(0);
        double energy = 0;
        for (Host host : graph.hosts) {
            double working = residents.get(host.index()).stream()
                    .mapToDouble(layout::service)
                    .sum();
            energy += isOn(host) ? idlePower(host) * lastFinish + (maxPower(host) - idlePower(host)) * working : 0;
        }
        return OptionalDouble.of(energy);
    }

    double offered(int application) {
        return graph.problem.applications().get(application).operators().stream()
                .mapToDouble(Operator::rate)
                .sum();
    }

    double strain(int application) {
        return graph.vertices.stream()
                .filter(vertex -> vertex.application == application)
                .mapToDouble(vertex -> Math.max(layout.fill(vertex), strain(layout.host(vertex))))
                .max()
                .orElse(0);
    }

    OptionalDouble maxThroughput(int application) {
        double strain = strain(application);
        return offered(application) == 0 || strain == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(offered(application) / strain);
    }

    /** Bytes a second from one node to another. */
    double bytes(String from, String to) {
        return bytes((a, b) -> a.id().equals(from) && b.id().equals(to));
    }

    /** Bytes a second from one rack to another. */
    double rackBytes(String from, String to) {
        return bytes((a, b) -> isIn(a, from) && isIn(b, to));
    }

    /** The plain definition of a user's measure, on the reference's own placement. */
    double measure(UserRule rule) {
        return new NaiveMeasures(new LayoutView(layout)).of(rule.measure());
    }

    private double ownFigure(String name) {
        return graph.problem.rules().stream()
                .filter(rule ->
                        name.equals(rule.name()) || (name.equals(UserRule.SOFT) && rule.kind() == UserRule.Kind.SOFT))
                .mapToDouble(rule -> rule.weight() * measure(rule))
                .sum();
    }

    private static boolean isIn(Host host, String rack) {
        return host.entry().rack().equals(Optional.of(rack));
    }

    private double bytes(BiPredicate<Host, Host> between) {
        return graph.edges.stream()
                .filter(edge -> between.test(layout.host(edge.from()), layout.host(edge.to())))
                .mapToDouble(edge -> edge.rate() * edge.size())
                .sum();
    }

    private double strain(Host host) {
        Node node = host.entry();
        double strain = Math.max(
                load[host.index()] / (node.cores() * (1 - node.failureProbability())),
                Math.max(sent[host.index()], received[host.index()]) / Expansion.orUnlimited(node.bandwidth()));
        for (Link link : graph.problem.cluster().links()) {
            if (link.from().equals(host.id()) || link.to().equals(host.id())) {
                double fuller = Math.max(bytes(link.from(), link.to()), bytes(link.to(), link.from()));
                strain = Math.max(strain, fuller / Expansion.orUnlimited(link.bandwidth()));
            }
        }
        for (Link link : graph.problem.cluster().rackLinks()) {
            if (isIn(host, link.from()) || isIn(host, link.to())) {
                double fuller = Math.max(rackBytes(link.from(), link.to()), rackBytes(link.to(), link.from()));
                strain = Math.max(strain, fuller / Expansion.orUnlimited(link.bandwidth()));
            }
        }
        return strain;
    }

    private double idlePower(Host host) {
        int state = layout.stateOf[host.index()];
        return state == 0
                ? host.entry().idlePower()
                : host.entry().lowerStates().get(state - 1).idlePower();
    }

    private double maxPower(Host host) {
        int state = layout.stateOf[host.index()];
        return state == 0
                ? host.entry().maxPower()
                : host.entry().lowerStates().get(state - 1).maxPower();
    }
}
