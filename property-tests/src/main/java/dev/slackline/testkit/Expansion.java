package dev.slackline.testkit;

import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** The reference's view of a problem: an object for every instance, every edge and every single node. Plain, not fast. */
final class Expansion {
    final Problem problem;

    /** It decides who may be on a cordoned node. */
    final Placement running;

    /** Parents come before their children. */
    final List<Vertex> vertices = new ArrayList<>();

    final List<Edge> edges = new ArrayList<>();
    final List<Host> hosts = new ArrayList<>();

    private final Map<Instance, Vertex> vertexByName = new HashMap<>();
    private final Map<String, Host> hostByName = new HashMap<>();

    static final class Vertex {
        final int index;
        final Instance name;
        final int application;
        final Operator operator;

        /** Feedback aside. */
        final List<Edge> inputs = new ArrayList<>();

        /** Its part of what is divided by key. */
        final double share;

        double rate;
        boolean sink = true;

        Vertex(int index, Instance name, int application, Operator operator) {
            this.index = index;
            this.name = name;
            this.application = application;
            this.operator = operator;
            share = ownedShare(operator, name.index());
            rate = operator.rate() * share;
        }

        /** Of its operator's partitions. Part g of G belongs to instance floor(g p / G). */
        private static double ownedShare(Operator operator, int instance) {
            int parts = operator.partitions().orElse(operator.parallelism());
            double own = 0;
            double all = 0;
            for (int part = 0; part < parts; part++) {
                double weight = operator.partitionWeights().isEmpty()
                        ? 1
                        : operator.partitionWeights().get(part);
                own += (long) part * operator.parallelism() / parts == instance ? weight : 0;
                all += weight;
            }
            return own / all;
        }

        double demand(String resource) {
            return operator.demands().getOrDefault(resource, 0.0)
                    + operator.totalDemands().getOrDefault(resource, 0.0) / operator.parallelism();
        }
    }

    record Edge(Vertex from, Vertex to, double size, double rate) {}

    /** A single node; {@code entry} declares it, perhaps as one of a counted group. */
    record Host(int index, String id, Node entry) {}

    Expansion(Problem problem) {
        this(problem, Placement.builder().build());
    }

    Expansion(Problem problem, Placement running) {
        this.running = running;
        this.problem = problem;
        for (Node entry : problem.cluster().nodes()) {
            for (int k = 0; k < entry.count().orElse(1); k++) {
                Host host =
                        new Host(hosts.size(), entry.count().isPresent() ? entry.id() + "-" + k : entry.id(), entry);
                hosts.add(host);
                hostByName.put(host.id(), host);
            }
        }
        for (int application = 0; application < problem.applications().size(); application++) {
            expand(application);
        }
    }

    Vertex vertex(Instance name) {
        return Objects.requireNonNull(vertexByName.get(name), () -> "the problem has no instance " + name);
    }

    Host host(String id) {
        return Objects.requireNonNull(hostByName.get(id), () -> "the cluster has no node " + id);
    }

    double service(Vertex vertex, Host host, int state) {
        Map<String, Double> costs = vertex.operator.costs();
        double seconds = costs.getOrDefault(
                host.id(),
                costs.getOrDefault(
                        host.entry().id(), vertex.operator.work() / host.entry().speed()));
        return state == 0
                ? seconds
                : seconds / host.entry().lowerStates().get(state - 1).frequency();
    }

    boolean isEligible(Vertex vertex, Host host) {
        boolean named = vertex.operator
                .nodes()
                .map(ids -> ids.contains(host.id()) || ids.contains(host.entry().id()))
                .orElse(true);
        boolean timed = !vertex.operator.hasOnlyCosts()
                || vertex.operator.costs().containsKey(host.id())
                || vertex.operator.costs().containsKey(host.entry().id());
        return named
                && timed
                && host.entry().labels().containsAll(vertex.operator.requires())
                && (!host.entry().cordoned()
                        || host.id().equals(running.assignments().get(vertex.name)))
                && !host.entry().draining();
    }

