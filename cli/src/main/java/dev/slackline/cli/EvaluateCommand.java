package dev.slackline.cli;

import dev.slackline.Result;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compute the figures and violations of a given placement.")
final class EvaluateCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(index = "1", paramLabel = "RESULT", description = InputFlags.RESULT_HELP)
    Path resultFile;

    @Option(names = "--json", description = "Print the result in place of the table.")
    boolean json;

    @Mixin
    WhatIfFlags whatIf;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        Problem problem = whatIf.appliedTo(input.readProblem(terminal, problemFile));
        Result result = InputFlags.readResult(terminal, resultFile, problem);
        if (json) {
            terminal.write(out -> ResultFiles.write(result, out));
        } else {
            terminal.print(ResultSummary.of(InputFlags.nameOf(problemFile), problem, result));
        }
        return Exit.of(result);
    }
}
