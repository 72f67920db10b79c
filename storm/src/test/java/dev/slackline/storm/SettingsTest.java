package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.storm.internal.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

/** Which value holds after storm.yaml has changed under a submitted topology. */
class SettingsTest {
    private static final String REBALANCE = "slackline.rebalance";
    private static final String COOLDOWN = "slackline.cooldown";

    private final List<String> warnings = new ArrayList<>();

    /** The configuration that Nimbus saves for a topology. */
    private static Map<String, Object> submitted(Map<String, Object> stormYaml, Map<String, Object> own) {
        var nimbus = new FakeNimbus();
        nimbus.conf.putAll(stormYaml);
        return Utils.merge(nimbus.run().conf, own);
    }

    @Test
    void anInheritedValueFollowsStormYamlAndTheTopologysOwnStays() {
        var saved = submitted(
                Map.of(COOLDOWN, "1m", REBALANCE, true, "slackline.max.utilization", 0.5),
                Map.of("slackline.max.utilization", 0.6));
        var settings = new Settings(Map.of(COOLDOWN, "2m", "slackline.max.utilization", 0.7), saved, warnings);
        assertEquals(Duration.ofMinutes(2), settings.cooldown);
        assertFalse(settings.rebalance);
        assertEquals(0.6, settings.maxUtilization);
        assertEquals(List.of(), warnings);
    }

    @Test
    void switchingRebalanceOffReachesEveryTopology() {
        Map<String, Object> on = Map.of(REBALANCE, true);
        for (Map<String, Object> saved : List.of(on, submitted(on, Map.of()), submitted(Map.of(), on))) {
            assertFalse(new Settings(Map.of(REBALANCE, false), saved, warnings).rebalance);
        }
        assertEquals("Ignored slackline.rebalance = true in the topology: storm.yaml now says false", warnings.get(0));
    }

    @Test
    void aTopologyCanOptInWhereRebalanceWasOffAtItsSubmission() {
        Map<String, Object> off = Map.of(REBALANCE, false);
        assertTrue(new Settings(off, submitted(off, Map.of(REBALANCE, true)), warnings).rebalance);
    }

    @Test
    void anOlderTopologyKeepsItsValuesUnlessTheyAreEvidentlyACopy() {
        Map<String, Object> now = Map.of(COOLDOWN, "2m", "slackline.monitor.interval", "5s");
        assertEquals(Duration.ofMinutes(1), new Settings(now, Map.of(COOLDOWN, "1m"), warnings).cooldown);
        assertEquals(
                Duration.ofMinutes(2),
                new Settings(now, Map.of(COOLDOWN, "1m", "slackline.monitor.interval", "9s"), warnings).cooldown);
    }
}
