package dev.slackline.online;

import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The load of one application over time: what to size it for, and when. The constants are checked by {@code bench/run rescaling}. */
final class Demand {
    /** Capacity over the forecast. */
    private static final double MARGIN = 1.2;

    /** The time in which new capacity should work off a backlog. */
    private static final double CATCH_UP_SECONDS = 120;

    /** A restart adds to a backlog, so a burst is ridden out while less than so many seconds of input wait. */
    private static final double TOLERATED_LAG_SECONDS = 60;

    /** How long an overload is ridden out at most, and how long widths stand before they may be narrowed. */
    private static final double SETTLING_SECONDS = 900;

    /** By source. */
    private final Map<String, Forecast> forecasts = new HashMap<>();

    private List<Integer> widths = List.of();
    private double now;
    private double withinLimitsAt;
    private double nextIdleCheck;

    /** The seconds of input that wait at the source that is furthest behind; NaN if no backlog was observed. */
    private double lag;

    Demand(double time) {
        withinLimitsAt = time;
    }

    void observe(Observation observation, Application application, boolean runs, boolean withinLimits) {
        now = observation.time();
        withinLimitsAt = withinLimits ? now : withinLimitsAt;
        List<Integer> present = runs
                ? application.operators().stream().map(Operator::parallelism).toList()
                : List.of();
        if (!runs || !present.equals(widths)) {
            widths = present;
            nextIdleCheck = now + SETTLING_SECONDS;
        }
        lag = Double.NaN;
        for (Operator operator : application.operators()) {
            if (operator.rate() > 0 || forecasts.containsKey(operator.id())) {
                forecasts.computeIfAbsent(operator.id(), id -> new Forecast()).add(now, operator.rate());
            }
            observation.backlog(application.id(), operator.id()).ifPresent(tuples -> {
                double seconds = tuples == 0 ? 0 : tuples / operator.rate();
                lag = Double.isNaN(lag) ? seconds : Math.max(lag, seconds);
            });
        }
    }

    /** Whether an overload may still pass by itself. Only a backlog can show that. */
    boolean ridesOutOverload() {
        return lag <= TOLERATED_LAG_SECONDS && now - withinLimitsAt < SETTLING_SECONDS;
    }

    /** One that has never had a rate is not known to be idle. */
    boolean isDueForIdleCheck() {
        return now >= nextIdleCheck && !forecasts.isEmpty() && !(lag > TOLERATED_LAG_SECONDS);
    }

    /** The forecast changes little within one of its buckets. */
    void postponeIdleCheck() {
        nextIdleCheck = now + Forecast.BUCKET_SECONDS;
    }

    /** The rate from outside to size an operator for. */
    double rateToBear(Observation observation, Application application, Operator operator) {
        Forecast forecast = forecasts.get(operator.id());
        double backlog = observation.backlog(application.id(), operator.id()).orElse(0);
        return Math.max(forecast == null ? 0 : MARGIN * forecast.peak(), operator.rate() + backlog / CATCH_UP_SECONDS);
    }
}
