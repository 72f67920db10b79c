package dev.slackline.online;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slackline.Rows;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import org.junit.jupiter.api.Test;

class EnergyMeterTest {
    private final Problem problem = Problem.builder()
            .application("app", app -> app.operator("a", op -> op.work(0.5).rate(1)))
            .nodes("n", 2, node -> node.idlePower(60).maxPower(100).lowerState(0.5, 30, 40))
            .build();
    private final EnergyMeter meter = new EnergyMeter(problem.cluster());

    @Test
    void sumsEachNodesPowerOverItsIntervals() {
        meter.record(0, "n-0", 0, 0.25);
        meter.record(5, "n-1", 1, 2);
        meter.record(10, "n-0", 0, 0.5);
        meter.switchOff(30, "n-0");
        double equation25 = 0.6 * 100 * 30 + 0.4 * 100 * (0.25 * 10 + 0.5 * 20);
        assertEquals(equation25, meter.joules(45, "n-0"), 1e-9);
        assertEquals(equation25 + 40 * 40, meter.joules(45), 1e-9);
    }

    @Test
    void aResultSwitchesOffTheNodesThatItDoesNotUse() {
        meter.record(0, Slackline.evaluate(problem, Rows.of("a", "n-0")));
        meter.record(10, Slackline.evaluate(problem, Rows.of("a", "n-1")));
        assertEquals(800, meter.joules(30, "n-0"), 1e-9);
        assertEquals(2400, meter.joules(30), 1e-9);
    }

    @Test
    void aRefusedReadingLeavesNoTrace() {
        meter.record(10, "n-0", 0, 0);
        assertThrows(InvalidInputException.class, () -> meter.record(9, "n-0", 0, 1));
        assertThrows(InvalidInputException.class, () -> meter.record(50, "n-0", 2, 1));
        assertThrows(InvalidInputException.class, () -> meter.record(50, "n-0", 0, Double.NaN));
        assertThrows(InvalidInputException.class, () -> meter.switchOff(50, "n-2"));
        assertEquals(600, meter.joules(20));
    }
}
