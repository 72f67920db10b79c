package dev.slackline;

import dev.slackline.heuristic.Cpop;
import dev.slackline.heuristic.Heft;
import dev.slackline.heuristic.Peft;
import dev.slackline.heuristic.ReStreamSteps;
import dev.slackline.heuristic.RoundRobin;
import dev.slackline.heuristic.TStorm;
import dev.slackline.search.Run;
import dev.slackline.search.colony.Colony;
import dev.slackline.search.exact.Referee;
import dev.slackline.search.printed.PrintedColony;
import dev.slackline.search.replan.Replanner.Manner;
import java.util.List;

/** The algorithms by name. Each offers its placements to a {@link Run}. */
final class Algorithms {
    static final List<String> NAMES =
            List.of("abc", "abc-paper", "re-stream", "heft", "cpop", "peft", "t-storm", "round-robin", "exact");

    private Algorithms() {}

    static Manner manner(String name) {
        return switch (name) {
            case "abc", "exact" -> Manner.SEARCHING;
            case "re-stream" -> Manner.RE_STREAM;
            default -> Manner.PROPOSING;
        };
    }

    static void run(String name, Run run) {
        switch (name) {
            case "abc" -> Colony.search(run);
            case "abc-paper" -> PrintedColony.search(run);
            case "re-stream" -> {
                run.offer(ReStreamSteps.place(run.graph, run.deadline));
                run.noteIfCutShort();
            }
            case "t-storm" -> run.offer(TStorm.place(run.graph));
            case "heft" -> run.offer(Heft.place(run.graph));
            case "cpop" -> run.offer(Cpop.place(run.graph));
            case "peft" -> run.offer(Peft.place(run.graph));
            case "round-robin" -> run.offer(RoundRobin.place(run.graph));
            case "exact" -> Colony.search(run, Referee.persistent(run));
            default -> throw new AssertionError(name);
        }
    }
}
