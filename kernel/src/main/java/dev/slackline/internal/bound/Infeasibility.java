package dev.slackline.internal.bound;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.bound.Wording.number;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Reference2ObjectLinkedOpenHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Tries the quick proofs that no feasible placement exists. Each ends with what would help. */
public final class Infeasibility {
    private final BestCase best;
    private final Graph graph;
    private final Rules rules;

    private Infeasibility(BestCase best) {
        this.best = best;
        graph = best.graph;
        rules = graph.rules;
    }

    /** The latency bound is asked for only if an application has a {@code maxLatency}. */
    public static Optional<String> of(BestCase best, Supplier<LatencyBound> latency) {
        return new Infeasibility(best).prove(latency).map(why -> "No placement can fit: " + why);
    }

    private Optional<String> prove(Supplier<LatencyBound> latency) {
        OperatorProofs single = new OperatorProofs(best);
        NetworkProofs network = new NetworkProofs(best);
        int operators = graph.operators.count;
        return first(operators, single::eligibility)
                .or(() -> first(operators, single::thread))
                .or(() -> first(operators, single::instance))
                .or(() -> shortage(graph.vertices, best.usableNodes, "the instances"))
                .or(this::shortageOnEligibleNodes)
                .or(network::heavyEdges)
                .or(network::totalTraffic)
                .or(() -> first(operators, single::maxPerNode))
                .or(() -> first(operators, single::maxPerRack))
                .or(() -> first(rules.together.length, group -> single.together(rules.together[group])))
                .or(() -> first(rules.apart.length, group -> single.apart(rules.apart[group])))
                .or(() -> first(graph.applicationCount, application -> maxLatency(application, latency)))
                .or(() -> first(graph.applicationCount, this::minThroughput));
    }

    private Optional<String> shortage(int[] vertices, int[] nodes, String subject) {
        SupplyProofs supply = new SupplyProofs(best, vertices, nodes, subject);
        return first(rules.supply.length, supply::resource).or(supply::cpu);
    }

    /** Operators with equal conditions share one array of eligible nodes, and compete for those. */
    private Optional<String> shortageOnEligibleNodes() {
        Map<int[], IntArrayList> confined = new Reference2ObjectLinkedOpenHashMap<>();
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int[] eligible = rules.eligibleNodes[graph.operatorOf[vertex]];
            if (eligible.length < best.usableNodes.length) {
                confined.computeIfAbsent(eligible, nodes -> new IntArrayList()).add(vertex);
            }
        }
        return confined.entrySet().stream()
                .flatMap(entry -> shortage(
                        entry.getValue().toIntArray(),
                        entry.getKey(),
                        "the instances confined to the nodes of "
                                + Wording.operator(
                                        graph, graph.operatorOf[entry.getValue().getInt(0)]))
                        .stream())
                .findFirst();
    }

    private Optional<String> maxLatency(int application, Supplier<LatencyBound> latency) {
        double limit = graph.maxLatency[application];
        double least = Double.isFinite(limit) ? latency.get().of(application) : 0;
        return Double.isFinite(least) && least > limit * LENIENCE
                ? Optional.of(name(application) + " takes at least " + number(least) + " s on these nodes and may take "
                        + number(limit) + " s; it takes faster or larger nodes, more parallelism on its critical path,"
                        + " or a maxLatency of at least that.")
                : Optional.empty();
    }

    private Optional<String> minThroughput(int application) {
        if (graph.minThroughput[application] == 0) {
            return Optional.empty();
        }
        double scale = graph.minThroughput[application] / graph.offered[application];
        String promise = "at the minThroughput of " + name(application) + ", ";
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        for (int vertex = first; vertex < end; vertex++) {
            double busy = scale * graph.rate[vertex] * best.service[vertex];
            if (busy > LENIENCE) {
                int operator = graph.operatorOf[vertex];
                return Optional.of(promise + "one thread of "
                        + Wording.operator(graph, operator) + " needs " + number(busy) + " cores; it takes "
                        + Wording.division(graph.parallelismToFit(vertex, busy, 1)) + ".");
            }
        }
        double needed = scale * best.demand(first, end);
        double available = 0;
        double largest = 0;
        for (int node : best.usableNodes) {
            double free = graph.nodes.reliableCores[node] * LENIENCE - scale * graph.nodes.background[node];
            available += Math.max(0, free) * graph.nodes.speed[node];
            largest = Math.max(largest, graph.nodes.reliableCores[node] * graph.nodes.speed[node]);
        }
        return needed > available
                ? Optional.of(promise + "its instances need " + number(needed)
                        + " cores of speed 1 and the nodes have " + number(available) + "; it takes at least "
                        + Wording.more((needed - available) / largest, "node") + " like the largest.")
                : Optional.empty();
    }

    private String name(int application) {
        return "application " + Wording.quote(graph.applicationId(application));
    }

    private static Optional<String> first(int count, IntFunction<Optional<String>> proof) {
        Optional<String> found = Optional.empty();
        for (int k = 0; k < count && found.isEmpty(); k++) {
            found = proof.apply(k);
        }
        return found;
    }
}
