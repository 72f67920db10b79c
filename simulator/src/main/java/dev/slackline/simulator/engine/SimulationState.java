package dev.slackline.simulator.engine;

import java.util.ArrayDeque;

/** What all parts of one run share: the clock, the event queue, random numbers, and the count of tuples. */
final class SimulationState {
    final EventQueue eventQueue = new EventQueue();
    final RandomStream random;
    final int queueCapacity;

    /** Executors that have made room while senders wait for it. A list, as recursion would be as deep as the graph. */
    final ArrayDeque<Executor> unblocking = new ArrayDeque<>();

    double now;
    long offered;
    long refused;
    long emitted;
    long processed;
    long lost;

    SimulationState(RandomStream random, int queueCapacity) {
        this.random = random;
        this.queueCapacity = queueCapacity;
    }
}
