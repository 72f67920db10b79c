package dev.slackline.cli;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.cli.compare.Case;
import dev.slackline.cli.compare.CaseResults;
import dev.slackline.cli.compare.Cases;
import dev.slackline.cli.compare.ComparisonCsv;
import dev.slackline.cli.compare.ComparisonTables;
import dev.slackline.cli.compare.References;
import dev.slackline.cli.compare.Trial;
import dev.slackline.cli.report.ComparisonReport;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run algorithms on problems and seeds, and rank them.")
final class CompareCommand implements Subcommand {
    @Parameters(
            paramLabel = "PROBLEM_OR_FOLDER",
            arity = "1..*",
            description = "Files in any format, or folders to search for them.")
    List<Path> paths;

    @Option(
            names = {"--algorithms", "--algorithm"},
            split = ",",
            paramLabel = "NAME",
            description = "Default: all.")
    List<String> algorithms = new ArrayList<>();

    @Mixin
    HeuristicFlags heuristics;

    @Option(names = "--objective", paramLabel = "LIST", description = SearchFlags.OBJECTIVE_HELP)
    String objective = "latency";

    @Mixin
    ToleranceFlag tolerance;

    @Mixin
    SearchFlags search;

    @Option(names = "--seeds", paramLabel = "N", description = "Runs of each, from --seed upward. Default: 1.")
    int seeds = 1;

    @Option(
            names = {"--reference", "--optima", "--marks"},
            paramLabel = "CSV",
            description = "Known values to measure against: latencies, unless a column names their objective.")
    @Nullable
    Path referenceFile;

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "Their column. Default: optimum, mark, saga_best or reference.")
    @Nullable
    String column;

    @Option(names = "--summary", description = "Print the summary alone.")
    boolean summaryOnly;

    @Option(names = "--csv", paramLabel = "FILE", description = "Also write one row for each run.")
    @Nullable
    Path csv;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a report with charts.")
    @Nullable
    Path html;

    @Mixin
    InputFlags input;

    private final List<CaseResults> allResults = new ArrayList<>();

    @Override
    public int run(Terminal terminal) {
        List<Options> candidates = candidates(terminal);
        ReadOptions reading = input.options(terminal).build();
        List<Case> cases = Cases.find(paths, references(), terminal::warn);
        input.protect(terminal, referenceFile);
        cases.forEach(each -> terminal.files().addInput(each.file()));
        heuristics.classPath.forEach(terminal.files()::addInput);
        Destination csvFile = Destination.of(terminal, csv);
        Destination page = Destination.of(terminal, html);
        int exit = Exit.ofEach(terminal, cases, next -> {
            ReadOptions own = next.processors().isEmpty()
                    ? reading
                    : input.options(terminal)
                            .nodes(next.processors().getAsInt())
                            .build();
            hold(terminal, next, InputFlags.readProblem(terminal, next.file(), own), candidates, cases.size());
            return Exit.DONE;
        });
        if (allResults.isEmpty()) {
            return exit;
        }
        ComparisonTables tables = new ComparisonTables(allResults);
        if (csv != null) {
            csvFile.write(out -> ComparisonCsv.write(allResults, out));
        }
        if (html != null) {
            page.write(ComparisonReport.of(allResults, tables));
        }
        if ((csv == null || !csvFile.isStandardOutput()) && (html == null || !page.isStandardOutput())) {
            terminal.print(tables.toText(summaryOnly));
        }
        return exit;
    }

    private List<Options> candidates(Terminal terminal) {
        if (seeds < 1) {
            throw new InvalidInputException("--seeds", "it must be 1 or more, but is " + seeds);
        }
        Options shared =
                search.options(terminal, SearchFlags.TIME_TO_PLACE).withObjective(tolerance.appliedTo(objective));
        Stream<Options> builtIn = (algorithms.isEmpty() ? Slackline.algorithms() : algorithms)
                .stream()
                        .map(name -> shared.withAlgorithm(name.strip()).algorithm())
                        .distinct()
                        .map(shared::withAlgorithm);
        return Stream.concat(heuristics.candidates(shared).stream(), builtIn).toList();
    }

    private @Nullable References references() {
        if (referenceFile == null) {
            if (column != null) {
                throw new InvalidInputException("--column", "it names a column of --reference, which is not given");
            }
            return null;
        }
        References all = References.read(
                referenceFile, column, tolerance.appliedTo(objective).figures().get(0));
        // A value known for one cluster says nothing about another.
        return input.namesCluster() ? all.onlyFor(Objects.requireNonNullElse(input.nodes, 0)) : all;
    }

    private void hold(Terminal terminal, Case next, Problem problem, List<Options> candidates, int total) {
        Omissions.ofNodes(problem, tolerance.appliedTo(objective)).forEach(terminal.warningsOn(next.file()));
        terminal.interruption().defer();
        if (allResults.isEmpty()) {
            // Otherwise the first algorithm's time would include loading the classes that all of them use.
            candidates.forEach(candidate -> Slackline.place(problem, candidate.withCancellation(() -> true)));
        }
        List<Trial> trials = new ArrayList<>();
        for (Options candidate : candidates) {
            for (int run = 0;
                    run < seeds && (trials.isEmpty() || !terminal.interruption().isRequested());
                    run++) {
                terminal.progress(Units.number(allResults.size() + 1) + " of " + Units.number(total) + "  "
                        + candidate.algorithm() + "  " + next.name());
                trials.add(Trial.run(problem, candidate.withSeed(search.seed + run)));
            }
        }
        CaseResults results = new CaseResults(next, trials);
        if (results.contradictsReference()) {
            terminal.warn(next.name() + ": its reference is under the lower bound; is it for this cluster?");
        }
        allResults.add(results);
    }
}
