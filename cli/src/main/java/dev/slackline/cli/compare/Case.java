package dev.slackline.cli.compare;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * One problem of a comparison.
 *
 * @param label the file's path, without the folder that all files share
 * @param processors the equal nodes to place it on, if a reference names them
 * @param reference a known latency, or NaN
 */
public record Case(Path file, String label, OptionalInt processors, double reference) {
    /** One file may be several cases, so the name has the processors too. */
    public String name() {
        return processors.isPresent() ? label + " on " + processors.getAsInt() : label;
    }
}
