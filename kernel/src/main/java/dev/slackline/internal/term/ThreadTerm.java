package dev.slackline.internal.term;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** An instance is one thread with some slots, whose fill stays within its {@link Graph#threadLimit}. */
final class ThreadTerm extends RuleTerm {
    /** An instance with less than this multiple of the even share is not worth calling skewed. */
    private static final double LEAST_SKEW = 1.1;

    ThreadTerm() {
        super(Rule.THREAD);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows;
    }

    /** It reads only times and applications, which the latency declares. */
    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {}

    /** Only the fullest instance of each operator. */
    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        Loads loads = evaluation.loads;
        IntToDoubleFunction fillOf = vertex -> graph.fill(vertex, loads.service[vertex]);
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int fullest = graph.operators.greatestInstance(operator, fillOf);
            double fill = fillOf.applyAsDouble(fullest);
            double limit = graph.threadLimit(fullest);
            if (Tolerance.exceeds(fill, limit)) {
                String message = "One thread of " + Wording.operators(graph, operator)
                        + need(graph, fullest, loads.service[fullest]) + "; on that node "
                        + remedy(graph, fullest, loads.service[fullest]) + ".";
                found.add(ViolationRecord.ofVertex(loads, rule, fill, limit, fullest, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        double[] service = bounds.best.service;
        return first(graph.operators.count, operator -> {
            int fullest = graph.operators.greatestInstance(operator, vertex -> graph.fill(vertex, service[vertex]));
            double fill = graph.fill(fullest, service[fullest]);
            double limit = graph.threadLimit(fullest);
            String orFaster =
                    graph.waits(fullest) ? "" : ", or a node " + Wording.number(fill / limit) + " times as fast";
            return fill <= limit * BestCase.LENIENCE
                    ? Optional.empty()
                    : Optional.of("even on its fastest node one thread of " + Wording.operators(graph, operator)
                            + need(graph, fullest, service[fullest]) + "; " + remedy(graph, fullest, service[fullest])
                            + orFaster + ".");
        });
    }

    private static String need(Graph graph, int vertex, double service) {
        double fill = graph.fill(vertex, service);
        double limit = graph.threadLimit(vertex);
        int slots = graph.declaration(vertex).concurrency();
        if (fill > graph.busy(vertex, service)) {
            Shortfall tuples = Shortfall.of(fill * slots, limit * slots);
            return " holds " + tuples.needed() + " tuples at once and may hold " + tuples.available();
        }
        Shortfall cores = Shortfall.of(fill, limit);
        return " needs " + cores.needed() + " cores and may use " + cores.available();
    }

    private static String remedy(Graph graph, int vertex, double service) {
        Operator operator = graph.declaration(vertex);
        double limit = graph.threadLimit(vertex);
        double fill = graph.fill(vertex, service);
        double share = graph.rate[vertex]
                / graph.operators
                        .instances(graph.operatorOf[vertex])
                        .mapToDouble(each -> graph.rate[each])
                        .sum();
        String orSlots = Tolerance.exceeds(graph.busy(vertex, service), limit)
                ? ""
                : ", or concurrency " + Wording.whole(operator.concurrency() * fill / limit);
        if (share * operator.parallelism() < LEAST_SKEW) {
            return "it takes " + Wording.division(graph.parallelismToFit(vertex, fill, limit)) + orSlots;
        }
        return "the cause is skew: instance " + graph.instance(vertex).index() + " gets " + Wording.number(100 * share)
                + "% of the operator's tuples, and it takes a grouping or a key that gives it at most "
                + Wording.number(100 * share * limit / fill) + "%" + orSlots;
    }
}
