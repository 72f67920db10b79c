package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.Result;
import dev.slackline.model.Application;
import dev.slackline.model.Problem;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The applications' limits on latency, by which a fleet's tables are ordered. */
final class ServiceLevels {
    private final Map<String, Double> limits = new HashMap<>();

    ServiceLevels(Problem problem) {
        for (Application application : problem.applications()) {
            application.maxLatency().ifPresent(limit -> limits.put(application.id(), limit));
        }
    }

    /** The nearest to its limit first, and then those without one, the slowest first. */
    List<ApplicationResult> worstFirst(Result result) {
        return result.applications().stream()
                .sorted(Comparator.comparingDouble(this::share)
                        .thenComparingDouble(ApplicationResult::latency)
                        .reversed())
                .toList();
    }

    private double share(ApplicationResult application) {
        Double limit = limits.get(application.id());
        return limit == null ? -1 : application.latency() / limit;
    }

    /** As in {@code 93.0% of 5 ms}, or a dash. */
    String standing(ApplicationResult application) {
        Double limit = limits.get(application.id());
        return limit == null ? "-" : Units.percent(share(application)) + " of " + Units.seconds(limit);
    }

    String remark(ApplicationResult application) {
        return limits.containsKey(application.id()) ? ", at " + standing(application) + " allowed" : "";
    }
}
