package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;

/** Fails when placements get worse than the baseline. Seeds and iterations are fixed, so runs repeat. */
class QualityTest {
    /** A harmless change in how a search draws its random numbers moves single cases more than their mean. */
    private static final double TOLERANCE_OF_A_CASE = 1.05;

    private static final double TOLERANCE_OF_THE_MEAN = 1.01;
    private static final Options OPTIONS = Options.iterations(12);

    private static final String TAILORED = "fleet-tailored";
    private final Map<String, Double> figures = new LinkedHashMap<>();

    @Example
    void placementsAreNoWorse() throws IOException {
        for (String family : Generator.families()) {
            if (!family.equals(TAILORED)) {
                record(family, generator(family).generate(), "abc", "latency");
            }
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
        record("layered", layered, "re-stream", "latency");
        for (String family : List.of("fleet", "fleet-tight", "fleet-narrow", "fleet-rented")) {
            Problem fleet = Generator.of(family).vertices(1000).seed(7).generate();
            List.of("latency", "meanLatency", "power", "traffic", "nodesUsed")
                    .forEach(figure -> record(family + " of 1000", fleet, "abc", figure));
        }

        Problem cloud = ProblemFiles.read(Path.of("../datasets/examples/cloud.json"));
        List.of("latency", "cost", "throughput").forEach(figure -> record("cloud", cloud, "abc", figure));
        record("fleet of 1000", Generator.of("fleet").vertices(1000).seed(7).generate(), "abc", "throughput");
        record("cloud", cloud, "abc", "crossRackTraffic");
        Map<String, Double> ratios = Baseline.ratios("placements", figures);
        assertEquals(List.of(), Baseline.those(ratios, ratio -> ratio > TOLERANCE_OF_A_CASE), "ratios to the baseline");
        double mean = Math.exp(
                ratios.values().stream().mapToDouble(Math::log).average().orElseThrow());
        assertTrue(mean <= TOLERANCE_OF_THE_MEAN, () -> "the geometric mean is " + mean + " of " + ratios);
    }

    /** Few placements of this family are feasible, and the cycles to the first one vary much with the seed. */
    @Example
    void everySeedFitsATailoredFleet() {
        Problem problem = generator(TAILORED).generate();
        for (long seed = 1; seed <= 4; seed++) {
            Result result = Slackline.place(problem, Options.iterations(50).withSeed(seed));
            assertTrue(result.feasible(), result::toString);
        }
    }

    private static Generator generator(String family) {
        return Generator.of(family).vertices(200).seed(7);
    }

    private void record(String name, Problem problem, String algorithm, String figure) {
        Result result =
                Slackline.place(problem, OPTIONS.withAlgorithm(algorithm).withObjective(Objective.parse(figure)));
        assertTrue(result.feasible(), () -> name + ": " + result);
        figures.put(
                name + "," + algorithm + "," + figure,
                ResultAudit.check(problem, result).figure(figure));
    }
}
