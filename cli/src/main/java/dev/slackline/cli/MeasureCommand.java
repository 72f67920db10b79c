package dev.slackline.cli;

import dev.slackline.MeasuredProblem;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.CounterFiles;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.datasets.format.Format;
import dev.slackline.flink.Flink;
import dev.slackline.flink.MeasuredJobs;
import dev.slackline.model.Counters;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Fill in a problem's rates and costs from a running system.")
final class MeasureCommand implements Subcommand {
    static final String FLINK_HELP = "Flink's web address, such as http://host:8081. " + Flink.AUTHORIZATION
            + " may hold an Authorization header.";

    private static final Duration WINDOW = Duration.ofMinutes(1);

    @Parameters(index = "0", arity = "0..1", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    @Nullable
    Path problemFile;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "COUNTERS",
            description = "A CSV table with a row for each instance.")
    @Nullable
    Path countersFile;

    @Option(names = "--flink", paramLabel = "URL", description = "In place of both files: " + FLINK_HELP)
    @Nullable
    String address;

    @Option(
            names = "--job",
            paramLabel = "ID",
            description = "A job of Flink's; may be repeated. Default: all that run.")
    List<String> jobs = new ArrayList<>();

    @Option(names = "--window", paramLabel = "TIME", description = "How long to watch them. Default: 1m.")
    @Nullable
    Duration window;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the measured problem. Default: standard output.")
    @Nullable
    Path output;

    @Option(names = "--result", paramLabel = "FILE", description = "Write the running placement.")
    @Nullable
    Path resultFile;

    @Mixin
    InputFlags input;

    /** The placement is absent if it is not known, or not asked for. */
    private record Measured(Problem problem, Optional<Placement> running, List<String> notes) {}

    @Override
    public int run(Terminal terminal) {
        input.protect(terminal, problemFile, countersFile);
        Destination problem = Destination.ofProblem(terminal, output == null ? Path.of("-") : output, Format.JSON);
        Destination placed = Destination.of(terminal, resultFile);
        Measured measured = address == null ? fromTable(terminal) : fromFlink(terminal, address);
        measured.notes().forEach(terminal::warn);
        problem.write(out -> ProblemFiles.write(measured.problem(), out));
        if (resultFile != null) {
            if (measured.running().isEmpty()) {
                terminal.warn(
                        resultFile + " is not written, since the node of an instance without counters is not known");
                return Exit.INFEASIBLE;
            }
            Result result =
                    Slackline.evaluate(measured.problem(), measured.running().get());
            placed.write(out -> ResultFiles.write(result, out));
        }
        return Exit.DONE;
    }

    private Measured fromFlink(Terminal terminal, String url) {
        if (problemFile != null || input.namesCluster()) {
            throw new InvalidInputException(
                    "--flink",
                    "it reads the jobs and the cluster from Flink, so give no file or nodes; -o names the output");
        }
        Flink flink = Flink.at(url);
        Duration time = Objects.requireNonNullElse(window, WINDOW);
        terminal.progress("watching Flink for " + time.toSeconds() + " s");
        MeasuredJobs measured = flink.measure(jobs, time);
        return new Measured(measured.problem(), Optional.of(measured.running()), measured.notes());
    }

    private Measured fromTable(Terminal terminal) {
        if (problemFile == null || countersFile == null) {
            throw new InvalidInputException("measure", "give a PROBLEM and its COUNTERS, or --flink URL");
        }
        if (window != null || !jobs.isEmpty()) {
            throw new InvalidInputException("--job and --window", "they go with --flink; a table has its own");
        }
        Problem problem = input.readProblem(terminal, problemFile);
        List<Counters> counters = InputFlags.isStandardStream(countersFile)
                ? CounterFiles.read(terminal.takeInput(), InputFlags.nameOf(countersFile))
                : CounterFiles.read(countersFile);
        try {
            MeasuredProblem measured = Slackline.measure(problem, counters);
            return new Measured(
                    measured.problem(), resultFile == null ? Optional.empty() : measured.running(), measured.notes());
        } catch (InvalidInputException mismatch) {
            throw mismatch.within(InputFlags.nameOf(countersFile));
        }
    }
}
