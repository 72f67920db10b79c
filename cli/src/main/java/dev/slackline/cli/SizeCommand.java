package dev.slackline.cli;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.cli.report.PlacementReport;
import dev.slackline.cli.text.PlanTables;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.datasets.format.AnswerWriter;
import dev.slackline.datasets.format.Format;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Choose parallelism, machines and placement for a load.")
final class SizeCommand implements Subcommand {
    @Parameters(paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP + " Its cluster is the catalogue.")
    Path problemFile;

    @Option(names = "--load", paramLabel = "F", description = "The factor on every rate. Default: 1.")
    double load = 1;

    @Option(names = "--survive", paramLabel = "WHAT", description = "Bear the loss of any one node, or rack.")
    Sizing.Loss survive = Sizing.Loss.NOTHING;

    @Option(names = "--application", paramLabel = "A", description = "Rescale only this one; may be repeated.")
    List<String> applications = new ArrayList<>();

    @Mixin
    ReplanFlags replan;

    @Option(names = "--objective", paramLabel = "LIST", description = "As for place. Default: cost,nodesUsed.")
    String objective = "cost,nodesUsed";

    @Mixin
    ToleranceFlag tolerance;

    @Mixin
    SearchFlags search;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the sized problem.")
    @Nullable
    Path output;

    @Option(names = "--result", paramLabel = "FILE", description = "Write its result.")
    @Nullable
    Path resultFile;

    @Option(names = "--html", paramLabel = "FILE", description = "Write a report of the plan.")
    @Nullable
    Path html;

    @Option(names = "--json", description = "Print one line of JSON in place of the tables.")
    boolean json;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        Sizing sizing = Sizing.forLoad(load).withSurvivalOf(survive).withApplications(applications);
        Budget budget = replan.budget();
        Options options =
                search.options(terminal, SearchFlags.TIME_TO_PLAN).withObjective(tolerance.appliedTo(objective));
        input.protect(terminal, problemFile);
        if (replan.from != null) {
            terminal.files().addInput(replan.from);
        }
        Destination sized = Destination.ofProblem(terminal, output, Format.JSON);
        Destination placed = Destination.of(terminal, resultFile);
        Destination page = Destination.of(terminal, html);
        boolean printsFile = (html != null && page.isStandardOutput())
                || (output != null && sized.isStandardOutput())
                || (resultFile != null && placed.isStandardOutput());
        if (json && printsFile) {
            throw new InvalidInputException(
                    "--json", "it takes standard output, so name a file for -o, --result and --html");
        }
        Problem problem = input.readProblem(terminal, problemFile);
        Omissions.ofNodes(problem, options.objective()).forEach(terminal.warningsOn(problemFile));
        if (replan.from != null) {
            sizing = sizing.withRunning(InputFlags.readPlacement(terminal, replan.from, problem), budget);
        }
        terminal.interruption().defer();
        SizedProblem answer = Slackline.size(problem, sizing, Progress.shown(terminal, options, problemFile));

        if (json) {
            terminal.write(out -> AnswerWriter.write(answer, out));
        } else if (!printsFile) {
            terminal.print(new PlanTables(problem, answer)
                    .toText(InputFlags.nameOf(problemFile), sizing, options.objective()));
        } else {
            answer.advice().ifPresent(advice -> advice.lines().forEach(terminal::warn));
        }
        if (!answer.found()) {
            return Exit.INFEASIBLE;
        }
        if (output != null) {
            Problem written = withoutIdlePreferences(terminal, answer.problem());
            sized.write(out -> ProblemFiles.write(written, out));
        }
        if (resultFile != null) {
            placed.write(out -> ResultFiles.write(answer.result(), out));
        }
        if (html != null) {
            page.write(PlacementReport.of(InputFlags.titleOf(problemFile), problem, answer));
        }
        return Exit.DONE;
    }

    /** A soft rule or a figure on a label that no rented node has is a constant, and a file may not name that label. */
    private static Problem withoutIdlePreferences(Terminal terminal, Problem sized) {
        List<UserRule> kept = new ArrayList<>(sized.rules());
        for (UserRule rule : sized.rules()) {
            if (rule.kind() != UserRule.Kind.HARD && !ProblemFiles.canHold(sized, rule)) {
                terminal.warn(
                        "the sized problem leaves out " + rule + ", since no machine of the plan is in its scope");
                kept.remove(rule);
            }
        }
        return sized.toBuilder().rules(kept).build();
    }
}
