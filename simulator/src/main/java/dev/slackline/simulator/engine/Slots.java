package dev.slackline.simulator.engine;

import dev.slackline.model.Operator;

/**
 * The slots of an executor whose operator has a {@code wait}. A tuple takes a slot, waits in it on no core, and keeps it until
 * the executor has computed it. Tuples without a slot stand in the backlog.
 */
final class Slots {
    private final SimulationState shared;
    private final Executor executor;
    private final Operator operator;
    private final TupleQueue backlog = new TupleQueue();
    private int taken;
    private int waiting;

    /** Counts the failures, so that a tuple that was lost in one is ignored when its wait ends. */
    private int generation;

    Slots(SimulationState shared, Executor executor, Operator operator) {
        this.shared = shared;
        this.executor = executor;
        this.operator = operator;
    }

    int backlog() {
        return backlog.size();
    }

    /** The tuples that the executor has not been given yet. */
    int pending() {
        return backlog.size() + waiting;
    }

    void add(double createdAt, double weight) {
        backlog.add(createdAt, weight);
        fill();
    }

    /** Frees the slot of a tuple that has been computed. */
    void release() {
        taken--;
        fill();
    }

    void clear() {
        backlog.clear();
        taken = 0;
        waiting = 0;
        generation++;
    }

    private void fill() {
        for (; taken < operator.concurrency() && backlog.size() > 0; taken++, waiting++) {
            shared.eventQueue.schedule(
                    new Answer(backlog.firstCreatedAt(), backlog.firstWeight()),
                    shared.now + shared.random.serviceTime(operator.waitTime()));
            backlog.removeFirst();
        }
    }

    /** The end of one tuple's wait. */
    private final class Answer extends Event {
        private final int askedIn = generation;
        private final double createdAt;
        private final double weight;

        Answer(double createdAt, double weight) {
            this.createdAt = createdAt;
            this.weight = weight;
        }

        @Override
        void happen() {
            shared.eventQueue.cancel(this);
            if (askedIn == generation) {
                waiting--;
                executor.enqueue(createdAt, weight);
            }
        }
    }
}
