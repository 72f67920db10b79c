package dev.slackline.internal.term;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.exact.TinyProblems;
import dev.slackline.internal.state.Score;
import dev.slackline.model.Application;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class TermsTest {
    /** A new rule fails here until the generator can break it, and until its term owns up to that. */
    @Test
    void everyBrokenRuleIsApplicableAndReported() {
        Set<Rule> unbroken = new HashSet<>(ExtraTerms.compile(TinyProblems.any(0)).dimensions.rules);
        assertEquals(Rule.BUILT_IN + 1, unbroken.size());
        for (long seed = 0; seed < 1000; seed++) {
            Evaluation evaluation = scattered(ExtraTerms.compile(TinyProblems.any(seed)), seed);
            Score score = evaluation.score(new Score());
            List<Rule> broken = evaluation.graph.dimensions.rules.stream()
                    .filter(rule -> score.excess[rule.rank] > 0)
                    .toList();
            assertEquals(
                    broken,
                    Terms.violations(evaluation).stream()
                            .map(ViolationRecord::rule)
                            .distinct()
                            .toList(),
                    "seed " + seed);
            unbroken.removeAll(broken);
        }
        assertEquals(Set.of(), unbroken);
    }

    /** The searches take their shortcuts only if no other rule applies. */
    @Test
    void aRuleAppliesOnlyToAProblemThatUsesIt() {
        Consumer<Application.Builder> two =
                app -> app.operator("a", op -> op.demand("memory", 0)).operator("b", op -> {});
        Map<String, Consumer<Application.Builder>> uses = Map.of(
                "[]",
                app -> {},
                "[maxPerNode]",
                app -> app.operator("c", op -> op.maxPerNode(1)),
                "[maxPerRack]",
                app -> app.operator("c", op -> op.maxPerRack(1)),
                "[apart]",
                app -> app.apart(List.of("a", "b")),
                "[apartRacks]",
                app -> app.apartRacks(List.of("a", "b")),
                "[thread, cpu]",
                app -> app.operator("c", op -> op.rate(1)));
        uses.forEach((rules, use) -> {
            Graph graph = Terms.compile(
                    Sketches.streams(2, node -> {}, two.andThen(use)).build());
            assertEquals(rules, graph.dimensions.applicable.toString());
            assertEquals(rules.startsWith("[apart"), graph.rules.counted[0]);
            assertEquals(Figure.DEFAULT_ORDER, graph.dimensions.figures);
        });
    }

    @Test
    void theBoundsOfCostAndStrainAreThoseOfAnEvenSpread() {
        Problem problem = Sketches.streams(
                        4,
                        node -> node.pricePerHour(3),
                        app -> app.operator("a", op -> op.parallelism(8).rate(8).work(0.25)))
                .build();
        Bounds bounds = new Bounds(Terms.compile(problem, Objective.parse("cost,throughput")));
        assertEquals(0.5, bounds.of(Figure.THROUGHPUT), 1e-6);
        assertTrue(bounds.of(Figure.COST) > 7.4 && bounds.of(Figure.COST) <= 12);
    }

    @Test
    void anObjectiveCanNameEveryFigure() {
        for (Figure figure : Terms.compile(TinyProblems.any(0)).dimensions.figures) {
            assertEquals(List.of(figure.label), Objective.parse(figure.label).figures());
        }
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void aTermAloneMakesTheEvaluatorKeepItsRuleOrFigure(@ForAll long seed) {
        Graph graph = ExtraTerms.compile(TinyProblems.any(seed));
        Evaluation evaluation = scattered(graph, seed);
        Score score = evaluation.score(new Score());
        int[] nodeOf = evaluation.loads.nodeOf;
        int[] seats = new int[graph.network.rackCount];
        for (int vertex : graph.vertices) {
            seats[graph.network.rackOf[nodeOf[vertex]]] += 1 - graph.operatorOf[vertex] % 2;
        }
        double rent = Arrays.stream(nodeOf).distinct().map(node -> 1 + node).sum() + 0.5 * score.traffic();
        assertEquals(rent, score.sums[ExtraTerms.RENT.index], 1e-9);
        assertEquals(
                Arrays.stream(seats)
                        .mapToDouble(taken -> Rule.overflow(taken, 2))
                        .sum(),
                score.excess[ExtraTerms.QUOTA.rank],
                1e-9);
    }

    @Property(seed = "2", tries = 300, shrinking = ShrinkingMode.OFF)
    void aTermAloneIsPricedExactly(@ForAll long seed) {
        Graph graph = ExtraTerms.compile(TinyProblems.any(seed));
        Evaluation evaluation = scattered(graph, seed);
        Random random = new Random(~seed);
        for (int step = 0; step < 10; step++) {
            int vertex = random.nextInt(graph.vertexCount);
            int node = random.nextInt(graph.nodes.count);
            Score priced = evaluation.priceMove(vertex, node, new Score());
            evaluation.move(vertex, node);
            Score made = evaluation.score(new Score());
            assertArrayEquals(made.sums, priced.sums, 1e-6);
            assertEquals(made.excess[ExtraTerms.QUOTA.rank], priced.excess[ExtraTerms.QUOTA.rank], 1e-9);
        }
    }

    private static Evaluation scattered(Graph graph, long seed) {
        int[] nodeOf =
                new Random(seed).ints(graph.vertexCount, 0, graph.nodes.count).toArray();
        return new Evaluation(graph).reset(nodeOf, new int[graph.nodes.count], graph.vertices);
    }
}
