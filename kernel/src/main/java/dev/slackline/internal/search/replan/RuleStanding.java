package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a plan keeps the rules, as re-placing ranks that: by the number of violations of each rule, gravest first, and then by
 * their severity. A violation of the <em>start</em>, the plan with forced moves alone, keeps its old severity until it is
 * lessened by the least gain. So moves that shed next to nothing do not show.
 */
public final class RuleStanding implements Comparable<RuleStanding> {
    private final Graph graph;
    private final double leastGain;

    /** The start's violations, by rule and subject, each with its ratio of needed to available. */
    private final Map<List<Object>, Double> atStart;

    /** By rule, gravest first. */
    private final int[] counts;

    private final double[] severity;

    private RuleStanding(Evaluation evaluation, double leastGain, @Nullable Map<List<Object>, Double> start) {
        graph = evaluation.graph;
        this.leastGain = leastGain;
        atStart = start == null ? new HashMap<>() : start;
        counts = new int[graph.dimensions.rules.size()];
        severity = new double[counts.length];
        for (ViolationRecord violation : Terms.violations(evaluation)) {
            double ratio = violation.ratio();
            if (start == null) {
                atStart.merge(violation.subject(), ratio, Math::max);
            }
            double before = start == null ? ratio : ratioAtStart(violation);
            double counted = ratio < before && Tolerance.exceeds(ratio, before * (1 - leastGain)) ? before : ratio;
            int rule = graph.dimensions.rules.indexOf(violation.rule());
            counts[rule]++;
            severity[rule] += Rule.overflow(counted, 1);
        }
    }

    public static RuleStanding ofStart(Evaluation start, double leastGain) {
        return new RuleStanding(start, leastGain, null);
    }

    /** A violation that has only moved to another node is no new one, so a new one is held to the nearest of its rule. */
    private double ratioAtStart(ViolationRecord violation) {
        Double own = atStart.get(violation.subject());
        return own != null
                ? own
                : atStart.entrySet().stream()
                        .filter(other ->
                                other.getKey().get(0).equals(violation.rule()) && other.getValue() >= violation.ratio())
                        .mapToDouble(Map.Entry::getValue)
                        .min()
                        .orElse(0);
    }

    /** Of another plan with the same start. */
    public RuleStanding of(Evaluation plan) {
        return new RuleStanding(plan, leastGain, atStart);
    }

    @Override
    public int compareTo(RuleStanding other) {
        int order = Arrays.compare(counts, other.counts);
        return order != 0 ? order : compareSeverity(other);
    }

    /** A plan that is more severe than the start is ruled out, or it could clear many nodes by piling their load on one. */
    int compareSeverity(RuleStanding other) {
        int order = 0;
        for (int rule = 0; order == 0 && rule < severity.length; rule++) {
            order = Tolerance.compare(severity[rule], other.severity[rule]);
        }
        return order;
    }
}
