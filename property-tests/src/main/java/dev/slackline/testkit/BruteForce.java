package dev.slackline.testkit;

import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.spi.UserRule;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The figures of every feasible placement: each node for each vertex, each order on a node, each state of each node. */
final class BruteForce {
    private static final double MOST_PLACEMENTS = 2e6;

    private final Expansion graph;
    private final Layout layout;
    private final boolean ordered;

    /** The built-in figures, and then the problem's own. */
    private final List<String> figures = new ArrayList<>(Outcome.FIGURES);

    /** Each as {@link #figures}. */
    private final List<double[]> feasible = new ArrayList<>();

    BruteForce(Problem problem) {
        this(problem, Placement.builder().build(), List.of());
    }

    /** Takes what runs, which may stay on cordoned nodes, and any figures beyond the usual ones. */
    BruteForce(Problem problem, Placement running, List<String> named) {
        graph = new Expansion(problem, running);
        layout = new Layout(graph);
        ordered = problem.timing() == Timing.EXCLUSIVE;
        figures.add(UserRule.SOFT);
        problem.rules().forEach(rule -> figures.add(rule.name()));
        named.stream().filter(figure -> !figures.contains(figure)).forEach(figures::add);
        double placements = 1;
        for (Vertex vertex : graph.vertices) {
            placements *= graph.hosts.size() + (ordered ? vertex.index : 0);
        }
        for (Host host : graph.hosts) {
            placements *= 1 + host.entry().lowerStates().size();
        }
        if (placements > MOST_PLACEMENTS) {
            throw new IllegalArgumentException(
                    "The problem has too many placements to try them all; use Problems.tiny().");
        }
        tryNodes(0);
    }

    /** The figures that decide, in their order. */
    static List<String> deciding(Problem problem, Objective objective) {
        boolean anySoft = problem.rules().stream().anyMatch(rule -> rule.kind() == UserRule.Kind.SOFT);
        return Stream.of(
                        objective.figures(), anySoft ? List.of(UserRule.SOFT) : List.<String>of(), Outcome.TIE_BREAKERS)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** The least value of a figure in any feasible placement; absent if there is none. */
    OptionalDouble least(String figure) {
        int k = figures.indexOf(figure);
        return feasible.stream().mapToDouble(values -> values[k]).min();
    }

    /** The figures of the best feasible placement, in {@link #deciding} order; absent if none is feasible. */
    Optional<List<Double>> optimum(Objective objective) {
        if (feasible.isEmpty()) {
            return Optional.empty();
        }
        List<String> deciding = deciding(graph.problem, objective);
        List<String> named = objective.figures();
        List<double[]> tied = feasible;
        for (int k = 0; k < named.size(); k++) {
            tied = nearLeast(tied, named.get(k), k < named.size() - 1 ? objective.tolerance() : 0);
        }
        for (String figure : deciding) {
            tied = nearLeast(tied, figure, 0);
        }
        double[] best = tied.get(0);
        return Optional.of(
                deciding.stream().map(figure -> best[figures.indexOf(figure)]).toList());
    }

    private List<double[]> nearLeast(List<double[]> placements, String figure, double tolerance) {
        int k = figures.indexOf(figure);
        double least =
                placements.stream().mapToDouble(values -> values[k]).min().orElseThrow();
        return placements.stream()
                .filter(values -> !Limits.exceeds(values[k], least * (1 + tolerance)))
                .toList();
    }

    private void tryNodes(int placed) {
        if (placed == graph.vertices.size()) {
            tryStates(0);
            return;
        }
        Vertex vertex = graph.vertices.get(placed);
        for (Host host : graph.hosts) {
            layout.hostOf[placed] = host;
            // Last on the node, or just before any vertex that is there already.
            for (int turn = ordered ? 0 : placed; turn <= placed && graph.isEligible(vertex, host); turn++) {
                if (turn == placed || layout.host(layout.order.get(turn)).equals(host)) {
                    layout.order.add(turn, vertex);
                    tryNodes(placed + 1);
                    layout.order.remove(turn);
                }
            }
        }
    }

    private void tryStates(int node) {
        if (node < graph.hosts.size()) {
            for (int state = graph.hosts.get(node).entry().lowerStates().size(); state >= 0; state--) {
                layout.stateOf[node] = state;
                tryStates(node + 1);
            }
            return;
        }
        Outcome outcome = new Outcome(layout);
        if (outcome.schedule.possible && Limits.brokenBy(outcome).isEmpty()) {
            feasible.add(figures.stream().mapToDouble(outcome::figure).toArray());
        }
    }
}
