package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Operators that share slots, as Flink's do: a slot holds one instance of each operator of a {@code slotGroup}. */
final class SlotGroups {
    private SlotGroups() {}

    /** Makes each instance of a group's widest operator demand a slot, and the other operators none. */
    static Problem withDemands(Problem problem) {
        Map<List<String>, Operator> widest = new HashMap<>();
        BinaryOperator<Operator> wider = BinaryOperator.maxBy(Comparator.comparingInt(Operator::parallelism));
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                operator.slotGroup().ifPresent(name -> widest.merge(List.of(application.id(), name), operator, wider));
            }
        }
        if (widest.isEmpty()) {
            return problem;
        }
        return DerivedProblems.withOperators(problem, (application, operator) -> {
            if (operator.slotGroup().isEmpty()) {
                return operator;
            }
            Operator holder =
                    widest.get(List.of(application.id(), operator.slotGroup().get()));
            return operator.toBuilder()
                    .demand(Operator.SLOTS, operator.equals(holder) ? 1 : 0)
                    .build();
        });
    }

    /**
     * An engine that hands out slots fills a node with them, whatever they compute. So this raises the least widths until a node
     * of any kind bears a group's mean instance of each operator in each of its slots.
     */
    static void raiseLeastWidths(Graph graph, int[][] kinds, Ranges ranges) {
        Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
        for (int operator = 0; operator < graph.operators.count; operator++) {
            Optional<String> name = graph.operators.declaration[operator].slotGroup();
            if (name.isPresent()) {
                List<Object> key = List.of(graph.operators.applicationOf[operator], name.get());
                groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(operator);
            }
        }
        for (List<Integer> group : groups.values()) {
            Arrays.stream(kinds).forEach(kind -> new FullNode(graph, ranges, group, kind[0]).raiseLeastWidths());
        }
    }

    /** A node whose slots all belong to one group. */
    private record FullNode(Graph graph, Ranges ranges, List<Integer> group, int node) {
        /** All stages get the slots of the fewest whole nodes, but for those that can keep a narrower running width. */
        void raiseLeastWidths() {
            if (slots() == 0 || bears(stage -> ranges.least[stage]) || !bears(stage -> ranges.most[stage])) {
                return;
            }
            int common = IntStream.iterate(slots(), width -> width + slots())
                    .filter(width -> bears(stage -> clamp(stage, width)))
                    .findFirst()
                    .orElseThrow();
            List<Integer> stages = group.stream()
                    .sorted(Comparator.comparingDouble(this::cores))
                    .map(operator -> ranges.stageOf[operator])
                    .distinct()
                    .toList();
            Map<Integer, Integer> widths = new HashMap<>();
            for (int stage : stages) {
                widths.put(stage, clamp(stage, Math.min(common, ranges.running[stage])));
                if (!bears(each -> widths.getOrDefault(each, clamp(each, common)))) {
                    widths.put(stage, clamp(stage, common));
                }
            }
            widths.forEach((stage, width) -> ranges.least[stage] = width > slots() ? width : ranges.least[stage]);
        }

        private boolean bears(IntUnaryOperator width) {
            double load = group.stream()
                    .mapToDouble(operator -> cores(operator)
                            * Math.min(1, (double) slots() / width.applyAsInt(ranges.stageOf[operator])))
                    .sum();
            return load <= graph.nodes.capacity[node] - graph.nodes.background[node];
        }

        private double cores(int operator) {
            return graph.rateOf(operator) * graph.service(graph.operators.firstVertex[operator], node);
        }

        private int slots() {
            return graph.nodes
                    .declaration[node]
                    .resources()
                    .getOrDefault(Operator.SLOTS, 0.0)
                    .intValue();
        }

        private int clamp(int stage, int width) {
            return Math.max(ranges.least[stage], Math.min(ranges.most[stage], width));
        }
    }
}
