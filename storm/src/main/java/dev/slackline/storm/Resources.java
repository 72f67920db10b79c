package dev.slackline.storm;

import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Constants;

/** The names under which resources are counted: two of ours, and Storm's generic ones as they are. */
final class Resources {
    /** In percent of a core. */
    static final String CPU = "cpu";

    /** On and off the heap together, in megabytes. */
    static final String MEMORY = "memory";

    static final double CPU_PER_CORE = 100;

    private Resources() {}

    /** Renames one of Storm's normalized maps, and drops what is 0. */
    static Map<String, Double> from(Map<String, Double> normalized) {
        Map<String, Double> amounts = new TreeMap<>();
        normalized.forEach((name, amount) -> {
            if (amount > 0) {
                amounts.merge(ourName(name), amount, Double::sum);
            }
        });
        return amounts;
    }

    /** Whether a sum is over a limit by more than rounding explains, as in the kernel. */
    static boolean exceeds(double amount, double limit) {
        return amount > limit * (1 + 1e-9);
    }

    static String describe(String resource, double amount) {
        return Text.number(amount)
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
