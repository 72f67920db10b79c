package dev.slackline.internal.term;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An application's latency stays within its {@code maxLatency}. */
final class MaxLatencyTerm extends RuleTerm {
    MaxLatencyTerm() {
        super(Rule.MAX_LATENCY);
    }

    @Override
    protected boolean applies(Graph graph) {
        return Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite);
    }

    /** It reads only what the latency declares. */
    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {}

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        Graph graph = evaluation.graph;
        for (int application = 0; application < graph.applicationCount; application++) {
            double latency = evaluation.timeline.latency(application);
            double limit = graph.maxLatency[application];
            if (Tolerance.exceeds(latency, limit)) {
                Shortfall seconds = Shortfall.of(latency, limit);
                String message = "Application " + quote(graph.applicationId(application)) + " takes " + seconds.needed()
                        + " s and may take " + seconds.available()
                        + " s.";
                found.add(ViolationRecord.ofApplication(rule, latency, limit, application, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Graph graph = bounds.graph;
        return first(graph.applicationCount, application -> {
            double limit = graph.maxLatency[application];
            double least = bounds.latency().of(application);
            if (!Double.isFinite(least) || least <= limit * LENIENCE) {
                return Optional.empty();
            }
            Shortfall seconds = Shortfall.of(least, limit);
            return Optional.of("application " + quote(graph.applicationId(application)) + " takes at least "
                    + seconds.needed() + " s on these nodes and may take "
                    + seconds.available()
                    + " s; it takes faster or larger nodes, more parallelism on its critical path,"
                    + " or a maxLatency of at least that.");
        });
    }
}