    double transfer(double size, Host a, Host b) {
        if (a.index() == b.index()) {
            return 0;
        }
        double latency = a.entry().rack().equals(b.entry().rack())
                ? problem.cluster().latency()
                : problem.cluster().crossRackLatency();
        double bandwidth = Math.min(
                orUnlimited(a.entry().bandwidth()), orUnlimited(b.entry().bandwidth()));
        Optional<Link> ofRacks = a.entry()
                .rack()
                .flatMap(from ->
                        b.entry().rack().flatMap(to -> link(problem.cluster().rackLinks(), from, to)));
        if (ofRacks.isPresent()) {
            latency = ofRacks.get().latency().orElse(latency);
            bandwidth = Math.min(bandwidth, orUnlimited(ofRacks.get().bandwidth()));
        }
        Optional<Link> link = link(problem.cluster().links(), a.id(), b.id());
        return link.isEmpty()
                ? latency + size / bandwidth
                : link.get().latency().orElse(latency)
                        + size / link.get().bandwidth().orElse(bandwidth);
    }

    static double orUnlimited(OptionalDouble limit) {
        return limit.orElse(Double.POSITIVE_INFINITY);
    }

    private static Optional<Link> link(List<Link> links, String a, String b) {
        for (Link link : links) {
            if ((link.from().equals(a) && link.to().equals(b))
                    || (link.from().equals(b) && link.to().equals(a))) {
                return Optional.of(link);
            }
        }
        return Optional.empty();
    }

    private void expand(int number) {
        Application application = problem.applications().get(number);
        Map<String, List<Vertex>> expanded = new HashMap<>();
        while (expanded.size() < application.operators().size()) {
            for (Operator operator : application.operators()) {
                List<Stream> inputs = application.streams().stream()
                        .filter(stream -> !stream.feedback() && stream.to().equals(operator.id()))
                        .toList();
                if (!expanded.containsKey(operator.id())
                        && inputs.stream().map(Stream::from).allMatch(expanded::containsKey)) {
                    expanded.put(operator.id(), addInstances(number, operator));
                    inputs.forEach(stream -> connect(stream, expanded));
                }
            }
        }
        application.streams().stream().filter(Stream::feedback).forEach(stream -> connect(stream, expanded));
    }

    private List<Vertex> addInstances(int application, Operator operator) {
        List<Vertex> instances = new ArrayList<>();
        for (int k = 0; k < operator.parallelism(); k++) {
            Instance name = Instance.of(problem.applications().get(application).id(), operator.id(), k);
            Vertex vertex = new Vertex(vertices.size(), name, application, operator);
            vertices.add(vertex);
            vertexByName.put(name, vertex);
            instances.add(vertex);
        }
        return instances;
    }

    private void connect(Stream stream, Map<String, List<Vertex>> expanded) {
        List<Vertex> senders = expanded.getOrDefault(stream.from(), List.of());
        List<Vertex> receivers = expanded.getOrDefault(stream.to(), List.of());
        for (Vertex from : senders) {
            double sent = from.rate * from.operator.selectivity() * stream.share();
            for (Vertex to : receivers) {
                part(stream, from.name.index(), senders.size(), to, receivers.size())
                        .ifPresent(part -> {
                            Edge edge = new Edge(from, to, stream.size(), sent * part);
                            edges.add(edge);
                            if (!stream.feedback()) {
                                to.inputs.add(edge);
                                to.rate += edge.rate();
                                from.sink = false;
                            }
                        });
            }
        }
    }

    /** The part of sender i of p's tuples that a receiver of q gets; absent if no edge joins them. */
    private static OptionalDouble part(Stream stream, long i, long p, Vertex receiver, long q) {
        int j = receiver.name.index();
        double spread = stream.grouping() == Grouping.FIELDS ? receiver.share : 1 / (double) q;
        List<Double> weights = stream.weights();
        return switch (stream.grouping()) {
            case ALL -> OptionalDouble.of(1);
            case GLOBAL -> j == 0 ? OptionalDouble.of(1) : OptionalDouble.empty();
            case FORWARD -> {
                long overlap = Math.min((i + 1) * q, (j + 1) * p) - Math.max(i * q, j * p);
                yield overlap > 0 ? OptionalDouble.of((double) overlap / (double) q) : OptionalDouble.empty();
            }
            case SHUFFLE, FIELDS ->
                OptionalDouble.of(
                        weights.isEmpty()
                                ? (1 - stream.hotShare()) * spread + (j == 0 ? stream.hotShare() : 0)
                                : weights.get(j)
                                        / weights.stream()
                                                .mapToDouble(Double::doubleValue)
                                                .sum());
        };
    }
}
