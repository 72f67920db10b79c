package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class EvaluatorTest implements Generated {
    @Provide
    Arbitrary<List<Walk.Step>> steps() {
        return Walk.steps(30);
    }

    @Property(tries = 250, seed = "1")
    void everyStepAgreesWithTheReference(
            @ForAll("small") Problem problem, @ForAll long start, @ForAll("steps") List<Walk.Step> steps) {
        Expect.about(problem, () -> new Walk(problem, start).take(steps));
    }

    @Property(tries = 80, seed = "2")
    void everyStepAgreesAcrossWideStreams(
            @ForAll("wide") Problem problem, @ForAll long start, @ForAll("steps") List<Walk.Step> steps) {
        Expect.about(problem, () -> new Walk(problem, start).take(steps));
    }

    @Property(tries = 100, seed = "3")
    void everyMoveOfACriticalVertexIsPricedExactlyFromItsOwnEdges(@ForAll("any") Problem given, @ForAll long start) {
        Problem problem =
                given.toBuilder().timing(Timing.PIPELINED).contention(false).build();
        Layout layout = Walk.scattered(new Expansion(problem), start);
        Evaluator fast = Slackline.evaluator(problem, layout.placement());
        Comparison comparison = new Comparison(layout.graph, fast);
        Expect.about(problem, () -> {
            for (int vertex = 0; vertex < fast.vertexCount(); vertex++) {
                for (int node = 0; node < fast.nodeCount() && fast.isCritical(vertex); node++) {
                    comparison.checkLatencyAfterMove(layout, vertex, node);
                }
            }
        });
    }

    @Property(tries = 200, seed = "4")
    void everyResultOfEvaluateIsTrue(@ForAll("any") Problem problem, @ForAll long start) {
        Layout layout = Walk.scattered(new Expansion(problem), start);
        Invariants.checkResult(problem, Slackline.evaluate(problem, layout.placement()));
    }

    @Property(tries = 200, seed = "5")
    void anOrderIsKeptUnlessItContradictsTheGraph(@ForAll("any") Problem given, @ForAll long start) {
        Problem problem = Variants.exclusive(given);
        Layout layout = Walk.scattered(new Expansion(problem), start);
        Random random = new Random(start);
        Collections.swap(layout.order, random.nextInt(layout.order.size()), random.nextInt(layout.order.size()));
        Outcome truth = new Outcome(layout);
        Expect.about(problem, () -> {
            try {
                double latency = Slackline.evaluate(problem, layout.placement()).latency();
                Expect.that(truth.schedule.possible, () -> "an impossible order was accepted");
                Expect.close("latency", truth.figure("latency"), latency);
            } catch (InvalidInputException refusal) {
                Expect.that(!truth.schedule.possible, refusal::getMessage);
            }
        });
    }

    @Property(tries = 100, seed = "6")
    void neighboursAndEligibilityAreThoseOfTheModel(@ForAll("any") Problem problem) {
        Expansion graph = new Expansion(problem);
        Evaluator fast = Slackline.evaluator(problem, Walk.scattered(graph, 0).placement());
        Comparison names = new Comparison(graph, fast);
        Set<List<Vertex>> edges = graph.vertices.stream()
                .flatMap(vertex -> vertex.inputs.stream())
                .map(edge -> List.of(edge.from(), edge.to()))
                .collect(Collectors.toSet());
        Set<List<Vertex>> fromParents = new HashSet<>();
        Set<List<Vertex>> toChildren = new HashSet<>();
        Expect.about(problem, () -> {
            for (Vertex vertex : graph.vertices) {
                int number = names.number(vertex);
                fast.forEachParent(number, parent -> {
                    Expect.that(parent < number, () -> "the numbers are not topological");
                    fromParents.add(List.of(names.vertex(parent), vertex));
                });
                fast.forEachChild(number, child -> toChildren.add(List.of(vertex, names.vertex(child))));
                graph.hosts.forEach(host -> Expect.same(
                        "eligibility", graph.isEligible(vertex, host), fast.isEligible(number, host.index())));
            }
            Expect.same("the set of edges from parents", edges, fromParents);
            Expect.same("the set of edges to children", edges, toChildren);
        });
    }
}
