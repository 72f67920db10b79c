package dev.slackline.simulator.engine;

import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a task graph. A task runs for its fixed service time, as soon as its inputs have arrived and the task
 * before it on its node has finished. It takes time in proportion to the edges, and stores none of them.
 */
public final class TaskGraphRun {
    private final Deployment deployment;
    private final Map<Instance, Task> tasks = new LinkedHashMap<>();
    private final Map<String, Double> finishes = new LinkedHashMap<>();
    private final ArrayDeque<Task> ready = new ArrayDeque<>();
    private long messages;

    /** Runs the pass to its end. The order on the nodes must not contradict the graph. */
    public TaskGraphRun(Problem problem, Placement placement) {
        deployment = new Deployment(new SimulationState(new RandomStream(0, 0), 1), problem, placement);
        deployment.metricsByApplication.keySet().forEach(application -> finishes.put(application, 0.0));
        deployment.executors.forEach(executor -> tasks.put(executor.instance, new Task(executor)));
        tasks.values().forEach(task -> forEachReceiver(task, (receiver, bytes) -> receiver.awaited++));
        chainByNode(placement);
        tasks.values().stream().filter(task -> task.awaited == 0).forEach(ready::add);
        while (!ready.isEmpty()) {
            execute(ready.remove());
        }
    }

    /** Chains the tasks of each node in the placement's order. A task of no length does not occupy its node. */
    private void chainByNode(Placement placement) {
        Map<Machine, Task> last = new HashMap<>();
        for (Instance instance : placement.assignments().keySet()) {
            Task task = Objects.requireNonNull(tasks.get(instance));
            if (task.executor.meanService() > 0) {
                Task before = last.put(task.executor.machine(), task);
                if (before != null) {
                    before.nextOnNode = task;
                    task.awaited++;
                }
            }
        }
    }

    private void execute(Task task) {
        double finish = task.start + task.executor.meanService();
        finishes.merge(task.executor.instance.application(), finish, Math::max);
        Machine here = task.executor.machine();
        forEachReceiver(task, (receiver, bytes) -> {
            Machine there = receiver.executor.machine();
            messages++;
            release(
                    receiver,
                    there == here ? finish : finish + deployment.network.transferTime(here.port, there.port, bytes));
        });
        if (task.nextOnNode != null) {
            release(task.nextOnNode, finish);
        }
    }

    private void release(Task task, double time) {
        task.start = Math.max(task.start, time);
        if (--task.awaited == 0) {
            ready.add(task);
        }
    }

    private void forEachReceiver(Task task, BiConsumer<Task, Double> action) {
        Engine.stopIfInterrupted();
        for (Channel channel : task.executor.outputs()) {
            if (!channel.feedback) {
                for (Executor receiver : channel.reachedBy(task.executor.instance.index())) {
                    action.accept(Objects.requireNonNull(tasks.get(receiver.instance)), channel.size);
                }
            }
        }
    }

    /** The last finish of each application, as declared. */
    public Map<String, Double> finishes() {
        return finishes;
    }

    /** The last finish of all. */
    public double length() {
        return finishes.values().stream().reduce(0.0, Math::max);
    }

    /** Each task counts as one tuple from outside. */
    public TupleTotals tupleTotals() {
        long sinks = deployment.executors.stream()
                .filter(executor -> executor.isSink())
                .count();
        return new TupleTotals(tasks.size(), 0, 0, tasks.size(), 0, 0, sinks);
    }

    /** One event for each task, and one for each message. */
    public long events() {
        return tasks.size() + messages;
    }

    /** The totals at the ends of some equal slices of the pass, starting with time 0. */
    public List<Snapshot> snapshots(int slices) {
        List<Snapshot> snapshots = new ArrayList<>();
        snapshots.add(new Snapshot(0, 0, FlowTotals.NONE, NodeUsage.NONE, 0));
        double length = length();
        for (int slice = 1; slice <= slices; slice++) {
            snapshots.add(snapshotAt(length * ((double) slice / slices)));
        }
        return snapshots;
    }

    private Snapshot snapshotAt(double time) {
        NodeUsage usage = NodeUsage.NONE;
        for (Machine machine : deployment.machines()) {
            usage = machine.isOn() ? usage.plus(new NodeUsage(machine.energy(time, 0), time, 0)) : usage;
        }
        FlowTotals flow = FlowTotals.NONE;
        long started = 0;
        for (Task task : tasks.values()) {
            double finish = task.start + task.executor.meanService();
            if (task.start <= time) {
                started++;
                double worked = Math.min(time - task.start, task.executor.meanService());
                usage = usage.plus(new NodeUsage(task.executor.machine().energy(0, worked), 0, worked));
            }
            if (finish <= time) {
                flow = flow.plus(task.executor.isSink() ? new FlowTotals(1, 1, finish) : new FlowTotals(1, 0, 0));
            }
        }
        return new Snapshot(time, started, flow, usage, 0);
    }

    private static final class Task {
        final Executor executor;
        long awaited;
        double start;

        @Nullable
        Task nextOnNode;

        Task(Executor executor) {
            this.executor = executor;
        }
    }
}
