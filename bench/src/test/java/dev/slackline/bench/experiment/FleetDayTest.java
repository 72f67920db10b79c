package dev.slackline.bench.experiment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import org.junit.jupiter.api.Test;

class FleetDayTest {
    /** As a share of the latency, on a fleet of 400 instances. */
    private static final double PRICE_OF_A_MOVE = 0.005;

    @Test
    void theControllerRestsInSteadyHoursAndMendsMoreThanReStreamInFewerMoves() {
        FleetDay day = new FleetDay(400, 3);
        FleetDay.Outcome ours = day.under(
                Controller.builder("slackline").options(Options.iterations(2)).build());
        FleetDay.Outcome theirs = day.under(Controller.builder("re-stream").build());
        assertEquals(0, ours.steadyMoves());
        assertTrue(ours.secondsOfViolation() < theirs.secondsOfViolation(), ours + " against " + theirs);
        assertTrue(ours.moves() < theirs.moves(), ours + " against " + theirs);
    }

    @Test
    void newcomersNeverPutAJobOfTheHighestPriorityInViolation() {
        FleetDay.Admissions day = new FleetDay(400, 3)
                .withPriorities(Controller.builder("slackline")
                        .options(Options.iterations(0))
                        .build());
        assertTrue(day.stopped() > 0, "the urgent job must fill the cluster");
        assertEquals(0, day.harmed());
        assertEquals(0, day.oversizedRan());
        assertEquals(0, day.urgentWaited());
    }

    @Test
    void whereForcedMovesCanKeepEveryLimitADrainBringsOnlyThoseThatGainTheirPrice() {
        Options options = Options.iterations(2);
        int mended = 0;
        for (long seed = 1; seed <= 10; seed++) {
            Problem fleet = Generator.of("fleet-tight").vertices(400).seed(seed).generate();
            Placement running = Slackline.place(fleet, options).placement();
            Problem drained =
                    fleet.withNode(running.assignments().values().iterator().next(), node -> node.draining(true));
            Budget forcedOnly = Budget.unlimited().withMaxMoves(0);
            Result forced = Slackline.replan(drained, running, options, forcedOnly);
            if (forced.feasible()) {
                mended++;
                Plan plan = Controller.builder("slackline")
                        .options(options)
                        .build()
                        .step(Observation.builder(0, drained, running).build());
                assertTrue(plan.result().feasible(), "seed " + seed);
                long further =
                        plan.moves().stream().filter(move -> !move.forced()).count();
                double gain = 1 - plan.result().latency() / forced.latency();
                assertTrue(further == 0 || gain >= PRICE_OF_A_MOVE * (double) further, "seed " + seed + ": " + plan);
            }
        }
        assertTrue(mended >= 5, "forced moves were enough for only " + mended);
    }
}
