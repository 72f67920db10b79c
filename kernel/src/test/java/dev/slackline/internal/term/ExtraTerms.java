package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A rule and a figure that the kernel does not know, each as one term. */
public final class ExtraTerms {
    /** At most 2 instances of the even operators in each rack. */
    public static final Rule QUOTA = new Rule(Rule.BUILT_IN, "quota", Rule.Kind.CAPACITY);

    /** 1 + the node's number for each node in use, and 0.5 for each remote byte a second. */
    public static final Figure RENT = Figure.sum(Figure.BUILT_IN_SUMS, "rent");

    private ExtraTerms() {}

    /** The rent breaks ties before any built-in figure that the objective does not name. */
    public static Graph compile(Problem problem) {
        List<Term> terms = new ArrayList<>(Terms.BUILT_IN);
        terms.add(new Quota());
        terms.add(
                terms.indexOf(FigureTerm.LATENCY),
                new FigureTerm(
                        RENT,
                        (graph, table) -> {
                            table.fixedCost(RENT, new boolean[graph.nodes.count], node -> 1 + node);
                            table.costPerRemoteByte(RENT, 0.5);
                        },
                        bounds -> bounds.ofNodeCosts(RENT) + 0.5 * bounds.of(Figure.TRAFFIC)));
        return new Graph(problem, terms);
    }

    private static final class Quota extends CapacityTerm {
        Quota() {
            super(QUOTA);
        }

        @Override
        protected boolean applies(Graph graph) {
            return true;
        }

        @Override
        protected void addTo(Graph graph, Dimensions.Builder table) {
            Int2DoubleMap each = new Int2DoubleLinkedOpenHashMap();
            for (int operator = 0; operator < graph.operators.count; operator += 2) {
                each.put(operator, 1);
            }
            double[] capacity = new double[graph.nodes.count];
            Arrays.fill(capacity, 2);
            table.resource("seats", rule, graph.network.rackOf, capacity, each);
        }

        @Override
        protected String unit(Graph graph, Dimension row, int at) {
            return "seats";
        }

        @Override
        protected Optional<String> proveInfeasible(Bounds bounds) {
            return Optional.empty();
        }
    }
}
