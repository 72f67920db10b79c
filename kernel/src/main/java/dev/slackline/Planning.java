package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.admission.Admission;
import dev.slackline.internal.search.admission.Trial;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.Replanner.Role;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.model.Application;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The course of a placement and of a re-placement: admission first, and then the search for those that are admitted. */
final class Planning {
    private Planning() {}

    static Result place(Problem problem, Options options) {
        Run whole = options.startRun(problem);
        if (problem.applications().stream()
                        .map(Application::priority)
                        .distinct()
                        .count()
                <= 1) {
            options.search().accept(whole);
            return new Result(whole, options.algorithm());
        }
        Admission admission =
                new Admission(whole, options.objective(), Placement.builder().build(), MigrationBudget.UNLIMITED, 0);
        Trial admitted = admission.choose();
        Waiting waiting = Waiting.of(whole, admitted.graph.problem, admission::brokenBy);
        Run run = options.continueRun(whole, admitted.graph);
        options.search().accept(run);
        Solution answer = options.role() != Role.SEARCHING || admission.allows(admitted, run.best())
                ? run.best()
                : admitted.solution;
        run.offer(answer);
        return new Result(
                run, options.algorithm(), new Evaluation(run.graph).reset(answer), null, Optional.empty(), waiting);
    }

    static Result replan(Problem problem, Placement running, Options options, Budget budget) {
        Run whole = options.startRun(problem, running);
        Admission admission = new Admission(whole, options.objective(), running, budget.limits(), budget.minGain());
        Optional<Trial> admitted = admission.hasChoice() ? Optional.of(admission.choose()) : Optional.empty();
        Run run = admitted.map(trial -> options.continueRun(whole, trial.graph)).orElse(whole);
        Waiting waiting = Waiting.of(whole, run.graph.problem, admission::brokenBy);
        RunningPlacement start =
                admitted.map(trial -> trial.running).orElseGet(() -> new RunningPlacement(run.graph, running));
        Replanner replanner = new Replanner(run, options.objective(), start);
        admitted.ifPresent(trial -> replanner.startingFrom(trial.solution));
        Solution found = replanner.replan(
                options.search(), options.role(), budget.limits(), budget.minGain(), budget.headroom());
        // A baseline's first placement is its own, however bad.
        boolean asItIs =
                options.role() != Role.SEARCHING && running.assignments().isEmpty();
        Evaluation answer = new Evaluation(run.graph)
                .reset(admitted.filter(trial -> !asItIs && !admission.allows(trial, found))
                        .map(trial -> trial.solution)
                        .orElse(found));
        List<Move> moves = Stream.concat(
                        Moves.stops(running, waiting.ids()).stream(),
                        Moves.between(running, start, answer, options.objective(), run.deadline).stream())
                .toList();
        return new Result(run, options.algorithm(), answer, moves, replanner.overruled(), waiting);
    }
}
