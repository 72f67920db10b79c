package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Cluster;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a task graph in Graphviz's DOT language. The attribute {@code Weight} is a task's time, or an edge's time between
 * different nodes. A file without it may use {@code weight}, or daggen's {@code size}. The graph's {@code
 * TargetSystem="Homogeneous-P"} gives P nodes. All other attributes are passed over.
 */
final class DotReader {
    private static final String HOMOGENEOUS = "Homogeneous-";
    private static final int DEEPEST = 100;

    /** {@code {a b} -> {c d}} stands for four edges, so a short text can stand for very many. */
    private static final int MOST_IMPLIED_EDGES = 500_000;

    /** The attributes that matter. */
    private enum Attribute {
        /** {@code Weight}, in any letter case but all lower. */
        WEIGHT,
        /** {@code weight}, which on an edge is Graphviz's own hint for the layout. */
        LOWER_CASE_WEIGHT,
        SIZE,
        /** Edges with the same ends and key are one. */
        KEY,
        TARGET_SYSTEM
    }

    private final DotTokens tokens;
    private final ReadContext context;
    private final Map<String, Element> tasks = new LinkedHashMap<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Map<List<String>, Edge> edgesByIdentity = new HashMap<>();
    private boolean strict;
    private long impliedEdges;
    private @Nullable Value targetSystem;

    /** A task or an edge, whose attributes a later statement may still set. */
    private record Element(int line, Map<Attribute, Value> attributes) {
        /** The first of these that it has. Graphviz writes an empty value for none. */
        Optional<Value> first(List<Attribute> wanted) {
            return wanted.stream()
                    .flatMap(attribute -> Optional.ofNullable(attributes.get(attribute)).stream())
                    .filter(value -> !value.text().isEmpty())
                    .findFirst();
        }

        int lineOf(List<Attribute> cost) {
            return Math.max(line, first(cost).map(Value::line).orElse(line));
        }

        double amount(List<Attribute> cost) {
            return first(cost).map(Value::number).orElse(0.0);
        }
    }

    private record Edge(String from, String to, Element element) {}

    /** The graph or a subgraph. One that is opened again within the same parent keeps its tasks and its defaults. */
    private static final class Scope {
        private final @Nullable Scope parent;
        private final int depth;
        private final Set<String> members = new LinkedHashSet<>();
        private final Map<String, Scope> subgraphs = new HashMap<>();
        private final Map<Attribute, Value> taskDefaults = new EnumMap<>(Attribute.class);
        private final Map<Attribute, Value> edgeDefaults = new EnumMap<>(Attribute.class);

        Scope(@Nullable Scope parent) {
            this.parent = parent;
            depth = parent == null ? 0 : parent.depth + 1;
        }

        /** A copy of its own defaults, over those that its ancestors have now. */
        Map<Attribute, Value> defaults(Function<Scope, Map<Attribute, Value>> kind) {
            Map<Attribute, Value> all = parent == null ? new EnumMap<>(Attribute.class) : parent.defaults(kind);
            all.putAll(kind.apply(this));
            return all;
        }

        void add(String task) {
            if (members.add(task) && parent != null) {
                parent.add(task);
            }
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
        block(new Scope(null));
        tokens.accept(";");
        if (!tokens.atEnd()) {
            throw tokens.unexpected("the end of the file after its one graph");
        }
        List<Attribute> taskCost = taskCost();
        List<Attribute> edgeCost = edgeCost(taskCost);
        warnOfMissingCosts(taskCost, edgeCost);
        tasks.forEach((id, task) -> graph.task(task.lineOf(taskCost), id, task.amount(taskCost)));
        edges.forEach(edge -> graph.edge(
                edge.element().lineOf(edgeCost),
                edge.from(),
                edge.to(),
                edge.element().first(edgeCost).map(DotReader::edgeAmount).orElse(0.0)));
        return graph.problem(cluster());
    }

    /** SimGrid gives a negative {@code size} to an edge that carries no data. */
    private static double edgeAmount(Value cost) {
        return cost.name().equalsIgnoreCase("size") ? Math.max(0, cost.number()) : cost.number();
    }

    private List<Attribute> taskCost() {
        List<Attribute> weights = List.of(Attribute.WEIGHT, Attribute.LOWER_CASE_WEIGHT);
        if (tasks.isEmpty() || count(tasks.values().stream(), weights) > 0) {
            return weights;
        }
        if (count(tasks.values().stream(), List.of(Attribute.SIZE)) == 0) {
            throw Lines.refuse(
                    tasks.values().iterator().next().line(),
                    "no task has a time; write a [Weight=7] for each, or node [Weight=1] before them all");
        }
        context.warn("no task has a Weight, so size is read as daggen writes it: a task's work and an edge's bytes."
                + " Give the nodes a speed and a bandwidth to match, with --cluster FILE");
        return List.of(Attribute.SIZE);
    }

