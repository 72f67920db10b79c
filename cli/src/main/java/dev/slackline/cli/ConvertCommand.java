package dev.slackline.cli;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.format.Format;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Turn any readable format into a problem file, or into a drawing for Graphviz.")
final class ConvertCommand implements Subcommand {
    enum Target {
        JSON,
        DOT
    }

    @Parameters(paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    @Nullable
    Path output;

    @Option(names = "--to", paramLabel = "NAME", description = "json or dot. Default: dot if FILE ends in .dot or .gv.")
    @Nullable
    Target target;

    @Option(names = "--result", paramLabel = "RESULT", description = "In a drawing, list each operator's nodes.")
    @Nullable
    Path resultFile;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        boolean draws = target != null
                ? target == Target.DOT
                : String.valueOf(output).toLowerCase(Locale.ROOT).matches(".*\\.(dot|gv)");
        if (resultFile != null && !draws) {
            throw new InvalidInputException("--result", "it is for drawings; add --to dot");
        }
        input.protect(terminal, problemFile, resultFile);
        Destination destination = Destination.ofProblem(terminal, output, draws ? Format.DOT : Format.JSON);
        Problem problem = input.readProblem(terminal, problemFile);
        if (draws) {
            Placement placement = resultFile == null
                    ? Placement.builder().build()
                    : InputFlags.readResult(terminal, resultFile, problem).placement();
            destination.write(out -> ProblemFiles.writeDot(problem, placement, out));
        } else {
            destination.write(out -> ProblemFiles.write(problem, out));
        }
        return Exit.DONE;
    }
}
