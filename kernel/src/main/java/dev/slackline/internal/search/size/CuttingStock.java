package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.LinearProgram;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Packing as Gilmore and Gomory's linear program, where the operators are few: how many nodes of each {@link Shape} are filled by each
 * <em>pattern</em>, a count of instances by operator. Patterns are generated as the program's prices ask for them. It sees what sums
 * cannot, such as two resources that run out in different patterns. Its prices give a {@link Requirement} that too few nodes miss, and
 * rounding its solution gives a placement. Rules across nodes are left out.
 */
final class CuttingStock {
    private static final int MOST_OPERATORS = 16;
    private static final int MOST_SHAPES = 16;
    private static final int MOST_ROUNDS = 60;
    private static final int DIVES = 4;
    private static final double ROUND_OFF = 1e-6;

    /** What all nodes cost, where leaving all instances out costs 1. It keeps whole nodes free for the end of a dive. */
    private static final double COST_OF_NODES = 1e-5;

    private final Graph graph;
    private final int[][] kinds;
    private final boolean suits;
    private final List<Shape> shapes = new ArrayList<>();

    /** By kind. */
    private final int[] shapeOf;

    /** Side by side: the patterns so far, and the shape of each. */
    private final List<int[]> patterns = new ArrayList<>();

    private final IntArrayList shapeOfPattern = new IntArrayList();

    /**
     * A solution of the program.
     *
     * @param leftOut the share of each operator's instances that it cannot place
     * @param filled by pattern: the nodes that have it
     * @param weight by operator: the price of an instance
     */
    @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
    private record Fractions(double leftOut, double[] filled, double[] weight) {}

    /** Takes the nodes in sets that are interchangeable. */
    CuttingStock(Graph graph, int[][] kinds) {
        this.graph = graph;
        this.kinds = kinds;
        shapeOf = new int[kinds.length];
        for (int k = 0; k < kinds.length && suits(graph) && shapes.size() <= MOST_SHAPES; k++) {
            Shape shape = new Shape(graph, kinds[k][0]);
            shapeOf[k] = IntStream.range(0, shapes.size())
                    .filter(known -> shapes.get(known).isLike(shape))
                    .findFirst()
                    .orElse(shapes.size());
            if (shapeOf[k] == shapes.size()) {
                shapes.add(shape);
            }
        }
        suits = !shapes.isEmpty() && shapes.size() <= MOST_SHAPES;
    }

    static boolean suits(Graph graph) {
        return graph.operators.count > 0 && graph.operators.count <= MOST_OPERATORS;
    }

    boolean seesAllRules() {
        return suits && seesAllRules(graph);
    }

    static boolean seesAllRules(Graph graph) {
        return suits(graph)
                && List.of(Rule.ELIGIBILITY, Rule.RESOURCE, Rule.THREAD, Rule.CPU, Rule.MAX_PER_NODE)
                        .containsAll(graph.dimensions.applicable);
    }

    /** A requirement that some counts by kind miss, if it finds one. */
    Optional<Requirement> cut(double[] counts) {
        int[] instances = instances();
        Fractions solved = suits ? solve(instances, byShape(counts)) : null;
        if (solved == null || solved.leftOut < ROUND_OFF) {
            return Optional.empty();
        }
        double all = IntStream.range(0, instances.length)
                .mapToDouble(o -> solved.weight[o] * instances[o])
                .sum();
        double[] most = shapes.stream()
                .mapToDouble(shape -> shape.heaviest(solved.weight, instances).bound())
                .toArray();
        double[] share =
                Arrays.stream(shapeOf).mapToDouble(shape -> most[shape] / all).toArray();
        return LinearProgram.dot(share, counts) < 1 - 10 * ROUND_OFF
                ? Optional.of(new Requirement(share, false))
                : Optional.empty();
    }

    /** The node of each vertex, if rounding finds room for all on these nodes. */
    Optional<int[]> pack(Rng rng) {
        Optional<int[]> found = Optional.empty();
        for (int dive = 0; suits && dive < DIVES && found.isEmpty(); dive++) {
            found = dive(dive, rng);
        }
        return found;
    }

