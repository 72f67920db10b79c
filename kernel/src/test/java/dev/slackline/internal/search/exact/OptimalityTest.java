package dev.slackline.internal.search.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.construct.TaskGraphs;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.ExtraTerms;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.Objective;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** The prover on its own, from a poor start and paused after every round, and the bounds, against enumeration. */
class OptimalityTest {
    private static final List<String> OBJECTIVES = List.of(
            "latency", "meanLatency", "power", "traffic", "nodesUsed", "latency,power", "nodesUsed,traffic,power");

    @Property(seed = "41", tries = 150, shrinking = ShrinkingMode.OFF)
    void tinyProblemsAgreeWithEnumeration(@ForAll long seed) {
        Graph graph = Terms.compile(TinyProblems.any(seed));
        check(graph, Enumeration.feasibleScores(graph), OBJECTIVES);
    }

    @Property(seed = "43", tries = 100, shrinking = ShrinkingMode.OFF)
    void aTermAloneIsEnoughForTheSearchAndTheBounds(@ForAll long seed) {
        Graph graph = ExtraTerms.compile(TinyProblems.any(seed));
        check(graph, Enumeration.feasibleScores(graph), List.of("nodesUsed", "meanLatency"));
    }

    @Property(seed = "42", tries = 8, shrinking = ShrinkingMode.OFF)
    void bundlesAgreeWithEnumeration(@ForAll long seed) {
        Graph graph = Terms.compile(TinyProblems.bundled(seed));
        assertEquals(1, graph.bundles.length);
        check(graph, Enumeration.feasibleScoresByCounts(graph), OBJECTIVES.subList(0, 5));
    }

    @Test
    void theExamplesOfHeftAndPeftHaveTheOptima73And113() {
        assertEquals(73, solve(TaskGraphs.heftExample(), "latency").best().score.latency);
        assertEquals(113, solve(TaskGraphs.peftExample(), "latency").best().score.latency);
    }

    private static void check(Graph graph, List<Score> feasible, List<String> objectives) {
        Bounds bounds = new Bounds(graph);
        if (feasible.isEmpty()) {
            Run run = solve(graph, "latency");
            assertFalse(run.best().score.feasible());
            assertTrue(run.isProved(run.best().score));
            return;
        }
        assertEquals(Optional.empty(), bounds.infeasibility());
        for (String objective : objectives) {
            Run run = solve(graph, objective);
            Goal goal = run.goal;
            Score optimum = Collections.min(feasible, goal);
            Score found = run.best().score;
            assertTrue(found.feasible() && run.isProved(found), objective);
            for (Figure figure : goal.figures) {
                double least = goal.value(optimum, figure);
                assertEquals(least, goal.value(found, figure), least * 1e-8, objective + ": " + figure);
            }
            double bound = Math.max(
                    bounds.of(goal.first()),
                    goal.first() == Figure.LATENCY ? bounds.thoroughLatency(Deadline.never()) : 0);
            assertFalse(Tolerance.exceeds(bound, goal.value(optimum, goal.first())), objective + ": bound " + bound);
        }
    }

    private static Run solve(Graph graph, String objective) {
        Goal goal = new Goal(Objective.parse(objective).withTolerance(0), graph);
        Run run = new Run(graph, goal, new Settings(1, 0, 1, null, 0, 0), Deadline.never(), best -> {});
        run.offer(RoundRobin.place(graph));
        LexicographicSearch prover =
                LexicographicSearch.of(graph, goal, run.best()).orElseThrow();
        while (!prover.isDone()) {
            prover.work(WorkSlice.ofSteps(run.deadline, 1), run.shortlist());
            prover.report(run);
        }
        return run;
    }
}
