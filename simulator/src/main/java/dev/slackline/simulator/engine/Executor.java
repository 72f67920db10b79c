package dev.slackline.simulator.engine;

import dev.slackline.model.Instance;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One instance: a thread that processes the first tuple of its queue, sends what that yields, and takes the next. While
 * a receiver or a wire has no room it does nothing else, so its own queue fills in turn: that is back-pressure.
 *
 * <p>As an event it is in its machine's event queue while it is serving, and in the engine's while it is asleep.
 */
final class Executor extends CoreJob {
    /** Bounds the memory of tuples on their way to one executor, while leaving room for a long, fast link. */
    private static final int MOST_INCOMING = 1 << 16;

    private enum State {
        IDLE,
        SERVING,
        /** Among the blocked senders of {@code receiver}, waiting for room. */
        BLOCKED,
        /** Restarting, or waiting for a wire's buffer. */
        ASLEEP,
        /** Its node is down, or cannot run it. */
        DEAD
    }

    final Instance instance;
    final OperatorRuntime runtime;
    private final SimulationState shared;
    private final Network network;
    private final TupleQueue queue = new TupleQueue();
    private final @Nullable Slots slots;
    private final int index;
    private final ArrayDeque<Executor> blockedSenders = new ArrayDeque<>(0);

    /** Whether any sender is blocked: asked for every tuple, and cheaper to read here. */
    private boolean blocking;

    private Channel[] outputs = {};
    private boolean sink = true;
    private Machine machine;
    private double meanService;
    private State state;
    private int incoming;
    private boolean retired;

    // Totals since time 0, as an engine counts them.
    long tuplesIn;
    long tuplesOut;
    double cpuSeconds;

    // The output of the last tuple that is still to be sent: unsent[k] tuples on each channel k from this one on.
    private long[] unsent = {};
    private int channel;
    private double outputCreatedAt;
    private double outputWeight;

    /** Kept while blocked: drawing again would steer tuples around a full queue, which no grouping does. */
    private @Nullable Executor receiver;

    Executor(SimulationState shared, Network network, Instance instance, OperatorRuntime runtime, Machine machine) {
        this.shared = shared;
        this.network = network;
        this.instance = instance;
        index = instance.index();
        this.runtime = runtime;
        this.machine = machine;
        state = !machine.isDown() && runtime.canRunOn(machine) ? State.IDLE : State.DEAD;
        slots = runtime.operator.waitTime() > 0 ? new Slots(shared, this, runtime.operator) : null;
        machine.addInstances(1);
        refreshService();
    }

    /** Gives it the outgoing streams, which all executors of its operator share. After a rescale, unsent output takes the new ones. */
    void connect(Channel[] channels) {
        outputs = channels;
        unsent = Arrays.copyOf(unsent, channels.length);
        sink = Arrays.stream(channels).allMatch(output -> output.feedback);
    }

    /** A retired executor no longer keeps its node on. */
    void setRetired(boolean now) {
        if (retired != now) {
            machine.addInstances(now ? -1 : 1);
            retired = now;
        }
    }

    Channel[] outputs() {
        return outputs;
    }

    boolean isSink() {
        return sink;
    }

    Machine machine() {
        return machine;
    }

    double meanService() {
        return meanService;
    }

    /** Call it after a change of its machine's state. The tuple in service ends at the old speed. */
    void refreshService() {
        meanService = runtime.serviceOn(machine);
    }

    /** The tuples in its queue or on their way to it. */
    long pending() {
        return (long) queue.size() + incoming + (slots == null ? 0 : slots.pending());
    }

    /** The tuples that count against the queue's capacity. */
    private int queued() {
        return slots == null ? queue.size() : slots.backlog();
    }

    /** A tuple comes from outside, where nothing can be made to wait. */
    void offer() {
        shared.offered++;
        if (state == State.DEAD || queued() >= shared.queueCapacity) {
            shared.refused++;
        } else {
            accept(shared.now, 1);
        }
    }

    private void accept(double createdAt, double weight) {
        if (state == State.DEAD) {
            shared.lost++;
        } else if (slots == null) {
            enqueue(createdAt, weight);
        } else {
            slots.add(createdAt, weight);
        }
    }

    /** Takes a tuple that is ready to be computed. */
    void enqueue(double createdAt, double weight) {
        queue.add(createdAt, weight);
        if (state == State.IDLE) {
            serveNext();
        }
    }

    private void serveNext() {
        if (queue.size() == 0) {
            state = State.IDLE;
        } else {
            state = State.SERVING;
            double service = shared.random.serviceTime(meanService);
            cpuSeconds += service;
            machine.start(this, service);
        }
    }

    @Override
    void finish() {
        outputCreatedAt = queue.firstCreatedAt();
        double weight = queue.firstWeight();
        queue.removeFirst();
        shared.processed++;
        if (slots != null) {
            slots.release();
        }
        noteRoom();
        long children = drawOutput();
        tuplesIn++;
        tuplesOut += children;
        if (children == 0) {
            runtime.metrics.complete(weight);
        } else {
            outputWeight = weight / (double) children;
        }
        if (sink) {
            runtime.metrics.deliver(shared.now - outputCreatedAt);
        }
        resume();
    }

