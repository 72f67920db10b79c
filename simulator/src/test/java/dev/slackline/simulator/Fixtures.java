package dev.slackline.simulator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;

/** Short ways to set up and check a run. */
final class Fixtures {
    private Fixtures() {}

    /** Deals the instances, as declared, to the given nodes in turn. */
    static Placement dealt(Problem problem, String... nodes) {
        Placement.Builder placement = Placement.builder();
        int turn = 0;
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                for (int index = 0; index < operator.parallelism(); index++) {
                    placement.assign(Instance.of(application.id(), operator.id(), index), nodes[turn++ % nodes.length]);
                }
            }
        }
        return placement.build();
    }

    static Scenario.Builder seconds(long duration) {
        return Scenario.builder().duration(Duration.ofSeconds(duration));
    }

    static Simulation simulate(Problem problem, long duration, String... nodes) {
        return Simulator.run(problem, dealt(problem, nodes), seconds(duration).build());
    }

    static ApplicationFigures first(Simulation simulation) {
        return simulation.applications().get(0);
    }

    static void assertWithinThreePercent(double expected, double actual) {
        assertEquals(expected, actual, 0.03 * expected);
    }

    static void assertBalanced(TupleCounts tuples) {
        assertEquals(
                tuples.offered() + tuples.emitted(),
                tuples.refused() + tuples.processed() + tuples.lost() + tuples.pending());
    }
}
