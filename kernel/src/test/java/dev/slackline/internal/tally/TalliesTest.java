package dev.slackline.internal.tally;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.PlaceSums;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.search.exact.TinyProblems;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each tally against its definition, on partial placements that are built, changed and cleared. */
class TalliesTest {
    private static final int NOWHERE = -1;

    @Property(tries = 1000, seed = "1", shrinking = ShrinkingMode.OFF)
    void whatIsSpentOfABudget(@ForAll long seed) {
        Random random = new Random(seed);
        Problem plain = TinyProblems.any(seed);
        Graph graph = Terms.compile(plain.withOperator("main", "o0", op -> op.state(random.nextInt(3) * 10)));
        int[] origin =
                random.ints(graph.vertexCount, NOWHERE, graph.nodes.count).toArray();
        int[] home = Arrays.stream(origin)
                .map(node -> random.nextInt(4) == 0 ? NOWHERE : node)
                .toArray();
        MigrationBudget budget =
                new MigrationBudget(random.nextInt(4), random.nextInt(3) * 10, random.nextInt(4), random.nextInt(3));
        assertEquals(budget.moves() == 0 || budget.nodes() <= 1 || budget.applications() == 0, budget.allowsNoMove());
        MigrationTally tally = new MigrationTally(new Migrations(graph, home, origin, budget));
        int[] rackOf = graph.network.rackOf;
        follow(graph, tally, seed, nodeOf -> {
            int[] moved = placed(nodeOf)
                    .filter(v -> home[v] != NOWHERE && home[v] != nodeOf[v])
                    .toArray();
            double bytes = Arrays.stream(moved)
                    .mapToDouble(v -> graph.declaration(v).state())
                    .sum();
            double betweenRacks = placed(nodeOf)
                    .filter(v -> origin[v] != NOWHERE && rackOf[origin[v]] != rackOf[nodeOf[v]])
                    .mapToDouble(v -> graph.declaration(v).state())
                    .sum();
            List<Integer> nodes = Arrays.stream(moved)
                    .flatMap(v -> IntStream.of(home[v], nodeOf[v]))
                    .distinct()
                    .sorted()
                    .boxed()
                    .toList();
            long applications = Arrays.stream(moved)
                    .map(v -> graph.applicationOf[v])
                    .distinct()
                    .count();
            assertEquals(new MigrationCost(moved.length, bytes, betweenRacks), tally.cost());
            assertEquals(
                    nodes,
                    IntStream.range(0, graph.nodes.count)
                            .filter(tally::touches)
                            .boxed()
                            .toList());
            return (bytes > budget.bytes() ? moved.length * (bytes - budget.bytes()) / bytes : 0)
                    + Math.max(0, moved.length - budget.moves())
                    + Math.max(0, nodes.size() - budget.nodes())
                    + (double) Math.max(0, applications - budget.applications());
        });
    }

    @Example
    void aMoveCostsOneAndMoreForItsStateItsRackAndItsShareOfTheBytes() {
        Graph graph = Terms.compile(Problem.builder()
                .application(
                        "app",
                        app -> app.operator("a", op -> {})
                                .operator("b", op -> op.state(50))
                                .operator("c", op -> op.state(100))
                                .operator("new", op -> op.state(100)))
                .nodes("near", 2, node -> node.rack("near"))
                .node("far", node -> node.rack("far"))
                .build());
        int[] home = {0, 0, 0, NOWHERE};
        Migrations free = new Migrations(graph, home, home, MigrationBudget.UNLIMITED);
        assertArrayEquals(
                new double[] {1, 1, 0, 1.1, 1.125, 1.25, 0},
                new double[] {
                    free.price(0, 1),
                    free.price(0, 2),
                    free.price(1, 0),
                    free.price(1, 1),
                    free.price(1, 2),
                    free.price(2, 2),
                    free.price(3, 2)
                },
                1e-12);
        assertEquals(
                1.1 + 3 * 0.25,
                new Migrations(graph, home, home, new MigrationBudget(3, 200, 9, 9)).price(1, 1),
                1e-12);
        assertFalse(Migrations.none(graph).isMove(0, 1));
        assertEquals(
                1,
                new Migrations(Terms.compile(TinyProblems.any(1)), home, home, MigrationBudget.UNLIMITED).price(0, 1));
    }

