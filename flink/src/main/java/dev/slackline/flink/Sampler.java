package dev.slackline.flink;

import dev.slackline.datasets.text.Lines;
import dev.slackline.flink.Job.Vertex;
import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Takes samples that are fresh, complete and of one moment. Flink answers from a store of metrics, which a request makes it
 * refresh in the background, unless it has done so a short time ago.
 */
final class Sampler {
    /** Flink's metrics may refresh more often than a large job can be read. Each subtask's own figures still agree. */
    private static final int TRIES_FOR_ONE_MOMENT = 3;

    private final Rest rest;
    private final List<Job> jobs;
    private final Duration refresh;
    private final Duration window;

    /** The time that Flink is given to refresh its store. */
    private final Duration fetch;

    /** Takes the least time between two refreshes, and that between the two samples. */
    Sampler(Rest rest, List<Job> jobs, Duration refresh, Duration window) {
        this.rest = rest;
        this.jobs = jobs;
        this.refresh = refresh;
        this.window = window;
        fetch = (window.compareTo(refresh) < 0 ? window : refresh).dividedBy(5);
    }

    Sample first() {
        // Until one refresh after a restart, the store may hold the counters of the run before.
        double youngest = jobs.stream()
                .mapToDouble(job ->
                        details(job).figure("now") - (double) job.started().toEpochMilli())
                .filter(millis -> millis >= 0)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        Wait.pause(refresh.minusMillis((long) Math.min(youngest, (double) refresh.toMillis())));
        return take(this::incomplete);
    }

    Sample after(Sample first) {
        Wait.pause(window.minus(fetch));
        return take(sample -> sample.repeats(first)
                ? Optional.of(new InvalidInputException(
                        rest.address(), "Flink has not refreshed its metrics within the window; give a longer one"))
                : incomplete(sample));
    }

    private Sample take(Function<Sample, Optional<InvalidInputException>> check) {
        Wait wait = new Wait(refresh.multipliedBy(2));
        for (int tries = 1; ; tries++) {
            storedMetrics();
            Wait.pause(fetch);
            List<Optional<Reply>> before = storedMetrics();
            Sample sample = new Sample(rest, jobs);
            boolean ofOneMoment = before.equals(storedMetrics());
            Optional<InvalidInputException> fault = check.apply(sample);
            if (fault.isEmpty() && (ofOneMoment || tries >= TRIES_FOR_ONE_MOMENT)) {
                return sample;
            }
            if (fault.isPresent()) {
                if (wait.isOver()) {
                    throw fault.get();
                }
                Wait.pause(refresh.dividedBy(10));
            }
        }
    }

    /** The sums of each vertex, which show whether the store has changed. */
    private List<Optional<Reply>> storedMetrics() {
        List<Optional<Reply>> sums = new ArrayList<>();
        jobs.forEach(job -> details(job).list("vertices").forEach(vertex -> sums.add(vertex.find("metrics"))));
        return sums;
    }

    private Reply details(Job job) {
        Reply details = Job.details(rest, job.id());
        if (!Job.parse(job.id(), details).equals(job)) {
            throw job.refuse("it restarted within the window; measure it again");
        }
        return details;
    }

    private Optional<InvalidInputException> incomplete(Sample sample) {
        for (Job job : jobs) {
            for (Vertex vertex : job.vertices()) {
                if (sample.of(job, vertex).subtasks().stream().anyMatch(each -> !each.complete() && !each.finished())) {
                    return Optional.of(
                            job.refuse("Flink has no counters of some subtasks of " + Lines.quote(vertex.name())
                                    + "; the JobManager may not reach their TaskManager's metrics"));
                }
            }
        }
        return Optional.empty();
    }
}
