package dev.slackline.internal.term;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.term.Wording.number;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Tolerance;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An instance is one thread, whose busy stays within {@code maxUtilization}. */
final class ThreadTerm extends RuleTerm {
    ThreadTerm() {
        super(Rule.THREAD);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows;
    }

    /** It reads only service times, which the latency declares. */
    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {}

    /** Only the busiest instance of each operator. */
    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        Loads loads = evaluation.loads;
        double limit = graph.rules.maxUtilization;
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int busiest = graph.operators.greatestInstance(operator, loads::busy);
            double busy = loads.busy(busiest);
            if (Tolerance.exceeds(busy, limit)) {
                double parallelism = graph.parallelismToFit(busiest, busy, limit);
                String advice = Double.isFinite(parallelism)
                        ? String.format(
                                Locale.ROOT, "with its tuples spread alike, parallelism %.0f would fit.", parallelism)
                        : "no parallelism divides its input, so it takes a faster node or another grouping.";
                String message = "One thread of " + Wording.ids(graph, operator) + " needs " + number(busy)
                        + " cores and may use " + number(limit) + "; " + advice;
                found.add(ViolationRecord.ofVertex(loads, rule, busy, limit, busiest, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        double limit = graph.rules.maxUtilization;
        return first(graph.operators.count, operator -> {
            int busiest = graph.operators.greatestInstance(operator, bounds.best::busy);
            double busy = bounds.best.busy(busiest);
            return busy <= limit * LENIENCE
                    ? Optional.empty()
                    : Optional.of("even on its fastest node one thread of " + Wording.operators(graph, operator)
                            + " needs " + number(busy)
                            + " cores and may use " + number(limit) + "; it takes "
                            + Wording.division(graph.parallelismToFit(busiest, busy, limit))
                            + ", or a node " + number(busy / limit) + " times as fast.");
        });
    }
}