    @Example
    void costsRankByMovesThenBytesThenBytesBetweenRacks() {
        List<MigrationCost> rising = List.of(
                new MigrationCost(1, 9, 9),
                new MigrationCost(2, 1, 9),
                new MigrationCost(2, 2, 1),
                new MigrationCost(2, 2, 2));
        for (int a = 0; a < rising.size(); a++) {
            for (int b = 0; b < rising.size(); b++) {
                assertEquals(Integer.signum(a - b), Integer.signum(rising.get(a).compareTo(rising.get(b))));
            }
        }
    }

    @Property(tries = 1000, seed = "2", shrinking = ShrinkingMode.OFF)
    void theBytesBetweenRacksAndOverTheirLinks(@ForAll long seed) {
        Problem problem = seed % 2 == 0 ? TinyProblems.any(seed) : TinyProblems.bundled(seed);
        Graph graph = Terms.compile(problem.toBuilder().timing(Timing.PIPELINED).build());
        follow(graph, new CrossRackBytes(graph), seed, nodeOf -> bytes(graph, nodeOf, (from, to) -> !from.equals(to)));
        RackLinkLoads links = new RackLinkLoads(graph);
        links.limitTo(0.5);
        int[] end = graph.network.rackLinks.end;
        follow(
                graph,
                links,
                seed,
                nodeOf -> IntStream.range(0, end.length)
                        .mapToDouble(channel -> Rule.overflow(
                                bytes(graph, nodeOf, (from, to) -> from == end[channel] && to == end[channel ^ 1]),
                                graph.network.rackLinks.bandwidth[channel / 2] / 2))
                        .sum());
    }

    @Property(tries = 500, seed = "3", shrinking = ShrinkingMode.OFF)
    void theMeasuresThatUsersDeclare(@ForAll long seed) {
        Graph graph = Terms.compile(TinyProblems.any(seed));
        int nodes = graph.nodes.count;
        Random random = new Random(seed);
        follow(
                graph,
                new CostTally((vertex, node) -> vertex * node),
                seed,
                nodeOf -> placed(nodeOf).map(v -> v * nodeOf[v]).sum());
        int limit = 1 + random.nextInt(2);
        follow(graph, new DistinctNodesTally(nodes, graph.vertexCount, limit, false), seed, nodeOf ->
                (double) Math.max(0, counts(nodeOf).count() - limit));
        follow(
                graph,
                new DistinctNodesTally(nodes, graph.vertexCount, limit, true),
                seed,
                nodeOf -> (double) counts(nodeOf)
                        .sorted()
                        .limit(Math.max(0, counts(nodeOf).count() - limit))
                        .sum());
        int[] group = random.ints(nodes, 0, nodes).toArray();
        PlaceSums sums = PlaceSums.overLimits(
                group,
                Arrays.stream(graph.vertices).asDoubleStream().toArray(),
                IntStream.range(0, nodes).asDoubleStream().toArray());
        follow(
                graph,
                PlaceSumsTally.row(graph, sums, 0).factory().get(),
                seed,
                nodeOf -> IntStream.range(0, nodes)
                        .map(place -> Math.max(
                                0,
                                placed(nodeOf)
                                                .filter(v -> group[nodeOf[v]] == place)
                                                .sum()
                                        - place))
                        .sum());
        int[] placeOf = random.ints(nodes, NOWHERE, nodes).toArray();
        BitSet some = BitSet.valueOf(new long[] {random.nextInt(1 << graph.vertexCount)});
        BitSet others = BitSet.valueOf(new long[] {random.nextInt(1 << graph.vertexCount)});
        Function<int[], IntStream> places = nodeOf -> placed(nodeOf)
                .map(v -> placeOf[nodeOf[v]])
                .filter(place -> place != NOWHERE)
                .distinct();
        follow(graph, new SpreadTally(placeOf, graph.vertexCount, 3), seed, nodeOf -> (double) Math.max(
                0,
                3
                        - places.apply(nodeOf).count()
                        - (nodeOf.length - placed(nodeOf).count())));
        follow(graph, new NearTally(placeOf, some, others), seed, nodeOf -> {
            long lacking = placed(nodeOf)
                    .filter(some::get)
                    .map(v -> placeOf[nodeOf[v]])
                    .distinct()
                    .filter(place -> place == NOWHERE
                            || placed(nodeOf).noneMatch(v -> others.get(v) && placeOf[nodeOf[v]] == place))
                    .count();
            return (double) Math.max(
                    0,
                    lacking - others.stream().filter(v -> nodeOf[v] == NOWHERE).count());
        });
        boolean sharing = random.nextBoolean();
        follow(graph, new PairTally(sharing, placeOf, some, others), seed, nodeOf -> (double) placed(nodeOf)
                .filter(some::get)
                .flatMap(a -> placed(nodeOf)
                        .filter(b -> b != a
                                && others.get(b)
                                && sharing
                                        == (placeOf[nodeOf[a]] != NOWHERE && placeOf[nodeOf[a]] == placeOf[nodeOf[b]])))
                .count());
    }

