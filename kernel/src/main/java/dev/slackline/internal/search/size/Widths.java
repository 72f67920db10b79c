package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Queueing;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Proposes widths, by stage. All that it knows of rates, times and room it reads from compiled graphs and their evaluations. */
final class Widths {
    private static final int MOST_KINDS = 6;
    private static final int MOST_TRIED_IN_FULL = 150;

    /** A stage is widened for latency only if that takes this share off its application's. A hot key fails the test. */
    private static final double LEAST_GAIN = 0.002;

    /** No narrower stage is feasible, so the bounds of this design hold for all. */
    final Design floor;

    private final Catalogue catalogue;
    private final Ranges ranges;
    private final Prober prober;

    Widths(Catalogue catalogue, Prober prober) {
        this.catalogue = catalogue;
        this.prober = prober;
        ranges = catalogue.ranges;
        floor = fitted(ranges.least, false);
    }

    /** What runs, and then for each kind of node the least widths that fit it, times each factor. */
    List<int[]> proposals(double... factors) {
        Set<IntArrayList> distinct = new LinkedHashSet<>();
        distinct.add(IntArrayList.wrap(byStage(stage -> clamp(stage, ranges.running[stage]))));
        for (double factor : factors) {
            Arrays.stream(catalogue.kinds)
                    .map(kind -> IntArrayList.wrap(byStage(stage -> clamp(stage, forNode(stage, kind[0], factor)))))
                    .distinct()
                    .limit(MOST_KINDS)
                    .forEach(distinct::add);
        }
        return distinct.stream().map(IntArrayList::toIntArray).toList();
    }

    /** Every combination, or none if there are many. */
    List<int[]> allIfFew() {
        List<int[]> all = new ArrayList<>();
        int[] widths = floor.widths().clone();
        for (int stage = 0; stage < widths.length && all.size() <= MOST_TRIED_IN_FULL; ) {
            all.add(widths.clone());
            for (stage = 0; stage < widths.length && ++widths[stage] > ranges.most[stage]; stage++) {
                widths[stage] = floor.widths()[stage];
            }
        }
        return all.size() <= MOST_TRIED_IN_FULL ? all : List.of();
    }

    /** Widens stages until the mean instance of each fits some node, and with {@code busiest} until that one does. */
    Design fitted(int[] widths, boolean busiest) {
        Design design = catalogue.whole(widths);
        int[] next = widths.clone();
        for (int operator = 0; operator < ranges.stageOf.length; operator++) {
            double needed = needed(design.graph(), operator, busiest);
            int stage = ranges.stageOf[operator];
            next[stage] =
                    Math.max(next[stage], (int) Math.min(ranges.most[stage], Double.isFinite(needed) ? needed : 0));
        }
        return Arrays.equals(next, widths) || (busiest && prober.isSpent()) ? design : fitted(next, busiest);
    }

