package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.SlotIndex;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.plan.Score.Criterion;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Simulated annealing over the worker of each executor. Its seed is fixed and its steps are counted, so it repeats. */
final class Annealer {
    /** Times the even share of one executor, in turn. The hotter runs let all senders leave their receivers at once. */
    private static final double[] START_TEMPERATURES = {0.3, 1, 3};

    /** The runs of a search that has no time to spare. */
    static final int QUICK = START_TEMPERATURES.length;

    /** More runs than these seldom find anything. */
    static final int THOROUGH = 20 * QUICK;

    private static final double END_TEMPERATURE = 0.01;
    private static final int STEPS_PER_EXECUTOR = 100;

    /** Bounds steps × executors in a run, since a step routes the whole topology. It is some 20 ms. */
    private static final int WORK_PER_RUN = 500_000;

    private final SearchSpace space;
    private final Scorer scorer;
    private final Occupancy occupancy;
    private final int[] movable;
    private final SplittableRandom random = new SplittableRandom(1);

    /** The moves of the present step, to undo them: executor and slot before. */
    private final int[] moved;

    private final int[] movedFrom;
    private int moves;

    /** @param fixed a partial layout of the executors that must stay */
    Annealer(SearchSpace space, Scorer scorer, int[] fixed) {
        this.space = space;
        this.scorer = scorer;
        movable = IntStream.range(0, fixed.length)
                .filter(e -> fixed[e] == SlotIndex.NONE)
                .toArray();
        occupancy = scorer.occupancy;
        moved = new int[movable.length + 2];
        movedFrom = new int[movable.length + 2];
    }

    /**
     * Each run starts from the best so far. A large topology gets fewer and longer runs for the same work.
     *
     * @param enough a layout that meets this criterion ends the search; {@code COST} never does
     */
    Candidate improve(Candidate start, int runs, Criterion enough, Deadline deadline) {
        Predicate<Candidate> done =
                best -> (enough != Criterion.COST && best.score.meets(enough)) || deadline.hasPassed();
        long fullRun = (long) STEPS_PER_EXECUTOR * movable.length;
        long left = runs * Math.min(fullRun, WORK_PER_RUN / start.layout.length);
        Candidate best = start;
        for (int run = 0; left > 0 && !done.test(best); run++) {
            int steps = (int) Math.min(fullRun, left);
            // A run that is cut short could not recover from any heat.
            double temperature = START_TEMPERATURES[run % START_TEMPERATURES.length] * steps / fullRun;
            best = anneal(best, steps, Math.max(END_TEMPERATURE, temperature), done);
            left -= steps;
        }
        return best;
    }

    private Candidate anneal(Candidate start, int steps, double startTemperature, Predicate<Candidate> done) {
        Candidate best = start;
        occupancy.reset(start.layout);
        double energy = start.score.energy();
        double temperature = startTemperature / start.layout.length;
        double cooling = Math.pow(END_TEMPERATURE / startTemperature, 1.0 / steps);
        for (int step = 1; step <= steps && (step % 64 != 0 || !done.test(best)); step++) {
            temperature *= cooling;
            double violation = occupancy.violation();
            propose();
            // The commonest refusal needs no routing.
            boolean breaksLimit = occupancy.violation() > violation + Score.TOLERANCE;
            if (moves == 0 || (breaksLimit && best.score.meets(Criterion.LIMITS))) {
                undo();
                continue;
            }
            Score score = scorer.score();
            if (score.isBetterThan(best.score)) {
                best = new Candidate(occupancy.layout, score);
            }
            if (score.energy() - energy <= -temperature * Math.log(random.nextDouble())) {
                energy = score.energy();
            } else {
                undo();
            }
        }
        return best;
    }

    /** Exchanges two workers' slots, gathers a component in one worker, moves an executor, or swaps one pair or two. */
    private void propose() {
        moves = 0;
        int[] layout = occupancy.layout;
        int one = movable[random.nextInt(movable.length)];
        int other = movable[random.nextInt(movable.length)];
        int source = layout[one];
        int anySlot = space.openSlots[random.nextInt(space.openSlots.length)];
        int target = random.nextInt(4) == 0 ? anySlot : layout[random.nextInt(layout.length)];
        switch (random.nextInt(20)) {
            case 0, 1 -> {
                for (int executor : movable) {
                    int slot = layout[executor];
                    move(executor, slot == source ? anySlot : slot == anySlot ? source : slot);
                }
            }
            case 2 -> {
                Component component = space.round.graph.executors.get(one).component;
                for (int executor : movable) {
                    int index = executor - component.first();
                    move(executor, index >= 0 && index < component.parallelism() ? target : layout[executor]);
                }
            }
            case 3, 4, 5, 6, 7, 8 -> move(one, target);
            case 9, 10, 11, 12 -> {
                int far = layout[other];
                swap(one, other);
                swap(nextIn(source), nextIn(far));
            }
            default -> swap(one, other);
        }
    }

    /** A movable executor of a slot that has one, from a random position on. */
    private int nextIn(int slot) {
        int i = random.nextInt(movable.length);
        while (occupancy.layout[movable[i]] != slot) {
            i = (i + 1) % movable.length;
        }
        return movable[i];
    }

    private void swap(int one, int other) {
        int slot = occupancy.layout[one];
        move(one, occupancy.layout[other]);
        move(other, slot);
    }

    private void move(int executor, int slot) {
        if (occupancy.layout[executor] != slot) {
            moved[moves] = executor;
            movedFrom[moves++] = occupancy.layout[executor];
            occupancy.move(executor, slot);
        }
    }

    private void undo() {
        while (moves > 0) {
            moves--;
            occupancy.move(moved[moves], movedFrom[moves]);
        }
    }
}
