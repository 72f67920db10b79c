package dev.slackline.online;

import dev.slackline.ApplicationResult;
import dev.slackline.Result;
import dev.slackline.internal.term.Wording;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The test of Pa-Stream's Algorithm 1: one missed service level, or too many applications in the band just inside theirs. */
final class ServiceLevelTrigger {
    /** An application that takes in less than this share of what it is offered is saturated, and not just unlucky. */
    private static final double KEEPING_UP = 0.9;

    private final double band;
    private final int candidateLimit;

    ServiceLevelTrigger(double band, int candidateLimit) {
        this.band = band;
        this.candidateLimit = candidateLimit;
    }

    /** The missed service levels in words, and how many other applications are in the band. */
    private record Assessment(List<String> misses, int candidates) {}

    /** What is in danger, going by the measurements, and by the model where there are none. */
    Optional<String> danger(Observation observation, Result minimal) {
        Assessment now = assess(observation, minimal, minimal);
        if (!now.misses.isEmpty() || now.candidates <= candidateLimit) {
            return now.misses.stream().findFirst();
        }
        return Optional.of(
                now.candidates == 1
                        ? "1 application is near its service level"
                        : now.candidates + " applications are near their service levels");
    }

    /** The danger that a plan would leave, as a rank: 2 for each miss, and 1 for too many candidates. */
    int dangerAfter(Observation observation, Result minimal, Result plan) {
        Assessment then = assess(observation, minimal, plan);
        return 2 * then.misses.size() + (then.candidates > candidateLimit ? 1 : 0);
    }

    /**
     * The problem with each service level that the measurements miss, and the model does not, tightened by the model's error. A
     * repair then mends those applications. Absent if there is none.
     */
    Optional<Problem> calibrated(Observation observation, Result minimal) {
        List<Application> applications = new ArrayList<>();
        boolean any = false;
        Map<String, ApplicationResult> modelled = byId(minimal);
        for (Application application : observation.problem().applications()) {
            ApplicationResult now = modelled.get(application.id());
            if (now == null) {
                applications.add(application);
                continue;
            }
            Application.Builder tighter = application.toBuilder();
            double latency = observation.latency(application.id()).orElse(0);
            double maxLatency = application.maxLatency().orElse(Double.POSITIVE_INFINITY);
            if (Tolerance.exceeds(latency, maxLatency) && now.latency() > 0 && now.latency() <= maxLatency) {
                tighter.maxLatency(maxLatency * now.latency() / latency);
                any = true;
            }
            double capacity = capacity(application, observation.throughput(application.id()), now);
            double minThroughput = application.minThroughput().orElse(0);
            double needed = minThroughput * maxThroughput(now) / capacity;
            if (Tolerance.exceeds(minThroughput, capacity)
                    && maxThroughput(now) >= minThroughput
                    && Double.isFinite(needed)) {
                tighter.minThroughput(needed);
                any = true;
            }
            applications.add(tighter.build());
        }
        return any
                ? Optional.of(observation.problem().toBuilder()
                        .applications(applications)
                        .build())
                : Optional.empty();
    }

    /** A measurement is taken to change by the same factor as the model's figure does from the minimal plan to this one. */
    private Assessment assess(Observation observation, Result minimal, Result plan) {
        Map<String, ApplicationResult> before = byId(minimal);
        Map<String, ApplicationResult> after = byId(plan);
        List<String> misses = new ArrayList<>();
        int candidates = 0;
        for (Application application : observation.problem().applications()) {
            ApplicationResult then = after.get(application.id());
            if (then == null) {
                continue;
            }
            ApplicationResult now = before.getOrDefault(application.id(), then);
            double latency =
                    scaled(observation.latency(application.id()).orElse(now.latency()), now.latency(), then.latency());
            double maxLatency = application.maxLatency().orElse(Double.POSITIVE_INFINITY);
            double capacity = scaled(
                    capacity(application, observation.throughput(application.id()), now),
                    maxThroughput(now),
                    maxThroughput(then));
            double minThroughput = application.minThroughput().orElse(0);
            if (Tolerance.exceeds(latency, maxLatency)) {
                misses.add(application + " takes " + Wording.number(latency) + " s, and may take "
                        + Wording.number(maxLatency));
            } else if (Tolerance.exceeds(minThroughput, capacity)) {
                misses.add(application + " manages " + Wording.number(capacity) + " tuples a second, and must manage "
                        + Wording.number(minThroughput));
            } else if (latency > maxLatency * (1 - band) || capacity < minThroughput * (1 + band)) {
                candidates++;
            }
        }
        return new Assessment(misses, candidates);
    }

    /** Those that wait have no figures. */
    private static Map<String, ApplicationResult> byId(Result result) {
        return result.applications().stream().collect(Collectors.toMap(ApplicationResult::id, figures -> figures));
    }

    private static double scaled(double value, double modelledNow, double modelledThen) {
        if (modelledThen == modelledNow) {
            return value;
        }
        double expected = value / modelledNow * modelledThen;
        return Double.isFinite(expected) && Double.isFinite(modelledNow) ? expected : modelledThen;
    }

    /** A measured throughput shows what an application can manage only while it falls behind. */
    private static double capacity(Application application, OptionalDouble measured, ApplicationResult modelled) {
        double offered =
                application.operators().stream().mapToDouble(Operator::rate).sum();
        if (measured.isPresent() && measured.getAsDouble() < KEEPING_UP * offered) {
            return measured.getAsDouble();
        }
        return Math.max(measured.orElse(0), maxThroughput(modelled));
    }

    private static double maxThroughput(ApplicationResult modelled) {
        return modelled.maxThroughput().orElse(Double.POSITIVE_INFINITY);
    }
}
