package dev.slackline.bench.peer;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** When each improvement of one run came. Only feasible placements count. Not thread-safe. */
public final class Trajectory {
    private final DoubleArrayList seconds = new DoubleArrayList();
    private final DoubleArrayList values = new DoubleArrayList();

    /** Passes over a value that is no improvement. */
    public void add(double elapsed, double value) {
        if (value < bestAfter(Double.POSITIVE_INFINITY)) {
            seconds.add(elapsed);
            values.add(value);
        }
    }

    /** Infinite if nothing was feasible by then. */
    public double bestAfter(double elapsed) {
        int known = seconds.size();
        while (known > 0 && seconds.getDouble(known - 1) > elapsed) {
            known--;
        }
        return known == 0 ? Double.POSITIVE_INFINITY : values.getDouble(known - 1);
    }

    /** Infinite if it never got there. The tolerance covers the peers' rounding to whole units. */
    public double timeToReach(double value) {
        for (int at = 0; at < values.size(); at++) {
            if (values.getDouble(at) <= value * (1 + 1e-6)) {
                return seconds.getDouble(at);
            }
        }
        return Double.POSITIVE_INFINITY;
    }
}
