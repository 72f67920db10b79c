package dev.slackline.testkit;

import dev.slackline.internal.measure.HeldDuringMoves;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.Near;
import dev.slackline.internal.measure.NodeCosts;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.Operator;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The reference's definitions of the declared measures. It takes only their arguments from the kernel. */
record NaiveMeasures(PlacementView view) {

    double of(Measure measure) {
        if (measure instanceof InstanceCosts costs) {
            return selected(costs.selection())
                    .mapToDouble(
                            vertex -> costs.cost().applyAsDouble(view.instance(vertex), view.node(view.nodeOf(vertex))))
                    .sum();
        }
        if (measure instanceof SumOver sum) {
            return places(sum.scope(), sum.selection())
                    .filter(Optional::isPresent)
                    .mapToDouble(place -> over(
                            sum(
                                    sum.selection(),
                                    vertex -> placeOf(sum.scope(), vertex).equals(place),
                                    sum.amount()),
                            sum.limit()))
                    .sum();
        }
        if (measure instanceof NodesOver nodes) {
            return over((double) places(Scope.NODE, nodes.selection()).count(), nodes.limit());
        }
        if (measure instanceof Spread spread) {
            long places = places(spread.scope(), spread.selection())
                    .filter(Optional::isPresent)
                    .count();
            return selected(spread.selection()).findAny().isEmpty() ? 0 : over(spread.least(), (double) places);
        }
        if (measure instanceof Near near) {
            return (double) places(near.scope(), near.some())
                    .filter(place -> place.isEmpty()
                            || places(near.scope(), near.others()).noneMatch(place::equals))
                    .count();
        }
        if (measure instanceof Pairs pairs) {
            return (double) selected(pairs.some())
                    .flatMap(a -> selected(pairs.others())
                            .filter(b -> a != b && share(pairs.scope(), a, b) == pairs.sharing()))
                    .count();
        }
        if (measure instanceof NodeCosts costs) {
            return IntStream.range(0, view.nodeCount())
                    .mapToDouble(node -> costOf(costs, node))
                    .sum();
        }
        if (measure instanceof HeldDuringMoves held) {
            return IntStream.range(0, view.nodeCount())
                    .mapToDouble(node -> lackOf(held.resource(), node))
                    .sum();
        }
        return measure.of(view);
    }

    private double costOf(NodeCosts costs, int node) {
        double[] sums = costs.amounts().stream()
                .mapToDouble(amount -> sum(costs.selection(), vertex -> view.nodeOf(vertex) == node, amount))
                .toArray();
        return costs.costOn().apply(view.node(node)).applyAsDouble(sums);
    }

    private double lackOf(String resource, int node) {
        ToDoubleFunction<Operator> demand =
                operator -> operator.instanceDemands().getOrDefault(resource, 0.0);
        double running = sum(Selection.all(), vertex -> view.origin(vertex) == node, demand);
        double arriving =
                sum(Selection.all(), vertex -> view.nodeOf(vertex) == node && view.origin(vertex) != node, demand);
        return over(arriving, Math.max(0, view.node(node).resources().getOrDefault(resource, 0.0) - running));
    }

    private IntStream selected(Selection selection) {
        return Arrays.stream(view.vertices(selection));
    }

    private double sum(Selection selection, IntPredicate among, ToDoubleFunction<Operator> amount) {
        return selected(selection)
                .filter(among)
                .mapToObj(view::operator)
                .mapToDouble(amount)
                .sum();
    }

    private Optional<String> placeOf(Scope scope, int vertex) {
        return scope.placeOf(view.node(view.nodeOf(vertex)));
    }

    private Stream<Optional<String>> places(Scope scope, Selection selection) {
        return selected(selection).mapToObj(vertex -> placeOf(scope, vertex)).distinct();
    }

    private boolean share(Scope scope, int a, int b) {
        return placeOf(scope, a).isPresent() && placeOf(scope, a).equals(placeOf(scope, b));
    }

    private static double over(double value, double limit) {
        return Limits.exceeds(value, limit) ? value - limit : 0;
    }
}
