package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
            new RackLinkTerm(),
            new SpreadTerm(false),
            new SpreadTerm(true),
            new RackSkewTerm(),
            new TogetherTerm(),
            new ApartTerm(false),
            new ApartTerm(true),
            new MaxLatencyTerm(),
            new MinThroughputTerm(),
            FigureTerm.LATENCY,
            FigureTerm.MEAN_LATENCY,
            FigureTerm.POWER,
            FigureTerm.TRAFFIC,
            FigureTerm.NODES_USED);

    /** The figures that cost time to keep, and are compiled only for an objective that names them. */
    private static final List<FigureTerm> WHEN_NAMED =
            List.of(FigureTerm.COST, FigureTerm.CROSS_RACK_TRAFFIC, FigureTerm.THROUGHPUT);

    /** The rule that an application breaks by not running. No placement of a graph can break it, so it has no term. */
    public static final String WAITING = "waiting";

    private Terms() {}

    /** A problem as arrays, with the table of its rules and figures. */
    public static Graph compile(Problem problem) {
        return compile(problem, Objective.LATENCY);
    }

    /** As {@link #compile(Problem)}, with all the figures of an objective. */
    public static Graph compile(Problem problem, Objective objective) {
        return new Graph(problem, of(problem, objective));
    }

    /** As {@link #compile(Problem, Objective)}. What runs on a cordoned node is eligible there. */
    public static Graph compile(Problem problem, Objective objective, Placement running) {
        return new Graph(problem, of(problem, objective), running);
    }

    /** What {@link #compile} compiles. */
    public static List<Term> of(Problem problem, Objective objective) {
        List<Term> terms = new ArrayList<>(BUILT_IN);
        WHEN_NAMED.stream()
                .filter(term -> objective.figures().contains(term.figure().label))
                .forEach(terms::add);
        if (!problem.rules().isEmpty()) {
            terms.addAll(UserTerms.of(problem.rules(), reservedNames()));
        }
        int firstFree = Math.max(
                Figure.BUILT_IN_SUMS,
                1
                        + terms.stream()
                                .mapToInt(term -> term instanceof FigureTerm ofFigure ? ofFigure.figure().index : -1)
                                .max()
                                .orElseThrow());
        terms.addAll(ImbalanceTerms.of(problem, objective, firstFree));
        return terms;
    }

    private static List<String> reservedNames() {
        List<String> names =
                new ArrayList<>(List.of(UserRule.SOFT, WAITING, "energy", "strain", ImbalanceTerms.OF_CORES));
        for (Term term : BUILT_IN) {
            names.add(term instanceof RuleTerm ofRule ? ofRule.rule.label : ((FigureTerm) term).figure().label);
        }
        WHEN_NAMED.forEach(term -> names.add(term.figure().label));
        return names;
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

    /** The limits of one rule that a complete placement breaks. It must break some. */
    public static List<ViolationRecord> violations(Evaluation evaluation, Rule rule) {
        List<ViolationRecord> found = new ArrayList<>();
        rules(evaluation.graph).stream()
                .filter(term -> term.rule == rule)
                .forEach(term -> term.report(evaluation, found));
        return found;
    }

    /** The terms of the rules that apply to a problem, gravest first. */
    static List<RuleTerm> rules(Graph graph) {
        Map<Rule, RuleTerm> termOf = new HashMap<>();
        of(graph, RuleTerm.class).forEach(term -> termOf.put(term.rule, term));
        return graph.dimensions.applicable.stream().map(termOf::get).toList();
    }

    static <T extends Term> List<T> of(Graph graph, Class<T> type) {
        return graph.terms.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
