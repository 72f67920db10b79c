package dev.slackline.storm.internal.cluster;

import dev.slackline.storm.internal.config.StatusText;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Constants;

/** The names under which resources are counted: three of ours, and Storm's generic ones as they are. */
public final class Resources {
    /** In percent of a core. */
    public static final String CPU = "cpu";

    /** On and off the heap together, in megabytes. */
    public static final String MEMORY = "memory";

    /** Worker slots. An executor demands the fraction of one that its heap fills. */
    public static final String SLOTS = "slackline.slots";

    static final double CPU_PER_CORE = 100;

    private static final double ASSUMED_USE_OF_CPU_REQUEST = 0.5;

    private Resources() {}

    /** The cores that an unmeasured executor is taken to keep busy. */
    public static double assumedBusy(double cpuRequest) {
        return ASSUMED_USE_OF_CPU_REQUEST * Math.min(1, cpuRequest / CPU_PER_CORE);
    }

    /** Renames one of Storm's normalized maps, and drops what is 0. */
    public static Map<String, Double> from(Map<String, Double> normalized) {
        Map<String, Double> amounts = new TreeMap<>();
        normalized.forEach((name, amount) -> {
            if (amount > 0) {
                amounts.merge(ourName(name), amount, Double::sum);
            }
        });
        return amounts;
    }

    /** Whether a sum is over a limit by more than rounding explains. */
    public static boolean exceeds(double amount, double limit) {
        return amount > limit * (1 + 1e-9) + 1e-7;
    }

    public static String describe(String resource, double amount) {
        return StatusText.number(amount)
                + switch (resource) {
                    case CPU -> "% CPU";
                    case MEMORY -> " MB of memory";
                    default -> " of " + resource;
                };
    }

    private static String ourName(String name) {
        return switch (name) {
            case Constants.COMMON_CPU_RESOURCE_NAME -> CPU;
            case Constants.COMMON_TOTAL_MEMORY_RESOURCE_NAME,
                    Constants.COMMON_ONHEAP_MEMORY_RESOURCE_NAME,
                    Constants.COMMON_OFFHEAP_MEMORY_RESOURCE_NAME -> MEMORY;
            default -> name;
        };
    }
}