    /** Fills the nodes that the solution fills whole, less a reserve, or else one more node; and solves again for the rest. */
    private Optional<int[]> dive(int reserve, Rng rng) {
        int[] nodeOf = new int[graph.vertexCount];
        int[] left = instances();
        List<IntArrayList> free =
                shapes.stream().map(shape -> new IntArrayList()).toList();
        IntStream.range(0, kinds.length).forEach(k -> free.get(shapeOf[k]).addElements(0, kinds[k]));
        while (Arrays.stream(left).anyMatch(count -> count > 0)) {
            Fractions solved =
                    solve(left, free.stream().mapToDouble(IntArrayList::size).toArray());
            if (solved == null || solved.leftOut > ROUND_OFF) {
                return Optional.empty();
            }
            IntArrayList taken = new IntArrayList();
            int likeliest = 0;
            double most = 0;
            for (int p = 0; p < solved.filled.length; p++) {
                for (int copy = 1 + reserve; copy < solved.filled[p] + ROUND_OFF; copy++) {
                    taken.add(p);
                }
                double merit = solved.filled[p] * (reserve == 0 ? 1 : 0.3 + rng.fraction());
                likeliest = merit > most ? p : likeliest;
                most = Math.max(most, merit);
            }
            for (int p : taken.isEmpty() ? new int[] {likeliest} : taken.toIntArray()) {
                int node = free.get(shapeOfPattern.getInt(p)).popInt();
                for (int o = 0; o < left.length; o++) {
                    for (int k = Math.min(left[o], patterns.get(p)[o]); k > 0; k--) {
                        nodeOf[graph.operators.firstVertex[o] + --left[o]] = node;
                    }
                }
            }
        }
        return Optional.of(nodeOf);
    }

    /** By column generation. Takes the instances by operator and the nodes by shape. */
    private @Nullable Fractions solve(int[] instances, double[] nodes) {
        double costOfNode = COST_OF_NODES / (1 + Arrays.stream(nodes).sum());
        for (int round = 0; round < MOST_ROUNDS; round++) {
            LinearProgram program = program(instances, nodes, costOfNode);
            if (!program.solve()) {
                break;
            }
            double[] prices = program.prices();
            double[] weight = new double[instances.length];
            Arrays.setAll(weight, o -> prices[o] / Math.max(1, instances[o]));
            double[] solution = program.solution();
            int known = patterns.size();
            for (int s = 0; s < shapes.size() && solution[known] > ROUND_OFF / 10; s++) {
                Shape.Filling best = shapes.get(s).heaviest(weight, instances);
                if (best.weight() > (costOfNode + prices[instances.length + s]) * (1 + ROUND_OFF)) {
                    patterns.add(best.pattern());
                    shapeOfPattern.add(s);
                }
            }
            if (patterns.size() == known) {
                return new Fractions(solution[known], Arrays.copyOf(solution, known), weight);
            }
        }
        return null;
    }

    /** A row for each operator and for each shape; a column for each pattern, and one for the share that is left out. */
    private LinearProgram program(int[] instances, double[] nodes, double costOfNode) {
        int count = patterns.size();
        double[][] rows = new double[instances.length + nodes.length][count + 1];
        double[] least = new double[rows.length];
        for (int o = 0; o < instances.length; o++) {
            for (int p = 0; p < count && instances[o] > 0; p++) {
                rows[o][p] = (double) Math.min(patterns.get(p)[o], instances[o]) / instances[o];
            }
            rows[o][count] = 1;
            least[o] = Math.min(1, instances[o]);
        }
        for (int p = 0; p < count; p++) {
            rows[instances.length + shapeOfPattern.getInt(p)][p] = -1;
        }
        Arrays.setAll(least, row -> row < instances.length ? least[row] : -nodes[row - instances.length]);
        double[] cost = new double[count + 1];
        Arrays.fill(cost, costOfNode);
        cost[count] = 1;
        double[] unlimited = new double[count + 1];
        Arrays.fill(unlimited, Double.POSITIVE_INFINITY);
        return new LinearProgram(cost, List.of(rows), least, new double[count + 1], unlimited);
    }

    private int[] instances() {
        return IntStream.range(0, graph.operators.count)
                .map(graph.operators::parallelism)
                .toArray();
    }

    double[] byShape(double[] byKind) {
        double[] sums = new double[shapes.size()];
        IntStream.range(0, byKind.length).forEach(k -> sums[shapeOf[k]] += byKind[k]);
        return sums;
    }
}
