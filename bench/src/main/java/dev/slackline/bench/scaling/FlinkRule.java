package dev.slackline.bench.scaling;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;

/** A model of the rule of Apache Flink's autoscaler 1.15, for one vertex whose capacity it measures exactly. Times are in minutes. */
final class FlinkRule implements FluidModel.Scaler {
    static final Settings DEFAULTS = new Settings(0.4, 15, 5, 5, 30, 60);
    static final Settings TUNED = new Settings(0.25, 3, 2, 2, 60, 45);

    private static final double TARGET_UTILIZATION = 0.7;
    private static final double LEAST_FACTOR = 0.4;
    private static final int MOST_PARALLELISM = 200;

    /** With more input waiting than this, low use triggers nothing. */
    private static final double BEHIND = 5;

    private final Settings settings;
    private final ArrayDeque<Double> window = new ArrayDeque<>();

    /** The wishes of the last minutes, if all were to narrow. */
    private final ArrayDeque<Wish> narrower = new ArrayDeque<>();

    private int runningSince;

    record Settings(
            double leastUtilization,
            int window,
            int stabilization,
            double restart,
            double catchUp,
            int scaleDownInterval) {}

    /** @param urgent whether the utilization was outside its bounds */
    private record Wish(int parallelism, boolean urgent) {}

    FlinkRule(Settings settings) {
        this.settings = settings;
    }

    @Override
    public int next(int minute, double rate, double backlog, int parallelism) {
        if (minute < runningSince + settings.stabilization) {
            return parallelism;
        }
        window.add(rate);
        if (window.size() < settings.window) {
            return parallelism;
        }
        Wish wish = wish(window.stream().mapToDouble(each -> each).average().orElseThrow(), backlog, parallelism);
        window.remove();
        if (wish.parallelism >= parallelism) {
            narrower.clear();
        } else {
            narrower.add(wish);
            if (narrower.size() <= settings.scaleDownInterval) {
                return parallelism;
            }
            narrower.remove();
            wish = Collections.max(
                    narrower, Comparator.comparingInt(Wish::parallelism).thenComparing(each -> !each.urgent));
        }
        if (!wish.urgent || wish.parallelism == parallelism) {
            return parallelism;
        }
        window.clear();
        narrower.clear();
        runningSince = minute + 2;
        return wish.parallelism;
    }

    private Wish wish(double demand, double backlog, int parallelism) {
        double capacity = FluidModel.capacity(parallelism);
        double toCatchUp = (demand * settings.restart + backlog) / settings.catchUp;
        double factor = Math.max(LEAST_FACTOR, (demand / TARGET_UTILIZATION + toCatchUp) / capacity);
        int wished = (int) Math.min(MOST_PARALLELISM, Math.ceil(parallelism * factor));
        while (FluidModel.KEY_GROUPS % wished != 0 && wished < MOST_PARALLELISM) {
            wished++;
        }
        boolean tooFull = capacity < demand + backlog / settings.catchUp;
        boolean tooEmpty = backlog <= BEHIND * demand && capacity > demand / settings.leastUtilization + toCatchUp;
        return new Wish(wished, tooFull || tooEmpty);
    }
}
