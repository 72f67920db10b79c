package dev.slackline.spi;

import dev.slackline.internal.measure.Amounts;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.Objects;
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
