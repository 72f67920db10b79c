package dev.slackline.bench.experiment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.online.Controller;
import org.junit.jupiter.api.Test;

class FleetDayTest {
    @Test
    void theControllerRestsInSteadyHoursAndMendsMoreThanReStream() {
        FleetDay day = new FleetDay(400, 3);
        FleetDay.Outcome ours = day.under(
                Controller.builder("slackline").options(Options.iterations(2)).build());
        assertEquals(0, ours.steadyMoves());
        assertTrue(
                ours.secondsOfViolation()
                        < day.under(Controller.builder("re-stream").build()).secondsOfViolation(),
                ours::toString);
        assertTrue(ours.moves() < 150, ours::toString);
    }
}
