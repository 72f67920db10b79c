package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads DAGBench's JSON: a task graph, and a network with a speed for each pair of nodes. */
final class DagBenchReader {
    private static final Keys FILE = Keys.among("DAGBench file", "name? task_graph network?");
    private static final Keys GRAPH = Keys.among("task_graph", "tasks dependencies");
    private static final Keys TASK = Keys.among("task", "name cost");
    private static final Keys DEPENDENCY = Keys.among("dependency", "source target size");
    private static final Keys NETWORK = Keys.among("network", "nodes edges");
    private static final Keys NODE = Keys.among("node", "name speed");
    private static final Keys EDGE = Keys.among("edge", "source target speed");

    private final JsonInput in;
    private final Lines lines;
    private final TaskGraph graph;

    DagBenchReader(JsonInput in, ReadContext context) {
        this.in = in;
        lines = context.lines();
        graph = new TaskGraph(context);
    }

    Problem problem() throws IOException {
        Cluster cluster = null;
        Fields file = in.object(FILE);
        while (file.next()) {
            switch (file.key()) {
                case "task_graph" -> taskGraph();
                case "network" -> cluster = network();
                default -> graph.name(file.keep().string());
            }
        }
        file.require("task_graph");
        return graph.problem(cluster);
    }

    private void taskGraph() throws IOException {
        Fields fields = in.object(GRAPH);
        while (fields.next()) {
            if (fields.key().equals("tasks")) {
                for (Fields task : in.objects("tasks", TASK)) {
                    graph.task(
                            task.line(),
                            task.get("name").string(),
                            task.get("cost").number());
                }
            } else {
                for (Fields edge : in.objects("dependencies", DEPENDENCY)) {
                    graph.edge(
                            edge.line(),
                            edge.get("source").string(),
                            edge.get("target").string(),
                            edge.get("size").number());
                }
            }
        }
        fields.require("tasks");
        fields.require("dependencies");
    }

    private Cluster network() throws IOException {
        List<Node> nodes = new ArrayList<>();
        Map<List<String>, Link> links = new LinkedHashMap<>();
        Fields fields = in.object(NETWORK);
        while (fields.next()) {
            if (fields.key().equals("nodes")) {
                for (Fields node : in.objects("nodes", NODE)) {
                    nodes.add(lines.build(
                            node.line(),
                            () -> Node.builder(node.get("name").string())
                                    .speed(node.get("speed").number())
                                    .build()));
                }
            } else {
                in.objects("edges", EDGE).forEach(edge -> addLink(edge, links));
            }
        }
        Cluster.Builder linked = Cluster.builder().nodes(nodes);
        links.values().forEach(linked::link);
        Cluster cluster = lines.build(fields.line(), linked::build);
        requireAllPairs(fields.line(), nodes, links);
        return isUniform(links.values()) ? withoutLinks(cluster) : cluster;
    }

    private void addLink(Fields edge, Map<List<String>, Link> links) {
        String from = edge.get("source").string();
        String to = edge.get("target").string();
        if (from.equals(to)) {
            return;
        }
        Link link = lines.build(
                edge.line(),
                () -> Link.builder(from, to)
                        .bandwidth(edge.get("speed").number())
                        .build());
        Link earlier = links.putIfAbsent(pair(from, to), link);
        if (earlier != null && !earlier.bandwidth().equals(link.bandwidth())) {
            throw Lines.refuse(edge.line(), link + " has two different speeds; one serves both directions");
        }
    }

    private static List<String> pair(String a, String b) {
        return a.compareTo(b) < 0 ? List.of(a, b) : List.of(b, a);
    }

    /** A pair without an edge would get unlimited bandwidth, which is the opposite of what its absence means. */
    private static void requireAllPairs(int line, List<Node> nodes, Map<List<String>, Link> links) {
        for (int i = 0; i < nodes.size(); i++) {
            for (Node other : nodes.subList(0, i)) {
                if (!links.containsKey(pair(nodes.get(i).id(), other.id()))) {
                    throw Lines.refuse(
                            line, "no edge joins " + other + " and " + nodes.get(i) + "; every pair needs a speed");
                }
            }
        }
    }

    private static boolean isUniform(Collection<Link> links) {
        return links.stream().map(Link::bandwidth).distinct().count() == 1;
    }

    /** The same network, in the form that the algorithms price fastest. */
    private static Cluster withoutLinks(Cluster uniform) {
        double bandwidth = uniform.links().get(0).bandwidth().orElseThrow();
        Cluster.Builder cluster = Cluster.builder();
        uniform.nodes()
                .forEach(node ->
                        cluster.node(node.toBuilder().bandwidth(bandwidth).build()));
        return cluster.build();
    }
}
