package dev.slackline.datasets.format;

import dev.slackline.model.Cluster;
import dev.slackline.model.Timing;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** What {@code ReadOptions} holds, open to the readers. */
public record ReadSettings(
        Optional<Format> format,
        Optional<Timing> timing,
        Optional<Cluster> cluster,
        OptionalInt nodes,
        OptionalDouble bandwidth,
        Map<String, String> placeholders,
        Consumer<String> warnings,
        Consumer<Path> includedFiles) {
    Optional<String> placeholder(String key) {
        return Optional.ofNullable(placeholders.get(key));
    }
}
