package dev.slackline.datasets.format;

import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.FluxFile.Component;
import dev.slackline.datasets.format.FluxFile.Edge;
import dev.slackline.datasets.format.FluxFile.Include;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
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
    private static final int MOST_INCLUDES = 50;

    private final ReadContext context;
    private final Lines lines;
    private final Map<String, Component> components = new LinkedHashMap<>();
    private final List<Edge> edges = new ArrayList<>();

    /** The file and those that it includes, the one whose settings win first. */
    private final Deque<FluxFile> files = new ArrayDeque<>();

    FluxReader(Reader text, ReadContext context) throws IOException {
        this.context = context;
        lines = context.lines();
        FluxFile file = new FluxFile(text, context.options());
        files.add(file);
        for (Component component : file.components()) {
            String id = component.operator().id();
            if (components.put(id, component) != null) {
                throw Lines.refuse(component.line(), "two spouts or bolts have the id " + Lines.quote(id));
            }
        }
        edges.addAll(file.edges());
        if (file.includes().size() > MOST_INCLUDES) {
            throw Lines.refuse(
                    file.includes().get(MOST_INCLUDES).line(), "the limit is " + MOST_INCLUDES + " includes");
        }
        file.includes().forEach(this::include);
    }

    /** As in Flux, what an included file includes is not read. Later faults in it get the line that includes it. */
    private void include(Include include) {
        Optional<Path> path = context.fileBeside(include.file());
        if (path.isEmpty()) {
            context.warn("the included file " + Lines.quote(include.file()) + " is not there, and is left out");
            return;
        }
        int line = include.line();
        FluxFile file = Lines.on(line, () -> TextFiles.read(path.get(), text -> new FluxFile(text, context.options())));
        for (Component component : file.components()) {
            if (include.override()
                    || !components.containsKey(component.operator().id())) {
                components.put(component.operator().id(), new Component(line, component.operator(), component.spout()));
            }
        }
        file.edges().forEach(edge -> edges.add(new Edge(line, edge.from(), edge.to(), edge.routing())));
        if (include.override()) {
            files.addFirst(file);
        } else {
            files.addLast(file);
        }
    }

    Problem problem() {
        if (components.isEmpty()) {
            throw Lines.refuse(1, "this Flux file has no spouts or bolts");
        }
        // Storm's own components, such as __system with its ticks, are never declared and carry next to nothing.
        edges.removeIf(edge -> edge.from().startsWith("__") && !components.containsKey(edge.from()));
        Cluster cluster = context.chosenCluster().orElseGet(this::assumedCluster);
        String name =
                files.stream().flatMap(file -> file.name().stream()).findFirst().orElse("topology");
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

    private Optional<Value> setting(String key) {
        return files.stream().flatMap(file -> file.setting(key).stream()).findFirst();
    }

    private Map<String, Double> totalDemands() {
        Map<String, Double> totals = new TreeMap<>();
        for (Component component : components.values()) {
            Operator operator = component.operator();
            operator.demands()
                    .forEach((name, amount) -> totals.merge(name, amount * operator.parallelism(), Double::sum));
        }
        return totals;
    }

    private Cluster assumedCluster() {
        Optional<Value> workers = setting("topology.workers");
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
        int mostTasks = setting("topology.max.task.parallelism")
                .map(Value::integer)
                .filter(n -> n > 0)
                .orElse(Integer.MAX_VALUE);
        List<Operator> operators = new ArrayList<>();
        for (Component component : components.values()) {
            Operator declared = component.operator();
            Operator.Builder operator = Operator.builder(declared.id())
                    .parallelism(Math.min(declared.parallelism(), mostTasks))
                    .work(WORK)
                    .rate(component.spout() ? SPOUT_RATE : 0);
            declared.demands().keySet().stream()
                    .filter(offered::contains)
                    .forEach(name -> operator.demand(name, declared.demands().getOrDefault(name, 0.0)));
            operators.add(lines.note(component.line(), operator.build()));
        }
        return operators;
    }

    private List<Stream> streams() {
        boolean loadAware = !setting("topology.disable.loadaware.messaging")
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
        List<Component> roots = new ArrayList<>(components.values());
        roots.sort(Comparator.comparing(component -> !component.spout()));
        Set<Edge> back = new HashSet<>();
        Set<String> onPath = new HashSet<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (Component root : roots) {
            enter(root.operator().id(), unvisited, onPath, path);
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
