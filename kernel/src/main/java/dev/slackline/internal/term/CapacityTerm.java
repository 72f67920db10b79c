package dev.slackline.internal.term;

import static dev.slackline.internal.term.Wording.number;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A rule that is kept while its {@link Dimension}s are within their capacities. */
public abstract class CapacityTerm extends RuleTerm {
    protected CapacityTerm(Rule rule) {
        super(rule);
    }

    /** The words that follow an amount of a row, such as "usable cores". */
    protected abstract String unit(Graph graph, Dimension row, int at);

    @Override
    protected final void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        Loads loads = evaluation.loads;
        List<Dimension> rows = Arrays.stream(graph.dimensions.all)
                .filter(row -> row.rule == rule)
                .toList();
        Set<List<Integer>> reported = new HashSet<>();
        for (int at = 0; !rows.isEmpty() && at < rows.get(0).capacity.length; at++) {
            for (Dimension row : rows) {
                int node = row.scope == Dimension.Scope.PAIR ? graph.network.linkEnd[at] : at;
                double needed = loads.used(row, at);
                double available = row.capacity[at];
                if (loads.residents.count(node) > 0
                        && Tolerance.exceeds(needed, available)
                        && reported.add(List.of(row.index, row.placeOf[at]))) {
                    Shortfall amounts = Shortfall.of(needed, available);
                    double background = row == graph.dimensions.cpu ? graph.nodes.background[node] : 0;
                    String message = "Node "
                            + Wording.node(graph, node) + " needs " + amounts.needed() + " " + unit(graph, row, at)
                            + " and has " + amounts.available()
                            + (background > 0 ? "; background load takes " + number(background) + "." : ".");
                    found.add(ViolationRecord.ofNode(row, needed, available, node, message));
                }
            }
        }
    }
}
