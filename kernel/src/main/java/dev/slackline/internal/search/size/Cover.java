package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how many nodes of each kind to rent, so that what is left after any one loss meets every {@link Requirement}. That is a
 * small covering integer program, which it solves by ruin and recreate. Counts that a placement has failed on are cut off, with
 * all that are no greater. Arrays are by kind.
 */
final class Cover {
    private static final int MOST_ROWS = 24;
    private static final int STEPS_PER_KIND = 40;

    /** A limit on steps × kinds × rows. */
    private static final int MOST_WORK = 200_000;

    private final int[][] kinds;
    private final double[] price;
    private final int[] least;
    private final int[] rackOf;
    private final Loss loss;
    private final Rng rng;
    private final List<Requirement> rows;
    private final Graph graph;
    private @Nullable Patterns patterns;
    private final List<int[]> failed = new ArrayList<>();

    /** Scratch: what each rack gives to one row, and what one more node of each kind would mend. */
    private final double[] inRack;

    private final double[] gain;
    private double margin;

    /** Takes the nodes of each kind in the order in which to rent them, and how many must be. Prices are above 0. */
    Cover(Graph graph, int[][] kinds, double[] price, int[] least, Loss loss, Rng rng) {
        this.graph = graph;
        this.kinds = kinds;
        this.price = price;
        this.least = least;
        this.loss = loss;
        this.rng = rng;
        rackOf = Arrays.stream(kinds)
                .mapToInt(kind -> graph.network.rackOf[kind[0]])
                .toArray();
        inRack = new double[graph.network.rackCount];
        gain = new double[kinds.length];
        // The rows that cost most by themselves are those that bind.
        rows = Requirement.of(graph, kinds, loss).stream()
                .sorted(Comparator.comparingDouble(row -> (row.divisible() ? 0.25 : 1)
                        * IntStream.range(0, kinds.length)
                                .mapToDouble(k -> row.share()[k] / price[k])
                                .max()
                                .orElse(0)))
                .limit(MOST_ROWS)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The cheapest counts found that have a margin on all amounts, if they cost under a limit. */
    Optional<int[]> cheapest(double margin, double limit) {
        this.margin = margin;
        Optional<int[]> counts = search(limit);
        while (counts.isPresent() && rows.size() < 2 * MOST_ROWS && cutsOff(counts.get())) {
            counts = search(limit);
        }
        return counts;
    }

    /** Adds a row that the counts miss after some loss, if the patterns give one. */
    private boolean cutsOff(int[] counts) {
        Patterns ways = patterns != null ? patterns : new Patterns(graph, kinds);
        patterns = ways;
        Optional<Requirement> cut = IntStream.range(0, counts.length)
                .filter(lost -> loss == Loss.NOTHING ? lost == 0 : counts[lost] > 0)
                .mapToObj(lost -> IntArrayList.toList(IntStream.range(0, counts.length)
                        .map(k -> loss == Loss.RACK && rackOf[k] == rackOf[lost]
                                ? 0
                                : counts[k] - (loss == Loss.NODE && k == lost ? 1 : 0))))
                .distinct()
                .flatMap(left -> ways.cut(left.toIntArray()).stream())
                .findFirst();
        cut.ifPresent(rows::add);
        return cut.isPresent();
    }

    private Optional<int[]> search(double limit) {
        int[] best = Arrays.stream(kinds).mapToInt(kind -> kind.length).toArray();
        if (isShort(best, false)) {
            return Optional.empty();
        }
        int[] present = best;
        int steps = Math.min(STEPS_PER_KIND * kinds.length, 2 + MOST_WORK / (1 + kinds.length * rows.size()));
        for (int step = 0; step < steps; step++) {
            int[] counts = step == 0 ? least.clone() : ruined(present);
            recreate(counts, step == 0 ? 0 : rng.fraction());
            double threshold = rng.fraction() * price[rng.below(price.length)] * (steps - step) / steps / 2;
            present = priceOf(counts) <= priceOf(present) + threshold ? counts : present;
            best = priceOf(counts) < priceOf(best) ? counts : best;
        }
        return priceOf(best) < limit ? Optional.of(best) : Optional.empty();
    }

    void exclude(int[] counts) {
        failed.add(counts);
    }

    BitSet nodes(int[] counts) {
        BitSet nodes = new BitSet();
        IntStream.range(0, kinds.length)
                .forEach(k -> Arrays.stream(kinds[k], 0, counts[k]).forEach(nodes::set));
        return nodes;
    }

    private double priceOf(int[] counts) {
        double sum = 0;
        for (int k = 0; k < counts.length; k++) {
            sum += counts[k] * price[k];
        }
        return sum;
    }

    /** Gives back a few nodes, or all, of some kinds, and may rent one that a greedy choice would not. */
    private int[] ruined(int[] present) {
        int[] counts = present.clone();
        double chance = rng.fraction();
        int depth = rng.below(8) == 0 ? Arrays.stream(counts).max().orElse(0) : 1 + rng.below(4);
        for (int k = 0; k < counts.length; k++) {
            counts[k] = Math.max(
                    least[k], counts[k] - (rng.fraction() < chance ? 1 + rng.below(Math.max(1, 2 * depth - 1)) : 0));
        }
        int extra = rng.below(2 * counts.length);
        if (extra < counts.length && counts[extra] < kinds[extra].length) {
            counts[extra]++;
        }
        return counts;
    }

    /** Rents what mends most for its price, with a bias for each kind, and then gives back what is not needed. */
    private void recreate(int[] counts, double noise) {
        double[] bias = new double[counts.length];
        Arrays.setAll(bias, k -> (1 + noise * rng.fraction()) / price[k]);
        while (isShort(counts, true)) {
            int best = -1;
            for (int k = 0; k < counts.length; k++) {
                best = counts[k] < kinds[k].length && (best < 0 || gain[k] * bias[k] > gain[best] * bias[best])
                        ? k
                        : best;
            }
            counts[best]++;
        }
        for (int at = 0, first = rng.below(counts.length); at < counts.length; at++) {
            int k = (first + at) % counts.length;
            do {
                counts[k]--;
            } while (counts[k] >= least[k] && !isShort(counts, false));
            counts[k]++;
        }
    }

    private boolean isShort(int[] counts, boolean fillsGain) {
        Arrays.fill(gain, 0);
        boolean any = false;
        for (int r = 0; r < rows.size() && (fillsGain || !any); r++) {
            any |= misses(rows.get(r), counts);
        }
        for (int f = 0; f < failed.size() && !any; f++) {
            int[] cut = failed.get(f);
            any = true;
            for (int k = 0; k < counts.length && any; k++) {
                any = counts[k] <= cut[k];
                gain[k] = cut[k] < kinds[k].length ? 1.0 / Math.max(1, 1 + cut[k] - counts[k]) : 0;
            }
        }
        return any;
    }

    /** A node mends the losses other than its own, and no more than the worst one lacks. */
    private boolean misses(Requirement row, int[] counts) {
        double[] share = row.share();
        double missing = (row.divisible() ? 1 + margin : 1) - Tolerance.RELATIVE;
        double lost = 0;
        Arrays.fill(inRack, 0);
        for (int k = 0; k < counts.length; k++) {
            missing -= counts[k] * share[k];
            inRack[rackOf[k]] += counts[k] * share[k];
            lost = Math.max(
                    lost, loss == Loss.RACK ? inRack[rackOf[k]] : loss == Loss.NODE && counts[k] > 0 ? share[k] : 0);
        }
        if (missing + lost <= 0) {
            return false;
        }
        double ofAllRacks = Double.MIN_NORMAL;
        for (int rack = 0; rack < inRack.length && loss == Loss.RACK; rack++) {
            ofAllRacks += Math.max(0, missing + inRack[rack]);
        }
        for (int k = 0; k < counts.length; k++) {
            double own = loss == Loss.RACK ? Math.max(0, missing + inRack[rackOf[k]]) / ofAllRacks : 0;
            gain[k] += Math.min(share[k], missing + lost) * (1 - own);
        }
        return true;
    }
}