    /** An edge's {@code weight} is a time only in a file that spells every time so. */
    private List<Attribute> edgeCost(List<Attribute> taskCost) {
        boolean sized = taskCost.contains(Attribute.SIZE);
        if (!sized && count(Stream.concat(tasks.values().stream(), edgeElements()), List.of(Attribute.WEIGHT)) == 0) {
            return List.of(Attribute.LOWER_CASE_WEIGHT);
        }
        long hints = count(edgeElements(), List.of(Attribute.LOWER_CASE_WEIGHT));
        if (hints > 0) {
            context.warn("edges whose weight is Graphviz's layout hint, and no time: " + hints
                    + "; write Weight for a time");
        }
        return sized ? List.of(Attribute.WEIGHT, Attribute.SIZE) : List.of(Attribute.WEIGHT);
    }

    private Stream<Element> edgeElements() {
        return edges.stream().map(Edge::element);
    }

    private static long count(Stream<Element> elements, List<Attribute> anyOf) {
        return elements.filter(element -> element.first(anyOf).isPresent()).count();
    }

    private void warnOfMissingCosts(List<Attribute> taskCost, List<Attribute> edgeCost) {
        List<String> bare = tasks.entrySet().stream()
                .filter(task -> task.getValue().first(taskCost).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        if (!bare.isEmpty()) {
            context.warn("tasks without a Weight take no time: " + bare.size() + ", first " + Lines.quote(bare.get(0)));
        }
        long free = edges.size() - count(edgeElements(), edgeCost);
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
                setGraphAttributes(scope, attributes());
            } else if (tokens.accept("node")) {
                scope.taskDefaults.putAll(attributes());
            } else if (tokens.accept("edge")) {
                scope.edgeDefaults.putAll(attributes());
            } else if (!tokens.accept(";")) {
                statement(scope);
            }
        }
    }

    private void setGraphAttributes(Scope scope, Map<Attribute, Value> given) {
        if (scope.depth == 0 && given.containsKey(Attribute.TARGET_SYSTEM)) {
            targetSystem = given.get(Attribute.TARGET_SYSTEM);
        }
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
                Map<Attribute, Value> given = new EnumMap<>(Attribute.class);
                readValue(first, given);
                setGraphAttributes(scope, given);
                return;
            }
            chain.add(taskList(first, line, scope));
        }
        while (tokens.accept("->")) {
            chain.add(atSubgraph() ? subgraph(scope) : taskList(tokens.id(), line, scope));
        }
        Map<Attribute, Value> given = attributes();
        if (chain.size() == 1 && !subgraph) {
            chain.get(0).forEach(id -> task(id, line, scope).attributes().putAll(given));
        }
        for (int k = 1; k < chain.size(); k++) {
            join(chain.get(k - 1), chain.get(k), line, scope, given);
        }
    }

    private boolean atSubgraph() {
        return tokens.at("{") || tokens.at("subgraph");
    }

    private Set<String> subgraph(Scope scope) throws IOException {
        String name = tokens.accept("subgraph") && tokens.atId() ? tokens.id() : null;
        Scope inner =
                name == null ? new Scope(scope) : scope.subgraphs.computeIfAbsent(name, unused -> new Scope(scope));
        block(inner);
        return inner.members;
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

    private Element task(String id, int line, Scope scope) {
        scope.add(id);
        Element task =
                tasks.computeIfAbsent(id, unused -> new Element(line, scope.defaults(each -> each.taskDefaults)));
        OperatorCount.check(line, tasks.size());
        return task;
    }

    private void join(Set<String> senders, Set<String> receivers, int line, Scope scope, Map<Attribute, Value> given) {
        impliedEdges += Math.max(0, (long) senders.size() * receivers.size() - 1);
        if (impliedEdges > MOST_IMPLIED_EDGES) {
            throw Lines.refuse(line, "groups of tasks stand for more edges than the limit of 500,000");
        }
        Value key = given.get(Attribute.KEY);
        for (String from : senders) {
            for (String to : receivers) {
                Edge edge = new Edge(from, to, new Element(line, scope.defaults(each -> each.edgeDefaults)));
                Edge earlier = null;
                if (strict) {
                    earlier = edgesByIdentity.putIfAbsent(List.of(from, to), edge);
                } else if (key != null) {
                    earlier = edgesByIdentity.putIfAbsent(List.of(from, to, key.text()), edge);
                }
                if (earlier == null) {
                    edges.add(edge);
                }
                Objects.requireNonNullElse(earlier, edge).element().attributes().putAll(given);
            }
        }
    }

    /** Reads any lists of attributes. As in Graphviz, the last value of each wins. */
    private Map<Attribute, Value> attributes() throws IOException {
        Map<Attribute, Value> given = new EnumMap<>(Attribute.class);
        while (tokens.accept("[")) {
            while (!tokens.accept("]")) {
                if (!tokens.accept(",") && !tokens.accept(";")) {
                    String key = tokens.id();
                    tokens.expect("=");
                    readValue(key, given);
                }
            }
        }
        return given;
    }

    private void readValue(String key, Map<Attribute, Value> into) throws IOException {
        Value value = Value.of(key, tokens.line(), tokens.id());
        switch (key.toLowerCase(Locale.ROOT)) {
            case "weight" -> into.put(key.equals("weight") ? Attribute.LOWER_CASE_WEIGHT : Attribute.WEIGHT, value);
            case "size" -> into.put(Attribute.SIZE, value);
            case "key" -> into.put(Attribute.KEY, value);
            case "targetsystem" -> into.put(Attribute.TARGET_SYSTEM, value);
            default -> {}
        }
    }
}
