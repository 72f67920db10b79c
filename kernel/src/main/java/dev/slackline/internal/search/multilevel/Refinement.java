package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.stream.IntStream;

/**
 * Anneals one level's placement on cut plus {@link Penalties}, in sweeps over its vertices. Temperatures are multiples of
 * the level's own arc weights.
 *
 * <p>No move of a vertex raises the cut by less than its <em>margin</em>: its traffic with its own node less that with all
 * others. Margins are kept up, so most vertices are dismissed without a look at their arcs.
 */
final class Refinement implements Task {
    /** The last temperature, in the geometric mean of the arc weights. */
    private static final double LAST_HEAT = 0.15;

    /** The first weight of a penalty in mean arc weights, and the least in temperatures. */
    private static final double FIRST_PENALTY = 0.25;

    private static final double LEAST_PENALTY = 0.2;

    /** A penalty's factor after a sweep that leaves its limit broken, or kept. */
    private static final double PENALTY_RISE = 1.2;

    private static final double PENALTY_DECAY = 0.9;

    /** The share of the sweeps after which penalties no longer decay. */
    private static final double DECAY_ENDS = 0.8;

    private static final double REPAIR_RISE = 1.5;

    /** Where a weight per arc is wanted, a vertex's traffic in a bundle counts as so many arcs. */
    static final int ARCS_PER_MASS = 4;

    /** Sweeps that may follow the last, with steeply rising penalties, while a limit is broken. */
    private static final int REPAIR_SWEEPS = 24;

    /** Quantiles of the exponential distribution, for the Metropolis test. */
    private static final double[] EXPONENTIAL = IntStream.range(0, 1024)
            .mapToDouble(k -> -StrictMath.log((k + 0.5) / 1024))
            .toArray();

    final BestPartition best;
    final long[] margin;

    private final Partition partition;
    private final Region region;
    private final Penalties penalties;
    private final Rng rng;

    /** By node: the traffic of the vertex at hand with it, plus 1 once it is a candidate. Otherwise 0. */
    private final long[] connection;

    private final int[] candidates;

    /** By side of a bundle: a node on which a vertex of it was seen lately. */
    private final int[] nodeOfSide;

    private Level level;
    private int candidateCount;
    private double heat;
    private int sweeps;
    private boolean repairs;

    /** The first pass, number -1, measures margins and weights. */
    private int sweep;

    private int cursor;
    private double totalWeight;
    private double totalExponent;
    private long weights;
    private double temperature;
    private double cooling;

    Refinement(Level whole, int bundles, Partition partition, Region region, Rng rng) {
        this.partition = partition;
        this.region = region;
        this.rng = rng;
        level = whole;
        penalties = new Penalties(partition, region);
        best = new BestPartition(whole.size, partition);
        margin = new long[whole.size];
        connection = new long[region.nodes.length];
        candidates = new int[region.nodes.length];
        nodeOfSide = new int[2 * bundles];
    }

    /**
     * Begins to refine a level. It ends at its last placement, and {@link #best} holds the best that it passed.
     *
     * @param firstHeat the first temperature, in mean arc weights
     * @param repairing whether to go on while a limit is broken, as only the finest level needs to
     */
    Refinement begin(Level ofLevel, double firstHeat, int sweepCount, boolean repairing) {
        level = ofLevel;
        heat = firstHeat;
        sweeps = sweepCount;
        repairs = repairing;
        sweep = -1;
        cursor = 0;
        totalWeight = 0;
        totalExponent = 0;
        weights = 0;
        best.begin(level);
        return this;
    }

    @Override
    public boolean advance(WorkSlice slice) {
        while (true) {
            while (cursor < level.size) {
                if (!slice.goesOn(sweep < 0 ? measure(cursor++) : visitSome())) {
                    return false;
                }
            }
            if (!beginSweep()) {
                return true;
            }
            cursor = 0;
            if (!slice.goesOn(8L + (long) region.size * level.dimensions)) {
                return false;
            }
        }
    }

    private int measure(int vertex) {
        SparseRows arcs = level.arcs;
        long sum = 0;
        for (int arc = arcs.first[vertex]; arc < arcs.first[vertex + 1]; arc++) {
            sum += level.nodeOf[arcs.key[arc]] == level.nodeOf[vertex] ? arcs.value[arc] : -arcs.value[arc];
            noteWeight((double) arcs.value[arc]);
        }
        margin[vertex] = sum;
        SparseRows masses = level.masses;
        for (int entry = masses.first[vertex]; entry < masses.first[vertex + 1]; entry++) {
            noteWeight(1 + partition.trafficOf(masses.key[entry], masses.value[entry]) / ARCS_PER_MASS);
            nodeOfSide[masses.key[entry]] = level.nodeOf[vertex];
        }
        return level.entries(vertex);
    }

    private void noteWeight(double weight) {
        totalWeight += weight;
        // The bits of a double are a piecewise linear logarithm.
        totalExponent += (double) Double.doubleToRawLongBits(weight);
        weights++;
    }

