package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Takes first the overloaded nodes that need fewest moves, and sends their busiest instances to the emptiest node with room. */
final class GreedyRepair {
    private final Evaluator evaluator;
    private final double maxUtilization;

    private GreedyRepair(Problem problem, Placement running) {
        evaluator = Slackline.evaluator(problem, running);
        maxUtilization = problem.cluster().maxUtilization();
    }

    static Result run(Problem problem, Placement running, int budget) {
        GreedyRepair repair = new GreedyRepair(problem, running);
        int left = budget;
        for (int node : IntStream.range(0, repair.evaluator.nodeCount())
                .filter(repair::isOverloaded)
                .boxed()
                .sorted(Comparator.comparing(repair::movesNeeded))
                .toList()) {
            left -= repair.relieve(node, left);
        }
        return Slackline.evaluate(problem, repair.evaluator.placement());
    }

    private int movesNeeded(int node) {
        int count = 0;
        double load = evaluator.load(node);
        for (int vertex : busiestFirst(node)) {
            count += load > maxUtilization * evaluator.node(node).cores() ? 1 : 0;
            load -= evaluator.busy(vertex);
        }
        return count;
    }

    /** Returns the number of moves made. */
    private int relieve(int node, int budget) {
        int made = 0;
        for (int vertex : busiestFirst(node)) {
            if (made == budget || !isOverloaded(node)) {
                break;
            }
            Optional<Integer> target = IntStream.range(0, evaluator.nodeCount())
                    .filter(other -> hasRoom(vertex, other))
                    .boxed()
                    .min(Comparator.comparing(this::utilization));
            target.ifPresent(other -> evaluator.move(vertex, other));
            made += target.isPresent() ? 1 : 0;
        }
        return made;
    }

    private boolean hasRoom(int vertex, int node) {
        Figures before = evaluator.figures().copy();
        evaluator.move(vertex, node);
        Figures after = evaluator.figures();
        boolean fits = !isOverloaded(node)
                && Limits.RULES.stream().noneMatch(rule -> Limits.exceeds(after.excess(rule), before.excess(rule)));
        evaluator.undo();
        return fits;
    }

    private List<Integer> busiestFirst(int node) {
        return IntStream.range(0, evaluator.vertexCount())
                .filter(vertex -> evaluator.nodeOf(vertex) == node)
                .boxed()
                .sorted(Comparator.comparing(vertex -> -evaluator.busy(vertex)))
                .toList();
    }

    private boolean isOverloaded(int node) {
        return Limits.exceeds(utilization(node), maxUtilization);
    }

    private double utilization(int node) {
        return evaluator.load(node) / evaluator.node(node).cores();
    }
}
