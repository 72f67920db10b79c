package dev.slackline.internal.term;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The {@code demands} on a node stay within its {@code resources}. One row for each resource that is demanded. */
final class ResourceTerm extends CapacityTerm {
    ResourceTerm() {
        super(Rule.RESOURCE);
    }

    @Override
    protected boolean applies(Graph graph) {
        return Arrays.stream(graph.operators.declaration)
                .flatMap(operator -> operator.instanceDemands().values().stream())
                .anyMatch(amount -> amount > 0);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        Map<String, Int2DoubleMap> demands = new LinkedHashMap<>();
        for (int operator = 0; operator < graph.operators.count; operator++) {
            for (Map.Entry<String, Double> demand :
                    graph.operators.declaration[operator].instanceDemands().entrySet()) {
                if (demand.getValue() > 0) {
                    demands.computeIfAbsent(demand.getKey(), name -> new Int2DoubleLinkedOpenHashMap())
                            .put(operator, demand.getValue().doubleValue());
                }
            }
        }
        demands.forEach((name, byOperator) -> {
            double[] supply = Arrays.stream(graph.nodes.declaration)
                    .mapToDouble(node -> node.resources().getOrDefault(name, 0.0))
                    .toArray();
            table.resource(name, rule, supply, byOperator);
        });
    }

    @Override
    protected String unit(Graph graph, Dimension row, int at) {
        return "of " + quote(row.name);
    }

    /** Covers every row that operators demand, whichever term added it. */
    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        Dimension[] rows = graph.dimensions.resources;
        return first(graph.operators.count, operator -> tooLarge(graph, operator))
                .or(() -> first(
                        rows.length,
                        k -> ShortageProof.of(
                                bounds.best,
                                vertex -> graph.dimensions.demand(graph.operatorOf[vertex], rows[k]),
                                node -> rows[k].capacity[node] * LENIENCE,
                                unit(graph, rows[k], 0))));
    }

    private Optional<String> tooLarge(Graph graph, int operator) {
        Dimension[] rows = graph.dimensions.demanded[operator];
        int[] eligible = graph.rules.eligibleNodes[operator];
        return first(rows.length, k -> {
            double demand = graph.dimensions.demand[operator][k];
            double most = 0;
            for (int at = 0; at < eligible.length && demand > most * LENIENCE; at++) {
                most = Math.max(most, rows[k].capacity[eligible[at]]);
            }
            if (demand <= most * LENIENCE) {
                return Optional.empty();
            }
            Shortfall amounts = Shortfall.of(demand, most);
            return Optional.of("an instance of " + Wording.operators(graph, operator) + " needs " + amounts.needed()
                    + " " + unit(graph, rows[k], 0) + " and no eligible node has more than " + amounts.available()
                    + "; one needs " + amounts.missing() + " more.");
        });
    }
}
