package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Capacity;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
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
            Options.iterations(10).withThreads(1).withObjective(Objective.parse("cost,nodesUsed"));

    /** Two or three operators with ranges, on three priced nodes. */
    private static Problem drawn(long seed) {
        Random random = new Random(seed);
        Application.Builder application = Application.builder("a");
        int operators = 2 + random.nextInt(2);
        for (int k = 0; k < operators; k++) {
            Operator.Builder operator = Operator.builder("o" + k)
                    .work(0.001 * (1 + random.nextInt(6)))
                    .rate(k == 0 ? 40 + random.nextInt(60) : 0)
                    .demand("memory", random.nextInt(3));
            application.operator(operator.maxParallelism(k == 2 ? 1 : 2 + k).build());
            if (k > 0) {
                application.stream(
                        "o" + (k - 1),
                        "o" + k,
                        stream -> stream.size(100)
                                .grouping(random.nextInt(4) == 0 ? Grouping.FORWARD : Grouping.SHUFFLE));
            }
        }
        if (random.nextBoolean()) {
            application.maxLatency(0.01 + 0.03 * random.nextDouble());
        }
        Problem.Builder problem =
                Problem.builder().application(application.build()).cluster(cluster -> cluster.latency(0.001));
        for (int k = 0; k < 3; k++) {
            problem.node(
                    "n" + k,
                    node -> node.cores(1 + random.nextInt(4))
                            .speed(0.5 + random.nextInt(3) / 2.0)
                            .resource("memory", 3 + random.nextInt(8))
                            .pricePerHour(1 + random.nextInt(9))
                            .rack("r" + random.nextInt(3)));
        }
        return problem.build();
    }

    @Property(tries = 40, seed = "1")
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
            return IntStream.rangeClosed(
                            1, application.operators().get(operator).maxParallelism())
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
            Problem chosen =
                    problem.toBuilder().cluster(cluster -> cluster.nodes(nodes)).build();
            double cost = nodes.stream().mapToDouble(Node::pricePerHour).sum();
            if (cost < least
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
                .map(node -> node.toBuilder().draining(fails.test(node)).build())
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
