package dev.slackline.testkit;

import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.testkit.Expansion.Edge;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.ArrayList;
import java.util.List;

/** The reference's times. Starts are relaxed until nothing changes, as in Bellman-Ford, so no order has to be right. */
final class Schedule {
    final double[] time;
    final double[] start;

    /** By application. */
    final double[] latency;

    /** False if the order on the nodes contradicts the graph; the times then mean nothing. */
    final boolean possible;

    private final Layout layout;
    private final List<Wait> waits = new ArrayList<>();

    /** One vertex may start no earlier than {@code delay} after another's finish. */
    private record Wait(int first, int second, double delay) {}

    Schedule(Layout layout) {
        this.layout = layout;
        Problem problem = layout.graph.problem;
        time = new double[layout.hostOf.length];
        start = new double[time.length];
        latency = new double[problem.applications().size()];
        for (Vertex vertex : layout.graph.vertices) {
            for (Edge edge : vertex.inputs) {
                waits.add(new Wait(edge.from().index, vertex.index, layout.transfer(edge)));
            }
        }
        for (List<Vertex> residents : layout.residents()) {
            if (problem.timing() == Timing.EXCLUSIVE) {
                takeTurns(residents);
            } else if (!residents.isEmpty()) {
                double remote = layout.remoteLoad(layout.host(residents.get(0)));
                residents.forEach(vertex -> time[vertex.index] = pipelinedTime(vertex, residents, remote));
            }
        }
        boolean changed = true;
        for (int round = 0; changed && round <= time.length; round++) {
            changed = relaxStarts();
        }
        possible = !changed;
        for (Vertex vertex : layout.graph.vertices) {
            latency[vertex.application] =
                    Math.max(latency[vertex.application], start[vertex.index] + time[vertex.index]);
        }
    }

    double[] latestStarts() {
        double[] latest = new double[time.length];
        layout.graph.vertices.forEach(
                vertex -> latest[vertex.index] = latency[vertex.application] - time[vertex.index]);
        for (boolean changed = possible; changed; ) {
            changed = false;
            for (int k = waits.size() - 1; k >= 0; k--) {
                Wait wait = waits.get(k);
                double allowed = latest[wait.second()] - wait.delay() - time[wait.first()];
                changed |= allowed < latest[wait.first()];
                latest[wait.first()] = Math.min(latest[wait.first()], allowed);
            }
        }
        return latest;
    }

    /** The length of a path, or minus infinity if some vertex on it does not wait for the one before. */
    double length(List<Vertex> path) {
        double length = 0;
        for (int step = 0; step < path.size(); step++) {
            length += time[path.get(step).index] + (step == 0 ? 0 : delay(path.get(step - 1), path.get(step)));
        }
        return length;
    }

    private double delay(Vertex first, Vertex second) {
        return waits.stream()
                .filter(wait -> wait.first() == first.index && wait.second() == second.index)
                .mapToDouble(Wait::delay)
                .max()
                .orElse(Double.NEGATIVE_INFINITY);
    }

    private boolean relaxStarts() {
        boolean changed = false;
        for (Wait wait : waits) {
            double ready = start[wait.first()] + time[wait.first()] + wait.delay();
            changed |= ready > start[wait.second()];
            start[wait.second()] = Math.max(start[wait.second()], ready);
        }
        return changed;
    }

    private void takeTurns(List<Vertex> residents) {
        int previous = -1;
        for (Vertex vertex : residents) {
            time[vertex.index] = layout.service(vertex);
            if (time[vertex.index] > 0) {
                if (previous >= 0) {
                    waits.add(new Wait(previous, vertex.index, 0));
                }
                previous = vertex.index;
            }
        }
    }

    private double pipelinedTime(Vertex vertex, List<Vertex> residents, double remoteLoad) {
        Problem problem = layout.graph.problem;
        double cores = layout.host(vertex).entry().cores();
        double others = layout.host(vertex).entry().backgroundLoad() + remoteLoad;
        double squares = 0;
        for (Vertex other : residents) {
            double busy = other.index == vertex.index ? 0 : layout.busy(other);
            others += busy;
            squares += busy * busy;
        }
        double crowd = !problem.contention() || others <= 1e-9
                ? 0
                : Math.max(0, 1 - (cores - 1) * squares / (others * others));
        double s = layout.service(vertex) / (1 - crowd * Math.pow(Math.min(others / cores, 0.99), cores));
        double u = Math.min(vertex.rate * s, 0.99);
        double hold = s + vertex.operator.waitTime();
        double c = vertex.operator.concurrency();
        double w = Math.min(vertex.rate * hold / c, 0.99);
        double forSlot = hold * Math.pow(w, Math.sqrt(2 * (c + 1)) - 1) / (c * (1 - w));
        return hold + problem.variability() * Math.max(s * u / (1 - u), forSlot);
    }
}
