package dev.slackline.simulator.engine;

/** Something that is due at a time. It is in at most one {@link EventQueue} at once. */
abstract class Event {
    static final int UNSCHEDULED = -1;

    /** Its index in the heap of its event queue. */
    int slot = UNSCHEDULED;

    /** Called while this is first in the engine's event queue, which it must then leave or be rescheduled in. */
    abstract void happen();
}
