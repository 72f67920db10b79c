package dev.slackline.simulator.engine;

/** What nodes have used: energy, the seconds they were on, and the seconds for which their work would fill them. */
public record Usage(double joules, double secondsOn, double secondsFull) {
    static final Usage NONE = new Usage(0, 0, 0);

    Usage plus(Usage other) {
        return new Usage(joules + other.joules, secondsOn + other.secondsOn, secondsFull + other.secondsFull);
    }
}