    /** Sets the next sweep's temperature and penalties, or returns false if there is none. */
    private boolean beginSweep() {
        if (++sweep == 0) {
            double mean = weights == 0 ? 1 : totalWeight / (double) weights;
            double geometricMean =
                    weights == 0 ? 1 : Double.longBitsToDouble((long) (totalExponent / (double) weights));
            temperature = heat * mean;
            cooling = StrictMath.pow(Math.min(1, LAST_HEAT * geometricMean / temperature), 1.0 / sweeps);
            penalties.begin(level, FIRST_PENALTY * mean);
            return true;
        }
        if (sweep < sweeps) {
            temperature *= cooling;
            penalties.adapt(PENALTY_RISE, sweep < DECAY_ENDS * sweeps ? PENALTY_DECAY : 1, LEAST_PENALTY * temperature);
            return true;
        }
        temperature /= 2;
        boolean broken = penalties.adapt(REPAIR_RISE, 1, 0) || partition.breaches() > 0;
        return repairs && sweep < sweeps + (broken ? REPAIR_SWEEPS : 2);
    }

    /** Visits vertices up to the first that needs a closer look, and returns the steps taken. */
    private int visitSome() {
        Level at = level;
        int start = cursor;
        int end = Math.min(at.size, start + 64);
        boolean plain = at.masses.size + at.counts.size == 0;
        for (int vertex = start; vertex < end; vertex++) {
            long random = rng.nextLong();
            double relief = penalties.relief(at, vertex, at.nodeOf[vertex]);
            double allowance = relief + temperature * EXPONENTIAL[(int) random & 1023];
            boolean hasMembers = !plain && at.masses.length(vertex) + at.counts.length(vertex) > 0;
            // A vertex without traffic moves to make room, and otherwise in one sweep of eight.
            if (hasMembers
                    || ((double) margin[vertex] < allowance
                            && (at.arcs.length(vertex) > 0 || relief > 0 || random >>> 61 == 0))) {
                cursor = vertex + 1;
                return 2 * (cursor - start) + tryMove(vertex, allowance, relief > 0, hasMembers);
            }
        }
        cursor = end;
        return 2 * (end - start);
    }

    /** Makes the vertex's best move if that costs less than the allowance. Returns the steps taken. */
    private int tryMove(int vertex, double allowance, boolean crowded, boolean hasMembers) {
        int from = level.nodeOf[vertex];
        findCandidates(vertex, crowded || hasMembers);
        long home = connection[from];
        double leaving = (double) home;
        if (hasMembers) {
            partition.bookMembers(level, vertex, from, -1);
            leaving -= memberCost(vertex, from);
        }
        int target = from;
        double least = allowance;
        for (int k = 1; k < candidateCount; k++) {
            int node = candidates[k];
            double cost = leaving - (double) connection[node] + (hasMembers ? memberCost(vertex, node) : 0);
            if (cost < least && level.allows(vertex, node)) {
                cost += penalties.charge(level, vertex, node);
                if (cost < least) {
                    least = cost;
                    target = node;
                }
            }
        }
        if (hasMembers) {
            partition.bookMembers(level, vertex, from, 1);
        }
        long rise = home - connection[target];
        int steps = 10 + level.entries(vertex) + candidateCount * (level.entries(vertex) - level.arcs.length(vertex));
        while (candidateCount > 0) {
            connection[candidates[--candidateCount]] = 0;
        }
        if (target == from) {
            return steps;
        }
        move(vertex, target, rise);
        return steps + 8 + level.entries(vertex);
    }

    private double memberCost(int vertex, int node) {
        return penalties.perBreach() * (double) partition.breachesOn(level, vertex, node)
                - partition.bundledWith(level, vertex, node);
    }

    /** Lists the vertex's own node first, then those of its neighbours, and one at random if those may not do. */
    private void findCandidates(int vertex, boolean anyNode) {
        connect(level.nodeOf[vertex], 0);
        SparseRows arcs = level.arcs;
        int[] nodeOf = level.nodeOf;
        for (int arc = arcs.first[vertex], end = arcs.first[vertex + 1]; arc < end; arc++) {
            connect(nodeOf[arcs.key[arc]], arcs.value[arc]);
        }
        SparseRows masses = level.masses;
        for (int entry = masses.first[vertex]; entry < masses.first[vertex + 1]; entry++) {
            int side = masses.key[entry];
            if (region.contains(nodeOfSide[side ^ 1])) {
                connect(nodeOfSide[side ^ 1], 0);
            }
            if (rng.below(4) == 0) {
                nodeOfSide[side] = nodeOf[vertex];
            }
        }
        if (anyNode || candidateCount == 1) {
            connect(region.randomNode(), 0);
        }
    }

    private void connect(int node, long weight) {
        if (connection[node] == 0) {
            connection[node] = 1;
            candidates[candidateCount++] = node;
        }
        connection[node] += weight;
    }

    private void move(int vertex, int to, long rise) {
        int from = level.nodeOf[vertex];
        SparseRows arcs = level.arcs;
        for (int arc = arcs.first[vertex], end = arcs.first[vertex + 1]; arc < end; arc++) {
            int other = arcs.key[arc];
            int node = level.nodeOf[other];
            margin[other] += 2 * ((node == to ? arcs.value[arc] : 0) - (node == from ? arcs.value[arc] : 0));
        }
        margin[vertex] -= 2 * rise;
        partition.move(level, vertex, to, rise);
        best.noteMove(level, vertex);
    }
}
