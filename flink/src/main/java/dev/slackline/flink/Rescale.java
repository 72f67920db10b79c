package dev.slackline.flink;

import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.datasets.text.Lines;
import dev.slackline.flink.Job.Vertex;
import dev.slackline.model.InvalidInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A change of one job's parallelism that has been checked, and that {@link #apply} carries out. Immutable. */
public final class Rescale {
    private static final Duration POLL = Duration.ofMillis(500);

    private final Rest rest;
    private final Target target;
    private final Job job;
    private final List<String> description;
    private final byte[] request;

    /** Why the job does not run at the target now, and whether it still can. */
    private record Obstacle(String reason, boolean lasting) {}

    Rescale(Rest rest, Target target, int freeSlots) {
        this.rest = rest;
        this.target = target;
        job = target.job();
        if (target.isMetBy(job)) {
            String met = job + " has this parallelism already, and does not restart";
            List<Integer> asked = upperBounds();
            boolean pending = !asked.equals(target.widths());
            description = pending
                    ? List.of(
                            met,
                            "Flink still holds a request for " + asked
                                    + (target.asMeasured()
                                            ? ", which this one replaces."
                                            : ". To replace that, measure the job again, since it has restarted."))
                    : List.of(met);
            request = pending && target.asMeasured() ? requirements() : new byte[0];
        } else {
            if (target.addedSlots() > freeSlots) {
                target.checkShortOf(target.addedSlots() - freeSlots);
            }
            Reply checkpoint = job.checkpoint(rest)
                    .orElseThrow(() -> job.refuse("it has no completed checkpoint, so a restart would lose its state"));
            description = describe(checkpoint, freeSlots);
            request = requirements();
        }
    }

    private List<String> describe(Reply checkpoint, int freeSlots) {
        List<String> lines = new ArrayList<>();
        Instant taken = Instant.ofEpochMilli((long) checkpoint.figure("trigger_timestamp"));
        lines.add(job + ": all "
                + job.widths().stream().mapToInt(Integer::intValue).sum()
                + " subtasks restart, from checkpoint " + Lines.printable(checkpoint.text("id")) + " of "
                + taken.truncatedTo(ChronoUnit.SECONDS) + " or a later one");
        for (Vertex vertex : job.vertices()) {
            int width = target.width(vertex);
            lines.add("  " + Lines.printable(target.operator(vertex.id()).id()) + ": "
                    + (width == vertex.parallelism() ? "stays at " : vertex.parallelism() + " -> ") + width);
        }
        int lacking = target.addedSlots() - freeSlots;
        int slots = job.slots(target::width);
        lines.add("It takes " + slots + (slots == 1 ? " slot" : " slots") + " in place of "
                + job.slots(Vertex::parallelism)
                + (lacking > 0
                        ? ", and the cluster lacks " + lacking
                                + ". Unless Flink starts TaskManagers itself, add them: it runs narrower until then."
                        : "."));
        return List.copyOf(lines);
    }

    private String requirementsPath() {
        return job.path() + "/resource-requirements";
    }

    /** What Flink widens the job to when it gets the slots, as after a rescale that did not hold. */
    private List<Integer> upperBounds() {
        try {
            Reply present = rest.get(requirementsPath());
            return job.vertices().stream()
                    .map(vertex -> present.get(vertex.id()).get("parallelism").count("upperBound", 1))
                    .toList();
        } catch (InvalidInputException notAdaptive) {
            return job.widths();
        }
    }

    /** Flink wants every vertex. A lower bound never rises, since one above the free slots would stop the job. */
    private byte[] requirements() {
        Reply present = presentRequirements();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            JsonOutput.write(body, false, job.vertices(), (out, vertices) -> {
                for (Vertex vertex : vertices) {
                    int upper = target.width(vertex);
                    int lower = Math.min(
                            upper, present.get(vertex.id()).get("parallelism").count("lowerBound", 1));
                    out.field(vertex.id(), Map.of("parallelism", Map.of("lowerBound", lower, "upperBound", upper)));
                }
            });
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return body.toByteArray();
    }

    private Reply presentRequirements() {
        try {
            return rest.get(requirementsPath());
        } catch (InvalidInputException failure) {
            throw job.refuse("its resource requirements cannot be read (" + failure.reason()
                    + "); rescaling needs jobmanager.scheduler: adaptive, outside reactive mode");
        }
    }

    /** Whether the job has another parallelism now, and so will restart. */
    public boolean restarts() {
        return !target.isMetBy(job);
    }

    /** Lines that say what will restart, from which checkpoint, and at what parallelism. */
    public List<String> description() {
        return description;
    }

    /**
     * Asks Flink for the new parallelism, and waits until every subtask runs at it. Call it also if nothing {@link #restarts}:
     * Flink may hold an earlier request, which would rescale the job when slots come.
     *
     * @return why they do not, if the job or the wait ends first; Flink then keeps the request
     * @throws InvalidInputException if the job has changed since the check, or Flink refuses
     */
    public Optional<String> apply(Duration longest) {
        if (request.length == 0) {
            return Optional.empty();
        }
        if (!Job.read(rest, job.id()).equals(job)) {
            throw job.refuse("it has restarted since it was checked; measure it again");
        }
        rest.put(requirementsPath(), request);
        Wait wait = new Wait(longest);
        Optional<Obstacle> obstacle = obstacle();
        while (obstacle.isPresent() && !obstacle.get().lasting() && !wait.isOver()) {
            Wait.pause(POLL);
            obstacle = obstacle();
        }
        return obstacle.map(found -> job + ": Flink accepted the request"
                + (found.lasting() ? ", but " : " and keeps it, but after " + longest.toSeconds() + " s ")
                + found.reason());
    }

    private Optional<Obstacle> obstacle() {
        try {
            Reply details = Job.details(rest, job.id());
            Optional<String> unsteady = Job.whyUnsteady(details);
            if (unsteady.isPresent()) {
                return Optional.of(new Obstacle(unsteady.get(), Job.ENDED.contains(details.text("state"))));
            }
            Job now = Job.parse(job.id(), details);
            return target.isMetBy(now)
                    ? Optional.empty()
                    : Optional.of(new Obstacle(
                            "it runs at parallelism " + now.widths() + ", not " + target.widths()
                                    + "; Flink lacks slots, or still waits for its cool-down or a checkpoint",
                            false));
        } catch (InvalidInputException failure) {
            // A JobManager that restarts a large job may not answer for a while.
            return Optional.of(new Obstacle("it cannot be read: " + failure.getMessage(), false));
        }
    }

    /** Names the job. */
    @Override
    public String toString() {
        return job.toString();
    }
}
