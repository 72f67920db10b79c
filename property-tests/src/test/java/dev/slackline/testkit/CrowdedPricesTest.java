package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Slackline;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.Tallies;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Grouping;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;

/**
 * The evaluator where bundles, links, remote work and the rules that count all meet, with limits near their use. Random problems
 * seldom have all of them at once.
 */
class CrowdedPricesTest {
    private static final int NODES = 6;

    @Example
    void everyPriceIsWhatTheChangeGivesAndWhatAFreshStartGives() {
        for (int seed = 0; seed < 16; seed++) {
            Graph graph =
                    Terms.compile(crowded(seed), seed % 8 == 7 ? Generated.allFigures() : Objective.parse("cost"));
            Random random = new Random(seed);
            Evaluation priced = scattered(graph, seed);
            Evaluation changed = scattered(graph, seed);
            Evaluation reused = scattered(graph, ~seed);
            for (int step = 0; step < 60; step++) {
                int vertex = random.nextInt(graph.vertexCount);
                int other = random.nextInt(graph.vertexCount);
                Score price = step % 2 == 0
                        ? priced.priceSwap(vertex, other, new Score())
                        : priced.priceMove(vertex, other % NODES, new Score());
                for (Evaluation each : List.of(priced, changed)) {
                    if (step % 2 == 0) {
                        each.swap(vertex, other);
                    } else {
                        each.move(vertex, other % NODES);
                    }
                }
                expectSame(changed.score(new Score()), price);
                expectSame(reused.reset(changed.solution()).score(new Score()), price);
                if (step % 10 == 0) {
                    int node = random.nextInt(NODES);
                    int state = random.nextInt(2);
                    priced.setState(node, state);
                    changed.setState(node, state);
                }
            }
        }
    }

    @Example
    void theFiguresAreThoseOfTheReference() {
        for (int seed = 0; seed < 8; seed++) {
            Problem problem = crowded(seed);
            Invariants.checkResult(
                    problem,
                    Slackline.evaluate(
                            problem,
                            Walk.scattered(new Expansion(problem), seed).placement()));
        }
    }

    @Example
    void aPartialPlacementIsTheSameAtOnceAndInTurn() {
        Graph graph = Terms.compile(crowded(1), Objective.parse("cost"));
        int[] nodeOf =
                new Random(1).ints(graph.vertexCount, Loads.NOWHERE, NODES).toArray();
        Loads atOnce = new Loads(graph);
        Loads inTurn = new Loads(graph);
        atOnce.placeAll(nodeOf);
        for (int vertex : graph.vertices) {
            if (nodeOf[vertex] != Loads.NOWHERE) {
                inTurn.place(vertex, nodeOf[vertex]);
            }
        }
        Score expected = new Score();
        Score actual = new Score();
        inTurn.fill(expected);
        atOnce.fill(actual);
        expectSame(expected, actual);
        for (Figure figure : graph.dimensions.figures) {
            if (figure.kind == Figure.Kind.SUM) {
                Expect.close(figure.label, expected.sums[figure.index], atOnce.sums.total(figure));
            }
        }
    }

    @Example
    void whatAVertexWouldAddToANodeIsWhatItAddsThere() {
        for (int seed = 0; seed < 4; seed++) {
            Graph graph = Terms.compile(crowded(seed));
            Loads loads = scattered(graph, seed).loads;
            for (int vertex = 0; vertex < graph.vertexCount; vertex += 3) {
                checkArrival(loads, vertex, (vertex + seed) % NODES);
            }
        }
    }

