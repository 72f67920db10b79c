package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.InvalidInputException;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The terms of a problem's own rules and figures. */
final class UserTerms {
    private UserTerms() {}

    /** Takes the names that are taken. */
    static List<Term> of(List<UserRule> rules, List<String> builtIn) {
        List<Term> terms = new ArrayList<>();
        List<Figure> softOnes = new ArrayList<>();
        Figure soft = Figure.sum(Figure.BUILT_IN_SUMS, UserRule.SOFT);
        if (rules.stream().anyMatch(rule -> rule.kind() == UserRule.Kind.SOFT)) {
            terms.add(new FigureTerm(
                    soft,
                    (graph, table) -> {},
                    bounds -> softOnes.stream().mapToDouble(bounds::of).sum()));
        }
        int rank = Rule.BUILT_IN;
        int index = soft.index + 1;
        for (UserRule rule : rules) {
            if (builtIn.stream().anyMatch(rule.name()::equalsIgnoreCase)) {
                throw new InvalidInputException(rule.toString(), "Slackline uses that name itself; choose another");
            }
            if (rule.kind() == UserRule.Kind.HARD) {
                terms.add(
                        rule.measure() instanceof SumOver sum
                                ? new HardSum(rank++, rule, sum)
                                : new HardRule(rank++, rule));
                continue;
            }
            Figure figure = Figure.sum(index++, rule.name());
            List<Figure> sums = rule.kind() == UserRule.Kind.SOFT ? List.of(figure, soft) : List.of(figure);
            terms.add(new FigureTerm(
                    figure,
                    (graph, table) ->
                            table.tally(CompiledMeasure.of(rule, graph, table).row(null, sums, rule.weight())),
                    bounds -> rule.weight() * CompiledMeasure.least(rule, bounds.graph)));
            if (rule.kind() == UserRule.Kind.SOFT) {
                softOnes.add(figure);
            }
        }
        return terms;
    }

    private static final class HardRule extends RuleTerm {
        private final UserRule declared;

        HardRule(int rank, UserRule declared) {
            super(new Rule(rank, declared.name(), Rule.Kind.TALLY));
            this.declared = declared;
        }

        @Override
        protected boolean applies(Graph graph) {
            return true;
        }

        @Override
        protected void addTo(Graph graph, Dimensions.Builder table) {
            table.tally(CompiledMeasure.of(declared, graph, table).row(rule, List.of(), 0));
        }

        @Override
        protected void report(Evaluation evaluation, List<ViolationRecord> found) {
            String name = "Rule " + Wording.quote(rule.label);
            if (declared.measure() instanceof NodesOver cap) {
                double nodes = cap.limit() + cap.of(new GraphView(evaluation.graph, evaluation.loads.nodeOf));
                found.add(ViolationRecord.ofProblem(
                        rule,
                        nodes,
                        cap.limit(),
                        name + " allows " + cap.limit() + " nodes, and its instances are on " + Wording.number(nodes)
                                + "."));
            } else {
                double measure = evaluation.loads.excess(rule.rank);
                found.add(ViolationRecord.ofProblem(
                        rule,
                        measure,
                        0,
                        name + " is broken: its measure is " + Wording.number(measure) + " and must be 0."));
            }
        }

        @Override
        protected Optional<String> proveInfeasible(Bounds bounds) {
            return CompiledMeasure.least(declared, bounds.graph) > 0
                    ? Optional.of("some instance breaks " + declared + " on every node that it may use.")
                    : Optional.empty();
        }
    }

    private static final class HardSum extends CapacityTerm {
        private final UserRule declared;
        private final SumOver sum;

        HardSum(int rank, UserRule declared, SumOver sum) {
            super(new Rule(rank, declared.name(), Rule.Kind.CAPACITY));
            this.declared = declared;
            this.sum = sum;
        }

        @Override
        protected boolean applies(Graph graph) {
            return true;
        }

        @Override
        protected void addTo(Graph graph, Dimensions.Builder table) {
            CompiledMeasure.addDimension(declared, sum, rule, graph, table);
        }

        @Override
        protected String unit(Graph graph, Dimension row, int at) {
            return "under " + declared;
        }

        @Override
        protected Optional<String> proveInfeasible(Bounds bounds) {
            return Optional.empty();
        }
    }
}
