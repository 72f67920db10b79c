package dev.slackline.simulator.engine;

import java.util.Arrays;

/**
 * Events by time: a binary heap in which each event knows its slot, so that it can be moved or removed in O(log n).
 * Times are kept beside the events, so that comparing touches no object.
 */
final class EventQueue {
    private double[] times = new double[4];
    private Event[] events = new Event[4];
    private int size;

    int size() {
        return size;
    }

    /** The earliest time, or infinity if nothing is due. */
    double firstTime() {
        return size == 0 ? Double.POSITIVE_INFINITY : times[0];
    }

    Event first() {
        return events[0];
    }

    /** Adds an event, or changes its time. */
    void schedule(Event event, double time) {
        if (event.slot != Event.UNSCHEDULED) {
            settle(event.slot, event, time);
            return;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            events = Arrays.copyOf(events, 2 * size);
        }
        settle(size++, event, time);
    }

    /** Removes an event, if it is scheduled. */
    void cancel(Event event) {
        int hole = event.slot;
        if (hole == Event.UNSCHEDULED) {
            return;
        }
        event.slot = Event.UNSCHEDULED;
        if (hole < --size) {
            settle(hole, events[size], times[size]);
        }
    }

    /** Moves a hole up or down until the event fits in it. */
    private void settle(int start, Event event, double time) {
        int hole = start;
        while (hole > 0 && time < times[(hole - 1) >> 1]) {
            int parent = (hole - 1) >> 1;
            put(hole, events[parent], times[parent]);
            hole = parent;
        }
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size) {
                child += times[child + 1] < times[child] ? 1 : 0;
            }
            if (times[child] >= time) {
                break;
            }
            put(hole, events[child], times[child]);
            hole = child;
        }
        put(hole, event, time);
    }

    private void put(int slot, Event event, double time) {
        times[slot] = time;
        events[slot] = event;
        event.slot = slot;
    }
}
