package dev.slackline.simulator.engine;

import dev.slackline.model.Operator;
import java.util.List;

/** One operator: its executors and its costs. As an event, it is the next tuple to come from outside. */
final class OperatorRuntime extends Event {
    final Operator operator;
    final ApplicationMetrics metrics;
    final Executor[] executors;
    final InstanceChoice owners;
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

    void connect(List<Channel> channels) {
        Channel[] shared = channels.toArray(Channel[]::new);
        for (Executor executor : executors) {
            executor.connect(shared);
        }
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
