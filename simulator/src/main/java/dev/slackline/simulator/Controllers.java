package dev.slackline.simulator;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The controllers that a scenario can name: the kernel's, and two baselines. */
final class Controllers {
    static final String NONE = "none";
    private static final String ROUND_ROBIN = "round-robin";
    static final List<String> NAMES = List.of(NONE, ROUND_ROBIN, "re-stream", "pa-stream", "slackline");

    /** Cycles rather than time, so that a seed repeats its run on any machine. */
    private static final int SEARCH_CYCLES = 50;

    private Controllers() {}

    static String known(String name) {
        String lowered = name.strip().toLowerCase(Locale.ROOT);
        if (!NAMES.contains(lowered)) {
            throw InvalidInputException.unknown("simulation", "controller", name, NAMES);
        }
        return lowered;
    }

    /** That of {@code none} is asked for a first placement only. */
    static Controller start(Scenario scenario) {
        Options options =
                Options.iterations(SEARCH_CYCLES).withSeed(scenario.seed()).withObjective(scenario.objective());
        return switch (scenario.controller()) {
            case NONE -> seen -> Plan.of(seen, Slackline.place(seen.problem(), options), "the first placement");
            case ROUND_ROBIN -> Controllers::assignRoundRobin;
            default ->
                Controller.builder(scenario.controller())
                        .options(options)
                        .rescales(scenario.controller().equals("slackline"))
                        .build();
        };
    }

    /** As Storm's default scheduler does: it assigns unplaced instances round-robin, and never moves anything that runs. */
    private static Plan assignRoundRobin(Observation seen) {
        Problem problem = seen.problem();
        if (seen.running().assignments().isEmpty()) {
            Result dealt = Slackline.place(problem, Options.iterations(0).withAlgorithm(ROUND_ROBIN));
            return Plan.of(seen, dealt, "the first placement");
        }
        List<Node> present = problem.cluster().members().stream()
                .filter(node -> !node.draining())
                .toList();
        List<String> open =
                present.stream().filter(node -> !node.cordoned()).map(Node::id).toList();
        Set<String> isUp = Set.copyOf(present.stream().map(Node::id).toList());
        Placement.Builder next = seen.running().toBuilder();
        int turn = 0;
        for (var assignment : seen.running().assignments().entrySet()) {
            if (!open.isEmpty() && !isUp.contains(assignment.getValue())) {
                next.assign(assignment.getKey(), open.get(turn++ % open.size()));
            }
        }
        return Plan.of(
                seen,
                Slackline.evaluate(problem, next.build()),
                "the instances of a lost node are dealt to the others");
    }
}
