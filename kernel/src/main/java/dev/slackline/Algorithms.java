package dev.slackline;

import dev.slackline.heuristic.Cpop;
import dev.slackline.heuristic.Heft;
import dev.slackline.heuristic.Peft;
import dev.slackline.heuristic.RoundRobin;
import dev.slackline.search.Run;
import dev.slackline.search.colony.Colony;
import java.util.List;

/** The algorithms by name. Each offers its placements to a {@link Run}. */
final class Algorithms {
    static final List<String> NAMES = List.of("abc", "heft", "cpop", "peft", "round-robin");

    private Algorithms() {}

    static void run(String name, Run run) {
        switch (name) {
            case "abc" -> Colony.search(run);
            case "heft" -> run.offer(Heft.place(run.graph));
            case "cpop" -> run.offer(Cpop.place(run.graph));
            case "peft" -> run.offer(Peft.place(run.graph));
            case "round-robin" -> run.offer(RoundRobin.place(run.graph));
            default -> throw new AssertionError(name);
        }
    }
}
