package dev.slackline.cli;

import dev.slackline.Result;
import dev.slackline.cli.report.PlacementReport;
import dev.slackline.cli.text.ResultTables;
import dev.slackline.datasets.format.ResultNotes;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Draw a placement in one HTML file that works offline.")
final class ReportCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(index = "1", paramLabel = "RESULT", description = InputFlags.RESULT_HELP)
    Path resultFile;

    @Option(
            names = {"-o", "--output", "--html"},
            required = true,
            paramLabel = "FILE",
            description = "The HTML file, or - for standard output.")
    Path output;

    @Mixin
    WhatIfFlags whatIf;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        input.protect(terminal, problemFile, resultFile);
        Destination page = Destination.of(terminal, output);
        Problem problem = whatIf.appliedTo(input.readProblem(terminal, problemFile));
        ResultNotes notes = new ResultNotes();
        Result result = InputFlags.readResult(terminal, resultFile, problem, notes);
        page.write(PlacementReport.of(InputFlags.titleOf(problemFile), problem, result, notes));
        if (!result.feasible()) {
            terminal.warn(ResultTables.firstViolation(result));
        }
        return Exit.DONE;
    }
}
