package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.Alternative;
import dev.slackline.ApplicationResult;
import dev.slackline.Explanation;
import dev.slackline.LatencyParts;
import dev.slackline.Limit;
import dev.slackline.Obstacle;
import dev.slackline.Slackline;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ExplanationTest implements Generated {
    @Property(tries = 100, seed = "1")
    void thePartsAddUpAndEachAlternativeIsTrue(@ForAll("small") Problem problem, @ForAll long seed) {
        Expansion graph = new Expansion(problem);
        Layout layout = Walk.scattered(graph, seed);
        Explanation why = Slackline.explain(problem, layout.placement(), Objective.LATENCY);
        Expect.about(problem, () -> {
            for (ApplicationResult application : why.result().applications()) {
                LatencyParts parts = why.latencyParts(application.id());
                Expect.close(
                        "the sum of the parts",
                        application.latency(),
                        parts.service() + parts.waiting() + parts.queues() + parts.hops());
            }
            List<Limits.Broken> broken = Limits.brokenBy(new Outcome(layout));
            for (Limit limit : why.limits()) {
                Expect.that(
                        !Limits.exceeds(limit.share(), 1)
                                || broken.stream()
                                        .anyMatch(each -> each.rule().equals(limit.rule())
                                                && Expect.isClose(each.needed(), limit.used(), each.needed())),
                        () -> limit + " is none of " + broken);
            }
            if (problem.timing() == Timing.PIPELINED) {
                checkAlternatives(
                        why, layout, broken.stream().map(Limits.Broken::rule).toList());
            }
        });
    }

    @Property(tries = 150, seed = "1")
    void whatIsAlikeHasTheSameAlternatives(@ForAll("small") Problem problem, @ForAll long seed) {
        Layout layout = Walk.scattered(new Expansion(problem), seed);
        Map<Instance, String> nodeOf = layout.placement().assignments();
        Explanation why = Slackline.explain(problem, layout.placement(), Objective.LATENCY);
        Map<String, List<String>> groupOf = new HashMap<>();
        why.alikeNodes().forEach(group -> group.forEach(node -> groupOf.put(node, group)));
        Expect.about(problem, () -> {
            for (List<Instance> group : why.alike(List.copyOf(nodeOf.keySet()))) {
                Map<List<String>, Alternative> distinct = new HashMap<>();
                why.distinctAlternatives(group.get(0)).forEach(each -> distinct.put(groupOf.get(each.node()), each));
                Expect.same(
                        "the nodes that they stand for",
                        groupOf.size() - 1,
                        distinct.values().stream().mapToInt(Alternative::count).sum());
                for (Alternative own : why.alternatives(group.get(group.size() - 1))) {
                    Alternative shared = distinct.get(groupOf.get(own.node()));
                    Expect.close(
                            "the latency",
                            own.figures().latency(),
                            shared.figures().latency());
                    Expect.close(
                            "the power", own.figures().power(), shared.figures().power());
                    Expect.same("the rules", own.forbiddenBy(), shared.forbiddenBy());
                }
            }
        });
    }

    private static void checkAlternatives(Explanation why, Layout layout, List<String> brokenNow) {
        List<Alternative> alternatives = why.alternatives(layout.graph.vertices.get(0).name);
        Expect.same("the number of other nodes", layout.graph.hosts.size() - 1, alternatives.size());
        for (Alternative alternative : alternatives) {
            Layout moved = layout.copy();
            moved.hostOf[0] = layout.graph.host(alternative.node());
            Outcome truth = new Outcome(moved);
            Expect.close(
                    "the latency on " + alternative.node(),
                    truth.figure("latency"),
                    alternative.figures().latency());
            List<String> rules =
                    Limits.brokenBy(truth).stream().map(Limits.Broken::rule).toList();
            List<String> named = alternative.obstacles().stream()
                    .map(Obstacle::rule)
                    .distinct()
                    .toList();
            Expect.same("the rules of the obstacles", alternative.forbiddenBy(), named);
            Expect.that(rules.containsAll(named), () -> named + " are not all among " + rules);
            for (String rule : rules) {
                Expect.that(named.contains(rule) || brokenNow.contains(rule), () -> rule + " is not among " + named);
            }
            if (brokenNow.isEmpty()) {
                Expect.same(
                        "what forbids " + alternative.node(),
                        Limits.RULES.stream().filter(rules::contains).toList(),
                        alternative.forbiddenBy());
            }
        }
    }

    @Example
    void aLookupBehindAHopIsTakenApart() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator("in", op -> op.rate(500).work(0.001))
                                .operator(
                                        "lookup",
                                        op -> op.wait(0.008).concurrency(1000).demand("memory", 19))
                                .stream("in", "lookup"))
                .cluster(cluster -> cluster.latency(0.003)
                        .node("small", node -> {})
                        .node("large", node -> node.resource("memory", 20)))
                .build();
        Instance lookup = Instance.of("a", "lookup", 0);
        Explanation why = Slackline.explain(
                problem,
                Placement.builder()
                        .assign(Instance.of("a", "in", 0), "small")
                        .assign(lookup, "large")
                        .build(),
                Objective.LATENCY);
        LatencyParts parts = why.latencyParts("a");

        assertArrayEquals(
                new double[] {0.001, 0.008, 0.001, 0.003},
                new double[] {parts.service(), parts.waiting(), parts.queues(), parts.hops()},
                1e-12);
        assertEquals("[resource: memory of large at 95%]", why.limits().toString());
        assertEquals(
                "thread of in#0",
                why.result().applications().get(0).bottleneck().orElseThrow().toString());
        assertEquals(List.of("resource"), why.alternatives(lookup).get(0).forbiddenBy());
    }
}
