package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.LinearProgram;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how many nodes of each kind to rent, so that what is left after any one loss meets every {@link Requirement}. That is a
 * small covering integer program, which it solves by best-first branch and bound, up to a limit on work. The {@link CuttingStock} adds
 * requirements as they are missed. Counts that a placement has failed on are cut off, with all that are no greater. Arrays are by kind.
 */
final class Cover {
    private static final int MOST_GIVEN_ROWS = 24;
    private static final int MOST_ROWS = 120;

    /** For one branch and bound, in cells of tableaux: a few milliseconds. */
    private static final long MOST_WORK = 2_000_000;

    /** A large gain is proposed once it is within this factor of the bound. The next search closes the gap. */
    private static final double NEAR = 1.01;

    private static final double ROUND_OFF = 1e-7;

    private final int[][] kinds;
    private final double[] price;
    private final Box all;
    private final int[] rackOf;
    private final int rackCount;
    private final Loss loss;
    private final List<Requirement> rows;
    private final CuttingStock patterns;

    /** Whether counts fail as the same nodes in other racks have. */
    private final boolean onlyShapesCount;

    private final List<double[]> failed = new ArrayList<>();

    /** The rows that the relaxations hold, each after one loss. Most never bind, and so never get here. */
    private final List<Requirement> active = new ArrayList<>();

    private double margin;
    private long work;

