package dev.slackline.simulator.engine;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** A running system of pipelined operators. The caller runs it up to a time, reads or changes it, and runs it on. */
public final class Engine {
    private static final int EVENTS_BETWEEN_CHECKS = 1 << 16;

    private final SimulationState shared;
    final Deployment deployment;
    private final double restartSeconds;
    private long events;
    private long moves;

    /** Starts at time 0 with empty queues. */
    public Engine(Problem problem, Placement placement, long seed, int queueCapacity, double restartSeconds) {
        this.restartSeconds = restartSeconds;
        shared = new SimulationState(new RandomStream(seed, problem.variability()), queueCapacity);
        deployment = new Deployment(shared, problem, placement);
        deployment.runtimes().forEach(runtime -> runtime.setRate(runtime.operator.rate()));
    }

    /** Lets everything happen that is due before a time. */
    public void runUntil(double time) {
        EventQueue eventQueue = shared.eventQueue;
        stopIfInterrupted();
        admitBlockedSenders();
        for (double next = eventQueue.firstTime(); next < time; next = eventQueue.firstTime()) {
            shared.now = next;
            eventQueue.first().happen();
            admitBlockedSenders();
            if (++events % EVENTS_BETWEEN_CHECKS == 0) {
                stopIfInterrupted();
            }
        }
        shared.now = time;
    }

    private void admitBlockedSenders() {
        while (!shared.unblocking.isEmpty()) {
            shared.unblocking.remove().admitBlockedSenders();
        }
    }

    static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The simulation was interrupted.");
        }
    }

    /** Changes the tuples a second that reach an operator from outside. */
    public void setRate(String application, String operator, double rate) {
        deployment.runtime(application, operator).setRate(rate);
    }

    /** Takes a node down with its executors, or brings it up and restarts those that are still placed on it. */
    public void setDown(String node, boolean down) {
        Machine machine = deployment.machine(node);
        if (machine.isDown() == down) {
            return;
        }
        machine.setDown(down);
        for (Executor executor : deployment.executors) {
            if (executor.machine() == machine) {
                executor.restartOn(machine, restartSeconds);
            }
        }
    }

    /**
     * Changes over to a problem's parallelism and a whole placement, all at once. Returns how many instances it moved, stopped or
     * restarted.
     */
    public int redeploy(Problem problem, Placement placement) {
        deployment.setStates(placement);
        Set<OperatorRuntime> rescaled = deployment.rescale(problem);
        int moved = 0;
        for (OperatorRuntime runtime : deployment.runtimes()) {
            for (Executor executor : runtime.executors) {
                Machine target = deployment.machineOf(executor.instance, placement);
                if (rescaled.contains(runtime)) {
                    executor.restoreOn(target, restartSeconds);
                    moved++;
                } else if (target != executor.machine()) {
                    executor.restartOn(target, restartSeconds);
                    moved++;
                }
            }
        }
        moves += moved;
        return moved;
    }

    /** The metrics of each application, as declared. */
    public Map<String, ApplicationMetrics> metricsByApplication() {
        return deployment.metricsByApplication;
    }

    /** The totals up to now. */
    public Snapshot read() {
        NodeUsage usage = deployment.machines().stream().map(Machine::usage).reduce(NodeUsage.NONE, NodeUsage::plus);
        return new Snapshot(shared.now, shared.offered, flow(), usage, moves);
    }

    /** Counts the pending tuples where they are, not as what is left over, so that a lost tuple would show. */
    public TupleTotals tupleTotals() {
        long pending =
                deployment.executors.stream().mapToLong(Executor::pending).sum();
        return new TupleTotals(
                shared.offered,
                shared.emitted,
                shared.refused,
                shared.processed,
                shared.lost,
                pending,
                flow().delivered());
    }

    /** How many events have happened: arrivals from outside and over the network, ends of service, and wake-ups. */
    public long events() {
        return events;
    }

    private FlowTotals flow() {
        return deployment.metricsByApplication.values().stream()
                .map(ApplicationMetrics::total)
                .reduce(FlowTotals.NONE, FlowTotals::plus);
    }
}
