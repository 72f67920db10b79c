package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Prices in pipelined timing, which change nothing, against making the change on a second evaluator. */
class FleetPricesTest implements Generated {
    @Provide
    Arbitrary<Generator> fleets() {
        List<String> families = Generator.families().stream()
                .filter(family -> family.startsWith("fleet"))
                .toList();
        return Arbitraries.randomValue(random -> Generator.of(families.get(random.nextInt(families.size())))
                .vertices(60 + random.nextInt(200))
                .seed(random.nextInt(1000)));
    }

    @Property(tries = 300, seed = "1")
    void everyPriceIsWhatTheChangeGives(@ForAll("any") Problem given, @ForAll long seed) {
        Problem problem = given.toBuilder().timing(Timing.PIPELINED).build();
        Layout start = Walk.scattered(new Expansion(problem), seed);
        Expect.about(
                problem,
                () -> compare(
                        Slackline.evaluator(problem, start.placement()),
                        Slackline.evaluator(problem, start.placement()),
                        seed,
                        150));
    }

    /** First fit leaves many paths of equal length, and throughput limits near the rates are kept by some moves only. */
    @Property(tries = 40, seed = "2")
    void everyPriceOnAFleetIsWhatTheChangeGives(@ForAll("fleets") Generator fleet, @ForAll long seed) {
        Problem problem = withThroughputLimits(fleet);
        Expect.about(
                problem,
                () -> compare(
                        Slackline.evaluator(problem, fleet.placement()),
                        Slackline.evaluator(problem, fleet.placement()),
                        seed,
                        1000));
    }

    @Property(tries = 12, seed = "3")
    void everyStepOnAFleetAgreesWithTheReference(@ForAll("fleets") Generator fleet, @ForAll long seed) {
        Problem problem = withThroughputLimits(fleet);
        Random random = new Random(seed);
        List<Walk.Step> steps = random.ints(8, 0, 1_000_000)
                .mapToObj(subject -> new Walk.Step(
                        List.of(Walk.Kind.PRICED_MOVE, Walk.Kind.MOVE_OF_CRITICAL, Walk.Kind.SWAP)
                                .get(random.nextInt(3)),
                        subject,
                        random.nextInt(1_000_000),
                        Walk.Look.LATENCY))
                .toList();
        Expect.about(problem, () -> new Walk(problem, seed).take(steps));
    }

    @Example
    void aPathTooDeepForRecursionIsPricedExactly() {
        Problem problem = Problem.builder()
                .application("chain", app -> {
                    app.operator("0", op -> op.rate(100).work(2e-5).parallelism(2));
                    for (int step = 1; step < 5000; step++) {
                        int parallelism = step % 500 < 2 ? 10 : 2;
                        app.operator("" + step, op -> op.work(2e-5).parallelism(parallelism));
                        app.stream("" + (step - 1), "" + step);
                    }
                })
                .nodes("node", 20, node -> node.cores(2))
                .build();
        Layout start = Walk.scattered(new Expansion(problem), 1);
        compare(
                Slackline.evaluator(problem, start.placement()),
                Slackline.evaluator(problem, start.placement()),
                1,
                40);
    }

    private static Problem withThroughputLimits(Generator fleet) {
        Problem problem = fleet.generate();
        return problem.toBuilder()
                .applications(Slackline.evaluate(problem, fleet.placement()).applications().stream()
                        .map(result -> problem.applications().stream()
                                .filter(application -> application.id().equals(result.id()))
                                .findFirst()
                                .orElseThrow()
                                .toBuilder()
                                .minThroughput(0.99 * result.maxThroughput().orElse(1))
                                .build())
                        .toList())
                .build();
    }

    /** Prices moves, and swaps of near and of far vertices, and keeps one change in twenty. */
    private static void compare(Evaluator priced, Evaluator changed, long seed, int prices) {
        Random random = new Random(seed);
        int count = priced.vertexCount();
        for (int price = 0; price < prices && count > 0; price++) {
            int vertex = random.nextInt(count);
            int other = (vertex + random.nextInt(random.nextBoolean() ? count : 20)) % count;
            int node = random.nextBoolean() ? priced.nodeOf(other) : random.nextInt(priced.nodeCount());
            double scale = 1 + changed.figures().excess();
            if (random.nextBoolean()) {
                changed.swap(vertex, other);
                expectSame(changed.figures(), priced.priceSwap(vertex, other), scale);
            } else {
                changed.move(vertex, node);
                Expect.close("the latency after a move", changed.latency(), priced.latencyAfterMove(vertex, node));
                expectSame(changed.figures(), priced.priceMove(vertex, node), scale);
            }
            changed.undo();
            if (random.nextInt(20) == 0) {
                changed.move(vertex, node);
                priced.move(vertex, node);
            }
        }
    }

    private static void expectSame(Figures made, Figures price, double excessBefore) {
        Expect.close("latency", made.latency(), price.latency());
        Expect.close("meanLatency", made.meanLatency(), price.meanLatency());
        Expect.close("power", made.power(), price.power());
        Expect.close("traffic", made.traffic(), price.traffic());
        Expect.same("nodesUsed", made.nodesUsed(), price.nodesUsed());
        for (String rule : Limits.RULES) {
            Expect.same("whether " + rule + " holds", made.excess(rule) == 0, price.excess(rule) == 0);
            Expect.close(
                    "the excess of " + rule,
                    made.excess(rule),
                    price.excess(rule),
                    1 + made.excess(rule) + 1e-6 * excessBefore);
        }
    }
}
