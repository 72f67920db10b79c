package dev.slackline.flink;

import dev.slackline.flink.Job.Vertex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The running totals of some jobs, and of the TaskManagers that run them, at one moment. */
final class Sample {
    /** The CPU time of each takes a request, so on a larger cluster these stand for all. */
    private static final int MOST_TASK_MANAGERS = 16;

    final double seconds = System.nanoTime() / 1e9;

    /** By TaskManager, where Flink tells them. */
    final Map<String, Double> cpuSeconds = new HashMap<>();

    private final Map<List<String>, Totals> totals = new HashMap<>();

    Sample(Rest rest, List<Job> jobs) {
        for (Job job : jobs) {
            job.vertices()
                    .forEach(vertex -> totals.put(List.of(job.id(), vertex.id()), Totals.read(rest, job, vertex)));
        }
        List<String> hosts = totals.values().stream()
                .flatMap(vertex -> vertex.subtasks().stream())
                .filter(subtask -> !subtask.finished())
                .map(Totals.Subtask::taskManager)
                .distinct()
                .sorted()
                .toList();
        int asked = Math.min(hosts.size(), MOST_TASK_MANAGERS);
        for (int k = 0; k < asked; k++) {
            String host = hosts.get(k * hosts.size() / asked);
            cpuSeconds(rest, host).ifPresent(used -> cpuSeconds.put(host, used));
        }
    }

    private static Optional<Double> cpuSeconds(Rest rest, String taskManager) {
        return rest.find("/taskmanagers/" + Rest.encode(taskManager) + "/metrics?get=Status.JVM.CPU.Time")
                .flatMap(metrics -> metrics.items().stream().findFirst())
                .map(metric -> metric.figure("value") / 1e9)
                .filter(used -> used >= 0);
    }

    Totals of(Job job, Vertex vertex) {
        return Objects.requireNonNull(totals.get(List.of(job.id(), vertex.id())));
    }

    /** Whether Flink has fetched nothing between the two. */
    boolean repeats(Sample earlier) {
        return totals.equals(earlier.totals) && cpuSeconds.equals(earlier.cpuSeconds);
    }
}
