package dev.slackline.flink;

import dev.slackline.flink.Job.Input;
import dev.slackline.flink.Job.Vertex;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one job did between two samples, as an application. */
final class JobWindow {
    final Job job;
    final String application;
    private final Map<String, VertexWindow> vertices = new LinkedHashMap<>();

    JobWindow(Job job, String application, Sample before, Sample after) {
        this.job = job;
        this.application = application;
        double seconds = job.vertices().stream()
                .flatMapToDouble(vertex -> IntStream.range(0, vertex.parallelism())
                        .mapToDouble(index -> after.of(job, vertex)
                                        .subtasks()
                                        .get(index)
                                        .clock()
                                - before.of(job, vertex).subtasks().get(index).clock()))
                .filter(length -> length > 0)
                .average()
                .orElse(after.seconds - before.seconds);
        Names names = new Names();
        for (Vertex vertex : job.vertices()) {
            vertices.put(
                    vertex.id(),
                    new VertexWindow(
                            job,
                            vertex,
                            names.next(vertex.name()),
                            before.of(job, vertex),
                            after.of(job, vertex),
                            seconds));
        }
    }

    Collection<VertexWindow> vertices() {
        return vertices.values();
    }

    /** The graph with its state, but without costs. Takes the most slots of a TaskManager. */
    Application skeleton(Rest rest, int slots, Consumer<String> notes) {
        Optional<Reply> tasks = job.checkpoint(rest)
                .flatMap(latest -> rest.find(job.path() + "/checkpoints/details/" + Rest.encode(latest.text("id"))))
                .flatMap(details -> details.find("tasks"));
        if (tasks.isEmpty()) {
            notes.accept(job + ": it shows no completed checkpoint, so its state is not measured; rescale needs one");
        }
        Application.Builder skeleton = Application.builder(application).description(Descriptions.of(job));
        for (VertexWindow window : vertices()) {
            Operator.Builder operator = skeleton(window).maxPerNode(slots);
            tasks.flatMap(all -> all.find(window.vertex.id()))
                    .map(task -> task.figure("state_size"))
                    .filter(bytes -> bytes > 0)
                    .ifPresent(operator::totalState);
            skeleton.operator(operator.build());
            for (Input input : window.vertex.inputs()) {
                VertexWindow sender = Objects.requireNonNull(vertices.get(input.from()));
                boolean equal = sender.vertex.parallelism() == window.vertex.parallelism();
                skeleton.stream(sender.operator, window.operator, stream -> stream.grouping(grouping(input, equal)));
                if (input.isForward() && !equal) {
                    notes.accept(
                            noteOn(
                                    window,
                                    "its FORWARD input has another parallelism; make them equal in the problem before you size it"));
                }
            }
        }
        return skeleton.build();
    }

    /** Adds what depends on the other vertices. */
    private Operator.Builder skeleton(VertexWindow window) {
        Vertex vertex = window.vertex;
        Operator.Builder operator = window.skeleton();
        if (follows(window)) {
            operator.minParallelism(vertex.parallelism()).maxParallelism(vertex.keyGroups());
        }
        // Sizing leaves no instance without a partition, so a source that it cannot narrow gets empty ones.
        if (window.hasSpareSubtasks()
                && tiedTo(window).anyMatch(VertexWindow::hasCost)
                && !tiedTo(window).allMatch(VertexWindow::hasCost)) {
            operator.partitions(vertex.parallelism());
        }
        // Else a receiver's intake would be put down to records that were never sent.
        boolean sends = job.vertices().stream()
                .flatMap(receiver -> receiver.inputs().stream())
                .anyMatch(input -> input.from().equals(vertex.id()));
        return sends && window.passedNothingOn() ? operator.selectivity(0) : operator;
    }

    /** A vertex without records, such as a sink's committer, must not keep those that it is tied to from widening. */
    private boolean follows(VertexWindow window) {
        return window.isTimed() && !window.hasCost() && tiedTo(window).anyMatch(VertexWindow::hasCost);
    }

    private Stream<VertexWindow> tiedTo(VertexWindow window) {
        return job.tiedTo(window.vertex).stream().map(id -> Objects.requireNonNull(vertices.get(id)));
    }

    private static Grouping grouping(Input input, boolean equalWidths) {
        return switch (input.shipStrategy()) {
            case "FORWARD" -> Grouping.FORWARD;
            // Sizing would keep the equal ends of a forward stream equal, which this edge does not need.
            case "RESCALE" -> equalWidths ? Grouping.SHUFFLE : Grouping.FORWARD;
            case "HASH" -> Grouping.FIELDS;
            case "BROADCAST" -> Grouping.ALL;
            case "GLOBAL" -> Grouping.GLOBAL;
            default -> Grouping.SHUFFLE;
        };
    }

    /** Takes the application that was fitted to its counters, whose rates are what the sources took in. */
    Application atOfferedRates(Application fitted, Consumer<String> notes) {
        Application.Builder offered = fitted.toBuilder().operators(List.of());
        int position = 0;
        for (VertexWindow window : vertices()) {
            Operator operator = fitted.operators().get(position++);
            double rate = window.offeredRate(operator.rate(), note -> notes.accept(noteOn(window, note)));
            offered.operator(operator.toBuilder().rate(rate).build());
            if (!window.hasCost()) {
                notes.accept(noteOn(
                        window,
                        "its cost is not known, so size "
                                + (follows(window)
                                        ? "only widens it with its FORWARD neighbours"
                                        : "keeps its parallelism")));
            }
        }
        return offered.build();
    }

    /** The slots that it holds on a TaskManager, at the least. */
    int slotsOn(String taskManager) {
        return job.slots(vertex -> (int) Objects.requireNonNull(vertices.get(vertex.id())).activities.stream()
                .filter(activity -> activity.taskManager().equals(taskManager))
                .count());
    }

    private String noteOn(VertexWindow window, String note) {
        return "application \"" + application + "\", operator \"" + window.operator + "\": " + note;
    }
}
