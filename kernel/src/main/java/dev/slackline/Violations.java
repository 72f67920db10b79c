package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.term.Breaches;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lists what a result breaks. */
final class Violations {
    private Violations() {}

    /** The hard rules, gravest first, those that wait, and then the soft ones. The first says what is known of the problem as a whole. */
    static List<Violation> of(
            Run run, Evaluation evaluation, Map<String, Double> userFigures, boolean proved, Waiting waiting) {
        List<ViolationRecord> found = Terms.violations(evaluation);
        if (!found.isEmpty()) {
            String verdict = proved
                    ? "No placement can fit: the search has ruled out every one."
                    : "It is not proved that no placement fits.";
            found.set(0, found.get(0).withAdvice(run.bounds().infeasibility().orElse(verdict)));
        }
        List<Violation> violations = new ArrayList<>();
        found.forEach(violation -> violations.add(new Violation(run.graph, violation)));
        violations.addAll(waiting.violations());
        Breaches breaches = new Breaches(evaluation.loads);
        for (UserRule rule : run.graph.problem.rules()) {
            double weighted = userFigures.getOrDefault(rule.name(), 0.0);
            if (rule.kind() == UserRule.Kind.SOFT && weighted > 0) {
                violations.add(new Violation(rule, weighted, breaches.greatest(rule)));
            }
        }
        return List.copyOf(violations);
    }
}