    @Example
    void aFunctionIsPricedWhileFewVerticesMoveAndMeasuredAfreshInTime() {
        Graph graph = Terms.compile(Problem.builder()
                .application("app", app -> app.operator("a", op -> op.parallelism(20)))
                .nodes("n", 3, node -> {})
                .build());
        AtomicInteger wholes = new AtomicInteger();
        Measure onSecond = new Measure() {
            @Override
            public double of(PlacementView placement) {
                wholes.incrementAndGet();
                return IntStream.range(0, 20).map(placement::nodeOf).sum();
            }

            @Override
            public double afterMove(PlacementView placement, double value, int vertex, int node) {
                return value + node - placement.nodeOf(vertex);
            }
        };
        Tally tally = new FunctionTally(graph, UserRule.figure("own", onSecond));
        IntStream.range(0, 19).forEach(vertex -> tally.update(vertex, 0, 1));
        assertEquals(List.of(0.0, 0), List.of(tally.value(), wholes.get()));
        tally.update(19, 1, 1);
        assertEquals(List.of(1.0, 1), List.of(tally.value(), wholes.get()));
        move(tally, 16, 0, 1);
        assertEquals(List.of(17.0, 1), List.of(tally.value(), wholes.get()));
        for (int round = 0; round < 15; round++) {
            move(tally, 16, (round + 1) % 3, (round + 2) % 3);
            assertEquals(1 + 16 * ((round + 2) % 3), tally.value());
        }
        assertEquals(1, wholes.get());
        move(tally, 1, 1, 0);
        assertEquals(List.of(16.0, 2), List.of(tally.value(), wholes.get()));
        move(tally, 18, 0, 2);
        assertEquals(List.of(37.0, 3), List.of(tally.value(), wholes.get()));

        // A change that is taken back costs nothing.
        move(tally, 18, 2, 0);
        assertEquals(List.of(1.0, 4), List.of(tally.value(), wholes.get()));
        move(tally, 18, 0, 2);
        assertEquals(List.of(37.0, 4), List.of(tally.value(), wholes.get()));
    }

    private static void move(Tally tally, int vertices, int from, int to) {
        for (int vertex = 0; vertex < vertices; vertex++) {
            tally.update(vertex, from, -1);
            tally.update(vertex, to, 1);
        }
    }

    private static void follow(Graph graph, Tally tally, long seed, ToDoubleFunction<int[]> definition) {
        Random random = new Random(seed);
        int[] nodeOf = new int[graph.vertexCount];
        for (int round = 0; round < 2; round++) {
            Arrays.fill(nodeOf, NOWHERE);
            for (int step = 0; step < 15; step++) {
                int vertex = random.nextInt(nodeOf.length);
                if (nodeOf[vertex] != NOWHERE) {
                    tally.update(vertex, nodeOf[vertex], -1);
                }
                nodeOf[vertex] = random.nextInt(NOWHERE, graph.nodes.count);
                if (nodeOf[vertex] != NOWHERE) {
                    tally.update(vertex, nodeOf[vertex], 1);
                }
                double expected = definition.applyAsDouble(nodeOf);
                assertEquals(expected, tally.value(), 1e-9 * expected);
            }
            tally.clear();
        }
    }

    private static double bytes(Graph graph, int[] nodeOf, BiPredicate<Integer, Integer> betweenRacks) {
        double[] sum = {0};
        int[] rackOf = graph.network.rackOf;
        PlacementView view = new GraphView(graph, new int[nodeOf.length]);
        placed(nodeOf)
                .forEach(vertex -> view.forEachNeighbour(
                        vertex,
                        (other, sent, received) -> sum[0] += nodeOf[other] != NOWHERE
                                        && betweenRacks.test(rackOf[nodeOf[vertex]], rackOf[nodeOf[other]])
                                ? sent
                                : 0));
        return sum[0];
    }

    private static IntStream placed(int[] nodeOf) {
        return IntStream.range(0, nodeOf.length).filter(vertex -> nodeOf[vertex] != NOWHERE);
    }

    /** Of the nodes in use. */
    private static LongStream counts(int[] nodeOf) {
        return placed(nodeOf)
                .map(vertex -> nodeOf[vertex])
                .distinct()
                .mapToLong(node ->
                        Arrays.stream(nodeOf).filter(other -> other == node).count());
    }
}
