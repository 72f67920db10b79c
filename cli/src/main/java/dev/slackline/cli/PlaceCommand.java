package dev.slackline.cli;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Place each problem, or re-place a running system.")
final class PlaceCommand implements Subcommand {
    @Parameters(paramLabel = "PROBLEM", arity = "1..*", description = InputFlags.PROBLEM_HELP)
    List<Path> files;

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "abc (default), abc-paper, re-stream, heft, cpop, peft, t-storm, round-robin or exact.")
    String algorithm = "abc";

    @Option(names = "--objective", paramLabel = "LIST", description = SearchFlags.OBJECTIVE_HELP)
    String objective = "latency";

    @Mixin
    ToleranceFlag tolerance;

    @Mixin
    SearchFlags search;

    @Mixin
    ReplanFlags replan;

    @Option(names = "--json", description = "Print one result a line in place of the tables.")
    boolean json;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write the results to a file.")
    @Nullable
    Path output;

    @Mixin
    WhatIfFlags whatIf;

    @Mixin
    InputFlags input;

    private final List<Result> toSave = new ArrayList<>();
    private String separator = "";

    @Override
    public int run(Terminal terminal) {
        Options options = search.options(terminal, SearchFlags.TIME_TO_PLACE)
                .withObjective(tolerance.appliedTo(objective))
                .withAlgorithm(algorithm);
        Budget budget = replan.budget();
        ReadOptions reading = input.options(terminal).build();
        input.protect(terminal, files.toArray(Path[]::new));
        boolean updatesRunning = updatesRunning(terminal);
        if (!updatesRunning) {
            terminal.files().addInput(replan.from);
        }
        Destination saved = Destination.of(terminal, output);
        int exit = Exit.ofEach(terminal, files, file -> {
            Problem problem = whatIf.appliedTo(InputFlags.readProblem(terminal, file, reading));
            Result result = solve(terminal, file, problem, options, budget);
            if (json || (output != null && saved.isStandardOutput())) {
                terminal.write(out -> ResultFiles.write(result, out));
            } else {
                terminal.print(separator + ResultSummary.of(InputFlags.nameOf(file), problem, result));
                separator = "\n";
            }
            if (!saved.isStandardOutput()) {
                toSave.add(result);
            }
            return Exit.of(result);
        });
        if (updatesRunning && !toSave.stream().allMatch(Result::keepsLimits)) {
            terminal.warn(output + " is kept as it is, because the new placement is not feasible");
        } else {
            save(terminal, saved);
        }
        return exit;
    }

    /** The one input that an output may replace: what runs, by its own re-placement. */
    private boolean updatesRunning(Terminal terminal) {
        return output != null
                && replan.from != null
                && files.size() == 1
                && !terminal.files().isStandardOutput(output)
                && terminal.files().replaces(output, replan.from);
    }

    private Result solve(Terminal terminal, Path file, Problem problem, Options options, Budget budget) {
        Omissions.ofNodes(problem, options.objective()).forEach(terminal.warningsOn(file));
        Placement running = null;
        if (replan.from != null) {
            running = InputFlags.readPlacement(terminal, replan.from, problem);
            Omissions.ofRunning(problem, running).forEach(terminal.warningsOn(replan.from));
        }
        Options watched = Progress.shown(terminal, options, file);
        terminal.interruption().defer();
        return running == null
                ? Slackline.place(problem, watched)
                : Slackline.replan(problem, running, watched, budget);
    }

    /** A result does not name its problem, so a file that lacked a line would be misread. */
    private void save(Terminal terminal, Destination saved) {
        if (toSave.size() == files.size()) {
            saved.write(out -> {
                for (Result result : toSave) {
                    ResultFiles.write(result, out);
                }
            });
        } else if (!toSave.isEmpty()) {
            terminal.warn(output + " is not written, because not every problem has a result");
        }
    }
}
