package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one Flux file says, without the files that it includes. */
final class FluxFile {
    static final String CPU = "cpu";
    static final String MEMORY = "memory";

    private static final Keys TOPOLOGY = Keys.only(
            "Flux", "name? config? components? spouts? bolts? streams? includes? topologySource? workerHooks?");
    private static final Keys COMPONENT = Keys.only(
            "spout or bolt",
            "id parallelism numTasks? cpuLoad? onHeapMemoryLoad? offHeapMemoryLoad? className? constructorArgs?"
                    + " properties? configMethods? factory? factoryArgs?");
    private static final Keys STREAM = Keys.only("stream", "name? from to grouping");
    private static final Keys GROUPING = Keys.only("grouping", "type streamId? args? customClass?");
    private static final Keys INCLUDE = Keys.only("include", "file resource? override?");

    /** Storm's groupings. */
    enum Routing {
        SHUFFLE,
        LOCAL_OR_SHUFFLE,
        FIELDS,
        ALL,
        GLOBAL,
        NONE,
        DIRECT,
        CUSTOM;

        /** Storm's shuffles prefer the nearest receiver, so pairs that are placed together keep their tuples. */
        Grouping grouping(boolean loadAware) {
            return switch (this) {
                case SHUFFLE -> loadAware ? Grouping.FORWARD : Grouping.SHUFFLE;
                case LOCAL_OR_SHUFFLE -> Grouping.FORWARD;
                case FIELDS -> Grouping.FIELDS;
                case ALL -> Grouping.ALL;
                case GLOBAL -> Grouping.GLOBAL;
                case NONE, DIRECT, CUSTOM -> Grouping.SHUFFLE;
            };
        }
    }

    record Component(int line, Operator operator, boolean spout) {}

    record Edge(int line, String from, String to, Routing routing) {}

    record Include(int line, String file, boolean override) {}

    private final Placeholders placeholders;
    private final Fields topology;
    private final List<Component> components = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<Include> includes = new ArrayList<>();

    FluxFile(Reader text, ReadSettings options) throws IOException {
        placeholders = new Placeholders(options);
        topology = Yaml.fields(Yaml.parse(placeholders.fill(text)), TOPOLOGY);
        Optional<Value> source = topology.find("topologySource");
        if (source.isPresent()) {
            throw source.get()
                    .refuse("with topologySource the graph is in Java code, and this file holds none; write it as a"
                            + " problem file, or let the Storm plug-in write one");
        }
        for (Value spout : topology.items("spouts")) {
            addComponent(Yaml.fields(spout, COMPONENT), true);
        }
        for (Value bolt : topology.items("bolts")) {
            addComponent(Yaml.fields(bolt, COMPONENT), false);
        }
        for (Value stream : topology.items("streams")) {
            addEdge(Yaml.fields(stream, STREAM));
        }
        for (Value include : topology.items("includes")) {
            Fields fields = Yaml.fields(include, INCLUDE);
            boolean override = fields.find("override").map(Value::bool).orElse(false);
            includes.add(new Include(fields.line(), fields.get("file").string(), override));
        }
        placeholders.refuseMissed();
    }

    List<Component> components() {
        return components;
    }

    List<Edge> edges() {
        return edges;
    }

    List<Include> includes() {
        return includes;
    }

    Optional<String> name() {
        return topology.find("name").filter(Placeholders::isSet).map(Value::string);
    }

    /** One of Storm's settings, if the file gives it a value. */
    Optional<Value> setting(String key) {
        return topology.find("config").map(Value::entries).orElse(List.of()).stream()
                .filter(entry ->
                        entry.name().equals(key) && entry.kind() != Value.Kind.NULL && Placeholders.isSet(entry))
                .findFirst();
    }

    private void addComponent(Fields fields, boolean spout) {
        placeholders.need(fields.get("id"));
        int parallelism = needed(fields, "parallelism").map(Value::integer).orElse(1);
        // Storm starts no more executors than there are tasks. Flux takes a figure under 1 for none.
        int tasks = needed(fields, "numTasks")
                .map(Value::integer)
                .filter(n -> n > 0)
                .orElse(parallelism);
        double cpu = load(fields, "cpuLoad");
        double memory = load(fields, "onHeapMemoryLoad") + load(fields, "offHeapMemoryLoad");
        Operator operator = Lines.on(fields.line(), () -> {
            Operator.Builder builder = Operator.builder(fields.get("id").string());
            if (cpu > 0) {
                builder.demand(CPU, cpu);
            }
            if (memory > 0) {
                builder.demand(MEMORY, memory);
            }
            return builder.parallelism(Math.min(parallelism, tasks)).build();
        });
        components.add(new Component(fields.line(), operator, spout));
    }

    private double load(Fields fields, String key) {
        return Math.max(0, needed(fields, key).map(Value::number).orElse(0.0));
    }

    private Optional<Value> needed(Fields fields, String key) {
        return fields.find(key).filter(placeholders::need);
    }

    private void addEdge(Fields stream) throws IOException {
        Value from = stream.get("from");
        Value to = stream.get("to");
        Value type = Yaml.fields(stream.get("grouping"), GROUPING).get("type");
        placeholders.need(from);
        placeholders.need(to);
        if (placeholders.need(type)) {
            edges.add(new Edge(stream.line(), from.string(), to.string(), type.choice(Routing.values())));
        }
    }
}
