package dev.slackline.cli;

import dev.slackline.Capacity;
import dev.slackline.Options;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.cli.text.CapacitySummary;
import dev.slackline.datasets.format.AnswerWriter;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find how much more load a problem, or one placement of it, will bear.")
final class CapacityCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "RESULT",
            description = "Keep this placement. Default: search for the best.")
    @Nullable
    Path resultFile;

    @Option(names = "--survive", paramLabel = "WHAT", description = "Bear the loss of any one node, or rack.")
    Sizing.Loss survive = Sizing.Loss.NOTHING;

    @Mixin
    SearchFlags search;

    @Option(names = "--json", description = "Print one line of JSON in place of the table.")
    boolean json;

    @Mixin
    WhatIfFlags whatIf;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        Options options = search.options(terminal, SearchFlags.TIME_TO_PLAN);
        Problem problem = whatIf.appliedTo(input.readProblem(terminal, problemFile));
        Placement kept = resultFile == null
                ? null
                : InputFlags.readResult(terminal, resultFile, problem).placement();
        if (kept == null) {
            terminal.interruption().defer();
        }
        Capacity capacity;
        try {
            capacity = kept == null
                    ? Slackline.capacity(problem, survive, Progress.ofRates(terminal, options, problemFile))
                    : survive == Sizing.Loss.NOTHING
                            ? Slackline.capacity(problem, kept)
                            : Slackline.capacity(problem, kept, survive, options);
        } catch (InvalidInputException withoutRates) {
            throw withoutRates.within(InputFlags.nameOf(problemFile));
        }
        if (json) {
            terminal.write(out -> AnswerWriter.write(capacity, out));
        } else {
            terminal.print(CapacitySummary.of(InputFlags.nameOf(problemFile), problem, capacity));
        }
        return capacity.factor() > 0 ? Exit.DONE : Exit.INFEASIBLE;
    }
}
