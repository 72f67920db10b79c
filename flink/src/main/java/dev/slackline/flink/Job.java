package dev.slackline.flink;

import dev.slackline.datasets.text.Lines;
import dev.slackline.model.InvalidInputException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * The graph of a job all of whose subtasks run or have finished. Two are equal unless it has restarted between them.
 *
 * @param started the time of its last start
 */
record Job(String id, String name, Instant started, List<Vertex> vertices) {
    static final Set<String> ENDED = Set.of("FINISHED", "CANCELED", "FAILED");
    static final Set<String> STEADY = Set.of("RUNNING", "FINISHED");

    /** A chain of operators, which is rescaled whole. {@code keyGroups} is also the most subtasks that it can have. */
    record Vertex(String id, String name, int parallelism, int keyGroups, String slotGroup, List<Input> inputs) {
        boolean isSource() {
            return inputs.isEmpty();
        }
    }

    /** An edge from the vertex of an id. */
    record Input(String from, String shipStrategy) {
        boolean isForward() {
            return shipStrategy.equals("FORWARD");
        }
    }

    static Job read(Rest rest, String id) {
        return parse(id, details(rest, id));
    }

    static Reply details(Rest rest, String id) {
        return rest.find(path(id))
                .orElseThrow(() -> new InvalidInputException(rest.address(), "it has no job " + Lines.quote(id)));
    }

    /** Refuses a job that is not steady. */
    static Job parse(String id, Reply details) {
        String name = details.text("name");
        Optional<String> unsteady = whyUnsteady(details);
        if (unsteady.isPresent()) {
            throw new InvalidInputException(place(id, name), unsteady.get());
        }
        Map<String, List<Input>> inputs = new HashMap<>();
        for (Reply node : details.get("plan").list("nodes")) {
            inputs.put(
                    node.text("id"),
                    node.list("inputs").stream()
                            .map(input -> new Input(input.text("id"), input.text("ship_strategy")))
                            .toList());
        }
        Map<String, Vertex> vertices = new LinkedHashMap<>();
        for (Reply vertex : details.list("vertices")) {
            vertices.put(
                    vertex.text("id"),
                    new Vertex(
                            vertex.text("id"),
                            vertex.text("name"),
                            vertex.count("parallelism", 1),
                            vertex.count("maxParallelism", 1),
                            vertex.text("slotSharingGroupId", "default"),
                            inputs.getOrDefault(vertex.text("id"), List.of())));
        }
        if (!vertices.keySet().equals(inputs.keySet())
                || inputs.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(input -> !vertices.containsKey(input.from()))) {
            throw details.odd("its plan and its vertices differ");
        }
        Instant started = Instant.ofEpochMilli((long) details.get("timestamps").figure("RUNNING"));
        return new Job(id, name, started, List.copyOf(vertices.values()));
    }

    static Optional<String> whyUnsteady(Reply details) {
        String state = details.text("state");
        if (!state.equals("RUNNING")) {
            return Optional.of("it is " + Lines.printable(state) + ", not RUNNING");
        }
        Optional<Reply> plan =
                details.find("plan").filter(found -> !found.list("nodes").isEmpty());
        if (plan.isEmpty()) {
            return Optional.of("it has no plan yet, as while it waits for slots");
        }
        if (plan.get().text("type", "").equals("BATCH")) {
            return Optional.of("it is a batch job, which has no steady flow");
        }
        return details.get("vertices").items().stream()
                .filter(vertex -> !STEADY.contains(vertex.text("status")) || isStarting(vertex))
                .findFirst()
                .map(vertex -> "not every subtask of " + Lines.quote(vertex.text("name")) + " runs yet");
    }

    private static boolean isStarting(Reply vertex) {
        return vertex.find("tasks")
                .filter(tasks -> tasks.figure("RUNNING") + tasks.figure("FINISHED") < vertex.figure("parallelism"))
                .isPresent();
    }

    private static String path(String id) {
        return "/jobs/" + Rest.encode(id);
    }

    String path() {
        return path(id);
    }

    String pathOf(Vertex vertex) {
        return path() + "/vertices/" + Rest.encode(vertex.id());
    }

    List<Integer> widths() {
        return vertices.stream().map(Vertex::parallelism).toList();
    }

    /** The slots that so many subtasks of each vertex take: a slot holds one of each vertex of its sharing group. */
    int slots(ToIntFunction<Vertex> subtasks) {
        Map<String, Integer> widest = new HashMap<>();
        vertices.forEach(vertex -> widest.merge(vertex.slotGroup(), subtasks.applyAsInt(vertex), Math::max));
        return widest.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** The ids of a vertex and of all that {@code FORWARD} edges hold to its parallelism. */
    Set<String> tiedTo(Vertex vertex) {
        Set<String> tied = new HashSet<>(Set.of(vertex.id()));
        for (int known = 0; known < tied.size(); ) {
            known = tied.size();
            for (Vertex receiver : vertices) {
                for (Input input : receiver.inputs()) {
                    if (input.isForward() && (tied.contains(input.from()) || tied.contains(receiver.id()))) {
                        tied.addAll(List.of(input.from(), receiver.id()));
                    }
                }
            }
        }
        return tied;
    }

    /** The latest checkpoint that completed. */
    Optional<Reply> checkpoint(Rest rest) {
        return rest.find(path() + "/checkpoints")
                .flatMap(all -> all.find("latest"))
                .flatMap(latest -> latest.find("completed"));
    }

    InvalidInputException refuse(String reason) {
        return new InvalidInputException(toString(), reason);
    }

    private static String place(String id, String name) {
        return "job " + Lines.quote(name) + " (" + Lines.printable(id) + ")";
    }

    @Override
    public String toString() {
        return place(id, name);
    }
}
