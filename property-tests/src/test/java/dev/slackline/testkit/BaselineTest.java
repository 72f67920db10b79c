package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.Example;

class BaselineTest {
    @Example
    void aRenewalEntersGainsAndNewCasesButNoLoss() throws IOException {
        Path file = Files.createTempFile("baseline", ".csv");
        try {
            Baseline baseline = new Baseline(file, Math::min);
            baseline.renew(Map.of("gains,latency", 2.0, "loses,latency", 2.0, "left out,power", 2.0));
            baseline.renew(Map.of("gains,latency", 1.0, "loses,latency", 3.0, "new,power", 4.0));
            assertEquals(
                    Map.of("gains,latency", 1.0, "loses,latency", 2.0, "left out,power", 2.0, "new,power", 4.0),
                    baseline.read());
        } finally {
            Files.delete(file);
        }
    }
}
