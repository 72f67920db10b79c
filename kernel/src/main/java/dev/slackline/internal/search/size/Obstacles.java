package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.term.Wording;
import dev.slackline.model.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Says why there is no plan, and what to add. */
final class Obstacles {
    private static final int MOST_LOSSES = 16;

    private final Catalogue catalogue;
    private final Widths widths;
    private final Loss loss;

    Obstacles(Catalogue catalogue, Widths widths, Loss loss) {
        this.catalogue = catalogue;
        this.widths = widths;
        this.loss = loss;
    }

    /** The obstacles that hold at any widths: those of single operators, and then what the others lack together. */
    List<String> proved(boolean afterLosses) {
        Graph floor = widths.floor.graph();
        List<String> found = new ArrayList<>();
        BitSet blocked = new BitSet();
        for (int operator = 0; operator < floor.operators.count; operator++) {
            List<String> own = ofOperator(floor, operator, false);
            blocked.set(operator, !own.isEmpty());
            found.addAll(own);
        }
        Graph others = blocked.isEmpty()
                ? floor
                : DerivedProblems.compile(floor, DerivedProblems.withoutNeeds(floor, blocked::get));
        List<String> shared = shortages(others);
        found.addAll(shared);
        for (int[] lost : afterLosses && shared.isEmpty()
                ? loss.cases(others).stream().limit(MOST_LOSSES).toList()
                : List.<int[]>of()) {
            Graph after = DerivedProblems.draining(others, lost, others.running);
            shortages(after).forEach(why -> found.add("after " + loss.describe(others, lost[0]) + ", " + why));
        }
        return found.stream().distinct().toList();
    }

    /** What the closest attempt breaks, once for each rule and operator. */
    List<String> of(Judge.Verdict failure) {
        Graph graph = failure.last().graph();
        String when = failure.when().map(lost -> "after " + lost + ", ").orElse("");
        List<String> found = new ArrayList<>();
        IntStream.range(0, graph.operators.count).forEach(operator -> found.addAll(ofOperator(graph, operator, true)));
        // A thread that is too full may only need a width that there was no time to try, and those that none helps are
        // listed.
        new Bounds(graph)
                .proofs().entrySet().stream()
                        .filter(proof -> proof.getKey() != Rule.THREAD)
                        .forEach(proof -> found.add(when + "at the parallelism tried, " + proof.getValue()));
        Set<List<Object>> seen = new HashSet<>();
        Terms.violations(new Evaluation(graph).reset(failure.last().solution())).stream()
                .filter(each -> seen.add(List.of(each.rule(), each.application(), each.operator(), each.resource())))
                .forEach(each -> found.add(when + words(failure.last(), each)));
        return found.stream().distinct().toList();
    }

    private String words(Design attempt, ViolationRecord violation) {
        if (violation.rule() == Rule.THREAD) {
            int stage = catalogue.ranges.stageOf[violation.operator()];
            int width = attempt.widths()[stage];
            if (width < catalogue.ranges.most[stage]
                    && ofOperator(attempt.graph(), violation.operator(), true).isEmpty()) {
                return "in the closest attempt " + Wording.operators(attempt.graph(), violation.operator())
                        + " is too busy at parallelism " + width + ", and its range goes further.";
            }
        }
        return "the closest attempt breaks " + violation.rule() + ": " + violation.message();
    }

    private List<String> ofOperator(Graph graph, int operator, boolean busiest) {
        Ranges ranges = catalogue.ranges;
        int stage = ranges.stageOf[operator];
        double needed = Math.max(ranges.least[stage], widths.needed(graph, operator, busiest));
        if (needed <= ranges.most[stage]) {
            return List.of();
        }
        if (Double.isInfinite(needed)) {
            Graph alone =
                    DerivedProblems.compile(graph, DerivedProblems.withoutNeeds(graph, other -> other != operator));
            return List.of(new Bounds(alone)
                    .proofs().entrySet().stream()
                            .map(proof -> proof.getValue()
                                    + (proof.getKey() == Rule.THREAD
                                            ? " No range helps: split the key, or add faster nodes."
                                            : ""))
                            .findFirst()
                            .orElse("no node of the catalogue can run an instance of "
                                    + Wording.operators(graph, operator) + " at any parallelism; add a larger one."));
        }
        List<String> found = new ArrayList<>();
        for (int member : ranges.stages[stage]) {
            Operator declared = catalogue.given.operators.declaration[member];
            String least = (busiest ? "at least " : "") + Wording.number(needed);
            String remedy = declared.partitions().orElse(Integer.MAX_VALUE) < needed
                    ? least + " partitions and has " + declared.partitions().getAsInt() + heaviest(declared)
                    : Ranges.most(declared) < needed
                            ? "a maxParallelism of " + least + " and has " + declared.maxParallelism()
                            : "parallelism " + least + ", but its application is not among those to rescale";
            if (Ranges.most(declared) < needed
                    || ranges.stages[stage].length == 1
                    || (member == operator
                            && Arrays.stream(ranges.stages[stage])
                                    .allMatch(each -> Ranges.most(graph.operators.declaration[each]) >= needed))) {
                found.add(Wording.operators(graph, member) + " needs " + remedy
                        + (member == operator
                                ? "."
                                : ", since forward streams tie it to " + Wording.operators(graph, operator) + "."));
            }
        }
        return found;
    }

    /** Another partition helps only if it takes tuples from the one that has too many. */
    private static String heaviest(Operator declared) {
        DoubleSummaryStatistics weights = declared.partitionWeights().stream()
                .mapToDouble(weight -> weight)
                .summaryStatistics();
        return weights.getMax() > weights.getMin()
                ? "; split the heaviest, which has " + Wording.number(100 * weights.getMax() / weights.getSum())
                        + "% of the tuples"
                : "";
    }

    /** The proofs that wider stages cannot escape. Those divide work and total demands, and shorten queues. */
    private List<String> shortages(Graph graph) {
        Bounds bounds = new Bounds(graph);
        boolean fixed = Arrays.equals(widths.floor.widths(), catalogue.ranges.most);
        boolean undivided = Arrays.stream(graph.operators.declaration)
                .allMatch(each -> each.totalDemands().isEmpty());
        double room = Arrays.stream(bounds.best.usableNodes)
                .mapToDouble(bounds.best::room)
                .sum();
        List<String> found = new ArrayList<>();
        bounds.proofs().forEach((rule, why) -> {
            if (fixed
                    || List.of(Rule.ELIGIBILITY, Rule.MAX_PER_NODE, Rule.MAX_PER_RACK, Rule.APART, Rule.APART_RACKS)
                            .contains(rule)
                    || (rule == Rule.RESOURCE && undivided)
                    || (rule == Rule.CPU && bounds.best.demand(0, graph.vertexCount) > room)) {
                found.add(why);
            }
        });
        return found;
    }
}
