package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.DisjointSets;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The parallelisms that sizing may choose. Operators that a {@code forward} stream joins at equal parallelism form one
 * <em>stage</em>, which has one <em>width</em> for all of them. Arrays are by stage, but for {@link #stageOf}.
 */
final class Ranges {
    final int[][] stages;
    final int[] stageOf;
    final int[] least;
    final int[] most;
    final int[] running;

    /** The bytes of state that a change of width redistributes. */
    final double[] state;

    /** Takes the ids of the applications that may change. */
    Ranges(Graph graph, Predicate<String> mayChange) {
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
        Arrays.setAll(stages, k -> Arrays.copyOfRange(members.items, members.first[k], members.first[k + 1]));
        least = new int[stages.length];
        most = new int[stages.length];
        running = new int[stages.length];
        state = new double[stages.length];
        Arrays.fill(most, Integer.MAX_VALUE);
        for (int o = 0; o < operators.count; o++) {
            Operator operator = operators.declaration[o];
            int stage = stageOf[o];
            boolean free = mayChange.test(graph.applicationId(operators.applicationOf[o]));
            running[stage] = operator.parallelism();
            least[stage] = Math.max(least[stage], free ? operator.minParallelism() : running[stage]);
            most[stage] = Math.min(most[stage], free ? most(operator) : running[stage]);
            state[stage] += operator.state() * operator.parallelism() + operator.totalState();
        }
    }

    /** An instance beyond the partitions would own none. */
    static int most(Operator operator) {
        int partitions = operator.partitions().orElse(Integer.MAX_VALUE);
        return Math.max(operator.minParallelism(), Math.min(operator.maxParallelism(), partitions));
    }

    /** The state and then the operators that some widths rescale, and then their instances. */
    Comparator<int[]> byDisruption() {
        return Comparator.<int[]>comparingDouble(
                        widths -> changed(widths).mapToDouble(k -> state[k]).sum())
                .thenComparingInt(
                        widths -> changed(widths).map(k -> stages[k].length).sum())
                .thenComparingInt(
                        widths -> Arrays.stream(stageOf).map(k -> widths[k]).sum());
    }

    IntStream changed(int[] widths) {
        return IntStream.range(0, stages.length).filter(stage -> widths[stage] != running[stage]);
    }
}
