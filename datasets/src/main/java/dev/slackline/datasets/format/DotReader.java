package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Cluster;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a task graph in Graphviz's DOT language. The attribute {@code Weight} is a task's time, or an edge's time between
 * different nodes. The graph's {@code TargetSystem="Homogeneous-P"} gives P nodes. All other attributes are passed over.
 */
final class DotReader {
    private static final String HOMOGENEOUS = "Homogeneous-";
    private static final int DEEPEST = 100;

    /** {@code {a b} -> {c d}} stands for four edges, so a short text can stand for very many. */
    private static final int MOST_IMPLIED_EDGES = 500_000;

    private final DotTokens tokens;
    private final ReadContext context;
    private final Map<String, Weighted> tasks = new LinkedHashMap<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Map<List<String>, Edge> strictEdges = new HashMap<>();
    private final Map<String, Set<String>> subgraphs = new HashMap<>();
    private boolean strict;
    private long impliedEdges;
    private @Nullable Value targetSystem;

    /** A task or an edge, whose weight a later statement may still set. */
    private static final class Weighted {
        private final int line;
        private @Nullable Value weight;

        Weighted(int line, @Nullable Value weight) {
            this.line = line;
            this.weight = weight;
        }

        void update(@Nullable Value given) {
            if (given != null) {
                weight = given;
            }
        }

        int line() {
            return weight == null ? line : Math.max(line, weight.line());
        }

        double amount() {
            return weight == null ? 0 : weight.number();
        }
    }

    private record Edge(String from, String to, Weighted cost) {}

    /** What holds between a pair of braces: the default weights, and the tasks named there. */
    private static final class Scope {
        private final Set<String> members = new LinkedHashSet<>();
        private int depth;
        private @Nullable Value taskWeight;
        private @Nullable Value edgeWeight;

        Scope inner() {
            Scope inner = new Scope();
            inner.depth = depth + 1;
            inner.taskWeight = taskWeight;
            inner.edgeWeight = edgeWeight;
            return inner;
        }
    }

    DotReader(Reader text, ReadContext context) throws IOException {
        tokens = new DotTokens(text);
        this.context = context;
    }

    Problem problem() throws IOException {
        TaskGraph graph = new TaskGraph(context);
        strict = tokens.accept("strict");
        if (tokens.at("graph")) {
            throw Lines.refuse(tokens.line(), "the graph is undirected; tasks need a digraph, with edges written ->");
        }
        tokens.expect("digraph");
        if (tokens.atId()) {
            graph.name(tokens.id());
        }
        block(new Scope());
        tokens.accept(";");
        if (!tokens.atEnd()) {
            throw tokens.unexpected("the end of the file after its one graph");
        }
        checkWeights();
        tasks.forEach((id, task) -> graph.task(task.line(), id, task.amount()));
        edges.forEach(edge -> graph.edge(
                edge.cost().line(), edge.from(), edge.to(), edge.cost().amount()));
        return graph.problem(cluster());
    }

    private void checkWeights() {
        List<String> bare = tasks.entrySet().stream()
                .filter(task -> task.getValue().weight == null)
                .map(Map.Entry::getKey)
                .toList();
        if (!bare.isEmpty() && bare.size() == tasks.size()) {
            throw Lines.refuse(
                    tasks.values().iterator().next().line,
                    "no task has a time; write a [Weight=7] for each, or node [Weight=1] before them all");
        }
        if (!bare.isEmpty()) {
            context.warn("tasks without a Weight take no time: " + bare.size() + ", first " + Lines.quote(bare.get(0)));
        }
        long free = edges.stream().filter(edge -> edge.cost().weight == null).count();
        if (free > 0) {
            context.warn("edges without a Weight take no time: " + free);
        }
    }

    private @Nullable Cluster cluster() {
        Value system = targetSystem;
        if (system == null || !system.text().regionMatches(true, 0, HOMOGENEOUS, 0, HOMOGENEOUS.length())) {
            return null;
        }
        Value count =
                Value.of("the P of Homogeneous-P", system.line(), system.text().substring(HOMOGENEOUS.length()));
        return context.lines().build(system.line(), () -> context.equalNodes(count.integer()));
    }

