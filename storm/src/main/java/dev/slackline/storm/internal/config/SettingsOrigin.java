package dev.slackline.storm.internal.config;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Tells a topology's own settings from those it inherited. Nimbus saves its whole configuration into a topology at
 * submission, where a copy would override every later change to storm.yaml. So Nimbus' configuration gets one more key,
 * a record of its {@code slackline.*} values, which is saved along with them.
 */
public final class SettingsOrigin {
    static final String RECORD = "slackline.inherited";

    private static final List<String> CLUSTER_ONLY = List.of(Settings.MONITOR_INTERVAL, Settings.FILES_DIR);

    private SettingsOrigin() {}

    /** Adds the record to Nimbus' configuration. Call it before Nimbus accepts submissions. */
    public static void addRecord(Map<String, Object> nimbusConf) {
        try {
            nimbusConf.put(RECORD, settingsOf(nimbusConf));
        } catch (UnsupportedOperationException e) {
            LoggerFactory.getLogger(SettingsOrigin.class)
                    .warn("Nimbus' configuration is read-only: topologies keep the settings of their submission");
        }
    }

    /** The settings of a topology that override storm.yaml. */
    static Map<String, String> ownSettings(
            Map<String, Object> clusterConf, Map<String, Object> topologyConf, Collection<String> warnings) {
        Map<String, String> current = settingsOf(clusterConf);
        Map<String, String> own = settingsOf(topologyConf);
        Map<?, ?> inherited = topologyConf.get(RECORD) instanceof Map<?, ?> recorded ? recorded : Map.of();
        own.entrySet().removeAll(current.entrySet());
        own.entrySet().removeIf(entry -> entry.getValue().equals(inherited.get(entry.getKey())));
        // Without a record, another value for a cluster-only key shows that the copy is of an older storm.yaml.
        boolean outdated = !topologyConf.containsKey(RECORD)
                && CLUSTER_ONLY.stream().anyMatch(key -> own.containsKey(key) && current.containsKey(key));
        // Switching re-placement off stops it everywhere, except for a topology that opted in against that very value.
        boolean switchedOff =
                isFalse(current.get(Settings.REBALANCE)) && !isFalse(String.valueOf(inherited.get(Settings.REBALANCE)));
        current.forEach((key, value) -> {
            if ((outdated || (switchedOff && key.equals(Settings.REBALANCE))) && own.containsKey(key)) {
                warnings.add(
                        "Ignored " + key + " = " + own.remove(key) + " in the topology: storm.yaml now says " + value);
            }
        });
        return own;
    }

    private static boolean isFalse(@Nullable String value) {
        return "false".equalsIgnoreCase(value);
    }

    private static Map<String, String> settingsOf(Map<String, Object> conf) {
        Map<String, String> settings = new TreeMap<>();
        conf.forEach((key, value) -> {
            if (value != null && key.startsWith(ConfReader.PREFIX) && !key.equals(RECORD)) {
                settings.put(key, value.toString().strip());
            }
        });
        return settings;
    }
}
