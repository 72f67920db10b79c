package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Grouping;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one Flux file says, without the files that it includes. */
final class FluxFile {
    private static final Keys TOPOLOGY = Keys.only(
            "Flux", "name? config? components? spouts? bolts? streams? includes? topologySource? workerHooks?");
    private static final Keys COMPONENT = Keys.only(
            "spout or bolt",
            "id parallelism numTasks? cpuLoad? onHeapMemoryLoad? offHeapMemoryLoad? className? constructorArgs?"
                    + " properties? configMethods? factory? factoryArgs? config?");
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

    /** A spout or a bolt. Its loads and tasks are in {@code config}, as the settings that Flux makes of them. */
    record Component(int line, String id, boolean spout, int parallelism, Map<String, Value> config) {}

    record Edge(int line, String from, String to, String streamId, Routing routing) {}

    record Include(int line, String file, boolean resource, boolean override) {}

    private final ReadContext context;
    private final Placeholders placeholders;
    private final Fields topology;
    private final List<Component> components = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<Include> includes = new ArrayList<>();

    FluxFile(Reader text, ReadContext context) throws IOException {
        this.context = context;
        placeholders = new Placeholders(context.options());
        topology = Yaml.fields(Yaml.parse(placeholders.fill(text), context::warn), TOPOLOGY);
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
            Value file = fields.get("file");
            includes.add(new Include(
                    fields.line(), placeholders.asWritten(file), flag(fields, "resource"), flag(fields, "override")));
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

    /** Storm's settings for the whole topology. */
    Map<String, Value> config() {
        return config(topology);
    }

    private static Map<String, Value> config(Fields owner) {
        Map<String, Value> config = new HashMap<>();
        owner.find("config").map(Value::entries).orElse(List.of()).stream()
                .filter(entry -> entry.kind() != Value.Kind.NULL)
                .forEach(entry -> config.put(entry.name(), entry));
        return config;
    }

    private static boolean flag(Fields fields, String key) {
        return fields.find(key).map(Yaml::typed).map(Value::bool).orElse(false);
    }

    private void addComponent(Fields fields, boolean spout) {
        placeholders.need(fields.get("id"));
        int parallelism = needed(fields, "parallelism").map(Value::integer).orElse(1);
        Map<String, Value> config = config(fields);
        given(fields, "numTasks").ifPresent(tasks -> config.put(FluxConfig.TASKS, tasks));
        given(fields, "cpuLoad").ifPresent(load -> config.put(FluxConfig.CPU, load));
        Optional<Value> onHeap = given(fields, "onHeapMemoryLoad");
        Optional<Value> offHeap = given(fields, "offHeapMemoryLoad");
        if (onHeap.isPresent()) {
            config.put(FluxConfig.ON_HEAP, onHeap.get());
            offHeap.ifPresent(load -> config.put(FluxConfig.OFF_HEAP, load));
        } else if (offHeap.isPresent()) {
            context.warn("Flux ignores the offHeapMemoryLoad of "
                    + Lines.quote(fields.get("id").string()) + ", which has no onHeapMemoryLoad");
        }
        components.add(new Component(fields.line(), fields.get("id").string(), spout, parallelism, config));
    }

    /** Flux takes a negative figure for none. */
    private Optional<Value> given(Fields fields, String key) {
        return needed(fields, key).filter(value -> value.number() >= 0);
    }

    private Optional<Value> needed(Fields fields, String key) {
        return fields.find(key).filter(placeholders::need).map(Yaml::typed);
    }

    private void addEdge(Fields stream) throws IOException {
        Value from = stream.get("from");
        Value to = stream.get("to");
        Fields grouping = Yaml.fields(stream.get("grouping"), GROUPING);
        Value type = grouping.get("type");
        String streamId = grouping.find("streamId").map(placeholders::asWritten).orElse("default");
        placeholders.need(from);
        placeholders.need(to);
        if (placeholders.need(type)) {
            edges.add(new Edge(stream.line(), from.string(), to.string(), streamId, type.choice(Routing.values())));
        }
    }
}
