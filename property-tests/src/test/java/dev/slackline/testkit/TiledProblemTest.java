package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TiledProblemTest implements Generated {
    @Property(tries = 8, seed = "1")
    void theWitnessIsFeasibleAndNoWorseThanTheGeneratorsPlacement(
            @ForAll long seed, @ForAll("objectives") Objective objective) {
        TiledProblem tiled = new TiledProblem(80, seed);
        Generator generator = Generator.of("tiled").vertices(80).seed(seed);
        Problem problem = tiled.problem();
        assertEquals(Expect.json(generator.generate()), Expect.json(problem));

        Result witness = Slackline.evaluate(problem, tiled.witness(objective));
        ResultAudit.check(problem, witness);
        assertTrue(witness.feasible(), witness::toString);
        String figure = objective.figures().get(0);
        double known = Slackline.evaluate(problem, generator.placement()).value(figure);
        assertTrue(witness.value(figure) <= known * (1 + Expect.ROUND_OFF), () -> witness + " against " + known);
    }

    @Example
    void tilesDrawOnEveryRule() {
        String files = LongStream.range(0, 40)
                .mapToObj(seed -> Expect.json(new TiledProblem(64, seed).problem()))
                .collect(Collectors.joining());
        String fields = "demands requires maxPerNode maxPerRack together apart apartRacks maxLatency minThroughput"
                + " bandwidth links rackLinks costs wait hotShare remoteWorkPerTuple lowerStates backgroundLoad";
        assertEquals(
                List.of(),
                Stream.of(fields.split(" "))
                        .filter(field -> !files.contains('"' + field + '"'))
                        .toList());
    }
}
