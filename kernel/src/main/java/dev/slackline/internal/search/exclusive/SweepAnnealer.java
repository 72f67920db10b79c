package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * Anneals a large schedule by {@link ScheduleSweep}s, back and forth in time, each followed by a packing. In the time that the
 * {@link ScheduleAnnealer} takes to try a change or two, it reconsiders every vertex.
 */
final class SweepAnnealer {
    /** Softness at the start and end of a leg, in parts of a typical vertex's time. */
    private static final double SOFT = 0.3;

    private static final double SHARP = 0.15;
    /** A leg changes its softness in so many stages, since each costs about as much as a sweep. */
    private static final int STAGES = 8;

    private static final double WARM = 1;
    private static final double COOL = 0.1;
    /** A bee's first sweeps are cool: they gain the most, and on a very large graph there may be time for no others. */
    private static final int FIRST_SWEEPS = 6;
    /** A double holds the weight of a path only up to about so many times the softness. */
    private static final double LONGEST_PATH = 1000;
    /** If that forces the softness above this, the number of paths would count for more than their lengths. */
    private static final double SOFTEST = 0.8;
    /** Leaves a price room to be far above the weight of all paths, and still finite. */
    private static final double HEAVIEST = 0x1p940;

    /** By how much the softness is raised when the paths turn out too heavy. */
    private static final double SOFTENING = 1.2;

    /** On fewer vertices the annealer does better alone, and where transfers take no time it does so for longer. */
    private static final int LEAST_VERTICES = 50;

    private static final int LEAST_VERTICES_WITHOUT_DELAYS = 300;
    /** These keep the tables of {@link NodeSequences} and {@link PathWeights} small, and a sweep short enough that there are many. */
    private static final int MOST_NODES = 512;

    private static final long MOST_FACTORS = 1_000_000;
    private static final long MOST_CHOICES = 8_000_000;

    private final TaskGraph tasks;
    private final Rng rng;
    private final ScheduleDecoder packer;
    private final BestSchedule highlight;
    private final PathWeights weights;
    private final Schedule schedule;
    private final ScheduleSweep sweep;
    private final CoolingProgress cooling = new CoolingProgress();
    /** {@link #LONGEST_PATH}, or less once the number of paths has made their weight overflow. */
    private double longestPath = LONGEST_PATH;

    private int sweeps;
    private int stage;

    SweepAnnealer(TaskGraph tasks, FeasibilityCheck limits, ScheduleDecoder packer, BestSchedule highlight, Rng rng) {
        this.tasks = tasks;
        this.packer = packer;
        this.highlight = highlight;
        this.rng = rng;
        weights = new PathWeights(tasks);
        schedule = new Schedule(tasks.count);
        sweep = new ScheduleSweep(tasks, weights, limits, schedule, rng);
    }

    /** Whether sweeps can work on a schedule of this latency. */
    static boolean suits(TaskGraph tasks, double latency) {
        return tasks.graph.applicationCount == 1
                && tasks.count >= (tasks.meanDelay > 0 ? LEAST_VERTICES : LEAST_VERTICES_WITHOUT_DELAYS)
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
        stage = -1;
        cooling.restart(steps);
    }

    /** Works until the shift is over or the leg has ended, and says whether it has. */
    boolean work(WorkSlice shift) {
        do {
            sweepOnce(shift);
        } while (cooling.goesOn(shift, stepsPerSweep()));
        return cooling.isOver();
    }

    private void sweepOnce(WorkSlice shift) {
        double latency = schedule.latency;
        schedule.mirror(rng.fraction());
        if (stage != (int) (cooling.progress() * STAGES)) {
            stage = (int) (cooling.progress() * STAGES);
            soften(latency);
        }
        // Written so that a weight that is not a number counts as too heavy.
        while (!(sweep.weigh() * PathWeights.UNIT < HEAVIEST) && !ScheduleDecoder.isCutShort(shift)) {
            longestPath /= SOFTENING;
            soften(latency);
        }
        boolean whole =
                !shift.isCutShort() && sweep.run(sweeps++ < FIRST_SWEEPS ? COOL : cooling.between(WARM, COOL), shift);
        if (whole && packer.pack(schedule, Double.POSITIVE_INFINITY, shift)) {
            highlight.offer(schedule);
        } else {
            schedule.copy(highlight.best);
        }
    }

    private void soften(double latency) {
        weights.soften(Math.max(latency / longestPath, tasks.typicalTime * cooling.between(SOFT, SHARP)));
    }
}
