package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.dealt;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayTest {
    private static final Problem FORK = Problem.builder()
            .timing(Timing.EXCLUSIVE)
            .application(
                    "g",
                    app -> app
                            .operator("a", op -> op.work(2))
                            .operator("b", op -> op.work(3))
                            .operator("c", op -> op.work(4))
                            .operator("end", op -> {})
                            .stream("a", "b", stream -> stream.size(10))
                            .stream("a", "c", stream -> stream.size(1))
                            .stream("b", "end", stream -> stream.size(1))
                            .stream("c", "end", stream -> stream.size(1)))
            .nodes("n", 3, node -> node.cores(4).bandwidth(1).idlePower(10).maxPower(15))
            .build();

    private static Placement inOrder(String... operators) {
        Placement.Builder placement = Placement.builder();
        for (String operator : operators) {
            placement.assign(Instance.of("g", operator, 0), "n-0");
        }
        return placement.build();
    }

    @Test
    void aPassWaitsForInputsAndCountsIdleEnergyToItsEnd() {
        Simulation pass = simulate(FORK, 1, "n-0", "n-0", "n-1", "n-0");
        assertEquals(8, first(pass).meanLatency());
        assertEquals(8, pass.duration());
        assertEquals(2 * 10 * 8 + 5 * 9, pass.energy(), 1e-9);
        assertEquals(30, pass.timeline().get(120).power(), 1e-9);
        assertEquals(20, pass.timeline().get(239).power(), 1e-9);
    }

    @Test
    void aNodeRunsOneTaskAtATimeAndATaskOfNoLengthTakesNoTurn() {
        Simulation pass = Simulator.run(
                FORK, inOrder("end", "a", "c", "b"), Scenario.builder().build());
        assertEquals(9, first(pass).p99());
    }

    @Test
    void anOrderAgainstTheGraphIsRefused() {
        Placement backwards = inOrder("b", "a", "c", "end");
        Scenario scenario = Scenario.builder().build();
        Exception refusal = assertThrows(InvalidInputException.class, () -> Simulator.run(FORK, backwards, scenario));
        assertTrue(refusal.getMessage().contains("contradicts the graph"));
    }

    /** Tiles have waits and remote work, which exclusive timing refuses. */
    static List<String> families() {
        return Generator.families().stream()
                .filter(family -> !family.equals("tiled"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("families")
    void aPassAgreesWithTheEvaluator(String family) {
        Problem problem = Generator.of(family).vertices(60).generate().toBuilder()
                .timing(Timing.EXCLUSIVE)
                .build();
        Result result = Slackline.place(problem, Options.iterations(0).withAlgorithm("heft"));
        Simulation pass =
                Simulator.run(problem, result.placement(), Scenario.builder().build());
        double finishes = pass.applications().stream()
                .mapToDouble(ApplicationFigures::meanLatency)
                .sum();
        assertEquals(result.latency(), finishes, 1e-9 * finishes);
        assertEquals(result.energy().orElseThrow(), pass.energy(), 1e-9 * pass.energy());
    }

    @Test
    void aTraceIsRefused() {
        Scenario scenario =
                Scenario.builder().trace(Trace.builder().down(1, "n-0").build()).build();
        assertThrows(InvalidInputException.class, () -> Simulator.run(FORK, dealt(FORK, "n-0"), scenario));
    }
}
