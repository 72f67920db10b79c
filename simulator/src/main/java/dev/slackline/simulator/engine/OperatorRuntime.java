package dev.slackline.simulator.engine;

import dev.slackline.model.Operator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** One operator: its executors and its costs. As an event, it is the next tuple to come from outside. */
final class OperatorRuntime extends Event {
    final ApplicationMetrics metrics;
    Operator operator;
    Executor[] executors;
    InstanceChoice owners;

    /** The executors beyond its parallelism, by index. They finish what they hold, and a widening takes them back first. */
    private final ArrayDeque<Executor> retired = new ArrayDeque<>();

    private final SimulationState shared;

    /** A stream of its own, so that runs with one seed meet the same arrivals whatever the placement. */
    private final RandomStream arrivals;

    private double rate;

    OperatorRuntime(SimulationState shared, Operator operator, ApplicationMetrics metrics) {
        this.shared = shared;
        this.operator = operator;
        this.metrics = metrics;
        executors = new Executor[operator.parallelism()];
        owners = InstanceChoice.ofOwners(operator);
        arrivals = shared.random.split();
    }

    /** Takes the operator at another parallelism, and what makes the executor of an index. The channels must then be made anew. */
    void rescale(Operator rescaled, IntFunction<Executor> newExecutor) {
        Executor[] before = executors;
        operator = rescaled;
        owners = InstanceChoice.ofOwners(rescaled);
        executors = Arrays.copyOf(before, rescaled.parallelism());
        for (int index = before.length - 1; index >= executors.length; index--) {
            before[index].setRetired(true);
            retired.push(before[index]);
        }
        for (int index = before.length; index < executors.length; index++) {
            executors[index] = retired.isEmpty() ? newExecutor.apply(index) : retired.pop();
            executors[index].setRetired(false);
        }
    }

    void connect(List<Channel> channels) {
        Channel[] shared = channels.toArray(Channel[]::new);
        for (Executor executor : executors) {
            executor.connect(shared);
        }
        retired.forEach(executor -> executor.connect(shared));
    }

    /** An operator that has only costs cannot run on a node that they leave out. */
    boolean canRunOn(Machine machine) {
        return !operator.hasOnlyCosts()
                || operator.costs().containsKey(machine.node.id())
                || operator.costs().containsKey(machine.group);
    }

    /** The mean seconds that a tuple takes on a core of a machine, in its present state. */
    double serviceOn(Machine machine) {
        double atFullSpeed = operator.costs()
                .getOrDefault(
                        machine.node.id(),
                        operator.costs().getOrDefault(machine.group, operator.work() / machine.node.speed()));
        return Math.min(atFullSpeed / machine.frequency(), Double.MAX_VALUE);
    }

    /** A Poisson process has no memory, so the next arrival can simply be drawn anew. */
    void setRate(double tuplesPerSecond) {
        rate = tuplesPerSecond;
        if (rate > 0) {
            scheduleArrival();
        } else {
            shared.eventQueue.cancel(this);
        }
    }

    @Override
    void happen() {
        scheduleArrival();
        executors[owners.draw(arrivals)].offer();
    }

    private void scheduleArrival() {
        shared.eventQueue.schedule(this, shared.now + arrivals.exponential() / rate);
    }
}
