package dev.slackline.datasets.generator;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Draws a schedule first, and then a graph that allows it. Each chain is one node's time from 0 to the planted latency,
 * cut into tasks without gaps. An edge between nodes is no longer than the gap between its tasks, so the schedule holds.
 *
 * <p>Nothing is faster. In pipelined timing each chain is a path of the graph, and a node has several but hardly more slots
 * than they need. In exclusive timing each node has one chain, so no node is ever idle.
 */
final class PlantedGenerator {
    private static final double LATENCY = Families.PLANTED_LATENCY;
    private static final int LONGEST_PIPELINED_CHAIN = 25;
    private static final int EDGES_PER_TASK = 3;

    /** How far an edge reaches, in mean task lengths. */
    private static final int REACH = 4;

    private final Rng rng;
    private final int nodes;
    private final boolean exclusive;
    private final int[] names;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Stream> streams = new ArrayList<>();
    private final Set<List<Task>> joined = new HashSet<>();
    private final int mostPerNode;
    private final double reach;

    private record Task(String id, int node, double start, double finish) {}

    PlantedGenerator(Rng rng, int vertices, int nodes, boolean exclusive) {
        this.rng = rng;
        this.nodes = nodes;
        this.exclusive = exclusive;
        names = rng.permutation(vertices);
        mostPerNode = (vertices + nodes - 1) / nodes;
        int chains = exclusive ? 1 : Math.max(2, (mostPerNode + LONGEST_PIPELINED_CHAIN - 1) / LONGEST_PIPELINED_CHAIN);
        reach = Math.ceil(REACH * LATENCY * chains / Math.max(chains, mostPerNode));
        for (int node = 0; node < nodes; node++) {
            int held = (vertices + node) / nodes;
            for (int chain = 0; chain < chains; chain++) {
                chain(node, (held + chain) / chains);
            }
        }
        crossEdges();
    }

    private void chain(int node, int length) {
        // Whole seconds, halved as often as a long chain needs, so that all sums are exact.
        double tick = 1;
        while (LATENCY / tick < 4.0 * length) {
            tick /= 2;
        }
        Set<Double> finishes = new TreeSet<>(length == 0 ? Set.of() : Set.of(LATENCY));
        while (finishes.size() < length) {
            finishes.add(tick * (1 + rng.below((int) (LATENCY / tick))));
        }
        double start = 0;
        for (double finish : finishes) {
            Task task = new Task("v" + names[tasks.size()], node, start, finish);
            if (start > 0 && (!exclusive || rng.chance(0.5))) {
                join(tasks.get(tasks.size() - 1), task);
            }
            tasks.add(task);
            start = finish;
        }
    }

    private void crossEdges() {
        List<Task> byFinish = new ArrayList<>(tasks);
        byFinish.sort(Comparator.comparingDouble(Task::finish));
        int wanted = EDGES_PER_TASK * tasks.size();
        for (int tries = 0; streams.size() < wanted && tries < 2 * wanted; tries++) {
            Task receiver = tasks.get(rng.below(tasks.size()));
            int first = finishedBy(byFinish, receiver.start() - reach);
            int end = finishedBy(byFinish, receiver.start());
            if (first < end) {
                join(byFinish.get(first + rng.below(end - first)), receiver);
            }
        }
    }

    /** How many tasks have finished at a time. */
    private static int finishedBy(List<Task> byFinish, double time) {
        int low = 0;
        int high = byFinish.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (byFinish.get(middle).finish() <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void join(Task from, Task to) {
        if (joined.add(List.of(from, to))) {
            double room = from.node() == to.node() ? reach : to.start() - from.finish();
            double size = Math.floor(room * rng.between(0.2, 1));
            streams.add(Stream.builder(from.id(), to.id()).size(size).build());
        }
    }

    Generated build(Problem.Builder problem) {
        List<Operator> operators = new ArrayList<>();
        Placement.Builder placement = Placement.builder();
        for (Task task : tasks) {
            Operator.Builder operator = Operator.builder(task.id()).work(task.finish() - task.start());
            operators.add((exclusive ? operator : operator.demand("slots", 1)).build());
            placement.assign(Instance.of("planted", task.id(), 0), "n-" + task.node());
        }
        problem.timing(exclusive ? Timing.EXCLUSIVE : Timing.PIPELINED)
                .application(Application.builder("planted")
                        .operators(rng.shuffled(operators))
                        .streams(rng.shuffled(streams))
                        .build())
                .nodes("n", nodes, node -> {
                    node.bandwidth(1);
                    if (!exclusive) {
                        node.resource("slots", Math.floor(1.1 * mostPerNode));
                    }
                });
        return new Generated(problem.build(), placement.build());
    }
}
