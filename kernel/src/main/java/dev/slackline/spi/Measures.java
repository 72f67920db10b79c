package dev.slackline.spi;

import dev.slackline.internal.measure.Amounts;
import dev.slackline.internal.measure.HeldDuringMoves;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.Near;
import dev.slackline.internal.measure.NodeCosts;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** The common kinds of {@link Measure}. The kernel compiles these, so they cost about what a built-in rule does. */
public final class Measures {
    private Measures() {}

    /** The sum of what each selected instance costs on its node. The function is asked once for each such pair. */
    public static Measure cost(Selection selection, ToDoubleBiFunction<Instance, Node> costOnNode) {
        return new InstanceCosts(Objects.requireNonNull(selection), Objects.requireNonNull(costOnNode));
    }

    /**
     * By how much the selected instances' amounts pass a limit, summed over the places of a scope. With a limit of 0 it is
     * all that the places hold, and a soft rule's weight is then a price.
     *
     * @param amount what one instance of an operator adds to its place
     */
    public static Measure sumOver(double limit, Scope scope, Selection selection, ToDoubleFunction<Operator> amount) {
        return new SumOver(
                checked(limit),
                Objects.requireNonNull(scope),
                Objects.requireNonNull(selection),
                Objects.requireNonNull(amount));
    }

    /** By how many the distinct nodes that hold a selected instance pass a limit, as for a licence by machine. */
    public static Measure nodesOver(int limit, Selection selection) {
        return new NodesOver((int) checked(limit), Objects.requireNonNull(selection));
    }

    /** By how many the places that hold a selected instance fall short of a least number; 0 if nothing is selected. */
    public static Measure spread(int least, Scope scope, Selection selection) {
        return new Spread((int) checked(least), Objects.requireNonNull(scope), Objects.requireNonNull(selection));
    }

    /**
     * The places that hold an instance of {@code some} and none of {@code others}. The nodes that are in no place count as one
     * that has none.
     */
    public static Measure near(Scope scope, Selection some, Selection others) {
        return new Near(Objects.requireNonNull(scope), Objects.requireNonNull(some), Objects.requireNonNull(others));
    }

    /**
     * The sum, over all nodes, of any function of what each holds.
     *
     * @param amounts what one instance of an operator adds to each of its node's sums
     * @param costOn gives a node's function of those sums, in their order. Several threads call that at once, and it must not
     *     keep the array
     */
    public static Measure nodeCost(
            Selection selection,
            List<ToDoubleFunction<Operator>> amounts,
            Function<Node, ToDoubleFunction<double[]>> costOn) {
        return new NodeCosts(Objects.requireNonNull(selection), List.copyOf(amounts), Objects.requireNonNull(costOn));
    }

    /**
     * For a resource that a move holds on both nodes until all moves are done, as the disk that state is copied from: by how much
     * the instances that arrive on each node need more than the running ones leave free there.
     */
    public static Measure heldDuringMoves(String resource) {
        return new HeldDuringMoves(Objects.requireNonNull(resource));
    }

    /** The pairs of an instance from each selection that do not share a place: 0 when all are together. */
    public static Measure together(Scope scope, Selection some, Selection others) {
        return pairs(false, scope, some, others);
    }

    /** The pairs of different instances, one from each selection, that share a place: 0 when all are apart. */
    public static Measure apart(Scope scope, Selection some, Selection others) {
        return pairs(true, scope, some, others);
    }

    private static Measure pairs(boolean sharing, Scope scope, Selection some, Selection others) {
        return new Pairs(
                sharing, Objects.requireNonNull(scope), Objects.requireNonNull(some), Objects.requireNonNull(others));
    }

    private static double checked(double limit) {
        return Amounts.checked("measure", "the limit", limit);
    }
}
