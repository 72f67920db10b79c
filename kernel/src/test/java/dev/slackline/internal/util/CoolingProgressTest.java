package dev.slackline.internal.util;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CoolingProgressTest {
    @Test
    void aVisitLandsInTheLastCycleWhateverTheRoundOff() {
        for (int cycles = 1; cycles <= 200; cycles++) {
            CoolingProgress cooling = new CoolingProgress();
            cooling.restart(Double.POSITIVE_INFINITY);
            for (int cycle = 0; cycle < cycles; cycle++) {
                assertFalse(cooling.isOver());
                WorkSlice slice = WorkSlice.ofCycle(Deadline.never(), cycle, cycles);
                cooling.goesOn(slice, 0);
                cooling.goesOn(slice, WorkSlice.STEPS);
            }
            assertTrue(cooling.isOver(), cycles + " cycles");
        }
    }
}
