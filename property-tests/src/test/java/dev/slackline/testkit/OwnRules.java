package dev.slackline.testkit;

import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Adds users' rules of every kind to a problem. */
final class OwnRules {
    static final String FIRST_FIGURE = "own0";

    private final SplittableRandom random;

    private OwnRules(long seed) {
        random = new SplittableRandom(seed);
    }

    /** One to three rules, and at times many limits on sums. The first is soft or a figure, so that an objective can name it. */
    static Problem add(Problem problem, long seed) {
        OwnRules draw = new OwnRules(seed);
        Problem.Builder builder = problem.toBuilder();
        for (int k = 0, count = 1 + draw.random.nextInt(3); k < count; k++) {
            Measure measure = draw.measure();
            builder.rule(
                    switch (draw.random.nextInt(k == 0 ? 2 : 6)) {
                        case 0 -> UserRule.figure("own" + k, measure);
                        case 1, 2 -> UserRule.soft("own" + k, 0.5 + draw.random.nextInt(3), measure);
                        default -> UserRule.hard("own" + k, measure);
                    });
        }
        // Past a few, the hard limits on sums are compiled in another way.
        for (int k = draw.random.nextInt(6) == 0 ? 9 : 0; k > 0; k--) {
            builder.rule(UserRule.hard(
                    "sum" + k,
                    Measures.sumOver(k + draw.random.nextInt(3), draw.scope(), draw.selection(), operator -> 1)));
        }
        return builder.build();
    }

    private Measure measure() {
        int salt = random.nextInt();
        return switch (random.nextInt(12)) {
            case 0 ->
                Measures.cost(selection(), (instance, node) -> scramble(salt, instance, node.id()) % 3 == 2 ? 1 : 0);
            case 1 ->
                Measures.sumOver(
                        random.nextInt(4),
                        scope(),
                        selection(),
                        operator -> scramble(salt, operator.id(), "") % 3 / 2.0);
            case 2 -> Measures.nodesOver(1 + random.nextInt(2), selection());
            case 3 -> Measures.together(scope(), selection(), selection());
            case 4 -> Measures.apart(scope(), selection(), selection());
            case 5 -> new RemoteBytesOf(selection());
            case 6 -> Measures.spread(1 + random.nextInt(3), scope(), selection());
            case 7 -> Measures.near(scope(), selection(), selection());
            case 8 -> Measures.heldDuringMoves("memory");
            case 9 ->
                Measures.nodeCost(
                        selection(),
                        List.of(operator -> 1, operator -> scramble(salt, operator.id(), "") % 3 / 2.0),
                        node -> sums -> Math.abs(scramble(salt, node.id(), "") % 2 * sums[0] - sums[1])
                                + (sums[0] == 0 && salt % 3 == 0 ? 1 : 0));
            case 10 -> new SquaredCounts();
            default ->
                placement -> IntStream.range(0, placement.vertexCount())
                                .map(vertex -> scramble(
                                        salt,
                                        placement.instance(vertex),
                                        placement.node(placement.nodeOf(vertex)).id()))
                                .reduce(0, (a, b) -> a ^ b)
                        % 3;
        };
    }

    private Scope scope() {
        return List.of(Scope.NODE, Scope.RACK, Scope.labelled("gpu"), Scope.byLabelPrefix(""))
                .get(random.nextInt(4));
    }

    private Selection selection() {
        int salt = random.nextInt();
        return Selection.where((application, operator) -> scramble(salt, application.id(), operator.id()) % 2 == 0);
    }

    private static int scramble(int salt, Object a, Object b) {
        return new SplittableRandom(Objects.hash(salt, a.toString(), b)).nextInt(1 << 20);
    }

    /** The sum of the squares of the nodes' counts of instances, with a price for a move. */
    record SquaredCounts() implements Measure {
        @Override
        public double of(PlacementView placement) {
            return IntStream.range(0, placement.nodeCount())
                    .mapToDouble(node -> Math.pow(placement.residents(node).length, 2))
                    .sum();
        }

        @Override
        public double afterMove(PlacementView placement, double value, int vertex, int node) {
            int there = placement.withMove(vertex, node).residents(node).length;
            return value + 2 * (there - placement.residents(placement.nodeOf(vertex)).length);
        }
    }

    /** The bytes a second that some instances send to other nodes, with a price for a move. */
    record RemoteBytesOf(Selection senders) implements Measure {
        @Override
        public double of(PlacementView placement) {
            double[] bytes = {0};
            for (int vertex : placement.vertices(senders)) {
                placement.forEachNeighbour(
                        vertex,
                        (other, sent, received) ->
                                bytes[0] += placement.nodeOf(other) == placement.nodeOf(vertex) ? 0 : sent);
            }
            return bytes[0];
        }

        @Override
        public double afterMove(PlacementView placement, double value, int vertex, int node) {
            int[] selected = placement.vertices(senders);
            double[] bytes = {value};
            placement.forEachNeighbour(vertex, (other, sent, received) -> {
                double counted = (Arrays.binarySearch(selected, vertex) >= 0 ? sent : 0)
                        + (Arrays.binarySearch(selected, other) >= 0 ? received : 0);
                int there = placement.nodeOf(other);
                bytes[0] += (there == node ? 0 : counted) - (there == placement.nodeOf(vertex) ? 0 : counted);
            });
            return bytes[0];
        }
    }
}
