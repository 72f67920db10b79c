package dev.slackline.simulator.engine;

import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** A running system of pipelined operators. The caller runs it up to a time, reads or changes it, and runs it on. */
public final class Engine {
    private static final int EVENTS_BETWEEN_CHECKS = 1 << 16;

    private final World world;
    private final Deployment deployment;
    private final double restartSeconds;
    private long events;
    private long moves;

    /** Starts at time 0 with empty queues. */
    public Engine(Problem problem, Placement placement, long seed, int queueCapacity, double restartSeconds) {
        this.restartSeconds = restartSeconds;
        world = new World(new Chance(seed, problem.variability()), queueCapacity);
        deployment = new Deployment(world, problem, placement);
        deployment.stages().forEach(stage -> stage.setRate(stage.operator.rate()));
    }

    /** Lets everything happen that is due before a time. */
    public void runUntil(double time) {
        Agenda agenda = world.agenda;
        stopIfInterrupted();
        admitBlockedSenders();
        for (double next = agenda.firstTime(); next < time; next = agenda.firstTime()) {
            world.now = next;
            agenda.first().happen();
            admitBlockedSenders();
            if (++events % EVENTS_BETWEEN_CHECKS == 0) {
                stopIfInterrupted();
            }
        }
        world.now = time;
    }

    private void admitBlockedSenders() {
        while (!world.relieved.isEmpty()) {
            world.relieved.remove().admitBlockedSenders();
        }
    }

    static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The simulation was interrupted.");
        }
    }

    /** Changes the tuples a second that reach an operator from outside. */
    public void setRate(String application, String operator, double rate) {
        deployment.stage(application, operator).setRate(rate);
    }

    /** Takes a node down with its workers, or brings it up and restarts those that are still placed on it. */
    public void setDown(String node, boolean down) {
        Machine machine = deployment.machine(node);
        if (machine.isDown() == down) {
            return;
        }
        machine.setDown(down);
        for (Worker worker : deployment.workers) {
            if (worker.machine() == machine) {
                worker.restartOn(machine, restartSeconds);
            }
        }
    }

    /** Changes over to a whole placement, all moves at once, and returns their number. */
    public int redeploy(Placement placement) {
        deployment.setStates(placement);
        int moved = 0;
        for (Worker worker : deployment.workers) {
            Instance instance = worker.instance;
            Machine target =
                    deployment.machine(placement.nodeOf(instance.application(), instance.operator(), instance.index()));
            if (target != worker.machine()) {
                worker.restartOn(target, restartSeconds);
                moved++;
            }
        }
        moves += moved;
        return moved;
    }

    /** The gauge of each application, as declared. */
    public Map<String, Gauge> gauges() {
        return deployment.gauges;
    }

    /** The totals up to now. */
    public Reading read() {
        Usage usage = deployment.machines().stream().map(Machine::usage).reduce(Usage.NONE, Usage::plus);
        return new Reading(world.now, world.offered, flow(), usage, moves);
    }

    /** Counts the pending tuples where they are, not as what is left over, so that a tuple gone astray would show. */
    public Census census() {
        long pending = deployment.workers.stream().mapToLong(Worker::pending).sum();
        return new Census(
                world.offered, world.emitted, world.refused, world.processed, world.lost, pending, flow().delivered());
    }

    /** How many events have happened: arrivals from outside and over the network, ends of service, and wake-ups. */
    public long events() {
        return events;
    }

    private Flow flow() {
        return deployment.gauges.values().stream().map(Gauge::total).reduce(Flow.NONE, Flow::plus);
    }
}
