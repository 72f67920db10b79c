package dev.slackline.datasets;

import dev.slackline.datasets.format.Format;
import dev.slackline.datasets.format.ReadSettings;
import dev.slackline.model.Cluster;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Timing;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.function.Consumer;

/** How to read a problem: its format, and what to put in place of the file's own settings. Immutable. */
public final class ReadOptions {
    private final ReadSettings settings;

    private ReadOptions(Builder builder) {
        Map<String, String> placeholders = new HashMap<>(builder.properties);
        placeholders.putAll(builder.settings);
        settings = new ReadSettings(
                builder.format,
                builder.timing,
                builder.cluster,
                builder.nodes,
                builder.bandwidth,
                placeholders,
                builder.warnings,
                builder.includedFiles);
    }

    /** Tells the format from the content, changes nothing, and logs warnings to the {@link System.Logger} of this package. */
    public static ReadOptions defaults() {
        return builder().build();
    }

    /** Starts from {@link #defaults()}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The names that {@link Builder#format} takes. */
    public static List<String> formats() {
        return Format.names();
    }

    ReadSettings settings() {
        return settings;
    }

    /** Collects {@link ReadOptions}, and refuses bad ones with an {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private Optional<Format> format = Optional.empty();
        private Optional<Timing> timing = Optional.empty();
        private Optional<Cluster> cluster = Optional.empty();
        private OptionalInt nodes = OptionalInt.empty();
        private OptionalDouble bandwidth = OptionalDouble.empty();
        private final Map<String, String> properties = new HashMap<>();
        private final Map<String, String> settings = new HashMap<>();
        private Consumer<String> warnings = message ->
                System.getLogger(ReadOptions.class.getPackageName()).log(System.Logger.Level.WARNING, message);
        private Consumer<Path> includedFiles = unused -> {};

        private Builder() {}

        /** Reads one of {@link ReadOptions#formats()}, named in any letter case, whatever the content looks like. */
        public Builder format(String name) {
            format = Optional.of(Arrays.stream(Format.values())
                    .filter(known -> known.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> InvalidInputException.unknown("--format", "format", name, formats())));
            return this;
        }

        /** Replaces the file's timing. */
        public Builder timing(Timing timing) {
            this.timing = Optional.of(timing);
            return this;
        }

        /** Replaces the file's cluster, or gives one to a file that has none. */
        public Builder cluster(Cluster cluster) {
            this.cluster = Optional.of(cluster);
            return this;
        }

        /** Replaces the file's cluster by nodes {@code n-0}, {@code n-1} and so on, with one core of speed 1. */
        public Builder nodes(int count) {
            check("--nodes", node -> node.count(count));
            nodes = OptionalInt.of(count);
            return this;
        }

        /**
         * Sets the bytes a second of those {@link #nodes}. The default is 1 for DOT and STG, whose weights are times,
         * and 1.25e8 otherwise.
         */
        public Builder bandwidth(double bytesPerSecond) {
            check("--bandwidth", node -> node.bandwidth(bytesPerSecond));
            bandwidth = OptionalDouble.of(bytesPerSecond);
            return this;
        }

        /** Lets the model judge a value now, while it is still known which option gave it. */
        private static void check(String option, Consumer<Node.Builder> field) {
            try {
                field.accept(Node.builder("n"));
            } catch (InvalidInputException refusal) {
                throw new InvalidInputException(option, refusal.reason());
            }
        }

        /** Gives a placeholder of a Flux file its value. It wins over {@link #properties}. */
        public Builder set(String key, String value) {
            settings.put(Objects.requireNonNull(key), Objects.requireNonNull(value));
            return this;
        }

        /** Reads values for the placeholders of a Flux file from a Java properties file. */
        public Builder properties(Path file) {
            Properties loaded = TextFiles.read(file, text -> {
                Properties all = new Properties();
                try {
                    all.load(text);
                } catch (IllegalArgumentException broken) {
                    throw broken instanceof InvalidInputException refusal
                            ? refusal
                            : new InvalidInputException(
                                    "a value", "a backslash and u need four hex digits; write a backslash twice");
                }
                return all;
            });
            loaded.forEach((key, value) -> properties.put(key.toString(), value.toString()));
            return this;
        }

        /** Receives a line of text for each thing that a reader had to assume or leave out, on the reading thread, in place of the log. */
        public Builder warnings(Consumer<String> listener) {
            warnings = Objects.requireNonNull(listener);
            return this;
        }

        /** Receives each file that a Flux file includes, before it is read. What the listener throws ends the reading. */
        public Builder includedFiles(Consumer<Path> listener) {
            includedFiles = Objects.requireNonNull(listener);
            return this;
        }

        /** Returns the options. */
        public ReadOptions build() {
            if (cluster.isPresent() && (nodes.isPresent() || bandwidth.isPresent())) {
                throw new InvalidInputException("--cluster", "it cannot go together with --nodes or --bandwidth");
            }
            return new ReadOptions(this);
        }
    }
}
