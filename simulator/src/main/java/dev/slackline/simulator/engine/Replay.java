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
public final class Replay {
    private final Deployment deployment;
    private final Map<Instance, Task> tasks = new LinkedHashMap<>();
    private final Map<String, Double> finishes = new LinkedHashMap<>();
    private final ArrayDeque<Task> ready = new ArrayDeque<>();
    private long messages;

    /** Plays the pass to its end. The order on the nodes must not contradict the graph. */
    public Replay(Problem problem, Placement placement) {
        deployment = new Deployment(new World(new Chance(0, 0), 1), problem, placement);
        deployment.gauges.keySet().forEach(application -> finishes.put(application, 0.0));
        deployment.workers.forEach(worker -> tasks.put(worker.instance, new Task(worker)));
        tasks.values().forEach(task -> forEachReceiver(task, (receiver, bytes) -> receiver.awaited++));
        lineUp(placement);
        tasks.values().stream().filter(task -> task.awaited == 0).forEach(ready::add);
        while (!ready.isEmpty()) {
            play(ready.remove());
        }
    }

    /** Chains the tasks of each node in the placement's order. A task of no length takes no turn. */
    private void lineUp(Placement placement) {
        Map<Machine, Task> last = new HashMap<>();
        for (Instance instance : placement.assignments().keySet()) {
            Task task = Objects.requireNonNull(tasks.get(instance));
            if (task.worker.meanService() > 0) {
                Task before = last.put(task.worker.machine(), task);
                if (before != null) {
                    before.nextOnNode = task;
                    task.awaited++;
                }
            }
        }
    }

    private void play(Task task) {
        double finish = task.start + task.worker.meanService();
        finishes.merge(task.worker.instance.application(), finish, Math::max);
        Machine here = task.worker.machine();
        forEachReceiver(task, (receiver, bytes) -> {
            Machine there = receiver.worker.machine();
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
        for (Channel channel : task.worker.outputs()) {
            if (!channel.feedback) {
                for (Worker receiver : channel.reachedBy(task.worker.instance.index())) {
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
    public Census census() {
        long sinks =
                deployment.workers.stream().filter(worker -> worker.isSink()).count();
        return new Census(tasks.size(), 0, 0, tasks.size(), 0, 0, sinks);
    }

    /** One event for each task, and one for each message. */
    public long events() {
        return tasks.size() + messages;
    }

    /** The totals at the ends of some equal slices of the pass, starting with time 0. */
    public List<Reading> readings(int slices) {
        List<Reading> readings = new ArrayList<>();
        readings.add(new Reading(0, 0, Flow.NONE, Usage.NONE, 0));
        double length = length();
        for (int slice = 1; slice <= slices; slice++) {
            readings.add(readAt(length * ((double) slice / slices)));
        }
        return readings;
    }

    private Reading readAt(double time) {
        Usage usage = Usage.NONE;
        for (Machine machine : deployment.machines()) {
            usage = machine.isOn() ? usage.plus(new Usage(machine.energy(time, 0), time, 0)) : usage;
        }
        Flow flow = Flow.NONE;
        long started = 0;
        for (Task task : tasks.values()) {
            double finish = task.start + task.worker.meanService();
            if (task.start <= time) {
                started++;
                double worked = Math.min(time - task.start, task.worker.meanService());
                usage = usage.plus(new Usage(task.worker.machine().energy(0, worked), 0, worked));
            }
            if (finish <= time) {
                flow = flow.plus(task.worker.isSink() ? new Flow(1, 1, finish) : new Flow(1, 0, 0));
            }
        }
        return new Reading(time, started, flow, usage, 0);
    }

    private static final class Task {
        final Worker worker;
        long awaited;
        double start;

        @Nullable
        Task nextOnNode;

        Task(Worker worker) {
            this.worker = worker;
        }
    }
}
