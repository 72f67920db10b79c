package dev.slackline.simulator.engine;

/** Something that is due at a time. It stands in at most one {@link Agenda} at once. */
abstract class Event {
    static final int UNSCHEDULED = -1;

    /** Its index in the heap of its agenda. */
    int slot = UNSCHEDULED;

    /** Called while this is first on the engine's agenda, which it must then leave or take a new time on. */
    abstract void happen();
}
