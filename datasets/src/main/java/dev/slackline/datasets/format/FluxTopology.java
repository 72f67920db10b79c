package dev.slackline.datasets.format;

import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.FluxFile.Component;
import dev.slackline.datasets.format.FluxFile.Edge;
import dev.slackline.datasets.format.FluxFile.Include;
import dev.slackline.datasets.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The topology that Flux builds from a file and its includes. */
final class FluxTopology {
    private static final int MOST_INCLUDES = 50;

    private final ReadContext context;
    private final FluxConfig config;
    private final Map<String, Component> components = new LinkedHashMap<>();

    /** A bolt has one grouping for each stream of a sender. */
    private final Map<List<String>, Edge> edges = new LinkedHashMap<>();

    private Optional<String> name = Optional.empty();

    FluxTopology(Reader text, ReadContext context) throws IOException {
        this.context = context;
        config = new FluxConfig(context);
        FluxFile file = new FluxFile(text, context);
        merge(file, true, Optional.empty());
        if (file.includes().size() > MOST_INCLUDES) {
            throw Lines.refuse(
                    file.includes().get(MOST_INCLUDES).line(), "the limit is " + MOST_INCLUDES + " includes");
        }
        file.includes().forEach(this::include);
        if (components.isEmpty()) {
            throw Lines.refuse(1, "this Flux file has no spouts or bolts");
        }
        dropUnwiredBolts();
        // Storm's own components, such as __system with its ticks, are never declared and carry next to nothing.
        edges.values().removeIf(edge -> edge.from().startsWith("__") && !components.containsKey(edge.from()));
    }

    String name() {
        return name.orElse("topology");
    }

    FluxConfig config() {
        return config;
    }

    List<Component> components() {
        return List.copyOf(components.values());
    }

    List<Edge> edges() {
        return List.copyOf(edges.values());
    }

    /** As in Flux, what an included file includes is not read. */
    private void include(Include include) {
        Optional<Path> path = context.file().flatMap(own -> locate(include, own));
        if (path.isEmpty()) {
            context.warn("the included file " + Lines.quote(include.file()) + " is not there, and is left out");
            return;
        }
        context.options().includedFiles().accept(path.get());
        FluxFile file = Lines.on(include.line(), () -> TextFiles.read(path.get(), text -> new FluxFile(text, context)));
        merge(file, include.override(), Optional.of(include.line()));
    }

    /**
     * Flux looks in the working directory, or for a resource on the class path. That is unknown here, but its root is
     * usually a folder above the file, or the resources of a Maven project there. The last resort is beside the file.
     */
    private static Optional<Path> locate(Include include, Path includer) {
        try {
            List<Path> candidates = new ArrayList<>();
            if (include.resource()) {
                String relative = include.file().replaceFirst("^/+", "");
                for (Path root = includer.toAbsolutePath().normalize().getParent();
                        root != null;
                        root = root.getParent()) {
                    candidates.add(root.resolve(relative));
                    candidates.add(root.resolve("src/main/resources").resolve(relative));
                }
            } else {
                candidates.add(includer.getFileSystem().getPath(include.file()));
            }
            candidates.add(includer.resolveSibling(include.file()));
            return candidates.stream().filter(Files::isRegularFile).findFirst();
        } catch (InvalidPathException noFileHasThatName) {
            return Optional.empty();
        }
    }

    /** Later faults in an included file get the line that includes it. */
    private void merge(FluxFile file, boolean override, Optional<Integer> includeLine) {
        if (file.name().isPresent() && (override || name.isEmpty())) {
            name = file.name();
        }
        config.add(file.config(), override);
        Set<String> own = new HashSet<>();
        for (Component each : file.components()) {
            int line = includeLine.orElse(each.line());
            Component earlier = components.get(each.id());
            if (earlier != null && earlier.spout() != each.spout()) {
                throw Lines.refuse(line, "a spout and a bolt both have the id " + Lines.quote(each.id()));
            }
            if (own.contains(each.id())) {
                context.warn("two spouts or bolts have the id " + Lines.quote(each.id()) + "; the later one counts");
            }
            if (earlier == null || override || own.contains(each.id())) {
                own.add(each.id());
                components.put(
                        each.id(), new Component(line, each.id(), each.spout(), each.parallelism(), each.config()));
            }
        }
        for (Edge each : file.edges()) {
            Edge edge =
                    new Edge(includeLine.orElse(each.line()), each.from(), each.to(), each.streamId(), each.routing());
            if (edges.put(List.of(edge.from(), edge.to(), edge.streamId()), edge) != null) {
                context.warn("the stream " + Lines.quote(edge.from()) + " -> " + Lines.quote(edge.to())
                        + " is given twice; the later one counts");
            }
        }
    }

    /** Flux declares a bolt when it meets the first stream into it. */
    private void dropUnwiredBolts() {
        Set<String> wired = edges.values().stream().map(Edge::to).collect(Collectors.toSet());
        Set<String> dropped = new HashSet<>();
        for (Component component : components()) {
            if (!component.spout() && !wired.contains(component.id())) {
                context.warn("no stream leads to the bolt " + Lines.quote(component.id()) + ", so Flux leaves it out");
                dropped.add(component.id());
            }
        }
        components.keySet().removeAll(dropped);
        edges.values().removeIf(edge -> dropped.contains(edge.from()));
        if (components.isEmpty()) {
            throw Lines.refuse(1, "this Flux file has no spouts, and no bolts that a stream leads to");
        }
    }
}
