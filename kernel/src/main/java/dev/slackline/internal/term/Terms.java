package dev.slackline.internal.term;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rules and figures of a problem, and what takes all of them. */
public final class Terms {
    /** The rules from the gravest down, and then the figures in their default order. */
    public static final List<Term> BUILT_IN = List.of(
            new EligibilityTerm(),
            new ResourceTerm(),
            new ThreadTerm(),
            new CpuTerm(),
            new BandwidthTerm(),
            new LinkTerm(),
            new SpreadTerm(false),
            new SpreadTerm(true),
            new TogetherTerm(),
            new ApartTerm(),
            new MaxLatencyTerm(),
            new MinThroughputTerm(),
            FigureTerm.LATENCY,
            FigureTerm.MEAN_LATENCY,
            FigureTerm.POWER,
            FigureTerm.TRAFFIC,
            FigureTerm.NODES_USED);

    private Terms() {}

    /** A problem as arrays, with the table of its rules and figures. */
    public static Graph compile(Problem problem) {
        return new Graph(problem, BUILT_IN);
    }

    /** The limits that a complete placement breaks, gravest rule first. */
    public static List<ViolationRecord> violations(Evaluation evaluation) {
        Score score = evaluation.score(new Score());
        List<ViolationRecord> found = new ArrayList<>();
        for (RuleTerm term : rules(evaluation.graph)) {
            if (score.excess[term.rule.rank] > 0) {
                term.report(evaluation, found);
            }
        }
        return found;
    }

    /** The terms of the rules that apply to a problem, gravest first. */
    static List<RuleTerm> rules(Graph graph) {
        List<Rule> applicable = graph.dimensions.applicable;
        return of(graph, RuleTerm.class).stream()
                .filter(term -> applicable.contains(term.rule))
                .sorted(Comparator.comparingInt(term -> applicable.indexOf(term.rule)))
                .toList();
    }

    static <T extends Term> List<T> of(Graph graph, Class<T> type) {
        return graph.terms.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