    private static void checkArrival(Loads loads, int vertex, int node) {
        Graph graph = loads.graph;
        loads.unassign(vertex);
        Dimension[] rows = graph.dimensions.onNodes;
        double[] before =
                Arrays.stream(rows).mapToDouble(row -> loads.used(row, node)).toArray();
        double[] leastBefore = Arrays.stream(rows)
                .mapToDouble(row -> loads.leastUsed(row, node))
                .toArray();
        double[] traffic = {loads.traffic.sent(node), loads.traffic.received(node), loads.traffic.tuples(node)};
        double busy = loads.busyOn(vertex, node);
        long harm = loads.affinity.harm(graph.operatorOf[vertex], node);
        long counts = countedExcess(loads);
        double declared = loads.tallies.declaredExcess();
        boolean harms = loads.tallies.harms(vertex, node);
        loads.place(vertex, node);
        Expect.close("busy", loads.busy(vertex), busy);
        assertEquals(countedExcess(loads) - counts, harm);
        assertEquals(Limits.exceeds(loads.tallies.declaredExcess(), declared), harms);
        assertEquals(harms, loads.tallies.harms(vertex, node));
        NodeChange change = new NodeChange(graph);
        change.reset(node);
        change.add(vertex, loads.service[vertex], 1);
        change.addTraffic(
                loads.traffic.sent(node) - traffic[0],
                loads.traffic.received(node) - traffic[1],
                loads.traffic.tuples(node) - traffic[2]);
        for (int k = 0; k < rows.length; k++) {
            Expect.close(rows[k].name, loads.used(rows[k], node), before[k] + loads.increase(rows[k], change));
            double own = rows[k].source == Dimension.Source.BUSY
                    ? busy
                    : graph.dimensions.demand(graph.operatorOf[vertex], rows[k]);
            Expect.close(rows[k].name, leastBefore[k] + own, loads.leastUsed(rows[k], node));
        }
    }

    @Example
    void aNodesCostsAreItsPartOfEachSum() {
        Graph graph = Terms.compile(crowded(0), Objective.parse("cost"));
        Loads loads = new Loads(graph);
        NodeChange change = new NodeChange(graph);
        change.reset(2);
        change.add(0, loads.serviceOn(0, 2), 1);
        double price = loads.sums.after(Figure.COST, change);
        double watts = loads.sums.after(Figure.POWER, change);
        loads.place(0, 2);
        assertEquals(
                List.of(2.0, 2.0, 2.0, 1),
                List.of(
                        price,
                        loads.sums.ofNode(Figure.COST, 2),
                        loads.sums.ofNodes(Figure.COST),
                        loads.sums.nodesUsed()));
        Expect.close("the watts without remote work", 10 + 30 * loads.busy(0) / 2, watts);
        Expect.close("the watts", 10 + 30 * loads.load(2) / 2, loads.sums.ofNode(Figure.POWER, 2));
    }

    /** A move changes so little of this job that it is priced by the search, and not by a pass. */
    @Example
    void thePricesOfALongJobOnManyNodesAreWhatTheChangesGive() {
        Problem problem = Problem.builder()
                .application("long", app -> {
                    for (int k = 0; k < 150; k++) {
                        int index = k;
                        app.operator(
                                "o" + k,
                                op -> op.parallelism(index % 10 < 2 ? 10 : 4)
                                        .rate(index == 0 ? 2000 : 0)
                                        .work(1e-4 * (1 + index % 3)));
                        if (k > 0) {
                            app.stream("o" + (k - 1), "o" + k);
                        }
                    }
                })
                .cluster(cluster -> cluster.latency(1e-5).nodes("n", 600, node -> {}))
                .build();
        Graph graph = Terms.compile(problem);
        Evaluation priced = scattered(graph, 1);
        Random random = new Random(1);
        for (int step = 0; step < 300; step++) {
            int vertex = random.nextInt(graph.vertexCount);
            int node = priced.nodeOf(random.nextInt(graph.vertexCount));
            double latency = priced.latencyAfterMove(vertex, node);
            priced.move(vertex, node);
            Expect.close("latency", priced.timeline.latency(), latency);
        }
    }

