package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.Shrinkable;

/** A property proves nothing about cases that are never generated. */
class ProblemsTest {
    static List<Problem> sample(Arbitrary<Problem> problems, int count) {
        return problems.generator(1000).stream(new Random(1))
                .limit(count)
                .map(Shrinkable::value)
                .toList();
    }

    @Example
    void everyFieldOfTheProblemFileOccurs() {
        String files = sample(Problems.tiny(), 300).stream().map(Expect::json).collect(Collectors.joining());
        String words = """
                exclusive variability contention maxLatency minThroughput together apart parallelism work costs rate
                selectivity demands state requires maxPerNode maxPerRack size share fields all global forward weights
                feedback maxUtilization latency crossRackLatency links count speed cores failureProbability
                backgroundLoad bandwidth rack labels resources idlePower maxPower alwaysOn draining lowerStates
                wait concurrency hotShare apartRacks rackLinks remoteWorkPerTuple remoteWorkPerByte pricePerHour
                crossRackPricePerGB minParallelism maxParallelism partitions totalDemands totalState rackSkew""";
        assertEquals(
                List.of(),
                Stream.of(words.split("\\s", -1))
                        .filter(word -> !files.contains('"' + word + '"'))
                        .toList());
    }

    @Example
    void everyRuleGetsBroken() {
        List<String> broken = sample(Problems.small(), 300).stream()
                .flatMap(problem -> Limits.brokenBy(new Outcome(Walk.scattered(new Expansion(problem), 1))).stream())
                .map(Limits.Broken::rule)
                .toList();
        assertEquals(
                List.of(),
                Limits.RULES.stream().filter(rule -> !broken.contains(rule)).toList());
    }

    @Example
    void tinyProblemsAreOftenFeasibleAndOftenNot() {
        List<Problem> problems = sample(Problems.tiny(), 100);
        Predicate<Problem> feasible =
                problem -> new BruteForce(problem).optimum(Objective.LATENCY).isPresent();
        assertShare(problems, feasible, 0.4);
        assertShare(problems, feasible.negate(), 0.1);
    }

    @Example
    void wideProblemsReachTheKernelsBundles() {
        List<Graph> graphs =
                sample(Problems.wide(), 300).stream().map(Terms::compile).toList();
        assertShare(graphs, graph -> graph.bundles.length > 0, 0.5);
        assertShare(graphs, graph -> graph.bundles.length > 0 && graph.network.linkEnd.length > 0, 0.15);
        assertShare(
                graphs,
                graph -> Stream.of(graph.bundles).anyMatch(bundle -> bundle.firstSender == bundle.firstReceiver),
                0.05);
    }

    private static <T> void assertShare(List<T> cases, Predicate<T> wanted, double least) {
        double share = (double) cases.stream().filter(wanted).count() / cases.size();
        assertTrue(share >= least, () -> "only " + share + " of the cases");
    }
}