    /** The least of {@link #needed(Graph, int, int, boolean)} over the catalogue. */
    double needed(Graph graph, int operator, boolean busiest) {
        return Arrays.stream(catalogue.kinds)
                .mapToDouble(kind -> needed(graph, operator, kind[0], busiest))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Changes a few stages at random: by a step, or to the width that they have in other widths. */
    int[] varied(int[] widths, int[] other) {
        Rng rng = prober.rng;
        int[] open = IntStream.range(0, widths.length)
                .filter(k -> floor.widths()[k] < ranges.most[k])
                .toArray();
        int[] next = widths.clone();
        int way = rng.below(4);
        for (int left = 1 + (int) (open.length * Math.pow(rng.fraction(), 3)); open.length > 0 && left > 0; left--) {
            int stage = open[rng.below(open.length)];
            int step = 1 + rng.below(1 + rng.below(3 + widths[stage] / 4));
            next[stage] = clamp(stage, way == 0 ? other[stage] : widths[stage] + (way == 1 ? -step : step));
        }
        return next;
    }

    /** The widths that the violations of a placement ask for. */
    int[] mended(Design failure) {
        return mended(failure, violation -> true);
    }

    /** The widths that some of its violations ask for. */
    int[] mended(Design failure, Predicate<ViolationRecord> counts) {
        Graph graph = failure.graph();
        Evaluation evaluation = new Evaluation(graph).reset(failure.solution());
        Buckets residents = new Buckets(evaluation.loads.nodeOf, graph.nodes.count);
        int[] next = failure.widths().clone();
        for (ViolationRecord violation :
                Terms.violations(evaluation).stream().filter(counts).toList()) {
            Rule rule = violation.rule();
            int node = violation.node();
            if (rule.kind == Rule.Kind.SERVICE_LEVEL) {
                hasten(evaluation, violation, next);
            } else if (rule == Rule.THREAD) {
                double needed = needed(graph, violation.operator(), node, true);
                ask(failure, violation.operator(), Double.isFinite(needed) ? needed : 0, next);
            } else if (rule.kind == Rule.Kind.CAPACITY && node >= 0) {
                // Smaller instances divide a node's load, but multiply the demands of each.
                int operator = graph.operatorOf[
                        residents.items[residents.first[node] + prober.rng.below(residents.size(node))]];
                Operator declared = graph.operators.declaration[operator];
                int width = declared.parallelism();
                boolean divides = violation
                                .resource()
                                .map(declared.totalDemands()::containsKey)
                                .orElse(true)
                        || amountAt(graph, operator, rule, Ranges.most(declared))
                                < amountAt(graph, operator, rule, width);
                ask(failure, operator, divides ? Math.ceil(width * Math.min(16, violation.ratio())) : width - 1, next);
            } else if (graph.measureOf(rule).orElse(null) instanceof Spread spread) {
                spreadOut(graph, spread, next);
            } else if (rule.kind == Rule.Kind.COUNT && violation.operator() >= 0) {
                ask(failure, violation.operator(), graph.operators.parallelism(violation.operator()) - 1, next);
            }
        }
        return next;
    }

    /** Widens the selected operators in turn, until they have an instance for each place. */
    private void spreadOut(Graph graph, Spread spread, int[] next) {
        int[] stages = Arrays.stream(GraphView.select(graph, spread.selection()))
                .map(vertex -> graph.operatorOf[vertex])
                .distinct()
                .map(operator -> ranges.stageOf[operator])
                .toArray();
        for (int turn = 0;
                turn < stages.length * spread.least()
                        && Arrays.stream(stages).map(stage -> next[stage]).sum() < spread.least();
                turn++) {
            int stage = stages[turn % stages.length];
            next[stage] = clamp(stage, next[stage] + 1);
        }
    }

    /** Of several wishes for one stage, the widest counts. 0 is none. */
    private void ask(Design failure, int operator, double width, int[] next) {
        int stage = ranges.stageOf[operator];
        if (width > 0 && (next[stage] == failure.widths()[stage] || width > next[stage])) {
            next[stage] = clamp(stage, width);
        }
    }

    /** Widens the stages on the critical path, the most time saved for each new instance first, until that makes up the excess. */
    private void hasten(Evaluation evaluation, ViolationRecord violation, int[] next) {
        IntArrayList path = new IntArrayList();
        evaluation.timeline.criticalPath(violation.application(), path);
        double latency = evaluation.timeline.latency(violation.application());
        for (double excess = latency * (1.02 - 1 / violation.ratio()); excess > 0; ) {
            int best = -1;
            double bestMerit = 0;
            double bestGain = excess;
            for (int vertex : path.toIntArray()) {
                int stage = ranges.stageOf[evaluation.graph.operatorOf[vertex]];
                int wider = wider(stage, next[stage]);
                double gain = timeAt(evaluation, vertex, next[stage]) - timeAt(evaluation, vertex, wider);
                double merit = gain / Math.max(1, wider - next[stage]) / ranges.stages[stage].length;
                if (gain > LEAST_GAIN * latency && merit > bestMerit) {
                    best = stage;
                    bestMerit = merit;
                    bestGain = gain;
                }
            }
            if (best >= 0) {
                next[best] = wider(best, next[best]);
            }
            excess -= bestGain;
        }
    }

    private int wider(int stage, int width) {
        return clamp(stage, width * 1.08 + 1);
    }

    /** A vertex's time on its node if its operator had another width. What it has above the mean stays with it. */
    private static double timeAt(Evaluation evaluation, int vertex, int width) {
        Graph graph = evaluation.graph;
        Operator operator = graph.declaration(vertex);
        double total = graph.rateOf(graph.operatorOf[vertex]);
        double rate = Math.max(0, graph.rate[vertex] - total / operator.parallelism()) + total / width;
        double service = evaluation.loads.service[vertex];
        return Queueing.time(service, operator.waitTime(), operator.concurrency(), rate, graph.problem.variability());
    }

    private double forNode(int stage, int node, double factor) {
        return Arrays.stream(ranges.stages[stage])
                .mapToDouble(operator -> needed(floor.graph(), operator, node, false))
                .map(needed -> needed <= ranges.most[stage] ? Math.ceil(needed * factor) : 0)
                .max()
                .orElseThrow();
    }

    /**
     * The least width at which an operator's mean instance, or its busiest, fits an empty node; infinite if none does. Where
     * partitions make the busiest one's load rise and fall with the width, that is only the next width to try.
     */
    static double needed(Graph graph, int operator, int node, boolean busiest) {
        int vertex = graph.operators.greatestInstance(operator, instance -> graph.rate[instance]);
        Operator declared = graph.operators.declaration[operator];
        int application = graph.applicationOf[vertex];
        double service = graph.service(vertex, node);
        double forThroughput = graph.minThroughput[application] > 0
                ? graph.offered[application] / graph.minThroughput[application]
                : 1;
        double limit = Math.min(graph.threadLimit(vertex), forThroughput);
        double free = Math.max(Double.MIN_NORMAL, graph.nodes.capacity[node] - graph.nodes.background[node]);
        double full = Math.max(graph.fill(vertex, service) / limit, graph.busy(vertex, service) / free);
        double needed =
                full > 0 ? Math.ceil(full * graph.rateOf(operator) / graph.rate[vertex] / BestCase.LENIENCE) : 1;
        if (full > BestCase.LENIENCE) {
            double toFit = graph.parallelismToFit(vertex, full, 1);
            boolean uneven = graph.problem.applications().get(application).operators().stream()
                    .anyMatch(each -> each.partitions().isPresent());
            double next = busiest && uneven && Double.isFinite(toFit) ? nextUneven(graph, operator, full) : toFit;
            needed = busiest || Double.isInfinite(toFit) ? Math.max(needed, next) : needed;
        }
        for (Dimension row : graph.dimensions.demanded[operator]) {
            if (row.rule != Rule.RESOURCE) {
                needed = Math.max(needed, neededForRule(graph, operator, row, node));
                continue;
            }
            double divided = declared.totalDemands().getOrDefault(row.name, 0.0);
            double room = row.capacity[node] * BestCase.LENIENCE
                    - (graph.dimensions.demand(operator, row) - divided / declared.parallelism());
            needed =
                    Math.max(needed, room < 0 ? Double.POSITIVE_INFINITY : divided > 0 ? Math.ceil(divided / room) : 1);
        }
        return graph.rules.isEligible(operator, node) ? needed : Double.POSITIVE_INFINITY;
    }

    /** The least width from the present one at which one instance is within a user's limit, by bisection; 1 if it is now. */
    private static double neededForRule(Graph graph, int operator, Dimension row, int node) {
        double room = row.capacity[node] * BestCase.LENIENCE;
        if (graph.dimensions.demand(operator, row) <= room) {
            return 1;
        }
        int low = graph.operators.parallelism(operator);
        int high = Ranges.most(graph.operators.declaration[operator]);
        if (amountAt(graph, operator, row.rule, high) > room) {
            return Double.POSITIVE_INFINITY;
        }
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (amountAt(graph, operator, row.rule, middle) > room) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    /** What one instance would add to a user's sum at a width; infinite for another rule. */
    private static double amountAt(Graph graph, int operator, Rule rule, int width) {
        return graph.measureOf(rule).orElse(null) instanceof SumOver sum
                ? sum.amount()
                        .applyAsDouble(DerivedProblems.withParallelism(graph.operators.declaration[operator], width))
                : Double.POSITIVE_INFINITY;
    }

    /** Where its own partitions divide all of an operator's input, it passes over the widths at which those are too uneven. */
    private static int nextUneven(Graph graph, int operator, double full) {
        Operator declared = graph.operators.declaration[operator];
        boolean byOwnParts = declared.partitions().isPresent()
                && graph.operators.connections.stream()
                        .filter(each ->
                                each.receiver() == operator && !each.stream().feedback())
                        .allMatch(each -> each.stream().grouping() == Grouping.FIELDS
                                && each.stream().hotShare() == 0);
        IntToDoubleFunction largest =
                width -> Arrays.stream(declared.shares(width)).max().orElseThrow();
        double allowed = largest.applyAsDouble(declared.parallelism()) / full * BestCase.LENIENCE;
        int width = declared.parallelism();
        do {
            width = Math.max(width + 1, Math.min(Ranges.most(declared), (int) (width * 1.005 + 1)));
        } while (byOwnParts && width < Ranges.most(declared) && largest.applyAsDouble(width) > allowed);
        return width;
    }

    private int clamp(int stage, double width) {
        return (int) Math.max(floor.widths()[stage], Math.min(ranges.most[stage], width));
    }

    private int[] byStage(IntUnaryOperator width) {
        return IntStream.range(0, ranges.stages.length).map(width).toArray();
    }
}
