package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;

/** Fails when placements get worse than the best ever recorded. Seeds and iterations are fixed, so runs repeat. */
class QualityTest {
    /** A harmless change in how a search draws its random numbers moves single cases more than their mean. */
    private static final double TOLERANCE_OF_A_CASE = 1.05;

    private static final double TOLERANCE_OF_THE_MEAN = 1.01;
    private static final Options OPTIONS = Options.iterations(12);

    private final Map<String, Double> figures = new LinkedHashMap<>();

    @Example
    void placementsAreNoWorse() throws IOException {
        for (String family : Generator.families()) {
            record(family, generator(family).generate(), "abc", "latency");
        }
        Problem layered = generator("layered").generate();
        record("layered with contention", generator("layered").contention(true).generate(), "abc", "latency");
        record(
                "layered and exclusive",
                layered.toBuilder().timing(Timing.EXCLUSIVE).build(),
                "abc",
                "latency");
        List.of("meanLatency", "power", "traffic", "nodesUsed")
                .forEach(figure -> record("layered", layered, "abc", figure));
        Problem tree = generator("tree").vertices(2000).generate();
        List.of("traffic", "crossRackTraffic").forEach(figure -> record("tree of 2000", tree, "abc", figure));
        record("layered and exclusive", Variants.exclusive(layered), "abc", "traffic");
        record("layered", layered, "re-stream", "latency");
        for (String family : List.of("fleet", "fleet-tight", "fleet-narrow", "fleet-rented")) {
            Problem fleet = Generator.of(family).vertices(1000).seed(7).generate();
            List.of("latency", "meanLatency", "power", "traffic", "nodesUsed")
                    .forEach(figure -> record(family + " of 1000", fleet, "abc", figure));
        }

        Problem cloud = cloud();
        List.of("latency", "cost", "throughput").forEach(figure -> record("cloud", cloud, "abc", figure));
        record("fleet of 1000", Generator.of("fleet").vertices(1000).seed(7).generate(), "abc", "throughput");
        record("cloud", cloud, "abc", "crossRackTraffic");
        compareWith("placements");
    }

    @Example
    void laterFiguresAreNoWorse() throws IOException {
        Problem tree = generator("tree").generate();
        for (String first : List.of("nodesUsed", "power")) {
            for (String later : List.of("latency", "traffic")) {
                Result result = Slackline.place(tree, Options.iterations(40).withObjective(Objective.of(first, later)));
                record("tree,before " + later, tree, result, first);
                record("tree,after " + first, tree, result, later);
            }
        }
        compareWith("later-figures");
    }

    @Example
    void placementsInSmallRacksAreNoWorse() throws IOException {
        Problem fleet =
                Variants.withoutServiceLevels(generator("fleet").vertices(600).generate());
        for (int size = 1; size <= 3; size++) {
            Problem problem = Variants.inRacksOf(fleet, size);
            record("fleet in racks of " + size, problem, "abc", "latency");
            record("fleet in racks of " + size, problem, "abc", "meanLatency");
        }
        record("fleet in racks of 2", Variants.inRacksOf(fleet, 2), "abc", "crossRackTraffic");
        record("tenants in racks of 2", Variants.inRacksOf(generator("tenants").generate(), 2), "abc", "latency");
        compareWith("small-racks");
    }

    @Example
    void replansAreNoWorse() throws IOException {
        Generator fleet = generator("fleet").vertices(600);
        Problem problem = fleet.generate();
        Placement plain = fleet.placement();
        for (String figure : List.of("latency", "power", "traffic", "throughput")) {
            recordReplan("fleet", problem, plain, 40, figure);
        }
        recordReplan("fleet", problem, plain, 150, "nodesUsed");

        String lost = Slackline.evaluate(problem, plain).nodes().get(0).id();
        Problem afterLoss = problem.withNode(lost, node -> node.draining(true));
        recordReplan("fleet without a node", afterLoss, plain, 10, "latency");
        recordReplan("fleet without a node", afterLoss, plain, 100, "latency");
        Problem risen = Variants.withoutServiceLevels(Variants.withLoad(problem, 1.15));
        recordReplan("fleet under more load", risen, plain, 60, "latency");

        for (String family : List.of("layered", "tenants")) {
            Generator graph = generator(family);
            recordReplan(family, graph.generate(), graph.placement(), 30, "latency");
        }
        Generator tree = generator("tree").vertices(1000);
        recordReplan("tree of 1000", tree.generate(), tree.placement(), 300, "latency");
        recordReplan("tree of 1000", tree.generate(), tree.placement(), 300, "traffic");
        Generator layered = generator("layered").vertices(100);
        recordReplan(
                "layered and exclusive", Variants.exclusive(layered.generate()), layered.placement(), 20, "latency");
        compareWith("replans");
    }

