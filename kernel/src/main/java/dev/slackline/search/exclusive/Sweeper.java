package dev.slackline.search.exclusive;

import dev.slackline.search.Cooling;
import dev.slackline.search.Dice;
import dev.slackline.search.Shift;

/**
 * Anneals a large schedule by {@link Sweep}s, back and forth in time, each followed by a packing. In the time that the
 * {@link Annealer} takes to try a change or two, it reconsiders every vertex.
 */
final class Sweeper {
    /** Softness at the start and end of a leg, in parts of a typical vertex's time. */
    private static final double SOFT = 0.3;

    private static final double SHARP = 0.15;
    /** A leg changes its softness in so many stages, since each costs about as much as a sweep. */
    private static final int STAGES = 8;

    private static final double WARM = 1;
    private static final double COOL = 0.1;
    /** A double holds the weight of a path only up to about so many times the softness. */
    private static final double LONGEST_PATH = 1000;
    /** If that forces the softness above this, the number of paths would count for more than their lengths. */
    private static final double SOFTEST = 0.8;
    /** Leaves a price room to be far above the weight of all paths, and still finite. */
    private static final double HEAVIEST = 0x1p940;

    private static final int LEAST_VERTICES = 50;
    /** These keep the tables of {@link Lanes} and {@link Weights} small, and one sweep short beside a deadline. */
    private static final int MOST_NODES = 512;

    private static final long MOST_FACTORS = 1_000_000;
    private static final long MOST_CHOICES = 8_000_000;

    private final Tasks tasks;
    private final Dice dice;
    private final Packer packer;
    private final Highlight highlight;
    private final Weights weights;
    private final Schedule schedule;
    private final Sweep sweep;
    private final Cooling cooling = new Cooling();
    private double leastSoftness;
    private double softness;
    private int stage;

    Sweeper(Tasks tasks, Limits limits, Packer packer, Highlight highlight, Dice dice) {
        this.tasks = tasks;
        this.packer = packer;
        this.highlight = highlight;
        this.dice = dice;
        weights = new Weights(tasks);
        schedule = new Schedule(tasks.count);
        sweep = new Sweep(tasks, weights, limits, schedule, dice);
    }

    /** Whether sweeps can work on a schedule of this latency. */
    static boolean suits(Tasks tasks, double latency) {
        return tasks.graph.applicationCount == 1
                && tasks.count >= LEAST_VERTICES
                && tasks.nodeCount <= MOST_NODES
                && (long) tasks.count * tasks.nodeOfKind.length <= MOST_FACTORS
                && (long) tasks.count * tasks.nodeCount <= MOST_CHOICES
                && latency / LONGEST_PATH < SOFTEST * tasks.typicalTime;
    }

    /** The steps of one sweep and its packing. */
    long stepsPerSweep() {
        return tasks.count * (30 + 2L * tasks.nodeCount) + 4L * tasks.arcCount();
    }

    /** Begins a leg of so many steps from a packed schedule. */
    void begin(Schedule from, double steps) {
        schedule.copy(from);
        leastSoftness = from.latency / LONGEST_PATH;
        stage = -1;
        cooling.restart(steps);
    }

    /** Works until the shift is over or the leg has ended, and says whether it has. */
    boolean work(Shift shift) {
        do {
            sweepOnce(shift);
        } while (cooling.goesOn(shift, stepsPerSweep()));
        return cooling.isOver();
    }

    private void sweepOnce(Shift shift) {
        if (stage != (int) (cooling.progress() * STAGES)) {
            stage = (int) (cooling.progress() * STAGES);
            softness = Math.max(leastSoftness, tasks.typicalTime * cooling.between(SOFT, SHARP));
            weights.soften(softness);
        }
        schedule.mirror(dice.fraction());
        if (sweep.weigh() * Weights.UNIT < HEAVIEST) {
            sweep.run(cooling.between(WARM, COOL));
        } else {
            leastSoftness = 1.2 * softness;
            stage = -1;
        }
        if (packer.pack(schedule, Double.POSITIVE_INFINITY, shift)) {
            highlight.offer(schedule);
        } else {
            schedule.copy(highlight.best);
        }
    }
}
