package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Says which range, limit or catalogue to widen when sizing has no answer. */
final class SizeAdvice {
    private SizeAdvice() {}

    /** Takes the least bad design, which is not feasible. */
    static String of(Design design) {
        Graph graph = design.graph();
        ViolationRecord gravest =
                Terms.violations(new Evaluation(graph).reset(design.solution())).get(0);
        boolean proved = new Bounds(graph).infeasibility().isPresent();
        return gravest.message()
                + (proved ? " " : " It is not proved that nothing fits, so a longer search may do. If it does not: ")
                + whatToWiden(graph, gravest);
    }

    /** Takes the least bad design after a loss, or null if time ran out. */
    static String ofLoss(@Nullable Design failure, SizeSearch.Loss loss) {
        String domain = loss == SizeSearch.Loss.RACK ? "rack" : "node";
        if (failure == null) {
            return "The time ran out before the loss of each " + domain + " had a placement. Allow more time.";
        }
        if (Arrays.stream(failure.graph().nodes.declaration).allMatch(Node::draining)) {
            return "The catalogue has only one " + domain + ", whose loss leaves nothing. Add nodes in another "
                    + domain + ".";
        }
        return "No placement was found for the loss of one " + domain + ". " + of(failure);
    }

    private static String whatToWiden(Graph graph, ViolationRecord violation) {
        Rule rule = violation.rule();
        if (rule == Rule.THREAD) {
            Operator operator = graph.operators.declaration[violation.operator()];
            boolean divisible = Double.isFinite(
                    graph.parallelismToFit(violation.vertex(), violation.needed(), violation.available()));
            return divisible
                    ? "Raise the maxParallelism of " + operator + " and of those that forward streams tie to it above "
                            + operator.parallelism() + ", or add faster nodes to the catalogue."
                    : "No range helps: split the key, or add faster nodes to the catalogue.";
        }
        if (rule.kind == Rule.Kind.SERVICE_LEVEL) {
            return "Loosen its " + rule
                    + ", raise the maxParallelism of its operators, or add faster nodes to the catalogue.";
        }
        if (rule.kind == Rule.Kind.CAPACITY && rule.rank < Rule.BUILT_IN) {
            return "Add more or larger nodes to the catalogue.";
        }
        return "Loosen " + (rule == Rule.ELIGIBILITY ? "its nodes or requires" : "the rule " + rule)
                + ", or add nodes to the catalogue that keep it.";
    }
}
