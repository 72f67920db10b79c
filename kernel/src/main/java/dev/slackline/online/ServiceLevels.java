package dev.slackline.online;

import dev.slackline.ApplicationResult;
import dev.slackline.Result;
import dev.slackline.internal.term.Wording;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The test of Pa-Stream's Algorithm 1: one missed service level, or too many applications in the band just inside theirs. */
final class ServiceLevels {
    /** An application that takes in less than this share of what it is offered is saturated, and not just unlucky. */
    private static final double KEEPING_UP = 0.9;

    private final double band;
    private final int candidateLimit;

    ServiceLevels(double band, int candidateLimit) {
        this.band = band;
        this.candidateLimit = candidateLimit;
    }

    /** What is in danger, going by the measurements, and by the model where there are none. */
    Optional<String> danger(Observation observation, Result minimal) {
        List<Application> applications = observation.problem().applications();
        int candidates = 0;
        for (int index = 0; index < applications.size(); index++) {
            Application application = applications.get(index);
            ApplicationResult modelled = minimal.applications().get(index);
            double latency = observation.latency(application.id()).orElse(modelled.latency());
            double maxLatency = application.maxLatency().orElse(Double.POSITIVE_INFINITY);
            double capacity = capacity(application, observation.throughput(application.id()), modelled);
            double minThroughput = application.minThroughput().orElse(0);
            if (Tolerance.exceeds(latency, maxLatency)) {
                return Optional.of(application + " takes " + Wording.number(latency) + " s, and may take "
                        + Wording.number(maxLatency));
            }
            if (Tolerance.exceeds(minThroughput, capacity)) {
                return Optional.of(application + " manages " + Wording.number(capacity)
                        + " tuples a second, and must manage " + Wording.number(minThroughput));
            }
            if (latency > maxLatency * (1 - band) || capacity < minThroughput * (1 + band)) {
                candidates++;
            }
        }
        return candidates > candidateLimit
                ? Optional.of(
                        candidates == 1
                                ? "1 application is near its service level"
                                : candidates + " applications are near their service levels")
                : Optional.empty();
    }

    /** A measured throughput shows what an application can manage only while it falls behind. */
    private static double capacity(Application application, OptionalDouble measured, ApplicationResult modelled) {
        double offered =
                application.operators().stream().mapToDouble(Operator::rate).sum();
        if (measured.isPresent() && measured.getAsDouble() < KEEPING_UP * offered) {
            return measured.getAsDouble();
        }
        return Math.max(measured.orElse(0), modelled.maxThroughput().orElse(Double.POSITIVE_INFINITY));
    }
}
