package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Cursor;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns YAML into {@link Value}s. It makes no objects that the text names, and an alias shares its anchor's value. */
final class Yaml {
    /** SnakeYAML takes time in the square of a word's length. */
    private static final int LONGEST_LINE = 150_000;

    private static final Resolver RESOLVER = new Resolver();

    private final IdentityHashMap<Node, Value> converted = new IdentityHashMap<>();
    private final Set<Node> entered = new HashSet<>();

    private final Consumer<String> warnings;

    private Yaml(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    static Value parse(String text, Consumer<String> warnings) {
        long shortLines =
                text.lines().takeWhile(line -> line.length() <= LONGEST_LINE).count();
        if (shortLines < text.lines().count()) {
            throw Lines.refuse((int) shortLines + 1, "this line is longer than the limit of 150,000 characters");
        }
        Node root = compose(text);
        if (root == null) {
            throw Lines.refuse(1, "the file is empty");
        }
        return new Yaml(warnings).convert("the file", root);
    }

    private static @Nullable Node compose(String text) {
        LoaderOptions options = new LoaderOptions();
        StreamReader reader = new StreamReader(text);
        try {
            return new Composer(new CountingParser(reader, options), RESOLVER, options).getSingleNode();
        } catch (MarkedYAMLException broken) {
            int line = broken.getProblemMark() == null
                    ? reader.getLine()
                    : broken.getProblemMark().getLine();
            String context = broken.getContext() == null ? "" : broken.getContext() + ", ";
            throw Lines.refuse(line + 1, "broken YAML: " + Lines.printable(context + broken.getProblem()));
        } catch (YAMLException | NumberFormatException refused) {
            // The limits on aliases and nesting end here, and so does an escape that is past any character.
            throw Lines.refuse(
                    reader.getLine() + 1, "this YAML cannot be read: " + Lines.printable("" + refused.getMessage()));
        }
    }

    /** Respells a number or a truth value of YAML 1.1, such as {@code 1_024}, {@code 0x10} or {@code yes}, the plain way. */
    static Value typed(Value value) {
        Tag tag = RESOLVER.resolve(NodeId.scalar, value.text(), true);
        if (value.kind() != Value.Kind.TEXT
                || !Set.of(Tag.INT, Tag.FLOAT, Tag.BOOL).contains(tag)) {
            return value;
        }
        try {
            Object plain = new org.yaml.snakeyaml.Yaml(new SafeConstructor(new LoaderOptions())).load(value.text());
            return Value.of(value.name(), value.line(), plain.toString());
        } catch (YAMLException | NumberFormatException noDigits) {
            throw value.mustBe("a number");
        }
    }

    /** The entries of a mapping that have these keys. */
    static Fields fields(Value mapping, Keys keys) throws IOException {
        if (mapping.kind() != Value.Kind.OBJECT) {
            throw mapping.mustBe("a mapping of keys and values");
        }
        return new Fields(new Entries(mapping), keys).keepAll();
    }

    private Value convert(String name, Node node) {
        int line = node.getStartMark().getLine() + 1;
        if (node instanceof ScalarNode scalar) {
            return node.getTag().equals(Tag.NULL)
                    ? new Value(name, line, Value.Kind.NULL, "empty", List.of())
                    : Value.of(name, line, scalar.getValue());
        }
        Value value = converted.get(node);
        if (value == null) {
            if (!entered.add(node)) {
                throw Lines.refuse(line, "an alias stands inside its own anchor");
            }
            value = node instanceof SequenceNode sequence
                    ? new Value(name, line, Value.Kind.LIST, "a list", items(name, sequence))
                    : new Value(name, line, Value.Kind.OBJECT, "a mapping", entries((MappingNode) node));
            converted.put(node, value);
        }
        return value.named(name);
    }

    private List<Value> items(String name, SequenceNode sequence) {
        return sequence.getValue().stream().map(item -> convert(name, item)).toList();
    }

    /** A mapping's own entries, and those that {@code <<} merges in and that it does not override. The last of a key wins. */
    private List<Value> entries(MappingNode mapping) {
        Map<String, Value> entries = new LinkedHashMap<>();
        List<Value> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "?";
            Value value = convert(key, entry.getValueNode());
            if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
                merged.addAll(value.kind() == Value.Kind.LIST ? value.items() : List.of(value));
            } else if (entries.put(key, value) != null) {
                warnings.accept(
                        "the key " + Lines.quote(key) + " is given twice; the one on line " + value.line() + " counts");
            }
        }
        for (Value other : merged) {
            other.entries().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
        }
        return List.copyOf(entries.values());
    }

    /** SnakeYAML keeps some hundred bytes for each value, however short it is. */
    private static final class CountingParser extends ParserImpl {
        private static final int MOST_EVENTS = 100_000;

        private int events;

        CountingParser(StreamReader reader, LoaderOptions options) {
            super(reader, options);
        }

        @Override
        public Event getEvent() {
            if (++events > MOST_EVENTS) {
                throw new YAMLException("it has more keys and values than the limit of 100,000");
            }
            return super.getEvent();
        }
    }

    private static final class Entries implements Cursor {
        private final Iterator<Value> rest;
        private Value current;

        Entries(Value mapping) {
            rest = mapping.children().iterator();
            current = mapping;
        }

        @Override
        public @Nullable String nextKey() {
            if (!rest.hasNext()) {
                return null;
            }
            current = rest.next();
            return current.name();
        }

        @Override
        public int line() {
            return current.line();
        }

        @Override
        public boolean isNull() {
            return current.kind() == Value.Kind.NULL;
        }

        @Override
        public Value value(String name) {
            return current.named(name);
        }

        @Override
        public void skip() {}
    }
}
