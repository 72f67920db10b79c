package dev.slackline.simulator.engine;

import dev.slackline.model.Operator;
import java.util.List;

/** One operator: its workers and its costs. As an event, it is the next tuple to come from outside. */
final class Stage extends Event {
    final Operator operator;
    final Gauge gauge;
    final Worker[] workers;
    private final World world;

    /** A stream of its own, so that runs with one seed meet the same arrivals whatever the placement. */
    private final Chance arrivals;

    private double rate;

    Stage(World world, Operator operator, Gauge gauge) {
        this.world = world;
        this.operator = operator;
        this.gauge = gauge;
        workers = new Worker[operator.parallelism()];
        arrivals = world.chance.split();
    }

    void connect(List<Channel> channels) {
        Channel[] shared = channels.toArray(Channel[]::new);
        for (Worker worker : workers) {
            worker.connect(shared);
        }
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
            world.agenda.cancel(this);
        }
    }

    @Override
    void happen() {
        scheduleArrival();
        workers[arrivals.below(workers.length)].offer();
    }

    private void scheduleArrival() {
        world.agenda.schedule(this, world.now + arrivals.exponential() / rate);
    }
}
