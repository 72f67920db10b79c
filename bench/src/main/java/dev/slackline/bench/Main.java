package dev.slackline.bench;

import java.io.IOException;

/** What {@code bench/run} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        org.openjdk.jmh.Main.main(arguments);
    }
}
