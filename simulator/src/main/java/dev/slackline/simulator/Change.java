package dev.slackline.simulator;

/** One event of a trace. */
sealed interface Change {
    /** Seconds from the start. */
    double time();

    /** Where it was written, for messages. */
    String place();

    /** An empty {@code application} means the only one that has the operator. An empty {@code operator} means all sources together. */
    record Rate(double time, String place, String application, String operator, double rate) implements Change {}

    /** A node goes down or comes up. */
    record Outage(double time, String place, String node, boolean down) implements Change {}
}
