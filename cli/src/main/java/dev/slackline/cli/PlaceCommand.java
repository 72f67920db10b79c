package dev.slackline.cli;

import dev.slackline.Improvement;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.InvalidInputException;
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
    @Parameters(paramLabel = "PROBLEM", arity = "1..*", description = "A file in any format, or - for standard input.")
    List<Path> files;

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "abc (default), abc-paper, re-stream, heft, cpop, peft, t-storm, round-robin or exact.")
    String algorithm = "abc";

    @Mixin
    SearchFlags search;

    @Option(names = "--json", description = "Print one result a line in place of the tables.")
    boolean json;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write the results to a file.")
    @Nullable
    Path output;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        Options options = search.options(terminal).withAlgorithm(algorithm);
        ReadOptions reading = input.options(terminal).build();
        Destination saved = Destination.of(terminal, output, input.filesBeside(files));
        boolean printsJson = json || (output != null && saved.isStandardOutput());
        List<Result> toSave = new ArrayList<>();
        int exit = Exit.DONE;
        for (int index = 0; index < files.size(); index++) {
            if (index > 0 && terminal.interruption().isRequested()) {
                terminal.warn("interrupted with " + Units.count(files.size() - index, "problem") + " left");
                exit = Exit.FAILED;
                break;
            }
            String name = InputFlags.nameOf(files.get(index));
            try {
                Problem problem = InputFlags.readProblem(terminal, files.get(index), reading);
                Result result = solve(terminal, name, problem, options);
                if (printsJson) {
                    terminal.write(out -> ResultFiles.write(result, out));
                } else {
                    terminal.print((index > 0 ? "\n" : "") + ResultSummary.of(name, problem, result));
                }
                if (!saved.isStandardOutput()) {
                    toSave.add(result);
                }
                exit = Math.max(exit, Exit.of(result));
            } catch (InvalidInputException refusal) {
                terminal.warn(refusal);
                exit = Math.max(exit, Exit.BAD_INPUT);
            }
        }
        save(terminal, saved, toSave);
        return exit;
    }

    private Result solve(Terminal terminal, String name, Problem problem, Options options) {
        Options watched = terminal.showsProgress()
                ? options.withListener(best -> terminal.progress(describe(best) + "  " + name))
                : options;
        terminal.interruption().defer();
        return Slackline.place(problem, watched);
    }

    private static String describe(Improvement best) {
        return "after " + Units.seconds(best.seconds()) + ": latency "
                + Units.seconds(best.figures().latency())
                + (best.figures().feasible() ? "" : ", not feasible");
    }

    /** A result does not name its problem, so a file that lacked a line would be misread. */
    private void save(Terminal terminal, Destination saved, List<Result> results) {
        if (results.size() == files.size()) {
            saved.write(out -> {
                for (Result result : results) {
                    ResultFiles.write(result, out);
                }
            });
        } else if (!results.isEmpty()) {
            terminal.warn(output + " is not written, because not every problem has a result");
        }
    }
}