    /** Returns the number of tuples that will be processed in turn. */
    private long drawOutput() {
        long children = 0;
        for (int k = 0; k < outputs.length; k++) {
            unsent[k] = outputs[k].drawCount(shared.random);
            children += outputs[k].feedback ? 0 : unsent[k];
        }
        channel = 0;
        return children;
    }

    /** Sends the rest of its output and then serves the next tuple, unless it has to wait on the way. */
    private void resume() {
        for (; channel < unsent.length; channel++) {
            while (unsent[channel] > 0) {
                if (!sendOne(outputs[channel])) {
                    return;
                }
            }
        }
        serveNext();
    }

    /** Returns whether it may go on at once. */
    private boolean sendOne(Channel output) {
        Executor to = receiver != null ? receiver : output.drawReceiver(index, unsent[channel], shared.random);
        if (!output.feedback && !to.admits(this)) {
            receiver = to;
            state = State.BLOCKED;
            to.blockedSenders.add(this);
            to.blocking = true;
            return false;
        }
        receiver = null;
        unsent[channel]--;
        if (to.machine != machine) {
            return sendOverNetwork(output, to);
        }
        if (!output.feedback) {
            shared.emitted++;
            to.accept(outputCreatedAt, outputWeight);
        }
        return true;
    }

    private boolean sendOverNetwork(Channel output, Executor to) {
        double arrival = network.send(machine.port, to.machine.port, output.size);
        double work = network.remoteWork(output.size);
        if (work > 0) {
            machine.startRemoteWork(work);
            to.machine.startRemoteWork(work);
        }
        if (!output.feedback) {
            shared.emitted++;
            to.incoming++;
            shared.eventQueue.schedule(to.new Arrival(outputCreatedAt, outputWeight), arrival);
        }
        double roomAt = network.roomAt(machine.port, to.machine.port);
        if (roomAt > shared.now) {
            sleepUntil(roomAt);
            return false;
        }
        return true;
    }

    /** Only a sender that was just unblocked may overtake those still blocked. */
    private boolean admits(Executor sender) {
        return hasRoom() && (!blocking || sender.receiver == this);
    }

    private boolean hasRoom() {
        return queued() < shared.queueCapacity && incoming < MOST_INCOMING;
    }

    private void noteRoom() {
        if (blocking) {
            shared.unblocking.add(this);
        }
    }

    /** Lets blocked senders go on, first come first served, while there is room. */
    void admitBlockedSenders() {
        while (hasRoom() && blocking) {
            Executor sender = blockedSenders.element();
            unblock(sender);
            sender.resume();
        }
    }

    private void unblock(Executor sender) {
        blockedSenders.remove(sender);
        blocking = !blockedSenders.isEmpty();
    }

    private void sleepUntil(double time) {
        state = State.ASLEEP;
        shared.eventQueue.schedule(this, time);
    }

    @Override
    void happen() {
        shared.eventQueue.cancel(this);
        resume();
    }

    /** Restarts on a machine, once its state is there. It keeps its queue, and begins the tuple in service again. */
    void restartOn(Machine target, double restartSeconds) {
        pauseOn(target, restartSeconds + stateTransferTime(target));
    }

    /** As {@link #restartOn} after a rescale, when its new share of the state comes from a checkpoint outside the cluster. */
    void restoreOn(Machine target, double restartSeconds) {
        pauseOn(target, restartSeconds + target.port.downloadTime(runtime.operator.instanceState()));
    }

    private void pauseOn(Machine target, double seconds) {
        interrupt();
        machine.addInstances(-1);
        machine = target;
        machine.addInstances(1);
        refreshService();
        if (target.isDown() || !runtime.canRunOn(target)) {
            fail();
        } else {
            sleepUntil(shared.now + seconds);
        }
    }

    /** The state of an executor whose node is down comes from a checkpoint outside the cluster. */
    private double stateTransferTime(Machine target) {
        double bytes = runtime.operator.instanceState();
        if (bytes == 0 || target == machine) {
            return 0;
        }
        return machine.isDown()
                ? target.port.downloadTime(bytes)
                : network.transferTime(machine.port, target.port, bytes);
    }

    /** Loses all that it holds, and all that it is sent until it restarts. */
    void fail() {
        interrupt();
        state = State.DEAD;
        shared.lost += pending() - incoming;
        queue.clear();
        if (slots != null) {
            slots.clear();
        }
        channel = unsent.length;
        receiver = null;
        noteRoom();
    }

    private void interrupt() {
        if (state == State.SERVING) {
            machine.abort(this);
        } else if (state == State.ASLEEP) {
            shared.eventQueue.cancel(this);
        } else if (state == State.BLOCKED && receiver != null) {
            receiver.unblock(this);
        }
        state = State.IDLE;
    }

    /** A tuple on its way to this executor. It was sent while there was room, and is let in even if there is none now. */
    private final class Arrival extends Event {
        private final double createdAt;
        private final double weight;

        Arrival(double createdAt, double weight) {
            this.createdAt = createdAt;
            this.weight = weight;
        }

        @Override
        void happen() {
            shared.eventQueue.cancel(this);
            incoming--;
            accept(createdAt, weight);
            noteRoom();
        }
    }
}