    @Example
    void theTalliesSumTheirRulesAndCostsWithoutTheFunctions() {
        Graph graph = Terms.compile(crowded(3), Objective.parse("cost"));
        Tallies tallies = scattered(graph, 1).loads.tallies;
        double[] weights = IntStream.rangeClosed(2, tallies.rows.length + 1)
                .asDoubleStream()
                .toArray();
        double excess = 0;
        double cost = 0;
        for (int row = 0; row < weights.length; row++) {
            assertTrue(tallies.value(row) > 0);
            excess += tallies.rows[row].opaque() || tallies.rows[row].rule() == null ? 0 : tallies.value(row);
            cost += tallies.rows[row].opaque() ? 0 : weights[row] * tallies.value(row);
        }
        assertEquals(List.of(excess, cost), List.of(tallies.declaredExcess(), tallies.declaredCost(weights)));
    }

    @Example
    void theTuplesOverBundlesAreTheirBytesOverTheSize() {
        Loads loads = scattered(Terms.compile(crowded(0)), 1).loads;
        for (int vertex = 0; vertex < loads.graph.firstVertexOf[1]; vertex++) {
            Expect.close(
                    "tuples", loads.traffic.bundledWith(vertex, 0) / 100, loads.traffic.tuplesBundledWith(vertex, 0));
        }
    }

