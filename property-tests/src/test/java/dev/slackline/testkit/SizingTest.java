package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Capacity;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.SizedOperator;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SizingTest implements Generated {
    private static final Options COST =
            Options.iterations(3).withThreads(1).withObjective(Objective.parse("cost,nodesUsed"));

    /** Two or three operators with ranges, on three priced nodes. Each field of the model turns up now and then. */
    private static Problem drawn(long seed) {
        Random random = new Random(seed);
        Consumer<Runnable> sometimes = change -> {
            if (random.nextInt(8) == 0) {
                change.run();
            }
        };
        Application.Builder application = Application.builder("a");
        int operators = 2 + random.nextInt(2);
        for (int k = 0; k < operators; k++) {
            Operator.Builder operator = Operator.builder("o" + k)
                    .work(0.001 * (1 + random.nextInt(4)))
                    .rate(k == 0 ? 40 + random.nextInt(60) : 0)
                    .demand("memory", random.nextInt(3));
            sometimes.accept(() -> operator.cost("n" + random.nextInt(3), 0.0005));
            sometimes.accept(() -> operator.wait(0.004).concurrency(2));
            sometimes.accept(() -> operator.selectivity(0.5));
            sometimes.accept(() -> operator.totalDemands(Map.of("memory", 4.0)));
            sometimes.accept(() -> operator.partitions(2 + random.nextInt(3)));
            sometimes.accept(() -> operator.maxPerNode(1));
            sometimes.accept(() -> operator.maxPerRack(1));
            if (k == 1) {
                sometimes.accept(() -> operator.rackSkew(1));
            } else {
                sometimes.accept(() -> operator.requires("ssd"));
            }
            application.operator(operator.maxParallelism(k == 2 ? 1 : 2 + k).build());
            if (k > 0) {
                Grouping grouping = List.of(Grouping.values()).get(random.nextInt(5));
                double hotShare = grouping == Grouping.FIELDS && random.nextBoolean() ? 0.3 : 0;
                application.stream(
                        "o" + (k - 1),
                        "o" + k,
                        stream -> stream.size(100).grouping(grouping).hotShare(hotShare));
            }
        }
        if (random.nextInt(3) == 0) {
            application.maxLatency(0.01 + 0.03 * random.nextDouble());
        }
        sometimes.accept(() -> application.minThroughput(300));
        sometimes.accept(() -> application.apart(List.of("o0", "o1")));
        sometimes.accept(() -> application.together(List.of("o0", "o" + (operators - 1))));
        Problem.Builder problem =
                Problem.builder().application(application.build()).cluster(cluster -> cluster.latency(0.001));
        sometimes.accept(() -> problem.cluster(cluster -> cluster.remoteWorkPerTuple(0.001)));
        sometimes.accept(() -> problem.rule(UserRule.hard(
                "own",
                Measures.cost(
                        Selection.all(),
                        (instance, node) ->
                                instance.operator().equals("o0") && node.id().equals("n1") ? 1 : 0))));
        for (int k = 0; k < 3; k++) {
            problem.node("n" + k, node -> {
                node.cores(1 + random.nextInt(4))
                        .speed(0.5 + random.nextInt(3) / 2.0)
                        .resource("memory", 3 + random.nextInt(8))
                        .pricePerHour(1 + random.nextInt(9))
                        .label(random.nextInt(4) == 0 ? "disk" : "ssd")
                        .rack("r" + random.nextInt(3));
                sometimes.accept(() -> node.bandwidth(8000));
                sometimes.accept(() -> node.backgroundLoad(0.4));
                sometimes.accept(() -> node.failureProbability(0.2));
                sometimes.accept(() -> node.alwaysOn(true));
            });
        }
        return problem.build();
    }

    @Property(tries = 80, seed = "1")
    void sizeEqualsBruteForce(@ForAll long seed, @ForAll Sizing.Loss loss) {
        Problem problem = drawn(seed);
        SizedProblem sized = Slackline.size(problem, Sizing.forLoad(2).withSurvivalOf(loss), COST);
        double least = cheapest(
                problem.withOperator(
                        "a",
                        "o0",
                        operator -> operator.rate(2 * operator.build().rate())),
                0,
                loss);
        Expect.about(problem, () -> {
            Expect.same("whether there is an answer", Double.isFinite(least), sized.found());
            ResultAudit.check(sized.problem(), sized.result());
            if (sized.found()) {
                Expect.close("the cost", least, sized.result().cost());
                Expect.that(
                        sized.result().feasible() && sized.bound() <= least * (1 + Expect.ROUND_OFF),
                        () -> "the bound is " + sized.bound());
                checkLosses(sized, loss);
            }
        });
    }

    private static double cheapest(Problem problem, int operator, Sizing.Loss loss) {
        Application application = problem.applications().get(0);
        if (operator < application.operators().size()) {
            Operator ranged = application.operators().get(operator);
            return IntStream.rangeClosed(
                            1,
                            Math.min(
                                    ranged.maxParallelism(), ranged.partitions().orElse(9)))
                    .filter(width -> operator == 0
                            || application.streams().get(operator - 1).grouping() != Grouping.FORWARD
                            || width
                                    == application.operators().get(operator - 1).parallelism())
                    .mapToDouble(width -> cheapest(
                            problem.withOperator("a", "o" + operator, fields -> fields.parallelism(width)),
                            operator + 1,
                            loss))
                    .min()
                    .orElse(Double.POSITIVE_INFINITY);
        }
        List<Node> catalogue = problem.cluster().nodes();
        double least = Double.POSITIVE_INFINITY;
        for (int bits = 1; bits < 1 << catalogue.size(); bits++) {
            List<Node> nodes = BitSet.valueOf(new long[] {bits}).stream()
                    .mapToObj(catalogue::get)
                    .toList();
            // A rack without a chosen node still counts for rackSkew, so its nodes stay eligible, and are too busy.
            List<Node> all = catalogue.stream()
                    .map(node -> nodes.contains(node)
                            ? node
                            : node.toBuilder()
                                    .backgroundLoad(9)
                                    .draining(nodes.stream()
                                            .anyMatch(each -> each.rack().equals(node.rack())))
                                    .build())
                    .toList();
            Problem chosen =
                    problem.toBuilder().cluster(cluster -> cluster.nodes(all)).build();
            double cost = nodes.stream().mapToDouble(Node::pricePerHour).sum();
            if (cost < least
                    && nodes.containsAll(
                            catalogue.stream().filter(Node::alwaysOn).toList())
                    && new BruteForce(chosen).optimum(Objective.LATENCY).isPresent()
                    && nodes.stream()
                            .allMatch(lost -> new BruteForce(without(chosen, lost, loss))
                                    .optimum(Objective.LATENCY)
                                    .isPresent())) {
                least = cost;
            }
        }
        return least;
    }

    private static Problem without(Problem problem, Node lost, Sizing.Loss loss) {
        Predicate<Node> fails = node -> loss == Sizing.Loss.NODE
                ? node.id().equals(lost.id())
                : loss == Sizing.Loss.RACK && node.rack().equals(lost.rack());
        List<Node> nodes = problem.cluster().nodes().stream()
                .map(node -> node.toBuilder()
                        .draining(node.draining() || fails.test(node))
                        .build())
                .toList();
        return problem.toBuilder().cluster(cluster -> cluster.nodes(nodes)).build();
    }

    private static void checkLosses(SizedProblem sized, Sizing.Loss loss) {
        for (Node lost : loss == Sizing.Loss.NOTHING
                ? List.<Node>of()
                : sized.problem().cluster().nodes()) {
            Result after = Slackline.evaluate(without(sized.problem(), lost, loss), sized.afterLossOf(lost.id()));
            Expect.that(after.feasible(), () -> "after the loss of " + lost + ": " + after);
        }
    }

    @Property(tries = 40, seed = "2")
    void anyProblemGetsATrueAndRepeatableAnswer(
            @ForAll("small") Problem problem, @ForAll long seed, @ForAll boolean withRules) {
        Problem ruled = withRules ? OwnRules.add(problem, seed) : problem;
        Options options = Options.iterations(0).withObjective(Objective.parse("cost,nodesUsed"));
        SizedProblem sized = Slackline.size(ruled, Sizing.forLoad(1.5), options);
        Invariants.checkResult(sized.problem(), sized.result());
        assertEquals(sized.found(), sized.result().feasible());
        assertEquals(
                sized.result().placement(),
                Slackline.size(ruled, Sizing.forLoad(1.5), options.withThreads(1))
                        .result()
                        .placement());
    }

    /** Each job fills one node of its own kind exactly, and any other node costs more for what it has. */
    @Property(tries = 4, seed = "4")
    void aPlantedPlanIsFound(@ForAll long seed, @ForAll Sizing.Loss loss) {
        Random random = new Random(seed);
        Problem.Builder problem = Problem.builder();
        int machines = 2 * (6 + random.nextInt(6));
        for (int job = 0; job < machines; job++) {
            int width = 4 << random.nextInt(2);
            problem.application(
                    "j" + job,
                    app -> app.operator(
                            "o",
                            op -> op.rate(3200)
                                    .work(0.001)
                                    .minParallelism(width)
                                    .maxParallelism(32)
                                    .parallelism(width)));
        }
        for (String rack : List.of("a", "b", "c")) {
            problem.nodes(rack, 30, node -> node.rack(rack).cores(4).pricePerHour(1));
            problem.nodes(
                    rack + "-large", 30, node -> node.rack(rack).cores(8).pricePerHour(2.1 + random.nextDouble()));
        }
        SizedProblem sized = Slackline.size(problem.build(), Sizing.forLoad(1).withSurvivalOf(loss), COST);
        assertEquals(
                machines + (loss == Sizing.Loss.NODE ? 1 : loss == Sizing.Loss.RACK ? machines / 2 : 0),
                sized.result().cost(),
                1e-9);
        checkLosses(sized, loss);
    }

    @Example
    void oneGrownJobIsTheOnlyOneToChange() {
        Problem.Builder builder =
                Problem.builder().nodes("n", 20, node -> node.cores(8).pricePerHour(1));
        for (int job = 0; job < 8; job++) {
            builder.application(
                    "j" + job,
                    app -> app.operator("o", op -> op.rate(3000).work(0.001).maxParallelism(32)));
        }
        Problem problem = builder.build();
        Placement running =
                Slackline.size(problem, Sizing.forLoad(1), COST).result().placement();
        SizedProblem grown = Slackline.size(
                problem.withOperator("j3", "o", op -> op.rate(7500)),
                Sizing.forLoad(1).withRunning(running, Budget.unlimited()).withApplications(List.of("j3")),
                COST);
        assertEquals(
                List.of("j3"),
                grown.operators().stream()
                        .filter(each -> each.before() != each.after())
                        .map(SizedOperator::application)
                        .toList());
        assertEquals(
                List.of("j3"),
                grown.result().moves().orElseThrow().stream()
                        .map(move -> move.instance().application())
                        .distinct()
                        .toList());
        assertEquals(5, grown.result().cost());
    }

    @Example
    void aLossKeepsTheUsersRules() {
        Problem problem = Problem.builder()
                .application("j", app -> app.operator("a", op -> op.rate(100).work(1e-3)))
                .nodes("n", 3, node -> node.pricePerHour(1))
                .rule(UserRule.hard(
                        "budget",
                        Measures.cost(
                                Selection.all(), (instance, node) -> node.id().equals("n-0") ? 0 : 1)))
                .build();
        String advice = Slackline.size(problem, Sizing.forLoad(1).withSurvivalOf(Sizing.Loss.NODE), COST)
                .advice()
                .orElseThrow();
        assertTrue(advice.contains("the loss of node \"n-0\"") && advice.contains("budget"), advice);
    }

    @Example
    void capacityBearsALossAndNamesIt() {
        Problem problem = Problem.builder()
                .application(
                        "j",
                        app -> app.operator("a", op -> op.rate(800).work(1e-3).parallelism(8)))
                .nodes("small", 2, node -> node.cores(1))
                .node("large", node -> node.cores(2))
                .build();
        Capacity plain = Slackline.capacity(problem, COST);
        Capacity surviving = Slackline.capacity(problem, Sizing.Loss.NODE, COST);
        assertEquals(4, plain.factor(), 0.04);
        assertEquals(2, surviving.factor(), 0.02);
        assertEquals(2, surviving.bound(), 1e-6);
        assertEquals(Stop.DONE, surviving.stop());
        assertEquals(Optional.of("large"), surviving.loss());
    }

    @Example
    void aFleetBearsTheLossOfAnyNodeOrRack() {
        Problem fleet = Generator.of("fleet-rented").vertices(300).seed(2).generate();
        Problem priced = fleet.toBuilder()
                .cluster(cluster -> cluster.nodes(fleet.cluster().members().stream()
                        .map(node ->
                                node.toBuilder().pricePerHour(node.maxPower()).build())
                        .toList()))
                .build();
        double plain =
                Slackline.size(priced, Sizing.forLoad(0.5), COST).result().cost();
        for (Sizing.Loss loss : List.of(Sizing.Loss.NODE, Sizing.Loss.RACK)) {
            SizedProblem sized = Slackline.size(priced, Sizing.forLoad(0.5).withSurvivalOf(loss), COST);
            assertEquals(Optional.empty(), sized.advice());
            checkLosses(sized, loss);
            assertTrue(sized.result().cost() < 2 * plain, () -> sized.result().cost() + " against " + plain);
        }
    }

    @Example
    void aSearchThatIsCutShortDoesNotBlameThePartitions() {
        List<Double> weights = new Random(1).doubles(600, 1, 3).boxed().toList();
        Problem problem = Problem.builder()
                .application(
                        "job",
                        app -> app.operator(
                                "read",
                                op -> op.rate(200).work(1).partitions(weights).maxParallelism(600)))
                .nodes("n", 80, node -> node.cores(8).pricePerHour(1))
                .build();
        Options options = Options.iterations(0).withObjective(Objective.parse("cost"));
        SizedProblem cut = Slackline.size(problem, Sizing.forLoad(1), options.withCancellation(() -> true));

        assertTrue(Slackline.size(problem, Sizing.forLoad(1), options).found());
        assertFalse(cut.advice().orElseThrow().matches("(?s).*(skew|partitions).*"), cut.advice()::toString);
    }

    @Example
    void smallNodesAreFilledByPatterns() {
        // Only one of each operator fills a node, and 40 such nodes hold all.
        Problem problem = Problem.builder()
                .application(
                        "job",
                        app -> app.operator(
                                        "a",
                                        op -> op.parallelism(40)
                                                .demand("cpu", 1)
                                                .demand("memory", 9))
                                .operator(
                                        "b",
                                        op -> op.parallelism(40)
                                                .demand("cpu", 4)
                                                .demand("memory", 2))
                                .operator(
                                        "c",
                                        op -> op.parallelism(40)
                                                .demand("cpu", 3)
                                                .demand("memory", 5)))
                .nodes(
                        "fit",
                        50,
                        node -> node.resource("cpu", 8).resource("memory", 16).pricePerHour(1))
                .nodes(
                        "large",
                        50,
                        node -> node.resource("cpu", 16).resource("memory", 64).pricePerHour(3))
                .build();
        Options options = Options.iterations(0).withObjective(Objective.parse("cost"));

        assertEquals(
                41,
                Slackline.size(problem, Sizing.forLoad(1).withSurvivalOf(Sizing.Loss.NODE), options)
                        .result()
                        .cost());
    }

    @Example
    void aHotKeyIsNotWidenedAndTheAdviceNamesIt() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator("in", op -> op.rate(1000))
                                .operator("count", op -> op.work(0.001).maxParallelism(500))
                                .stream("in", "count", stream -> stream.hotShare(0.5)))
                .nodes("n", 4, node -> node.cores(8).pricePerHour(1))
                .build();

        assertEquals(
                2,
                Slackline.size(problem, Sizing.forLoad(1), COST)
                        .problem()
                        .applications()
                        .get(0)
                        .operators()
                        .get(1)
                        .parallelism());
        String advice = Slackline.size(problem, Sizing.forLoad(2), Options.iterations(0))
                .advice()
                .orElseThrow();
        assertTrue(advice.contains("No range helps: split the key"), advice);
    }

    @Property(tries = 40, seed = "3")
    void capacityIsWithinOnePercentOfTheTrueFactor(@ForAll("tiny") Problem problem) {
        Assume.that(problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .anyMatch(operator -> operator.rate() > 0));
        Capacity capacity = Slackline.capacity(problem, Options.iterations(10).withThreads(1));
        DoubleFunction<Problem> at = factor -> Variants.withNumbers(problem, "rate", rate -> rate * factor);
        DoublePredicate bearable = factor ->
                new BruteForce(at.apply(factor)).optimum(Objective.LATENCY).isPresent();
        double factor = capacity.factor();
        Expect.about(problem, () -> {
            if (factor == 0) {
                Expect.that(DoubleStream.of(1e-4, 0.1, 1, 4).noneMatch(bearable), () -> "it bears some load");
            } else if (Double.isInfinite(factor)) {
                Expect.that(bearable.test(1e9), () -> "it does not bear any load");
            } else {
                ResultAudit.check(at.apply(factor), capacity.result());
                Expect.that(
                        capacity.result().feasible() && capacity.limit().isPresent(),
                        () -> "it is " + capacity.result());
                Expect.that(!bearable.test(1.01 * factor), () -> "it bears more than " + factor);
                Expect.that(capacity.bound() >= factor, () -> "the bound is " + capacity.bound());
                Expect.close(
                        "the capacity of its placement",
                        factor,
                        Slackline.capacity(problem, capacity.result().placement())
                                .factor(),
                        1e6 * factor);
            }
        });
    }
}
