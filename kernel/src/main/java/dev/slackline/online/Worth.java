package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Result;
import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Allowance;
import dev.slackline.heuristic.Mover;
import dev.slackline.model.Objective;
import dev.slackline.search.replan.Gain;
import dev.slackline.search.replan.Running;

/** Holds a controller's placement against the budget and the least gain. */
final class Worth {
    private Worth() {}

    static boolean isAffordable(Observation observation, Result planned, Budget budget) {
        Graph graph = new Graph(observation.problem());
        Allowance allowance = new Allowance(budget.maxMoves(), budget.maxMoveBytes(), budget.maxNodesTouched());
        return new Mover(evaluate(graph, planned), new Running(graph, observation.running()).home, allowance)
                .isWithinAllowance();
    }

    /** Whether a placement has forced moves alone, or gains enough over the one that is held. */
    static boolean isEnough(Observation observation, Result planned, Result held, Objective objective, Budget budget) {
        Graph graph = new Graph(observation.problem());
        Mover mover = new Mover(
                evaluate(graph, planned), new Running(graph, observation.running()).home, Allowance.UNLIMITED);
        return mover.awayCount() == 0
                || new Gain(evaluate(graph, held), new Goal(objective, graph), budget.minGain()).outweighsNoise(mover);
    }

    private static Evaluation evaluate(Graph graph, Result result) {
        return new Running(graph, result.placement()).evaluation();
    }
}
