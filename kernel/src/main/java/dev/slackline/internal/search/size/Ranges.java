package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.DisjointSets;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.model.Grouping;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The parallelisms that sizing may choose. Operators that a {@code forward} stream joins at equal parallelism form one
 * <em>stage</em>, which has one parallelism for all of them. Arrays of parallelism are by operator.
 */
final class Ranges {
    /** By stage: its operators, and the range that they share. */
    final int[][] stages;

    final int[] least;
    final int[] most;

    /** By operator. */
    final int[] stageOf;

    Ranges(Graph graph) {
        Operators operators = graph.operators;
        DisjointSets sets = new DisjointSets(operators.count);
        for (Operators.Connection connection : operators.connections) {
            if (connection.stream().grouping() == Grouping.FORWARD
                    && operators.parallelism(connection.sender()) == operators.parallelism(connection.receiver())) {
                sets.union(connection.sender(), connection.receiver());
            }
        }
        EquivalenceClasses partition = new EquivalenceClasses(operators.count).refine(sets::find);
        stageOf = partition.classOf;
        Buckets members = new Buckets(stageOf, partition.count());
        stages = new int[partition.count()][];
        Arrays.setAll(
                stages, stage -> Arrays.copyOfRange(members.items, members.first[stage], members.first[stage + 1]));
        least = Arrays.stream(stages)
                .mapToInt(stage -> Arrays.stream(stage)
                        .map(o -> operators.declaration[o].minParallelism())
                        .max()
                        .orElseThrow())
                .toArray();
        most = Arrays.stream(stages)
                .mapToInt(stage -> Arrays.stream(stage)
                        .map(o -> operators.declaration[o].maxParallelism())
                        .min()
                        .orElseThrow())
                .toArray();
    }

    /** Each stage at its least. */
    int[] narrowest() {
        return Arrays.stream(stageOf).map(stage -> least[stage]).toArray();
    }

    int get(int[] parallelism, int stage) {
        return parallelism[stages[stage][0]];
    }

    /** Sets a stage as near to a parallelism as its range allows. */
    void set(int[] parallelism, int stage, long wanted) {
        for (int operator : stages[stage]) {
            parallelism[operator] = (int) Math.max(least[stage], Math.min(most[stage], wanted));
        }
    }

    double combinations() {
        return IntStream.range(0, stages.length)
                .mapToDouble(stage -> most[stage] - least[stage] + 1)
                .reduce(1, (a, b) -> a * b);
    }

    /** Steps to the next combination, as an odometer does. Returns false after the last. */
    boolean advance(int[] parallelism) {
        for (int stage = 0; stage < stages.length; stage++) {
            boolean carries = get(parallelism, stage) == most[stage];
            set(parallelism, stage, carries ? least[stage] : get(parallelism, stage) + 1);
            if (!carries) {
                return true;
            }
        }
        return false;
    }
}
