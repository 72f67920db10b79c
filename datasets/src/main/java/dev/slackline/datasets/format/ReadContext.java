package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Cluster;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reading of one file: what every format shares, such as where the cluster comes from. */
public final class ReadContext {
    private final String name;
    private final @Nullable Path file;
    private final Format format;
    private final ReadSettings options;
    private final Lines lines = new Lines();

    /** Takes no file for a stream. */
    public ReadContext(String name, @Nullable Path file, Format format, ReadSettings options) {
        this.name = name;
        this.file = file;
        this.format = format;
        this.options = options;
    }

    Lines lines() {
        return lines;
    }

    ReadSettings options() {
        return options;
    }

    void warn(String message) {
        options.warnings().accept(name + ": " + message);
    }

    /** Empty for a stream, which may not name other files. */
    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Equal nodes of speed 1, for a file that says only how many. */
    Cluster equalNodes(int count) {
        double bandwidth = options.bandwidth().orElse(format.defaultBandwidth());
        return Cluster.builder()
                .nodes("n", count, node -> node.bandwidth(bandwidth))
                .build();
    }

    /** The cluster that the options put in place of the file's. */
    Optional<Cluster> chosenCluster() {
        return options.nodes().isPresent()
                ? Optional.of(equalNodes(options.nodes().getAsInt()))
                : options.cluster();
    }

    /** Applies the options to what the file holds. */
    Problem finish(Problem.Builder problem, @Nullable Cluster own) {
        Cluster cluster = chosenCluster().orElse(own);
        if (cluster == null) {
            throw new InvalidInputException("cluster", "the file has none; give --nodes N or --cluster FILE");
        }
        if (options.bandwidth().isPresent() && options.nodes().isEmpty() && format.spellsOutNodes()) {
            throw new InvalidInputException("cluster", "--bandwidth needs --nodes, since the file has its own nodes");
        }
        options.timing().ifPresent(problem::timing);
        try {
            return problem.cluster(cluster).build();
        } catch (InvalidInputException refusal) {
            throw lines.locate(refusal);
        }
    }
}
