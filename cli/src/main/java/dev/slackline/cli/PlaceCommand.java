package dev.slackline.cli;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    InputFlags input;

    private final List<Result> toSave = new ArrayList<>();
    private String separator = "";

    @Override
    public int run(Terminal terminal) {
        Options options = search.options(terminal, SearchFlags.TIME_TO_PLACE)
                .withObjective(Objective.parse(objective))
                .withAlgorithm(algorithm);
        Budget budget = replan.budget();
        ReadOptions reading = input.options(terminal).build();
        Destination saved = Destination.of(terminal, output, input.filesBeside(files));
        int exit = Exit.ofEach(terminal, files, file -> {
            Problem problem = InputFlags.readProblem(terminal, file, reading);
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
        save(terminal, saved);
        return exit;
    }

    private Result solve(Terminal terminal, Path file, Problem problem, Options options, Budget budget) {
        Placement running = replan.from == null ? null : running(terminal, replan.from, problem);
        Options watched = Progress.shown(terminal, options, file);
        terminal.interruption().defer();
        return running == null
                ? Slackline.place(problem, watched)
                : Slackline.replan(problem, running, watched, budget);
    }

    /** A stale placement is ordinary input, but the wrong file would look just like one. */
    private static Placement running(Terminal terminal, Path file, Problem problem) {
        Placement running = InputFlags.readPlacement(terminal, file, problem);
        Map<List<String>, Integer> parallelism = new HashMap<>();
        for (Application application : problem.applications()) {
            application
                    .operators()
                    .forEach(each -> parallelism.put(List.of(application.id(), each.id()), each.parallelism()));
        }
        List<Instance> unknown = running.assignments().keySet().stream()
                .filter(each ->
                        each.index() >= parallelism.getOrDefault(List.of(each.application(), each.operator()), 0))
                .toList();
        if (!unknown.isEmpty()) {
            terminal.warn(InputFlags.nameOf(file) + ": the problem lacks " + unknown.size() + " of its "
                    + running.assignments().size() + " instances, such as " + unknown.get(0) + "; they are left out");
        }
        return running;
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
