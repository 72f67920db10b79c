package dev.slackline.flink;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One Flink cluster, reached over its REST interface. Thread-safe.
 *
 * <p>A call that cannot reach it, or cannot use its reply, throws an {@link InvalidInputException} that names the request. One
 * that is interrupted throws a {@link java.util.concurrent.CancellationException}.
 */
public final class Flink {
    /** The environment variable whose value, if it is set, is sent as the {@code Authorization} header. */
    public static final String AUTHORIZATION = "SLACKLINE_FLINK_AUTHORIZATION";

    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    /** The default of Flink's {@code metrics.fetcher.update-interval}. */
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private final Rest rest;
    private final Duration refresh;

    Flink(Rest rest, Duration refresh) {
        this.rest = rest;
        this.refresh = refresh;
    }

    /** Takes the address of the web interface, such as {@code http://host:8081}. It sends nothing yet. */
    public static Flink at(String address) {
        return new Flink(new Rest(address, System.getenv(AUTHORIZATION), TIMEOUT), REFRESH);
    }

    /**
     * Watches jobs for a window of time, and returns them as applications, with the TaskManagers as nodes. It only reads.
     *
     * @param jobIds none means all that have not ended
     * @throws InvalidInputException also if one of the jobs does not run throughout the window
     */
    public MeasuredJobs measure(List<String> jobIds, Duration window) {
        if (window.isNegative() || window.isZero()) {
            throw new InvalidInputException("the window", "it must be longer than 0");
        }
        List<String> ids = jobIds.isEmpty() ? unendedJobs() : jobIds;
        if (ids.isEmpty()) {
            throw new InvalidInputException(rest.address(), "no job is running there");
        }
        List<Job> jobs = read(ids, jobIds.isEmpty() && ids.size() > 1 ? "; --job names the jobs to measure" : "");
        boolean alone = jobIds.isEmpty() || jobIds.containsAll(unendedJobs());
        Sampler sampler = new Sampler(rest, jobs, refresh, window);
        Sample before = sampler.first();
        return new Measurement(rest, jobs, before, sampler.after(before), alone).result();
    }

    private List<Job> read(List<String> ids, String hint) {
        try {
            return ids.stream().distinct().map(id -> Job.read(rest, id)).toList();
        } catch (InvalidInputException refusal) {
            throw new InvalidInputException(refusal.place(), refusal.reason() + hint);
        }
    }

    private List<String> unendedJobs() {
        return rest.get("/jobs/overview").get("jobs").items().stream()
                .filter(job -> !Job.ENDED.contains(job.text("state")))
                .map(job -> job.text("jid"))
                .toList();
    }

    /**
     * Checks that each job of a measured and sized problem can take its parallelism. It only reads. The jobs that free slots
     * are listed first.
     *
     * @throws InvalidInputException if one was not measured, has changed since, has no checkpoint or no adaptive scheduler, or
     *     could differ across a {@code FORWARD} edge
     */
    public List<Rescale> prepare(Problem sized) {
        List<Target> targets = sized.applications().stream()
                .map(application -> Target.of(rest, application))
                .sorted(Comparator.comparingInt(Target::addedSlots))
                .toList();
        int free = new TaskManagers(rest).freeSlots();
        List<Rescale> rescales = new ArrayList<>();
        for (Target target : targets) {
            rescales.add(new Rescale(rest, target, Math.max(0, free)));
            free -= target.addedSlots();
        }
        return List.copyOf(rescales);
    }
}
