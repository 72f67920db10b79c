package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Result;
import dev.slackline.Violation;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.search.admission.Priorities;
import dev.slackline.internal.search.replan.LeastGain;
import dev.slackline.internal.search.replan.RuleStanding;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks a controller's placement against the budget and the least gain. */
final class PlanChecks {
    private PlanChecks() {}

    static boolean isWithinBudget(Observation observation, Result planned, Budget budget) {
        Graph graph = Terms.compile(planned.admitted(), Objective.LATENCY, observation.running());
        MigrationBudget limits = new MigrationBudget(
                budget.maxMoves(), budget.maxMoveBytes(), budget.maxNodesTouched(), budget.maxApplicationsTouched());
        return new MigrationTracker(
                        evaluate(graph, planned),
                        new RunningPlacement(graph, observation.running()).migrations(graph, limits))
                .isWithinBudget();
    }

    /** Whether a placement has forced moves alone, or gains enough over the one with forced moves alone. */
    static boolean isEnough(
            Observation observation, Result planned, Result minimal, Objective objective, Budget budget) {
        if (!planned.waiting().equals(minimal.waiting())) {
            return !admitsMore(observation, minimal, planned);
        }
        Graph graph = Terms.compile(planned.admitted(), objective, observation.running());
        MigrationTracker tracker = new MigrationTracker(
                evaluate(graph, planned),
                new RunningPlacement(graph, observation.running()).migrations(graph, MigrationBudget.UNLIMITED));
        return tracker.migrationCount() == 0
                || LeastGain.repairsOrGains(
                        tracker, evaluate(graph, minimal), LeastGain.goalFor(objective, graph), budget.minGain());
    }

    /** Negative if a plan repairs what another of the same applications, at any widths, leaves broken, positive if it breaks more. */
    static int compareRules(Observation observation, Result plan, Result other, Objective objective, Budget budget) {
        if (plan.keepsLimits() || other.keepsLimits()) {
            return Boolean.compare(other.keepsLimits(), plan.keepsLimits());
        }
        Graph graph = Terms.compile(other.admitted(), objective, observation.running());
        RuleStanding toBeat = RuleStanding.ofStart(evaluate(graph, other), budget.minGain());
        Graph own = new Graph(plan.admitted(), graph.terms, observation.running());
        return toBeat.of(evaluate(own, plan)).compareTo(toBeat);
    }

    /** A hard rule, and an application that breaks it or has an instance on a node that does; empty for a rule on the whole. */
    record Breach(String rule, String application) {}

    /** Of the applications that run. */
    static Set<Breach> breaches(Result result) {
        Set<Breach> breaches = new HashSet<>();
        Map<String, Set<String>> rulesByNode = new HashMap<>();
        for (Violation violation : result.violations()) {
            if (!violation.hard() || violation.rule().equals(Terms.WAITING)) {
                continue;
            }
            if (violation.application().isEmpty() && violation.node().isPresent()) {
                rulesByNode
                        .computeIfAbsent(violation.node().get(), node -> new HashSet<>())
                        .add(violation.rule());
            } else {
                breaches.add(
                        new Breach(violation.rule(), violation.application().orElse("")));
            }
        }
        if (!rulesByNode.isEmpty()) {
            result.placement()
                    .assignments()
                    .forEach((instance, node) -> rulesByNode
                            .getOrDefault(node, Set.of())
                            .forEach(rule -> breaches.add(new Breach(rule, instance.application()))));
        }
        return breaches;
    }

    /** Whether a plan makes a better choice of applications than another. */
    static boolean admitsMore(Observation observation, Result plan, Result other) {
        return new Priorities(Terms.compile(observation.problem()), observation.running())
                .prefers(plan.waiting(), other.waiting());
    }

    private static Evaluation evaluate(Graph graph, Result result) {
        return new RunningPlacement(graph, result.placement()).evaluation();
    }
}
