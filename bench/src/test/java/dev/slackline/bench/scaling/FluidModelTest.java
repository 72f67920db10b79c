package dev.slackline.bench.scaling;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.bench.scaling.FluidModel.Outcome;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FluidModelTest {
    @Test
    void aRestartTakesAMinuteAndABacklogIsLate() {
        // Backlogs of 0, 2, 6, 2 and 0, on 2, 2, 8, 8 and 8 instances, against a reference of 2, 6, 6, 6 and 6.
        Outcome outcome =
                FluidModel.run(new double[] {1, 4, 4, 4, 4}, (minute, rate, backlog, now) -> backlog > 0 ? 8 : now);
        assertEquals(new Outcome(28.0 / 26, 1440.0 / 5, 0.2), outcome);
        assertEquals(FluidModel.capacity(360), FluidModel.capacity(719));
    }

    @Test
    void flinksRuleWaitsForItsWindowWidensToADivisorAndNarrowsAfterAnHour() {
        FlinkRule rule = new FlinkRule(FlinkRule.DEFAULTS);
        for (int minute = 0; minute < 19; minute++) {
            assertEquals(2, rule.next(minute, 4, 0, 2));
        }
        assertEquals(8, rule.next(19, 4, 0, 2));
        for (int minute = 20; minute < 100; minute++) {
            assertEquals(8, rule.next(minute, 1, 0, 8));
        }
        assertEquals(4, rule.next(100, 1, 0, 8));
    }

    @Test
    void throughBurstsTheControllerIsLessLateThanFlinksRuleAndCheaperThanItsTunedForm() {
        double[] rates = RescalingStudy.scaled(Arrays.copyOf(SyntheticRates.BURSTY.byMinute(2), 3 * 1440));
        Outcome ours = FluidModel.run(rates, new ControllerScaler(true));
        Outcome usual = FluidModel.run(rates, new FlinkRule(FlinkRule.DEFAULTS));
        Outcome tuned = FluidModel.run(rates, new FlinkRule(FlinkRule.TUNED));
        assertTrue(
                ours.late() < usual.late() && ours.cost() < tuned.cost(), ours + " against " + usual + " and " + tuned);
    }

    @Test
    void aFolderOfProfilesIsRead(@TempDir Path folder) throws IOException {
        assertThrows(InvalidInputException.class, () -> RescalingStudy.ofFolder(folder));
        Files.writeString(folder.resolve("flat.csv"), "timestamp,value\n2024-03-01 00:00,7\n2024-03-01 00:30,7\n");
        String table = RescalingStudy.ofFolder(folder);
        assertTrue(table.contains("| `slackline` | flat.csv | 1.00 | 0.0 | 0.00% |"), table);
    }
}
