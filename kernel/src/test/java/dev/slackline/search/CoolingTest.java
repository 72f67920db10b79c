package dev.slackline.search;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.heuristic.Deadline;
import org.junit.jupiter.api.Test;

class CoolingTest {
    @Test
    void aFlightLandsInTheLastCycleWhateverTheRoundOff() {
        for (int cycles = 1; cycles <= 200; cycles++) {
            Cooling cooling = new Cooling();
            cooling.restart(Double.POSITIVE_INFINITY);
            for (int cycle = 0; cycle < cycles; cycle++) {
                assertFalse(cooling.isOver());
                Shift shift = Shift.ofCycle(Deadline.never(), cycle, cycles);
                cooling.goesOn(shift, 0);
                cooling.goesOn(shift, Shift.STEPS);
            }
            assertTrue(cooling.isOver(), cycles + " cycles");
        }
    }
}
