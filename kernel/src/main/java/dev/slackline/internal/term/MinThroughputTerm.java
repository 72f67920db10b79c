package dev.slackline.internal.term;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.term.Wording.number;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An application could take its {@code minThroughput}: offered / strain is at least that. */
final class MinThroughputTerm extends RuleTerm {
    MinThroughputTerm() {
        super(Rule.MIN_THROUGHPUT);
    }

    @Override
    protected boolean applies(Graph graph) {
        return Arrays.stream(graph.minThroughput).anyMatch(least -> least > 0);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.distinguishNodes(node -> graph.nodes.reliableCores[node]);
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        for (int application = 0; application < graph.applicationCount; application++) {
            double least = graph.minThroughput[application];
            double most = evaluation.loads.strains.maxThroughput(application);
            if (Tolerance.exceeds(least, most)) {
                Shortfall tuples = Shortfall.of(least, most);
                String message = "Application " + quote(graph.applicationId(application)) + " must be able to take "
                        + tuples.needed()
                        + " tuples a second and can take " + tuples.available()
                        + ".";
                found.add(ViolationRecord.ofApplication(rule, least, most, application, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        return first(
                graph.applicationCount,
                application -> graph.minThroughput[application] == 0
                        ? Optional.empty()
                        : overload(bounds.best, application)
                                .map(why -> "at the minThroughput of application "
                                        + quote(graph.applicationId(application)) + ", " + why));
    }

    private static Optional<String> overload(BestCase best, int application) {
        Graph graph = best.graph;
        double scale = graph.minThroughput[application] / graph.offered[application];
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        for (int vertex = first; vertex < end; vertex++) {
            double busy = scale * graph.fill(vertex, best.service[vertex]);
            if (busy > LENIENCE) {
                return Optional.of("one thread of " + Wording.operators(graph, graph.operatorOf[vertex])
                        + (graph.waits(vertex)
                                ? " is " + number(busy) + " times full"
                                : " needs " + number(busy) + " cores")
                        + "; it takes " + Wording.division(graph.parallelismToFit(vertex, busy, 1)) + ".");
            }
        }
        double needed = scale * best.demand(first, end);
        double available = 0;
        double largest = 0;
        for (int node : best.usableNodes) {
            double free = graph.nodes.reliableCores[node] * LENIENCE - scale * graph.nodes.background[node];
            available += Math.max(0, free) * graph.nodes.speed[node];
            largest = Math.max(largest, graph.nodes.reliableCores[node] * graph.nodes.speed[node]);
        }
        return needed > available
                ? Optional.of("its instances need " + number(needed)
                        + " cores of speed 1 and the nodes have " + number(available) + "; it takes at least "
                        + Wording.more((needed - available) / largest, "node") + " like the largest.")
                : Optional.empty();
    }
}