    /** Bounds on the counts, and a price that no counts within them get under. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
    private record Box(double[] low, double[] high, double bound) {
        Box from(int kind, double least, double price) {
            double[] raised = low.clone();
            raised[kind] = least;
            return new Box(raised, high, price);
        }

        Box upTo(int kind, double most, double price) {
            double[] lowered = high.clone();
            lowered[kind] = most;
            return new Box(low, lowered, price);
        }
    }

    /** Takes the nodes of each kind in the order in which to rent them, and how many must be. Prices are above 0. */
    Cover(Graph graph, int[][] kinds, double[] price, int[] least, Loss loss) {
        this.kinds = kinds;
        this.price = price;
        this.loss = loss;
        all = new Box(
                Arrays.stream(least).asDoubleStream().toArray(),
                Arrays.stream(kinds).mapToDouble(kind -> kind.length).toArray(),
                0);
        rackOf = Arrays.stream(kinds)
                .mapToInt(kind -> graph.network.rackOf[kind[0]])
                .toArray();
        rackCount = graph.network.rackCount;
        patterns = new CuttingStock(graph, kinds);
        onlyShapesCount = loss != Loss.RACK && patterns.seesAllRules();
        // The rows that cost most by themselves are those that bind.
        rows = Requirement.of(graph, kinds, loss).stream()
                .sorted(Comparator.comparingDouble(row -> (row.divisible() ? 0.25 : 1)
                        * IntStream.range(0, kinds.length)
                                .mapToDouble(k -> row.share()[k] / price[k])
                                .max()
                                .orElse(0)))
                .limit(MOST_GIVEN_ROWS)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The cheapest counts found that have a margin on all amounts, if they cost under a limit. */
    Optional<double[]> cheapest(double margin, double limit) {
        this.margin = margin;
        // The relaxation finds most cuts, at a fraction of the cost.
        Optional<double[]> counts;
        do {
            counts = relaxed(all).filter(some -> priceOf(some) < limit);
        } while (counts.isPresent() && cutsOff(counts.get()));
        do {
            counts = branchAndBound(limit);
        } while (counts.isPresent() && cutsOff(counts.get()));
        return counts;
    }

    void exclude(double[] counts) {
        failed.add(counts);
    }

    BitSet nodes(double[] counts) {
        BitSet nodes = new BitSet();
        IntStream.range(0, kinds.length)
                .forEach(k -> Arrays.stream(kinds[k], 0, (int) counts[k]).forEach(nodes::set));
        return nodes;
    }

    /** Adds a row that the counts miss after some loss, if the patterns give one. */
    private boolean cutsOff(double[] counts) {
        BitSet racksLost = new BitSet();
        for (int lost = 0; lost < (loss == Loss.NOTHING ? 1 : counts.length) && rows.size() < MOST_ROWS; lost++) {
            if (loss == Loss.NOTHING || (counts[lost] >= 1 && !racksLost.get(rackOf[lost]))) {
                racksLost.set(rackOf[lost], loss == Loss.RACK);
                double[] left = loss == Loss.RACK ? without(rackOf[lost], counts) : counts.clone();
                left[lost] -= loss == Loss.NODE && isWhole(counts) ? 1 : 0;
                Optional<Requirement> cut = patterns.cut(left);
                if (cut.isPresent()) {
                    return rows.add(cut.get());
                }
            }
        }
        return false;
    }

    private Optional<double[]> branchAndBound(double limit) {
        Optional<double[]> best = Optional.empty();
        double ceiling = limit;
        PriorityQueue<Box> open = new PriorityQueue<>(Comparator.comparingDouble(Box::bound));
        open.add(all);
        for (long end = work + MOST_WORK; !open.isEmpty() && open.element().bound < ceiling && work < end; ) {
            Box box = open.remove();
            if (ceiling < NEAR * box.bound && NEAR * NEAR * ceiling < limit) {
                break;
            }
            double[] counts = relaxed(box).orElse(null);
            if (counts != null && priceOf(counts) < ceiling) {
                double[] whole = rounded(counts, box);
                if (priceOf(whole) < ceiling && suffices(whole)) {
                    best = Optional.of(whole);
                    ceiling = priceOf(whole);
                }
                split(box, counts, open);
            }
        }
        return best;
    }

    /** Branches on whether the node whose loss hurts most is rented, on a fraction, or on leaving counts that have failed. */
    private void split(Box box, double[] counts, PriorityQueue<Box> open) {
        int kind = -1;
        for (int r = 0; loss == Loss.NODE && r < rows.size() && kind < 0; r++) {
            kind = shortfall(rows.get(r), counts, counts) > ROUND_OFF
                    ? largest(rows.get(r).share(), counts)
                    : -1;
        }
        double most = 0;
        if (kind < 0 || box.low[kind] > 0) {
            kind = largest(
                    price,
                    Arrays.stream(counts)
                            .map(count -> count - Math.floor(count))
                            .toArray());
            most = kind < 0 ? 0 : Math.floor(counts[kind]);
        }
        double[] cut = kind < 0 ? failureAbove(counts) : null;
        for (int k = 0; cut != null && k < cut.length; k++) {
            if (box.high[k] > cut[k] && (kind < 0 || price[k] < price[kind])) {
                kind = k;
                most = cut[k];
            }
        }
        if (kind >= 0) {
            open.add(box.from(kind, most + 1, priceOf(counts)));
            open.add(box.upTo(kind, most, priceOf(counts)));
        }
    }

    /** The cheapest counts in a box if fractions could be rented. Of lost nodes it sees those that the box makes sure of. */
    private Optional<double[]> relaxed(Box box) {
        while (true) {
            double[] least = new double[active.size()];
            Arrays.setAll(least, r -> needed(active.get(r), box.low));
            LinearProgram program = new LinearProgram(
                    price, active.stream().map(Requirement::share).toList(), least, box.low, box.high);
            boolean solved = program.solve();
            work += program.work();
            if (!solved) {
                return Optional.empty();
            }
            double[] counts = program.solution();
            Arrays.setAll(
                    counts,
                    k -> Math.abs(counts[k] - Math.rint(counts[k])) < ROUND_OFF ? Math.rint(counts[k]) : counts[k]);
            Requirement worst = null;
            double most = 10 * ROUND_OFF;
            for (Requirement row : rows) {
                double shortfall = shortfall(row, counts, box.low);
                worst = shortfall > most ? row : worst;
                most = Math.max(most, shortfall);
            }
            Requirement missed = worst == null || loss != Loss.RACK
                    ? worst
                    : new Requirement(without(fullestRack(worst, counts), worst.share()), worst.divisible());
            if (missed == null || active.stream().anyMatch(missed::isLike)) {
                return Optional.of(counts);
            }
            active.add(missed);
        }
    }

    /** Rounds up, and then down where the rest suffices. */
    private double[] rounded(double[] counts, Box box) {
        double[] whole = Arrays.stream(counts).map(Math::ceil).toArray();
        double[] spare = new double[counts.length];
        Arrays.setAll(spare, k -> whole[k] > box.low[k] ? whole[k] - counts[k] : 0);
        for (int kind = largest(price, spare); kind >= 0; kind = largest(price, spare)) {
            spare[kind] = 0;
            whole[kind]--;
            whole[kind] += suffices(whole) ? 0 : 1;
        }
        return whole;
    }

    private boolean suffices(double[] counts) {
        for (int r = rows.size() - 1; r >= 0; r--) {
            if (shortfall(rows.get(r), counts, counts) > Tolerance.RELATIVE) {
                return false;
            }
        }
        return failureAbove(counts) == null;
    }

    private double @Nullable [] failureAbove(double[] counts) {
        for (double[] cut : failed) {
            if (isAtMost(counts, cut)) {
                return cut;
            }
            if (onlyShapesCount && isAtMost(patterns.byShape(counts), patterns.byShape(cut))) {
                return counts;
            }
        }
        return null;
    }

    private static boolean isAtMost(double[] some, double[] others) {
        return IntStream.range(0, some.length).allMatch(k -> some[k] <= others[k]);
    }

    /** After the worst loss. A lost node is one of the kinds that have some {@code rented}. */
    private double shortfall(Requirement row, double[] counts, double[] rented) {
        work += counts.length;
        double[] share = loss == Loss.RACK ? without(fullestRack(row, counts), row.share()) : row.share();
        return needed(row, rented) - LinearProgram.dot(share, counts);
    }

    private double needed(Requirement row, double[] rented) {
        int lost = loss == Loss.NODE ? largest(row.share(), rented) : -1;
        return (row.divisible() ? 1 + margin : 1) + (lost < 0 ? 0 : row.share()[lost]);
    }

    private int fullestRack(Requirement row, double[] counts) {
        double[] inRack = new double[rackCount];
        for (int k = 0; k < counts.length; k++) {
            inRack[rackOf[k]] += counts[k] * row.share()[k];
        }
        return largest(inRack, inRack);
    }

    private double[] without(int rack, double[] byKind) {
        double[] rest = byKind.clone();
        for (int k = 0; k < rest.length; k++) {
            rest[k] = rackOf[k] == rack ? 0 : rest[k];
        }
        return rest;
    }

    /** The index of the greatest value among those with something {@code present}, or -1. */
    private static int largest(double[] values, double[] present) {
        int largest = -1;
        for (int k = 0; k < values.length; k++) {
            largest = present[k] > 0 && (largest < 0 || values[k] > values[largest]) ? k : largest;
        }
        return largest;
    }

    private static boolean isWhole(double[] counts) {
        return Arrays.stream(counts).allMatch(count -> count == Math.rint(count));
    }

    private double priceOf(double[] counts) {
        return LinearProgram.dot(price, counts);
    }
}
