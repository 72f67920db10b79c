package dev.slackline.search.replan;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Allowance;
import dev.slackline.heuristic.Insertion;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.Repair;
import dev.slackline.search.Run;
import java.util.function.Consumer;

/** Re-places a running system. */
public final class Replanner {
    private Replanner() {}

    public static Solution replan(Run run, Running running, Allowance allowance, Consumer<Run> algorithm) {
        Graph graph = run.graph;
        if (running.settled == 0) {
            algorithm.accept(run);
            return run.best();
        }
        Loads loads = new Loads(graph);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            if (running.home[vertex] != Loads.NOWHERE) {
                loads.place(vertex, running.home[vertex]);
            }
        }
        int[] order = running.order();
        Insertion.complete(loads, order, run.goal, run.deadline);
        Evaluation evaluation = new Evaluation(graph).reset(loads.nodeOf, running.stateOf, order);
        Repair.run(new Mover(evaluation, running.home, allowance), run.deadline);
        run.offer(evaluation.solution());
        return run.best();
    }
}
