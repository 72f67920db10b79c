package dev.slackline;

import dev.slackline.model.Instance;

/**
 * What one instance did in a window of time. A figure that is not known is NaN. One below 0 is the difference of a
 * counter that restarted, and the instance then counts as not measured.
 *
 * @param seconds the window's length
 * @param tuplesIn may be 0 for a source, whose rate is then that of its {@code tuplesOut}
 * @param tuplesOut counts a tuple once, however many streams carry it
 * @param busySeconds time spent on tuples, computing or waiting for something outside
 * @param cpuSeconds the part of that on a core
 * @param stateBytes the size of its state at the window's end
 */
public record Counters(
        Instance instance,
        String node,
        double seconds,
        double tuplesIn,
        double tuplesOut,
        double bytesOut,
        double busySeconds,
        double cpuSeconds,
        double stateBytes) {}