    private void block(Scope scope) throws IOException {
        if (scope.depth > DEEPEST) {
            throw Lines.refuse(tokens.line(), "braces are nested more than " + DEEPEST + " deep");
        }
        tokens.expect("{");
        while (!tokens.accept("}")) {
            if (tokens.accept("graph")) {
                attributes();
            } else if (tokens.accept("node")) {
                scope.taskWeight = orElse(attributes(), scope.taskWeight);
            } else if (tokens.accept("edge")) {
                scope.edgeWeight = orElse(attributes(), scope.edgeWeight);
            } else if (!tokens.accept(";")) {
                statement(scope);
            }
        }
    }

    private static @Nullable Value orElse(@Nullable Value given, @Nullable Value fallback) {
        return given == null ? fallback : given;
    }

    /** A graph attribute, some tasks, a subgraph, or a chain of edges between such. */
    private void statement(Scope scope) throws IOException {
        int line = tokens.line();
        boolean subgraph = atSubgraph();
        List<Set<String>> chain = new ArrayList<>();
        if (subgraph) {
            chain.add(subgraph(scope));
        } else {
            String first = tokens.id();
            if (tokens.accept("=")) {
                attribute(first);
                return;
            }
            chain.add(taskList(first, line, scope));
        }
        while (tokens.accept("->")) {
            chain.add(atSubgraph() ? subgraph(scope) : taskList(tokens.id(), line, scope));
        }
        Value weight = attributes();
        if (chain.size() == 1 && !subgraph) {
            chain.get(0).forEach(id -> task(id, line, scope).update(weight));
        }
        for (int k = 1; k < chain.size(); k++) {
            join(chain.get(k - 1), chain.get(k), line, scope, weight);
        }
    }

    private boolean atSubgraph() {
        return tokens.at("{") || tokens.at("subgraph");
    }

    private Set<String> subgraph(Scope scope) throws IOException {
        String name = tokens.accept("subgraph") && tokens.atId() ? tokens.id() : null;
        Scope inner = scope.inner();
        block(inner);
        scope.members.addAll(inner.members);
        if (name == null) {
            return inner.members;
        }
        // A name that comes again opens the same subgraph.
        Set<String> members = subgraphs.computeIfAbsent(name, unused -> new LinkedHashSet<>());
        members.addAll(inner.members);
        return members;
    }

    /** Tasks separated by commas. A port after a colon only says where to draw an edge. */
    private Set<String> taskList(String first, int line, Scope scope) throws IOException {
        Set<String> ids = new LinkedHashSet<>();
        for (String id = first; ; id = tokens.id()) {
            ids.add(id);
            task(id, line, scope);
            while (tokens.accept(":")) {
                tokens.id();
            }
            if (!tokens.accept(",")) {
                return ids;
            }
        }
    }

    private Weighted task(String id, int line, Scope scope) {
        scope.members.add(id);
        return tasks.computeIfAbsent(id, unused -> new Weighted(line, scope.taskWeight));
    }

    private void join(Set<String> senders, Set<String> receivers, int line, Scope scope, @Nullable Value weight) {
        impliedEdges += Math.max(0, (long) senders.size() * receivers.size() - 1);
        if (impliedEdges > MOST_IMPLIED_EDGES) {
            throw Lines.refuse(line, "groups of tasks stand for more edges than the limit of 500,000");
        }
        for (String from : senders) {
            for (String to : receivers) {
                Edge edge = new Edge(from, to, new Weighted(line, orElse(weight, scope.edgeWeight)));
                Edge earlier = strict ? strictEdges.putIfAbsent(List.of(from, to), edge) : null;
                if (earlier == null) {
                    edges.add(edge);
                } else {
                    earlier.cost().update(weight);
                }
            }
        }
    }

    /** Reads any lists of attributes, and returns the weight among them. */
    private @Nullable Value attributes() throws IOException {
        Value weight = null;
        while (tokens.accept("[")) {
            while (!tokens.accept("]")) {
                if (tokens.accept(",") || tokens.accept(";")) {
                    continue;
                }
                String key = tokens.id();
                tokens.expect("=");
                Value value = attribute(key);
                if (key.equalsIgnoreCase("Weight")) {
                    if (weight != null) {
                        throw value.refuse("Weight is given twice; keep one");
                    }
                    weight = value;
                }
            }
        }
        return weight;
    }

    private Value attribute(String key) throws IOException {
        Value value = Value.of(key, tokens.line(), tokens.id());
        if (key.equalsIgnoreCase("TargetSystem")) {
            targetSystem = value;
        }
        return value;
    }
}
