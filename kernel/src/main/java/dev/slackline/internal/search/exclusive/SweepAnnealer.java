package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * Anneals a large schedule by {@link ScheduleSweep}s, back and forth in time, each followed by a decoding. In the time that the
 * {@link ScheduleAnnealer} takes to try a change or two, it reconsiders every vertex.
 */
final class SweepAnnealer {
    /** The smoothing at the start and end of a cooling, in parts of a typical vertex's time. */
    private static final double FIRST_SMOOTHING = 0.3;

    private static final double LAST_SMOOTHING = 0.15;
    /** A cooling changes its smoothing in so many stages, since each costs about as much as a sweep. */
    private static final int STAGES = 8;

    private static final double WARM = 1;
    private static final double COOL = 0.1;
    /** The first sweeps are cool: they gain the most, and on a very large graph there may be time for no others. */
    private static final int FIRST_SWEEPS = 6;
    /** exp(length / smoothing) fits a double only while length / smoothing is below about this. */
    private static final double LONGEST_PATH = 1000;
    /** If that forces the smoothing above this, the number of paths would count for more than their lengths. */
    private static final double MOST_SMOOTHING = 0.8;
    /** Leaves a price room to be far above the weight of all paths, and still finite. */
    private static final double LARGEST_WEIGHT = 0x1p940;

    /** By how much the smoothing is raised when the paths turn out too heavy. */
    private static final double SMOOTHING_GROWTH = 1.2;

    /** On fewer vertices the annealer does better alone, and where transfers take no time it does so for longer. */
    private static final int LEAST_VERTICES = 50;

    private static final int LEAST_VERTICES_WITHOUT_DELAYS = 300;
    /** These keep the tables of {@link NodeSequences} and {@link PathWeights} small, and a sweep short enough that there are many. */
    private static final int MOST_NODES = 512;

    private static final long MOST_FACTORS = 1_000_000;
    private static final long MOST_CHOICES = 8_000_000;

    private final TaskGraph tasks;
    private final Rng rng;
    private final ScheduleDecoder decoder;
    private final BestSchedule incumbent;
    private final PathWeights weights;
    private final Schedule schedule;
    private final ScheduleSweep sweep;
    private final CoolingProgress cooling = new CoolingProgress();
    /** {@link #LONGEST_PATH}, or less once the number of paths has made their weight overflow. */
    private double longestPath = LONGEST_PATH;

    private int sweeps;
    private int stage;

    SweepAnnealer(TaskGraph tasks, FeasibilityCheck limits, ScheduleDecoder decoder, BestSchedule incumbent, Rng rng) {
        this.tasks = tasks;
        this.decoder = decoder;
        this.incumbent = incumbent;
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
                && latency / LONGEST_PATH < MOST_SMOOTHING * tasks.typicalTime;
    }

    /** The steps of one sweep and its decoding. */
    long stepsPerSweep() {
        return tasks.count * (30 + 2L * tasks.nodeCount) + 4L * tasks.arcCount();
    }

    /** Begins a cooling of so many steps from a decoded schedule. */
    void begin(Schedule from, double steps) {
        schedule.copy(from);
        stage = -1;
        cooling.restart(steps);
    }

    /** Works until the slice is over or the cooling has ended, and says whether it has. */
    boolean work(WorkSlice slice) {
        do {
            sweepOnce(slice);
        } while (cooling.goesOn(slice, stepsPerSweep()));
        return cooling.isOver();
    }

    private void sweepOnce(WorkSlice slice) {
        double latency = schedule.latency;
        schedule.mirror(rng.fraction());
        if (stage != (int) (cooling.progress() * STAGES)) {
            stage = (int) (cooling.progress() * STAGES);
            setSmoothing(latency);
        }
        // Written so that a weight that is not a number counts as too heavy.
        while (!(sweep.weigh() * PathWeights.UNIT < LARGEST_WEIGHT) && !ScheduleDecoder.isCutShort(slice)) {
            longestPath /= SMOOTHING_GROWTH;
            setSmoothing(latency);
        }
        boolean whole =
                !slice.isCutShort() && sweep.run(sweeps++ < FIRST_SWEEPS ? COOL : cooling.between(WARM, COOL), slice);
        if (whole && decoder.decode(schedule, Double.POSITIVE_INFINITY, slice)) {
            incumbent.offer(schedule);
        } else {
            schedule.copy(incumbent.best);
        }
    }

    private void setSmoothing(double latency) {
        weights.setSmoothing(
                Math.max(latency / longestPath, tasks.typicalTime * cooling.between(FIRST_SMOOTHING, LAST_SMOOTHING)));
    }
}
