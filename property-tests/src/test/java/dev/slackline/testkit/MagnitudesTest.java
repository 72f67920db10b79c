package dev.slackline.testkit;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MagnitudesTest implements Generated {
    private static final List<String> FIELDS = List.of(
            "work",
            Variants.COSTS,
            "rate",
            "selectivity",
            "share",
            "size",
            "state",
            "variability",
            "latency",
            "crossRackLatency",
            "maxLatency",
            "minThroughput",
            "maxUtilization",
            "speed",
            "cores",
            "backgroundLoad",
            "bandwidth",
            "memory",
            "idlePower",
            "maxPower",
            "frequency",
            "failureProbability");
    private static final double[] EXTREMES = {
        0, Double.MIN_VALUE, 1e-300, 1e-100, 1e-30, Math.nextDown(1.0), 1e30, 1e90, 1e100, Double.MAX_VALUE
    };

    @Property(tries = 40, seed = "1")
    void whateverIsAcceptedGetsFiniteFigures(
            @ForAll("any") Problem ordinary, @ForAll("objectives") Objective objective, @ForAll long seed) {
        Problem problem = stretched(ordinary, new SplittableRandom(seed));
        for (String algorithm : Slackline.algorithms()) {
            Result result = AlgorithmsTest.place(
                    problem,
                    Options.iterations(1)
                            .withAlgorithm(algorithm)
                            .withObjective(objective)
                            .withThreads(1));
            List<Double> numbers = numbersOf(result);
            Expect.about(
                    problem,
                    () -> Expect.that(
                            numbers.stream().allMatch(number -> Double.isFinite(number) && number >= 0),
                            () -> algorithm + " gave " + numbers));
        }
    }

    /** Sets fields to extremes, as far as the model takes them. */
    private static Problem stretched(Problem ordinary, SplittableRandom random) {
        Problem problem = ordinary;
        for (int attempts = random.nextInt(3, 20); attempts > 0; attempts--) {
            double extreme = EXTREMES[random.nextInt(EXTREMES.length)];
            try {
                problem = Variants.withNumbers(
                        problem,
                        FIELDS.get(random.nextInt(FIELDS.size())),
                        number -> random.nextBoolean() ? extreme : number);
            } catch (InvalidInputException refusal) {
                Expect.that(!refusal.place().isEmpty(), () -> "the refusal names no place: " + refusal);
            }
        }
        return problem;
    }

    private static List<Double> numbersOf(Result result) {
        List<Double> numbers = new ArrayList<>(List.of(
                result.latency(),
                result.meanLatency(),
                result.power(),
                result.energy().orElse(0),
                result.traffic(),
                result.lowerBound()));
        result.applications()
                .forEach(row -> numbers.addAll(List.of(
                        row.latency(),
                        row.meanLatency(),
                        row.throughput(),
                        row.maxThroughput().orElse(0))));
        result.instances().forEach(row -> numbers.addAll(List.of(row.start(), row.finish(), row.slack())));
        result.nodes().forEach(row -> numbers.addAll(List.of(row.utilization(), row.power())));
        result.violations().forEach(row -> numbers.addAll(List.of(row.needed(), row.available())));
        return numbers;
    }
}
