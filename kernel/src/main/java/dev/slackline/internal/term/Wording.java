package dev.slackline.internal.term;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Graph;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers, counts and the caller's names, for messages. */
public final class Wording {
    private Wording() {}

    /** A figure for a message: four digits, but every digit before the point, and an exponent only if it is very large or small. */
    public static String number(double value) {
        BigDecimal exact = new BigDecimal(Math.min(value, Double.MAX_VALUE));
        BigDecimal rounded = exact.round(new MathContext(4)).stripTrailingZeros();
        if (!(value < 1e12 && value > 1e-7)) {
            return rounded.toString();
        }
        return (value < 1e4 ? rounded : exact.setScale(0, RoundingMode.HALF_UP)).toPlainString();
    }

    /** With the application of each, if there are several. */
    public static String operators(Graph graph, int... operators) {
        return Arrays.stream(operators)
                .mapToObj(o -> ids(graph, o)
                        + (graph.applicationCount == 1
                                ? ""
                                : " of " + quote(graph.applicationId(graph.operators.applicationOf[o]))))
                .collect(Collectors.joining(", "));
    }

    static String ids(Graph graph, int... operators) {
        return Arrays.stream(operators)
                .mapToObj(o -> quote(graph.operators.declaration[o].id()))
                .collect(Collectors.joining(", "));
    }

    static String node(Graph graph, int node) {
        return quote(graph.nodes.id(node));
    }

    public static String quote(String name) {
        return '"' + name + '"';
    }

    /** Rounded up, and at least 1. */
    static String whole(double count) {
        return String.format(Locale.ROOT, "%.0f", Math.max(1, Math.ceil(count / BestCase.LENIENCE)));
    }

    /** Such as "1 more node" or "3 more nodes". */
    static String more(double count, String noun) {
        String number = whole(count);
        return number + " more " + noun + (number.equals("1") ? "" : "s");
    }

    /** What would divide an operator's work enough, given the parallelism for that, which may be infinite. */
    static String division(double parallelism) {
        return Double.isFinite(parallelism)
                ? "parallelism " + whole(parallelism)
                : "a grouping that divides its input, which all, global and a hot key do not";
    }
}
