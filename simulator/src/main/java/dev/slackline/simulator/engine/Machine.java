package dev.slackline.simulator.engine;

import dev.slackline.model.Node;
import dev.slackline.model.PowerState;

/**
 * One node, whose running threads share its cores equally, none getting more than one.
 *
 * <p>All of them advance at one speed, so a single figure, {@code progress}, says how much service each has had. A thread
 * is done when that reaches a target which is fixed as it starts. A change of speed therefore moves one event, this
 * machine's, however many threads run.
 */
final class Machine extends Event {
    /** The cores left to the threads when background load claims them all. */
    private static final double LEAST_CORES = 0.01;

    final Node node;

    /** The id under which the node is declared: its own, or its counted group's. */
    final String group;

    final Network.Port port;

    private final SimulationState shared;
    private final double freeCores;
    private final EventQueue running = new EventQueue();
    private double progress;
    private double progressAt;
    private double speedPerThread = 1;
    private boolean finishing;

    private double frequency = 1;
    private double idlePower;
    private double maxPower;
    private int instanceCount;
    private boolean down;

    private double meteredAt;
    private double unmeteredCoreSeconds;
    private double joules;
    private double secondsOn;
    private double secondsFull;

    Machine(SimulationState shared, Node node, String group, Network.Port port) {
        this.shared = shared;
        this.node = node;
        this.group = group;
        this.port = port;
        freeCores = Math.max(LEAST_CORES, node.cores() - node.backgroundLoad());
    }

    /** Starts serving a tuple that takes {@code seconds} on a core of its own. */
    void start(CoreJob job, double seconds) {
        advance();
        running.schedule(job, progress + seconds);
        // An executor that goes straight on to its next tuple is the common case: happen() re-times once for both.
        if (!finishing) {
            retime();
        }
    }

    /** Starts the work of sending or receiving a tuple, on a thread of no instance. The tuple does not wait for it. */
    void startRemoteWork(double work) {
        if (!down) {
            start(new RemoteWork(), shared.random.serviceTime(work / node.speed() / frequency));
        }
    }

    void abort(Executor executor) {
        advance();
        running.cancel(executor);
        retime();
    }

    @Override
    void happen() {
        advance();
        CoreJob job = (CoreJob) running.first();
        // Starting from 0 whenever the machine runs empty keeps the targets precise.
        progress = running.size() == 1 ? 0 : running.firstTime();
        running.cancel(job);
        finishing = true;
        job.finish();
        finishing = false;
        retime();
    }

    private void advance() {
        double service = (shared.now - progressAt) * speedPerThread;
        progressAt = shared.now;
        if (running.size() > 0) {
            progress += service;
            unmeteredCoreSeconds += service * running.size();
        }
    }

    private void retime() {
        int threads = running.size();
        if (threads == 0) {
            shared.eventQueue.cancel(this);
            return;
        }
        speedPerThread = threads <= freeCores ? 1 : freeCores / threads;
        double left = running.firstTime() - progress;
        shared.eventQueue.schedule(this, left > 0 ? shared.now + left / speedPerThread : shared.now);
    }

    void setState(int state) {
        meter();
        PowerState lower = state == 0 ? null : node.lowerStates().get(state - 1);
        frequency = lower == null ? 1 : lower.frequency();
        idlePower = lower == null ? node.idlePower() : lower.idlePower();
        maxPower = lower == null ? node.maxPower() : lower.maxPower();
    }

    void addInstances(int change) {
        meter();
        instanceCount += change;
    }

    void setDown(boolean down) {
        meter();
        this.down = down;
    }

    boolean isDown() {
        return down;
    }

    boolean isOn() {
        return !down && (instanceCount > 0 || node.alwaysOn() || node.backgroundLoad() > 0);
    }

    double frequency() {
        return frequency;
    }

    /** What being on for {@code seconds} takes, when the work done in them would fill the node for {@code full}. */
    double energy(double seconds, double full) {
        return idlePower * seconds + (maxPower - idlePower) * full;
    }

    /** Its energy and use since time 0. */
    NodeUsage usage() {
        meter();
        return new NodeUsage(joules, secondsOn, secondsFull);
    }

    /** Adds up energy and use until now. Call it before anything that changes what the node draws. */
    private void meter() {
        advance();
        double seconds = shared.now - meteredAt;
        if (isOn()) {
            double full = Math.min(seconds, (unmeteredCoreSeconds + node.backgroundLoad() * seconds) / node.cores());
            joules += energy(seconds, full);
            secondsOn += seconds;
            secondsFull += full;
        }
        meteredAt = shared.now;
        unmeteredCoreSeconds = 0;
    }

    private static final class RemoteWork extends CoreJob {
        @Override
        void finish() {}

        @Override
        void happen() {
            throw new IllegalStateException("remote work is only ever in a machine's event queue");
        }
    }
}
