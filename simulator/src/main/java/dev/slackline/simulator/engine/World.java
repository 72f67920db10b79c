package dev.slackline.simulator.engine;

import java.util.ArrayDeque;

/** What all parts of one run share: the clock, the agenda, chance, and the count of tuples. */
final class World {
    final Agenda agenda = new Agenda();
    final Chance chance;
    final int queueCapacity;

    /** Workers that have made room while senders wait for it. A list, as recursion would be as deep as the graph. */
    final ArrayDeque<Worker> relieved = new ArrayDeque<>();

    double now;
    long offered;
    long refused;
    long emitted;
    long processed;
    long lost;

    World(Chance chance, int queueCapacity) {
        this.chance = chance;
        this.queueCapacity = queueCapacity;
    }
}
