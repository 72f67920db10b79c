package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** A hard constraint: when it applies, how a violation reads, and why it cannot be kept. */
public abstract non-sealed class RuleTerm implements Term {
    public final Rule rule;

    protected RuleTerm(Rule rule) {
        this.rule = rule;
    }

    @Override
    public final void compile(Graph graph, Dimensions.Builder table) {
        table.rule(rule, applies(graph));
        addTo(graph, table);
    }

    /** False only if no placement can break the rule, so that searches may skip it. */
    protected abstract boolean applies(Graph graph);

    /** Adds its rows, and declares what else it reads of nodes and operators. */
    protected abstract void addTo(Graph graph, Dimensions.Builder table);

    /** Adds each violation in a complete placement, with what would help. */
    protected abstract void report(Evaluation evaluation, List<ViolationRecord> found);

    /** Why no placement keeps the rule, and what would help, if that is quick to show. No graver rule had a proof. */
    protected abstract Optional<String> proveInfeasible(Bounds bounds);

    /** The first proof that one of the numbers under {@code count} gives. */
    static Optional<String> first(int count, IntFunction<Optional<String>> proof) {
        Optional<String> found = Optional.empty();
        for (int k = 0; k < count && found.isEmpty(); k++) {
            found = proof.apply(k);
        }
        return found;
    }
}
