package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.written;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class GeneratorTest {
    @Provide
    Arbitrary<String> families() {
        return Arbitraries.of(Generator.families());
    }

    @Property(tries = 450, seed = "4")
    void everyProblemHasItsSizeAndFits(
            @ForAll("families") String family,
            @ForAll @IntRange(min = 1, max = 400) int vertices,
            @ForAll @IntRange(min = 1, max = 40) int nodes,
            @ForAll boolean contention,
            @ForAll long seed) {
        Generator generator = Generator.of(family)
                .vertices(vertices)
                .nodes(nodes)
                .contention(contention)
                .seed(seed);
        Result result = Slackline.evaluate(generator.generate(), generator.placement());
        assertTrue(result.feasible(), result.violations()::toString);
        assertEquals(vertices, result.instances().size());
        assertEquals(nodes, generator.generate().cluster().members().size());
        assertEquals(contention, generator.generate().contention());
        if (family.startsWith("planted")) {
            assertEquals(Generator.PLANTED_LATENCY, result.latency());
            assertEquals(Generator.PLANTED_LATENCY, plainBound(generator.generate()), 1e-9);
        }
    }

    /** No placement beats the work per node in exclusive timing, nor in either timing the longest path of work. */
    private static double plainBound(Problem problem) {
        Application graph = problem.applications().get(0);
        Problem unhindered =
                Problem.builder().application(graph).node("any", node -> {}).build();
        Placement.Builder onOne = Placement.builder();
        graph.operators().forEach(task -> onOne.assign(Instance.of(graph.id(), task.id(), 0), "any"));
        double longestPath = Slackline.evaluate(unhindered, onOne.build()).latency();
        double work = graph.operators().stream().mapToDouble(Operator::work).sum();
        return problem.timing() == Timing.EXCLUSIVE
                ? Math.max(longestPath, work / problem.cluster().members().size())
                : longestPath;
    }

    @Property(seed = "5")
    void theSeedDecidesAndTheFileReadsBack(@ForAll("families") String family) {
        String file = written(Generator.of(family).seed(7).generate());
        assertEquals(file, written(Generator.of(family).seed(7).generate()));
        assertEquals(file, written(Samples.read(file)));
        assertNotEquals(
                Samples.outline(Samples.read(file)),
                Samples.outline(Generator.of(family).generate()));
    }

    @Example
    void theLoadFillsThreeQuartersOfTheCluster() {
        Generator generator = Generator.of("layered").vertices(1000).nodes(48);
        Problem problem = generator.generate();
        double work = Slackline.evaluate(problem, generator.placement()).nodes().stream()
                .mapToDouble(node -> node.utilization()
                        * problem.cluster()
                                .nodes()
                                .get(Integer.parseInt(node.id().substring(1)))
                                .speed())
                .sum();
        assertEquals(0.75, work / (16 * (1.6 + 1 + 0.7) * 0.8), 0.01);
    }

    @Example
    void badSettingsAreRefused() {
        assertTrue(assertThrows(InvalidInputException.class, () -> Generator.of("tre"))
                .reason()
                .contains("\"tree\""));
        assertThrows(InvalidInputException.class, () -> Generator.of("tree").vertices(2_000_000_000));
        assertThrows(InvalidInputException.class, () -> Generator.of("tree").nodes(0));
    }
}
