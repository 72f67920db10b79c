package dev.slackline.datasets.format;

import dev.slackline.datasets.format.FluxFile.Component;
import dev.slackline.datasets.format.FluxFile.Edge;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads a Storm topology in Flux's YAML. That has a graph but no costs and no cluster, so those are assumed. */
final class FluxReader {
    private static final double SPOUT_RATE = 1000;
    private static final double WORK = 20e-6;
    private static final double TUPLE_SIZE = 200;
    private static final String ASSUMED_COSTS = "Flux has no costs; assumed 1,000 tuples a second from each spout, 20"
            + " microseconds of work and 200 bytes a tuple, and one tuple on each stream for each that comes in";

    private static final int NODES = 4;
    private static final int CORES = 4;
    private static final double LATENCY = 0.0005;

    private final ReadContext context;
    private final Lines lines;
    private final String name;
    private final FluxConfig config;
    private final List<Component> components;
    private final List<Edge> edges;

    FluxReader(Reader text, ReadContext context) throws IOException {
        this.context = context;
        lines = context.lines();
        FluxTopology topology = new FluxTopology(text, context);
        name = topology.name();
        config = topology.config();
        components = topology.components();
        edges = topology.edges();
    }

    Problem problem() {
        Cluster cluster = context.chosenCluster().orElseGet(this::assumedCluster);
        Application application = lines.build(
                1,
                () -> Application.builder(name)
                        .description(ASSUMED_COSTS + ".")
                        .operators(operators(cluster))
                        .streams(streams())
                        .build());
        context.warn(ASSUMED_COSTS + ". To give real ones, convert it to a problem file and edit that");
        return context.finish(Problem.builder().application(application), cluster);
    }

    /** Of each resource for which the file states any load. */
    private Map<String, Double> totalDemands() {
        Map<String, Double> totals = new TreeMap<>();
        for (String resource : FluxConfig.resources()) {
            if (components.stream().anyMatch(component -> config.statesDemand(component, resource))) {
                totals.put(
                        resource,
                        components.stream()
                                .mapToDouble(component ->
                                        config.demand(component, resource) * Math.max(0, config.executors(component)))
                                .sum());
            }
        }
        return totals;
    }

    private Cluster assumedCluster() {
        Optional<Value> workers = config.find("topology.workers");
        int count = workers.map(Value::integer).filter(n -> n > 0).orElse(NODES);
        String assumed = "Flux has no cluster; assumed " + count + (count == 1 ? " node" : " nodes") + " of " + CORES
                + " cores, 0.5 ms apart";
        double bandwidth = context.options().bandwidth().orElse(Format.GIGABIT);
        Cluster cluster = Lines.on(
                workers.map(Value::line).orElse(1),
                () -> Cluster.builder()
                        .description(assumed + ".")
                        .latency(LATENCY)
                        .nodes(
                                "n",
                                count,
                                node -> totalDemands().forEach(node.cores(CORES).bandwidth(bandwidth)::resource))
                        .build());
        context.warn(assumed + ". Give --cluster FILE or --nodes N for others");
        return cluster;
    }

    /** A demand for what no node lists would make every placement infeasible, and tell the user nothing. */
    private List<Operator> operators(Cluster cluster) {
        Set<String> offered = new HashSet<>();
        cluster.nodes().forEach(node -> offered.addAll(node.resources().keySet()));
        for (String resource : totalDemands().keySet()) {
            if (!offered.contains(resource)) {
                context.warn("no node lists the resource " + Lines.quote(resource) + ", so its demands are left out");
            }
        }
        return components.stream()
                .map(component -> lines.build(component.line(), () -> operator(component, offered)))
                .toList();
    }

    private Operator operator(Component component, Set<String> offered) {
        Operator.Builder operator = Operator.builder(component.id())
                .parallelism(config.executors(component))
                .work(WORK)
                .rate(component.spout() ? SPOUT_RATE : 0);
        for (String resource : FluxConfig.resources()) {
            double demand = config.demand(component, resource);
            if (demand > 0 && offered.contains(resource)) {
                operator.demand(resource, demand);
            }
        }
        return operator.build();
    }

    private List<Stream> streams() {
        boolean loadAware = !config.find("topology.disable.loadaware.messaging")
                .map(Value::bool)
                .orElse(false);
        Set<Edge> feedback = backEdges();
        List<Stream> streams = new ArrayList<>();
        for (Edge edge : edges) {
            Stream stream = lines.build(
                    edge.line(),
                    () -> Stream.builder(edge.from(), edge.to())
                            .size(TUPLE_SIZE)
                            .grouping(edge.routing().grouping(loadAware))
                            .feedback(feedback.contains(edge))
                            .build());
            if (stream.feedback()) {
                context.warn(stream + " closes a cycle, and counts as feedback");
            }
            streams.add(stream);
        }
        return streams;
    }

    private record Visit(String id, Iterator<Edge> unfollowed) {}

    /** The edges that lead back to the present path of a depth-first search from the spouts. */
    private Set<Edge> backEdges() {
        Map<String, List<Edge>> unvisited = new HashMap<>();
        edges.forEach(edge -> unvisited
                .computeIfAbsent(edge.from(), unused -> new ArrayList<>())
                .add(edge));
        List<Component> roots = new ArrayList<>(components);
        roots.sort(Comparator.comparing(component -> !component.spout()));
        Set<Edge> back = new HashSet<>();
        Set<String> onPath = new HashSet<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (Component root : roots) {
            enter(root.id(), unvisited, onPath, path);
            while (!path.isEmpty()) {
                if (!path.element().unfollowed().hasNext()) {
                    onPath.remove(path.pop().id());
                    continue;
                }
                Edge edge = path.element().unfollowed().next();
                if (onPath.contains(edge.to())) {
                    back.add(edge);
                } else {
                    enter(edge.to(), unvisited, onPath, path);
                }
            }
        }
        return back;
    }

    private static void enter(String id, Map<String, List<Edge>> unvisited, Set<String> onPath, Deque<Visit> path) {
        List<Edge> outgoing = unvisited.remove(id);
        if (outgoing != null) {
            onPath.add(id);
            path.push(new Visit(id, outgoing.iterator()));
        }
    }
}
