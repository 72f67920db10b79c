package dev.slackline.bench.scaling;

/**
 * One keyed operator, minute by minute. Rates are in instances kept busy, and a backlog is in instance-minutes. A rescale takes the
 * next minute, in which nothing is processed.
 */
final class FluidModel {
    static final int KEY_GROUPS = 720;

    /** A cost of 1 is that of always having just enough instances to be this busy. */
    private static final double REFERENCE_UTILIZATION = 0.7;

    private static final int MINUTES_PER_DAY = 1440;

    /** Chooses the parallelism at the end of each minute. */
    interface Scaler {
        int next(int minute, double rate, double backlog, int parallelism);
    }

    /** @param late the share of minutes that end with more than that minute's input waiting */
    record Outcome(double cost, double rescalesPerDay, double late) {}

    private FluidModel() {}

    /** The rate that fills the instance with the most key groups. */
    static double capacity(int parallelism) {
        return KEY_GROUPS / Math.ceil((double) KEY_GROUPS / parallelism);
    }

    static Outcome run(double[] rates, Scaler scaler) {
        int parallelism = Math.min(KEY_GROUPS, reference(rates[0]));
        boolean restarting = false;
        double backlog = 0;
        double used = 0;
        double needed = 0;
        double rescales = 0;
        double late = 0;
        for (int minute = 0; minute < rates.length; minute++) {
            double rate = rates[minute];
            backlog = Math.max(0, backlog + rate - (restarting ? 0 : capacity(parallelism)));
            late += backlog > rate ? 1 : 0;
            used += parallelism;
            needed += reference(rate);
            int next = scaler.next(minute, rate, backlog, parallelism);
            restarting = next != parallelism;
            rescales += restarting ? 1 : 0;
            parallelism = next;
        }
        return new Outcome(used / needed, rescales * MINUTES_PER_DAY / rates.length, late / rates.length);
    }

    private static int reference(double rate) {
        return (int) Math.max(1, Math.ceil(rate / REFERENCE_UTILIZATION));
    }
}
