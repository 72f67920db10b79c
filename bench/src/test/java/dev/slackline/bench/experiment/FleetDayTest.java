package dev.slackline.bench.experiment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.online.Controller;
import org.junit.jupiter.api.Test;

class FleetDayTest {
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
}
