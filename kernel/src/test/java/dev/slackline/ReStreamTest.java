package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReStreamTest {
    private static final Options RE_STREAM = Options.iterations(1).withAlgorithm("re-stream");

    @Test
    void givesTheFiguresOfThePapersIntroduction() {
        Result result = Slackline.place(twoPaths(25), RE_STREAM);
        assertEquals(68, result.latency());
        assertEquals(
                List.of("a", "b", "c", "f"),
                result.applications().get(0).criticalPath().stream()
                        .map(Instance::operator)
                        .toList());
        for (InstanceResult row : result.instances()) {
            assertEquals(List.of("d", "e").contains(row.instance().operator()) ? 6 : 0, row.slack());
        }
        assertEquals(63, Slackline.place(twoPaths(20), RE_STREAM).latency());
        assertEquals(62, Slackline.place(twoPaths(15), RE_STREAM).latency());
    }

    @Test
    void slowsANodeDownAsFarAsTheLatencyAllows() {
        Problem problem = Problem.builder()
                .variability(0)
                .contention(false)
                .application(
                        "app",
                        app -> app.operator(
                                        "long", op -> op.work(20).rate(0.025).nodes(List.of("fast")))
                                .operator("short", op -> op.work(2).rate(0.1).nodes(List.of("scaled"))))
                .node("fast", node -> node.speed(2).idlePower(150).maxPower(350))
                .node(
                        "scaled",
                        node -> node.idlePower(70)
                                .maxPower(170)
                                .lowerState(0.5, 45, 70)
                                .lowerState(0.15, 30, 35))
                .node("spare", node -> node.idlePower(70).maxPower(170))
                .build();
        Options colony = Options.iterations(2).withObjective(Objective.parse("latency,power"));
        Placement fullSpeed = Rows.of("long", "fast", "short", "scaled");
        for (Result result : List.of(
                Slackline.place(problem, RE_STREAM),
                Slackline.place(problem, colony),
                Slackline.replan(
                        problem, fullSpeed, RE_STREAM, Budget.unlimited().withMaxMoves(0)),
                Slackline.replan(problem, fullSpeed, colony, Budget.unlimited().withMaxMoves(0)))) {
            assertEquals(10, result.latency(), 1e-9);
            assertEquals(255, result.power(), 1e-9);
            assertEquals(Map.of("scaled", 1), result.placement().states());
        }
    }

    @Test
    void algorithm1GivesTheFastNodeToTheCriticalPathThoughItIsDeclaredLast() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app.operator("light", op -> op.work(1).demand("memory", 1))
                                .operator("heavy", op -> op.work(10).demand("memory", 1)))
                .node("slow", node -> node.resource("memory", 1))
                .node("fast", node -> node.speed(2).resource("memory", 1))
                .build();
        assertEquals(
                Rows.of("light", "slow", "heavy", "fast"),
                ReStream.placeFirst(problem).placement());
    }

    @Test
    void algorithm2RepairsBeforeItShortens() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app.operator("a", op -> op.work(0.5).rate(1))
                                .operator("b", op -> op.work(0.5).rate(1)))
                .nodes("n", 2, node -> {})
                .build();
        Evaluator evaluator = Slackline.evaluator(problem, Rows.of("a", "n-0", "b", "n-0"));
        assertTrue(ReStream.moveCriticalVertex(evaluator));
        assertTrue(evaluator.figures().feasible());
        assertFalse(ReStream.moveCriticalVertex(evaluator));
    }

    @Test
    void algorithm3EmptiesANodeWholeOrNotAtAll() {
        Placement spread = Rows.of("a", "n-0", "b", "n-0", "c", "n-0", "f", "n-0", "d", "n-1", "e", "n-1");
        for (int memory : new int[] {5, 6}) {
            Problem problem = twoPaths(25).toBuilder()
                    .cluster(cluster -> cluster.nodes(List.of())
                            .nodes("n", 2, node -> node.idlePower(50).resource("memory", memory)))
                    .build();
            Evaluator evaluator = Slackline.evaluator(problem, spread);
            assertEquals(memory - 5, ReStream.emptyNodes(evaluator));
            assertEquals(memory == 5, evaluator.placement().equals(spread));
            assertEquals(memory == 5 ? 100 : 50, evaluator.figures().power());
        }
    }

    private static Problem twoPaths(double workOfC) {
        Map<String, Double> work = Map.of("a", 10.0, "b", 21.0, "c", workOfC, "d", 35.0, "e", 5.0, "f", 12.0);
        return Problem.builder()
                .application("app", app -> {
                    for (String id : List.of("a", "b", "c", "d", "e", "f")) {
                        app.operator(id, op -> op.work(work.get(id)).demand("memory", 1));
                    }
                    for (String pair : List.of("ab", "bc", "cf", "ad", "de", "ef")) {
                        app.stream(pair.substring(0, 1), pair.substring(1));
                    }
                })
                .node("n", node -> node.resource("memory", 6))
                .build();
    }
}
