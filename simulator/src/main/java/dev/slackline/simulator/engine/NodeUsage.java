package dev.slackline.simulator.engine;

/** What nodes have used: energy, the seconds they were on, and the seconds for which their work would fill them. */
public record NodeUsage(double joules, double secondsOn, double secondsFull) {
    static final NodeUsage NONE = new NodeUsage(0, 0, 0);

    NodeUsage plus(NodeUsage other) {
        return new NodeUsage(joules + other.joules, secondsOn + other.secondsOn, secondsFull + other.secondsFull);
    }
}