    @Example
    void aVertexMayTakeAnyTurnBetweenTheEndsOfItsBundles() {
        Graph graph = Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(
                        "app",
                        app -> app
                                .operator("a", op -> op.parallelism(9).work(1))
                                .operator("b", op -> op.parallelism(9).work(1))
                                .stream("a", "b")
                                .stream("b", "a", stream -> stream.feedback(true)))
                .nodes("n", NODES, node -> {})
                .build());
        Evaluation evaluation = scattered(graph, 1);
        assertEquals(
                List.of(0, 8, 9, 17),
                List.of(
                        evaluation.firstPosition(3),
                        evaluation.lastPosition(3),
                        evaluation.firstPosition(12),
                        evaluation.lastPosition(12)));
        evaluation.reorder(3, 8);
        assertEquals(8, evaluation.positionOf(3));
        evaluation.undo();
        assertEquals(3, evaluation.positionOf(3));
    }

    /** The order of a node's residents can leave a vertex alone in its group, beside a twin of its class. */
    @Example
    void theTwinOfAMovedVertexGetsItsNewTime() {
        Graph graph =
                Terms.compile(Problem.builder()
                        .variability(0)
                        .application(
                                "app",
                                app -> app
                                        .operator("a", op -> op.rate(700))
                                        .operator("b", op -> op.parallelism(3).work(1e-3))
                                        .stream("a", "b", stream -> stream.weights(1, 3, 3)))
                        .nodes("n", 3, node -> {})
                        .build());
        Evaluation evaluation = new Evaluation(graph).reset(new int[] {0, 1, 1, 1}, new int[3], graph.vertices);
        for (int vertex : new int[] {1, 2}) {
            evaluation.move(vertex, 2);
            evaluation.undo();
        }
        Expect.close("latency", 1e-3 / 0.7, evaluation.latencyAfterMove(2, 2));
    }

    private static long countedExcess(Loads loads) {
        return IntStream.range(0, Rule.BUILT_IN)
                .mapToLong(loads.affinity::excess)
                .sum();
    }

    private static Evaluation scattered(Graph graph, long seed) {
        return new Evaluation(graph)
                .reset(Generated.randomNodes(graph, seed), new int[graph.nodes.count], graph.vertices);
    }

    private static void expectSame(Score made, Score price) {
        Expect.close("latency", made.latency, price.latency);
        Expect.close("meanLatency", made.meanLatency, price.meanLatency);
        Expect.close("strain", made.strain, price.strain);
        for (int sum = 0; sum < made.sums.length; sum++) {
            Expect.close("sum " + sum, made.sums[sum], price.sums[sum]);
        }
        for (int rank = 0; rank < made.excess.length; rank++) {
            Expect.close("the excess of rank " + rank, made.excess[rank], price.excess[rank], 1 + made.excess[rank]);
            assertEquals(made.excess[rank] == 0, price.excess[rank] == 0);
        }
    }

    /** The bits of the variant turn on users' rules and a link between racks, and turn off contention and the links. */
    private static Problem crowded(int variant) {
        Problem.Builder problem = Problem.builder()
                .contention((variant & 4) == 0)
                .cluster(cluster -> {
                    cluster.latency(1e-3)
                            .crossRackLatency(3e-3)
                            .remoteWorkPerTuple(2e-4)
                            .remoteWorkPerByte(1e-6)
                            .crossRackPricePerGB(1);
                    for (int k = 0; k < NODES; k++) {
                        int index = k;
                        cluster.node(
                                "n" + k,
                                node -> node.rack("r" + index / 2)
                                        .cores(2)
                                        .speed(1 + index % 3 / 4.0)
                                        .bandwidth(70_000)
                                        .resource("memory", 9)
                                        .idlePower(10)
                                        .maxPower(40)
                                        .pricePerHour(index)
                                        .lowerState(0.7, 5, 20));
                    }
                    for (int k = 0; k < NODES && (variant & 8) == 0; k++) {
                        cluster.link(
                                "n" + k,
                                "n" + (k + 1 + k % 2) % NODES,
                                link -> link.latency(2e-3).bandwidth(12_000));
                    }
                    if ((variant & 2) != 0) {
                        cluster.rackLink("r0", "r1", link -> link.bandwidth(30_000));
                    }
                });
        problem.application(
                "wide",
                app -> app
                        .operator(
                                "a",
                                op -> op.parallelism(10)
                                        .rate(1000)
                                        .work(1e-3)
                                        .demand("memory", 1)
                                        .maxPerNode(2))
                        .operator(
                                "b",
                                op -> op.parallelism(10)
                                        .work(2e-3)
                                        .demand("memory", 2)
                                        .maxPerRack(4))
                        .operator("c", op -> op.parallelism(10).work(1e-3).demand("memory", 1))
                        .operator("d", op -> op.parallelism(2).work(1e-4))
                        .stream("a", "b", stream -> stream.size(100))
                        .stream("b", "c", stream -> stream.size(50).grouping(Grouping.FORWARD))
                        .stream("c", "d", stream -> stream.size(10))
                        .stream("b", "a", stream -> stream.size(100).feedback(true))
                        .stream("c", "c", stream -> stream.size(100).feedback(true))
                        .apart(List.of("b", "d"))
                        .apartRacks(List.of("a", "d"))
                        .maxLatency(0.02)
                        .minThroughput(700));
        problem.application(
                "skewed",
                app -> app
                        .operator("x", op -> op.parallelism(9).rate(300).work(1e-3))
                        .operator("y", op -> op.parallelism(9).work(2e-3).demand("memory", 1))
                        .operator("z", op -> op.parallelism(2))
                        .stream("x", "y", stream -> stream.size(200).weights(1, 1, 1, 2, 2, 3, 1, 1, 5))
                        .stream("y", "z", stream -> stream.grouping(Grouping.GLOBAL))
                        .together(List.of("z"))
                        .minThroughput(150));
        if ((variant & 1) != 0) {
            Selection sources = Selection.of("wide", "a");
            problem.rule(UserRule.hard("seats", Measures.sumOver(3, Scope.RACK, sources, operator -> 1)))
                    .rule(UserRule.hard("licence", Measures.nodesOver(2, Selection.of("skewed", "y"))))
                    .rule(UserRule.soft("near", 2, Measures.together(Scope.RACK, sources, Selection.of("skewed", "z"))))
                    .rule(UserRule.hard("own", placement -> 1 + placement.nodeOf(0)));
        }
        return problem.build();
    }
}
