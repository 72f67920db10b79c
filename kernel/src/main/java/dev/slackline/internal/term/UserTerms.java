package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.InvalidInputException;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The terms of a problem's own rules and figures. */
final class UserTerms {
    /** Up to so many hard limits on sums are dimensions, which the packers and the bounds read densely. More are tallies. */
    private static final int MOST_DIMENSIONS = 8;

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
        boolean fewSums = rules.stream().filter(UserTerms::isHardSum).count() <= MOST_DIMENSIONS;
        int rank = Rule.BUILT_IN;
        int index = soft.index + 1;
        for (UserRule rule : rules) {
            if (builtIn.stream().anyMatch(rule.name()::equalsIgnoreCase)) {
                throw new InvalidInputException(rule.toString(), "Slackline uses that name itself; choose another");
            }
            if (rule.kind() == UserRule.Kind.HARD) {
                terms.add(
                        new HardRule(rank++, rule, fewSums && isHardSum(rule) ? Rule.Kind.CAPACITY : Rule.Kind.TALLY));
                continue;
            }
            Figure figure = Figure.sum(index++, rule.name());
            List<Figure> sums = rule.kind() == UserRule.Kind.SOFT ? List.of(figure, soft) : List.of(figure);
            terms.add(new FigureTerm(
                    figure,
                    (graph, table) -> table.tally(
                            new MeasureCompiler(rule, graph, table).row().asPartOf(sums, rule.weight())),
                    bounds -> rule.weight() * MeasureCompiler.least(rule, bounds.graph)));
            if (rule.kind() == UserRule.Kind.SOFT) {
                softOnes.add(figure);
            }
        }
        return terms;
    }

    private static boolean isHardSum(UserRule rule) {
        return rule.kind() == UserRule.Kind.HARD && rule.measure() instanceof SumOver;
    }

    private static final class HardRule extends RuleTerm {
        private final UserRule declared;

        HardRule(int rank, UserRule declared, Rule.Kind kind) {
            super(new Rule(rank, declared.name(), kind));
            this.declared = declared;
        }

        @Override
        protected boolean applies(Graph graph) {
            return true;
        }

        @Override
        protected void addTo(Graph graph, Dimensions.Builder table) {
            MeasureCompiler compiler = new MeasureCompiler(declared, graph, table);
            if (rule.kind == Rule.Kind.CAPACITY && declared.measure() instanceof SumOver sum) {
                compiler.addDimension(sum, rule);
            } else {
                table.tally(compiler.row().asRule(rule));
            }
        }

        @Override
        protected void report(Evaluation evaluation, List<ViolationRecord> found) {
            found.addAll(new Breaches(evaluation.loads).of(declared, rule, evaluation.loads.excess(rule.rank)));
        }

        @Override
        protected Optional<String> proveInfeasible(Bounds bounds) {
            String reason = declared.measure() instanceof Spread
                    ? declared + " asks for more places than there are, or than it has instances."
                    : "some instance breaks " + declared + " on every node that it may use.";
            return MeasureCompiler.least(declared, bounds.graph) > 0 ? Optional.of(reason) : Optional.empty();
        }
    }
}
