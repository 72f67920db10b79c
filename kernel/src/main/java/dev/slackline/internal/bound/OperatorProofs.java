package dev.slackline.internal.bound;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.bound.Wording.number;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Proofs that one operator, or one group of them, cannot be placed even on an empty cluster. */
final class OperatorProofs {
    private final BestCase best;
    private final Graph graph;
    private final Rules rules;

    OperatorProofs(BestCase best) {
        this.best = best;
        graph = best.graph;
        rules = graph.rules;
    }

    Optional<String> eligibility(int operator) {
        return rules.eligibleNodes[operator].length > 0
                ? Optional.empty()
                : Optional.of("no node is eligible for " + name(operator)
                        + "; widen its nodes, drop a label from requires, or add such a node.");
    }

    Optional<String> thread(int operator) {
        int busiest = busiest(operator);
        double busy = graph.rate[busiest] * best.service[busiest];
        if (busy <= rules.maxUtilization * LENIENCE) {
            return Optional.empty();
        }
        return Optional.of("even on its fastest node one thread of " + name(operator) + " needs " + number(busy)
                + " cores and may use " + number(rules.maxUtilization) + "; it takes "
                + Wording.division(graph.parallelismToFit(busiest, busy, rules.maxUtilization))
                + ", or a node " + number(busy / rules.maxUtilization) + " times as fast.");
    }

    /** Whether any eligible node has all that the busiest instance needs. */
    Optional<String> instance(int operator) {
        int vertex = busiest(operator);
        int[] eligible = rules.eligibleNodes[operator];
        for (int k = 0; k < eligible.length; k++) {
            if (holds(eligible[k], vertex)) {
                return Optional.empty();
            }
        }
        StringBuilder needs = new StringBuilder();
        for (int k = 0; k < rules.demands[operator].length; k++) {
            int resource = rules.demandedResources[operator][k];
            double demand = rules.demands[operator][k];
            String amount = number(demand) + " of " + Wording.quote(rules.resourceNames.get(resource));
            double most = Arrays.stream(eligible)
                    .mapToDouble(node -> rules.supply[resource][node])
                    .max()
                    .orElse(0);
            if (demand > most * LENIENCE) {
                return Optional.of("an instance of " + name(operator) + " needs " + amount
                        + " and no eligible node has more than " + number(most) + "; one needs "
                        + number(demand - most) + " more.");
            }
            needs.append(amount).append(" and ");
        }
        return Optional.of("no eligible node has the " + needs + number(graph.rate[vertex] * best.service[vertex])
                + " free cores that an instance of " + name(operator) + " needs; add one that has.");
    }

    Optional<String> maxPerNode(int operator) {
        return rules.maxPerNode[operator] == Rules.UNLIMITED
                ? Optional.empty()
                : spread(operator, rules.maxPerNode[operator], rules.eligibleNodes[operator].length, "node", "Node");
    }

    Optional<String> maxPerRack(int operator) {
        if (rules.maxPerRack[operator] == Rules.UNLIMITED) {
            return Optional.empty();
        }
        long racks = Arrays.stream(rules.eligibleNodes[operator])
                .map(node -> graph.network.rackOf[node])
                .distinct()
                .count();
        return spread(operator, rules.maxPerRack[operator], racks, "rack", "Rack");
    }

    Optional<String> together(int[] group) {
        for (int operator : group) {
            if (NodeBound.spread(graph, operator) > 1) {
                return Optional.of("the instances of " + name(operator) + " must share one node, which its maxPerNode"
                        + " or maxPerRack forbids; raise that to " + graph.operators.parallelism(operator) + ".");
            }
            for (int apart : rules.apartGroupsOf[operator]) {
                int[] both = Arrays.stream(rules.apart[apart])
                        .filter(rival -> Arrays.stream(group).anyMatch(member -> member == rival))
                        .toArray();
                if (both.length > 1) {
                    return Optional.of(Wording.operators(graph, both)
                            + " must be both together and apart; drop one of the two rules.");
                }
            }
        }
        int[] vertices = Arrays.stream(group).flatMap(this::instances).toArray();
        if (group.length == 0 || Arrays.stream(rules.eligibleNodes[group[0]]).anyMatch(node -> holds(node, vertices))) {
            return Optional.empty();
        }
        double cores = Arrays.stream(vertices)
                .mapToDouble(vertex -> graph.rate[vertex] * best.service[vertex])
                .sum();
        return Optional.of(Wording.operators(graph, group) + " must share one node; add one that is eligible for them"
                + " all and has their summed demands and " + number(cores) + " free cores, or split the group.");
    }

    Optional<String> apart(int[] group) {
        int needed = Arrays.stream(group).map(o -> NodeBound.spread(graph, o)).sum();
        long eligible = Arrays.stream(group)
                .flatMap(operator -> Arrays.stream(rules.eligibleNodes[operator]))
                .distinct()
                .limit(needed)
                .count();
        return eligible >= needed
                ? Optional.empty()
                : Optional.of(Wording.operators(graph, group) + " need " + needed + " nodes to be apart and may use "
                        + eligible + "; it takes " + Wording.more((double) (needed - eligible), "node") + ".");
    }

    private Optional<String> spread(int operator, int most, long places, String place, String suffix) {
        int instances = graph.operators.parallelism(operator);
        if (instances <= most * places) {
            return Optional.empty();
        }
        String morePlaces = most == 0 ? "" : Wording.more((double) (instances - most * places) / most, place) + ", or ";
        return Optional.of(name(operator) + " has " + instances + " instances and its eligible " + place + "s may hold "
                + most * places + "; it takes " + morePlaces + "a maxPer"
                + suffix + " of " + Wording.whole((double) instances / (double) places) + ".");
    }

    /** Whether an empty node can hold some vertices. */
    private boolean holds(int node, int... vertices) {
        double load = graph.nodes.background[node];
        for (int vertex : vertices) {
            double busy = graph.rate[vertex] * graph.service(vertex, node);
            load += busy;
            if (!graph.isEligible(vertex, node) || busy > rules.maxUtilization * LENIENCE) {
                return false;
            }
        }
        for (int resource = 0; resource < rules.supply.length; resource++) {
            double amount = 0;
            for (int vertex : vertices) {
                amount += best.amount(graph.operatorOf[vertex], resource);
            }
            if (amount > rules.supply[resource][node] * LENIENCE) {
                return false;
            }
        }
        return load <= graph.nodes.capacity[node] * LENIENCE;
    }

    private int busiest(int operator) {
        int busiest = graph.operators.firstVertex[operator];
        for (int vertex = busiest; vertex < graph.operators.firstVertex[operator + 1]; vertex++) {
            busiest = graph.rate[vertex] > graph.rate[busiest] ? vertex : busiest;
        }
        return busiest;
    }

    private IntStream instances(int operator) {
        return IntStream.range(graph.operators.firstVertex[operator], graph.operators.firstVertex[operator + 1]);
    }

    private String name(int operator) {
        return Wording.operator(graph, operator);
    }
}
