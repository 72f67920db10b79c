package dev.slackline.internal.graph;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.search.exact.TinyProblems;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** A field that is added to a node or an operator fails here until it has a change below, or is declared to be no matter. */
class SymmetryTest {
    private static final Map<String, Consumer<Node.Builder>> NODE_CHANGES = Map.ofEntries(
            Map.entry("speed", node -> node.speed(2)),
            Map.entry("cores", node -> node.cores(8)),
            Map.entry("failureProbability", node -> node.failureProbability(0.1)),
            Map.entry("backgroundLoad", node -> node.backgroundLoad(0.2)),
            Map.entry("bandwidth", node -> node.bandwidth(100)),
            Map.entry("rack", node -> node.rack("far")),
            Map.entry("labels", node -> node.label("ssd")),
            Map.entry("resources", node -> node.resource("memory", 7)),
            Map.entry("idlePower", node -> node.idlePower(5)),
            Map.entry("maxPower", node -> node.maxPower(90)),
            Map.entry("pricePerHour", node -> node.pricePerHour(2)),
            Map.entry("alwaysOn", node -> node.alwaysOn(true)),
            Map.entry("draining", node -> node.draining(true)),
            Map.entry("cordoned", node -> node.cordoned(true)),
            Map.entry("lowerStates", node -> node.lowerState(0.5, 5, 20)));

    private static final Map<String, Consumer<Operator.Builder>> OPERATOR_CHANGES = Map.ofEntries(
            Map.entry("parallelism", operator -> operator.parallelism(2)),
            Map.entry("work", operator -> operator.work(0.2)),
            Map.entry("wait", operator -> operator.wait(0.2)),
            Map.entry("concurrency", operator -> operator.concurrency(2)),
            Map.entry("costs", operator -> operator.cost("first", 0.3)),
            Map.entry("rate", operator -> operator.rate(2)),
            Map.entry("selectivity", operator -> operator.selectivity(0.5)),
            Map.entry("demands", operator -> operator.demand("memory", 2)),
            Map.entry("totalDemands", operator -> operator.totalDemand("memory", 2)),
            Map.entry("nodes", operator -> operator.nodes(List.of("first"))),
            Map.entry("requires", operator -> operator.requires("ssd")),
            Map.entry("maxPerNode", operator -> operator.maxPerNode(1)),
            Map.entry("rackSkew", operator -> operator.rackSkew(1)),
            Map.entry("maxPerRack", operator -> operator.maxPerRack(1)));

    @Test
    void nodesThatDifferInAnyFieldAreNotInterchangeable() {
        assertEquals(fieldsOf(Node.class, "id", "description", "count"), new TreeSet<>(NODE_CHANGES.keySet()));
        assertArrayEquals(new int[] {0, 0}, Symmetry.nodeKinds(twins(node -> {}, operator -> {})));
        NODE_CHANGES.forEach((field, change) ->
                assertArrayEquals(new int[] {0, 1}, Symmetry.nodeKinds(twins(change, operator -> {})), field));
    }

    /** The size of the state changes only what a migration costs, the range and the slot group only what sizing chooses, and partitions only the rates. */
    @Test
    void operatorsThatDifferInAnyFieldAreNotInterchangeable() {
        assertEquals(
                fieldsOf(
                        Operator.class,
                        "id",
                        "description",
                        "state",
                        "totalState",
                        "minParallelism",
                        "maxParallelism",
                        "slotGroup",
                        "partitions",
                        "partitionWeights"),
                new TreeSet<>(OPERATOR_CHANGES.keySet()));
        assertEquals(0, Symmetry.firstTwins(twins(node -> {}, operator -> {}))[1]);
        OPERATOR_CHANGES.forEach(
                (field, change) -> assertEquals(1, Symmetry.firstTwins(twins(node -> {}, change))[1], field));
    }

    @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
    void exchangingTwinsChangesNoFigure(@ForAll long seed) {
        Graph graph = Terms.compile(
                TinyProblems.any(seed).toBuilder().timing(Timing.PIPELINED).build());
        int[] nodeOf =
                new Random(seed).ints(graph.vertexCount, 0, graph.nodes.count).toArray();
        int[] kind = Symmetry.nodeKinds(graph);
        for (int pair = 0; pair < kind.length * kind.length; pair++) {
            int a = pair / kind.length;
            int b = pair % kind.length;
            if (kind[a] == kind[b]) {
                assertSameScore(
                        graph,
                        nodeOf,
                        Arrays.stream(nodeOf)
                                .map(n -> n == a ? b : n == b ? a : n)
                                .toArray());
            }
        }
        int[] twin = Symmetry.firstTwins(graph);
        for (int vertex : graph.vertices) {
            int[] exchanged = nodeOf.clone();
            exchanged[vertex] = nodeOf[twin[vertex]];
            exchanged[twin[vertex]] = nodeOf[vertex];
            assertSameScore(graph, nodeOf, exchanged);
        }
    }

    private static void assertSameScore(Graph graph, int[] one, int[] other) {
        Score a = new Evaluation(graph)
                .reset(one, new int[graph.nodes.count], graph.vertices)
                .score(new Score());
        Score b = new Evaluation(graph)
                .reset(other, new int[graph.nodes.count], graph.vertices)
                .score(new Score());
        assertEquals(0, new Goal(Objective.LATENCY, graph).compare(a, b));
    }

    /** Two equal nodes and two equal sources, with a change to the second of each. */
    private static Graph twins(Consumer<Node.Builder> ofNode, Consumer<Operator.Builder> ofOperator) {
        Consumer<Node.Builder> node =
                each -> each.cores(4).idlePower(10).maxPower(50).resource("memory", 8);
        Consumer<Operator.Builder> source = each -> each.rate(1).work(0.1).demand("memory", 1);
        return Terms.compile(
                Problem.builder()
                        .cluster(cluster -> cluster.node("first", node).node("second", node.andThen(ofNode)))
                        .application(
                                "app",
                                app -> app
                                        .operator("a", source)
                                        .operator("b", source.andThen(ofOperator))
                                        .operator("sink", sink -> sink.requires("ssd"))
                                        .stream("a", "sink", stream -> stream.size(1))
                                        .stream("b", "sink", stream -> stream.size(1)))
                        .build(),
                Objective.parse("cost"));
    }

    private static Set<String> fieldsOf(Class<?> type, String... withoutEffect) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(Field::getName)
                .filter(name -> !List.of(withoutEffect).contains(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
