package dev.slackline.cli;

import java.io.IOException;

/** Output was lost through no fault of the input, as on a full disk. */
final class OutputFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutputFailure(String destination, IOException cause) {
        super(destination + ": it cannot be written: " + cause.getMessage(), cause);
    }

    /** Whether the reader has merely left, as {@code head} does. */
    boolean isBrokenPipe() {
        return String.valueOf(getMessage()).endsWith("Broken pipe");
    }
}
