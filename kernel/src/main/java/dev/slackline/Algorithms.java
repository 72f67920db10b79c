package dev.slackline;

import dev.slackline.internal.construct.Cpop;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.construct.Peft;
import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.construct.TStorm;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.paper.PrintedColony;
import dev.slackline.internal.paper.ReStreamSteps;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.colony.Colony;
import dev.slackline.internal.search.exact.ProofScheduler;
import dev.slackline.internal.search.replan.Replanner.Role;
import dev.slackline.internal.util.Deadline;
import java.util.List;
import java.util.function.BiFunction;

/** The algorithms by name. Each offers its placements to a {@link Run}. */
final class Algorithms {
    static final List<String> NAMES =
            List.of("abc", "abc-paper", "re-stream", "heft", "cpop", "peft", "t-storm", "round-robin", "exact");

    private Algorithms() {}

    static Role role(String name) {
        return switch (name) {
            case "abc", "exact" -> Role.SEARCHING;
            case "re-stream" -> Role.RE_STREAM;
            default -> Role.PROPOSING;
        };
    }

    static void run(String name, Run run) {
        switch (name) {
            case "abc" -> Colony.search(run);
            case "abc-paper" -> PrintedColony.search(run);
            case "re-stream" -> runOnePass(run, ReStreamSteps::place);
            case "t-storm" -> runOnePass(run, TStorm::place);
            case "heft" -> runOnePass(run, Heft::place);
            case "cpop" -> runOnePass(run, Cpop::place);
            case "peft" -> runOnePass(run, Peft::place);
            case "round-robin" -> run.offer(RoundRobin.place(run.graph));
            case "exact" -> Colony.search(run, ProofScheduler.persistent(run));
            default -> throw new AssertionError(name);
        }
    }

    private static void runOnePass(Run run, BiFunction<Graph, Deadline, Solution> algorithm) {
        run.offer(algorithm.apply(run.graph, run.deadline));
        if (run.deadline.wasSeenToPass()) {
            run.noteIfCutShort();
        }
    }
}
