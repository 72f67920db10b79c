package dev.slackline.cli;

import dev.slackline.Explanation;
import dev.slackline.Slackline;
import dev.slackline.cli.text.AlternativeTables;
import dev.slackline.cli.text.ExplanationTables;
import dev.slackline.datasets.format.AnswerWriter;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Say what limits a placement, or why an instance is where it is.")
final class ExplainCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(index = "1", paramLabel = "RESULT", description = InputFlags.RESULT_HELP)
    Path resultFile;

    @Option(
            names = "--application",
            paramLabel = "ID",
            description = "Whose operator, and whose row in the table. Not needed if there is no other.")
    @Nullable
    String application;

    @Option(names = "--operator", paramLabel = "ID", description = "List other nodes for this operator's instances.")
    @Nullable
    String operator;

    @Option(names = "--instance", paramLabel = "N", description = "For this one alone, counted from 0.")
    @Nullable
    Integer index;

    @Option(names = "--objective", paramLabel = "LIST", description = "What ranks the other nodes. Default: latency.")
    String objective = "latency";

    @Mixin
    ToleranceFlag tolerance;

    @Option(names = "--json", description = "Print one line of JSON in place of the tables.")
    boolean json;

    @Mixin
    WhatIfFlags whatIf;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        Objective ranking = tolerance.appliedTo(objective);
        Problem problem = whatIf.appliedTo(input.readProblem(terminal, problemFile));
        List<Instance> instances = instances(problem);
        Placement placement =
                InputFlags.readResult(terminal, resultFile, problem).placement();
        if (application != null && placement.waiting().contains(application)) {
            throw new InvalidInputException(
                    "--application", '"' + application + "\" waits, so it has no placement to explain");
        }
        Explanation explanation = Slackline.explain(problem, placement, ranking);
        if (json) {
            terminal.write(out -> AnswerWriter.write(explanation, instances, out));
        } else {
            ExplanationTables tables = new ExplanationTables(problem, explanation);
            terminal.print(tables.ofPlacement(InputFlags.nameOf(problemFile), application)
                    + (instances.isEmpty() ? "" : new AlternativeTables(problem, explanation).of(instances)));
        }
        return Exit.of(explanation.result());
    }

    private List<Instance> instances(Problem problem) {
        if (operator == null && index != null) {
            throw new InvalidInputException("--instance", "it needs --operator");
        }
        if (operator == null && application == null) {
            return List.of();
        }
        Application owner = owner(problem);
        if (operator == null) {
            return List.of();
        }
        Operator chosen = named("operator", operator, owner.operators(), Operator::id);
        if (index != null && (index < 0 || index >= chosen.parallelism())) {
            throw new InvalidInputException(
                    "--instance", "it must be from 0 to " + (chosen.parallelism() - 1) + ", but is " + index);
        }
        return (index == null ? IntStream.range(0, chosen.parallelism()) : IntStream.of(index))
                .mapToObj(each -> Instance.of(owner.id(), chosen.id(), each))
                .toList();
    }

    private Application owner(Problem problem) {
        if (application != null) {
            return named("application", application, problem.applications(), Application::id);
        }
        if (problem.applications().size() != 1) {
            throw new InvalidInputException("--operator", "it needs --application, since there are several");
        }
        return problem.applications().get(0);
    }

    private static <T> T named(String kind, String id, List<T> candidates, Function<T, String> idOf) {
        return candidates.stream()
                .filter(candidate -> idOf.apply(candidate).equals(id))
                .findFirst()
                .orElseThrow(() -> InvalidInputException.unknown(
                        "--" + kind, kind, id, candidates.stream().map(idOf).toList()));
    }
}
