package dev.slackline.cli;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.PlacementReader;
import dev.slackline.datasets.format.ResultNotes;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that reads a problem, and the reading itself. */
final class InputFlags {
    static final String PROBLEM_HELP = "A file in any format, or - for standard input.";
    static final String RESULT_HELP = "A result file; only its placement is needed.";

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "json, dot, stg, dagbench, wfcommons or flux. Default: told from the content.")
    @Nullable
    String format;

    @Option(names = "--timing", paramLabel = "NAME", description = "pipelined or exclusive, in place of the file's.")
    @Nullable
    Timing timing;

    @Option(names = "--cluster", paramLabel = "FILE", description = "A cluster object, in place of the file's.")
    @Nullable
    Path cluster;

    @Option(names = "--nodes", paramLabel = "N", description = "Or N nodes n-0, n-1, ... with one core of speed 1.")
    @Nullable
    Integer nodes;

    @Option(
            names = "--bandwidth",
            paramLabel = "B",
            description = "Their bytes a second. Default: 1 for DOT and STG, else 1.25e8.")
    @Nullable
    Double bandwidth;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A value for a placeholder of a Flux file.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--properties", paramLabel = "FILE", description = "A properties file of such values.")
    @Nullable
    Path properties;

    static boolean isStandardStream(Path file) {
        return file.toString().equals("-");
    }

    static String nameOf(Path file) {
        return isStandardStream(file) ? "standard input" : file.toString();
    }

    /** A report is passed around, so it does not tell which folder its problem was in. */
    static String titleOf(Path file) {
        return nameOf(Objects.requireNonNullElse(file.getFileName(), file));
    }

    /** Keeps every output from replacing the given files, and those that these flags name. */
    void protect(Terminal terminal, @Nullable Path... given) {
        Stream.concat(Stream.of(given), Stream.of(cluster, properties)).forEach(terminal.files()::addInput);
    }

    boolean namesCluster() {
        return cluster != null || nodes != null;
    }

    /** Reads the files that the flags name. The builder can be changed and built again. */
    ReadOptions.Builder options(Terminal terminal) {
        ReadOptions.Builder options =
                ReadOptions.builder().warnings(terminal::warn).includedFiles(terminal.files()::addInput);
        if (format != null) {
            options.format(format);
        }
        if (timing != null) {
            options.timing(timing);
        }
        if (cluster != null) {
            options.cluster(ProblemFiles.readCluster(cluster));
        }
        if (nodes != null) {
            options.nodes(nodes);
        }
        if (bandwidth != null) {
            options.bandwidth(bandwidth);
        }
        if (properties != null) {
            options.properties(properties);
        }
        settings.forEach(options::set);
        return options;
    }

    Problem readProblem(Terminal terminal, Path file) {
        return readProblem(terminal, file, options(terminal).build());
    }

    static Problem readProblem(Terminal terminal, Path file, ReadOptions options) {
        return isStandardStream(file)
                ? ProblemFiles.read(terminal.takeInput(), nameOf(file), options)
                : ProblemFiles.read(file, options);
    }

    static Placement readPlacement(Terminal terminal, Path file, Problem problem) {
        return readPlacement(terminal, file, problem, null);
    }

    private static Placement readPlacement(Terminal terminal, Path file, Problem problem, @Nullable ResultNotes notes) {
        return Spellings.respell(read(terminal, file, PlacementReader.parser(problem.timing(), notes)), problem);
    }

    private static <T> T read(Terminal terminal, Path file, TextFiles.Parser<T> parser) {
        return isStandardStream(file)
                ? TextFiles.read(terminal.takeInput(), nameOf(file), parser)
                : TextFiles.read(file, parser);
    }

    /** Reads a whole placement and computes its figures. */
    static Result readResult(Terminal terminal, Path file, Problem problem) {
        return readResult(terminal, file, problem, null);
    }

    /** It also fills the notes, if there are any. */
    static Result readResult(Terminal terminal, Path file, Problem problem, @Nullable ResultNotes notes) {
        Placement placement = readPlacement(terminal, file, problem, notes);
        try {
            return Slackline.evaluate(problem, placement);
        } catch (InvalidInputException mismatch) {
            throw mismatch.within(nameOf(file));
        }
    }
}
