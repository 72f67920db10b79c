package dev.slackline.datasets;

import dev.slackline.datasets.format.ClusterReader;
import dev.slackline.datasets.format.DotWriter;
import dev.slackline.datasets.format.Format;
import dev.slackline.datasets.format.OperatorCount;
import dev.slackline.datasets.format.ProblemWriter;
import dev.slackline.datasets.format.ReadContext;
import dev.slackline.datasets.format.ReadSettings;
import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.DecodingReader;
import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Cluster;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads problems in any of {@link ReadOptions#formats()}, and writes them. Each reader throws {@link
 * InvalidInputException} for what it cannot read. To write a file whole or not at all, use {@link TextFiles#write}.
 */
public final class ProblemFiles {
    private ProblemFiles() {}

    /** Reads a file, and tells its format from the content. */
    public static Problem read(Path file) {
        return read(file, ReadOptions.defaults());
    }

    /** Reads a file. */
    public static Problem read(Path file, ReadOptions options) {
        return TextFiles.read(file, text -> parse(text, file.toString(), file, options));
    }

    /** Reads a stream to its end; {@code name} stands for it in messages. */
    public static Problem read(InputStream in, String name, ReadOptions options) {
        return TextFiles.read(in, name, text -> parse(text, name, null, options));
    }

    private static Problem parse(BufferedReader text, String name, @Nullable Path file, ReadOptions options)
            throws IOException {
        ReadSettings settings = options.settings();
        Format format = settings.format().isPresent() ? settings.format().get() : Format.detect(text);
        if (file != null && Files.size(file) > OperatorCount.SUSPECT_BYTES) {
            try (InputStream again = Files.newInputStream(file)) {
                OperatorCount.scan(new DecodingReader(again), format);
            }
        }
        return format.read(text, new ReadContext(name, file, format, settings));
    }

    /** Reads a file that holds the {@code cluster} object of a problem file alone. */
    public static Cluster readCluster(Path file) {
        return TextFiles.read(file, text -> JsonInput.parse(text, in -> new ClusterReader(in, new Lines()).cluster()));
    }

    /**
     * Writes a problem file, which reads back as the same problem.
     *
     * @throws InvalidInputException if one of its rules is a Java function, selects nothing, or has no node in its scope
     */
    public static void write(Problem problem, OutputStream out) throws IOException {
        ProblemWriter.write(problem, out);
    }

    /** Whether {@link #write} takes a problem's rule. */
    public static boolean canHold(Problem problem, UserRule rule) {
        return ProblemWriter.canHold(problem, rule);
    }

    /** Writes a drawing of the operators and streams for Graphviz. */
    public static void writeDot(Problem problem, OutputStream out) throws IOException {
        writeDot(problem, Placement.builder().build(), out);
    }

    /** Writes a drawing for Graphviz in which each operator lists its nodes. */
    public static void writeDot(Problem problem, Placement placement, OutputStream out) throws IOException {
        new DotWriter(problem, placement, out).write();
    }
}
