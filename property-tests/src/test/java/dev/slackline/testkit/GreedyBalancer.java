package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The plain rule: move the best instance from the fullest node to the emptiest, unless that breaks the rules further. */
final class GreedyBalancer {
    private GreedyBalancer() {}

    /** The placement after so many moves, or when none gains. */
    static Result after(Problem problem, Placement start, int moves) {
        Evaluator evaluator = Slackline.evaluator(problem, start, Objective.parse("imbalance"));
        List<Integer> nodes = IntStream.range(0, evaluator.nodeCount()).boxed().toList();
        Comparator<Integer> byUtilization = Comparator.comparingDouble(
                node -> evaluator.load(node) / evaluator.node(node).cores());
        boolean gains = true;
        for (int made = 0; made < moves && gains; made++) {
            gains = moveBest(
                    evaluator,
                    nodes.stream().max(byUtilization).orElseThrow(),
                    nodes.stream().min(byUtilization).orElseThrow());
        }
        return Slackline.evaluate(problem, evaluator.placement());
    }

    private static boolean moveBest(Evaluator evaluator, int from, int to) {
        double excess = evaluator.figures().excess();
        double least = evaluator.figures().value("imbalance") * (1 - 1e-9);
        int best = -1;
        for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
            if (evaluator.nodeOf(vertex) == from) {
                Figures price = evaluator.priceMove(vertex, to);
                if (price.value("imbalance") < least && !Limits.exceeds(price.excess(), excess)) {
                    least = price.value("imbalance");
                    best = vertex;
                }
            }
        }
        if (best >= 0) {
            evaluator.move(best, to);
        }
        return best >= 0;
    }
}
