package dev.slackline.cli.compare;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * One problem of a comparison.
 *
 * @param label the file's path, without the folder that all files share
 * @param processors the equal nodes to place it on, if a reference names them
 * @param reference a known value, or NaN
 * @param referenceIsLatency whether that is a latency whatever the objective, and not its first figure
 */
public record Case(Path file, String label, OptionalInt processors, double reference, boolean referenceIsLatency) {
    /** One file may be several cases, so the name has the processors too. */
    public String name() {
        return processors.isPresent() ? label + " on " + processors.getAsInt() : label;
    }
}