    @Example
    void sizesAreNoWorse() throws IOException {
        Problem cloud = cloud();
        recordSize("cloud", cloud, Sizing.forLoad(1), "cost");
        recordSize("cloud", cloud, Sizing.forLoad(3), "cost");
        recordSize("cloud", cloud, Sizing.forLoad(2).withSurvivalOf(Sizing.Loss.NODE), "cost");
        recordSize("cloud", cloud, Sizing.forLoad(3).withSurvivalOf(Sizing.Loss.RACK), "cost");
        Problem elastic = Variants.withOperators(
                generator("fleet-rented").nodes(16).generate(),
                // The keyed streams have weights, which fix the parallelism of their receivers.
                operator -> operator.rate() == 0
                        ? operator
                        : operator.toBuilder()
                                .maxParallelism(3 * operator.parallelism())
                                .build());
        recordSize("fleet-rented", elastic, Sizing.forLoad(1.5), "power");
        compareWith("sizes");
    }

    /** Few placements of this family are feasible, and the cycles to the first one vary much with the seed. */
    @Example
    void everySeedFitsATailoredFleet() {
        Problem problem = generator("fleet-tailored").generate();
        for (long seed = 1; seed <= 4; seed++) {
            Result result = Slackline.place(problem, Options.iterations(50).withSeed(seed));
            assertTrue(result.feasible(), result::toString);
        }
    }

    private static Problem cloud() throws IOException {
        return ProblemFiles.read(Path.of("../datasets/examples/cloud.json"));
    }

    private static Generator generator(String family) {
        return Generator.of(family).vertices(200).seed(7);
    }

    private void record(String name, Problem problem, String algorithm, String figure) {
        Result result =
                Slackline.place(problem, OPTIONS.withAlgorithm(algorithm).withObjective(Objective.parse(figure)));
        record(name + "," + algorithm, problem, result, figure);
    }

    private void recordReplan(String name, Problem problem, Placement running, int moves, String figure) {
        Budget budget = Budget.unlimited().withMaxMoves(moves).withMinGain(0);
        Result result = Slackline.replan(problem, running, fewCycles(figure), budget);
        record(name + "," + moves + " moves", problem, result, figure);
    }

    private void recordSize(String name, Problem problem, Sizing sizing, String figure) {
        SizedProblem sized = Slackline.size(problem, sizing, fewCycles(figure));
        String key = name + ",load " + sizing.load() + ",loss " + sizing.survives();
        assertTrue(sized.found(), () -> key + ": " + sized.advice());
        record(key, sized.problem(), sized.result(), figure);
    }

    private static Options fewCycles(String figure) {
        return Options.iterations(3).withObjective(Objective.parse(figure));
    }

    private void record(String name, Problem problem, Result result, String figure) {
        assertTrue(result.feasible(), () -> name + ": " + result);
        figures.put(name + "," + figure, ResultAudit.check(problem, result).figure(figure));
    }

    /** Each kind of call has a baseline of its own, so that gains in one hide no loss in another's mean. */
    private void compareWith(String baseline) throws IOException {
        Map<String, Double> ratios = Baseline.ofLeast(baseline).ratios(figures);
        assertEquals(List.of(), Baseline.those(ratios, ratio -> ratio > TOLERANCE_OF_A_CASE), "ratios to the best");
        double mean = Math.exp(
                ratios.values().stream().mapToDouble(Math::log).average().orElseThrow());
        assertTrue(mean <= TOLERANCE_OF_THE_MEAN, () -> "the geometric mean is " + mean + " of " + ratios);
    }
}
