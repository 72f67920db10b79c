package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.FigureTerm;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.List;

/** Lowers the limits on cores and bandwidth, so that a plan leaves room for noise in the rates. */
final class Headroom {
    private Headroom() {}

    /** A node that is within its limit keeps at least what it uses, so that headroom alone calls for no move. */
    static Graph tighten(Graph graph, RunningPlacement running, double fraction) {
        Loads loads = running.loads(graph, running.home);
        Dimensions.Contributor tighter = (same, table) -> table.lowerLimitsOnLoad((row, node) -> {
            double used = loads.used(graph.dimensions.all[row.index], node);
            double limit = row.capacity[node];
            return Tolerance.exceeds(used, limit) ? (1 - fraction) * limit : Math.max(used, (1 - fraction) * limit);
        });
        List<Dimensions.Contributor> terms = new ArrayList<>(graph.terms);
        // The figures refer to the rows, so those must be final by then.
        terms.add(terms.indexOf(FigureTerm.LATENCY), tighter);
        return new Graph(graph.problem, terms, graph.running);
    }
}
