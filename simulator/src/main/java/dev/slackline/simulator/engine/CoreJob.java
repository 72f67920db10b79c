package dev.slackline.simulator.engine;

/** Work that needs a core. It is in its machine's event queue while it runs. */
abstract class CoreJob extends Event {
    /** Called when it has had all its service. */
    abstract void finish();
}
