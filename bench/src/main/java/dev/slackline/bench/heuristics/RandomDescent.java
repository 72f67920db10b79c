package dev.slackline.bench.heuristics;

import dev.slackline.Evaluator;
import dev.slackline.Heuristic;
import dev.slackline.Search;
import java.util.Random;

/** An example: offers each vertex in turn a random node, and moves it if that mends a limit or gains in the objective. */
public final class RandomDescent implements Heuristic {
    @Override
    public void place(Search search) {
        Evaluator evaluator = search.evaluator();
        Random random = new Random(search.seed());
        while (search.nextIteration()) {
            for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
                int node = random.nextInt(evaluator.nodeCount());
                if (search.isBetter(evaluator.priceMove(vertex, node), evaluator.figures())) {
                    evaluator.move(vertex, node);
                }
            }
            evaluator.commit();
        }
    }
}
