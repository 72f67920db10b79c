package dev.slackline.cli;

import dev.slackline.MeasuredProblem;
import dev.slackline.Slackline;
import dev.slackline.datasets.CounterFiles;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.datasets.format.Format;
import dev.slackline.model.Counters;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Fill in a problem's rates and costs from a running system.")
final class MeasureCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(index = "1", paramLabel = "COUNTERS", description = "A CSV table with a row for each instance.")
    Path countersFile;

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

    @Override
    public int run(Terminal terminal) {
        input.protect(terminal, problemFile, countersFile);
        Destination problem = Destination.ofProblem(terminal, output == null ? Path.of("-") : output, Format.JSON);
        Destination placed = Destination.of(terminal, resultFile);
        MeasuredProblem measured = fromTable(terminal, problemFile, countersFile);
        measured.notes().forEach(terminal::warn);
        problem.write(out -> ProblemFiles.write(measured.problem(), out));
        if (resultFile != null) {
            Optional<Placement> running = measured.running();
            if (running.isEmpty()) {
                terminal.warn(
                        resultFile + " is not written, since the node of an instance without counters is not known");
                return Exit.INFEASIBLE;
            }
            placed.write(out -> ResultFiles.write(Slackline.evaluate(measured.problem(), running.get()), out));
        }
        return Exit.DONE;
    }

    private MeasuredProblem fromTable(Terminal terminal, Path skeleton, Path table) {
        Problem problem = input.readProblem(terminal, skeleton);
        List<Counters> counters = InputFlags.isStandardStream(table)
                ? CounterFiles.read(terminal.takeInput(), InputFlags.nameOf(table))
                : CounterFiles.read(table);
        try {
            return Slackline.measure(problem, counters);
        } catch (InvalidInputException mismatch) {
            throw mismatch.within(InputFlags.nameOf(table));
        }
    }
}
