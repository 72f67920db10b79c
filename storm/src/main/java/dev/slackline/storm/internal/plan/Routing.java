package dev.slackline.storm.internal.plan;

import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Subscription;
import dev.slackline.storm.internal.cluster.Subscription.Locality;
import dev.slackline.storm.internal.monitor.Skew;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Where Storm sends a topology's tuples under an assignment. The kernel's streams do not depend on the placement, but
 * Storm's shuffles do: a sender divides its tuples among the receivers in the narrowest scope that has any.
 *
 * <p>Executors are numbered as in the graph, and an assignment is an array of indices into {@link #slots}. An evaluation
 * takes O(senders + receivers) for each stream. Not thread-safe.
 */
final class Routing {
    /** The ratio to aim for. It is below {@link Skew#LIMIT} because Storm rounds shares to a table of 1,000 entries. */
    private static final double TARGET_RATIO = 1.4;

    // The levels of scope: worker, supervisor, rack, cluster.
    private static final int WORKER = 0;
    private static final int NODE = 1;
    private static final int CLUSTER = 3;

    /**
     * @param excess Σ max(0, ratio − TARGET_RATIO) over the receivers of every shuffle, where ratio = share / even share
     * @param remote the mean of the fractions of bytes that leave their worker and that leave their supervisor
     * @param worst the bolt with the greatest ratio, if that is above {@link Skew#LIMIT}
     */
    record Outcome(double excess, double remote, Optional<Skew> worst) {}

    /** Senders are the executors {@code [from, from + senders)}; receiver {@code to + i} has {@code weights[i]}. */
    private static final class Edge {
        final Subscription input;
        final int from;
        final int senders;
        final int to;
        final double[] weights;
        final double share;
        final double bytes;

        Edge(Subscription input, int from, int senders, int to, double[] weights, double share, double bytes) {
            this.input = input;
            this.from = from;
            this.senders = senders;
            this.to = to;
            this.weights = weights;
            this.share = share;
            this.bytes = bytes;
        }
    }

    final List<WorkerSlot> slots = new ArrayList<>();

    private final List<Executor> executors;
    private final List<Edge> edges = new ArrayList<>();
    private final double[] offered;

    /** For each slot, the index of its scope at each level. */
    private final List<int[]> scopes = new ArrayList<>();

    // Scratch by scope, all 0 between streams.
    private final double[] weightIn;
    private final double[] sentTo;

    Routing(ApplicationMapper mapper, List<ResourceOffer> offers) {
        executors = mapper.graph.executors;
        Map<List<?>, Integer> scopeIndex = new HashMap<>();
        for (ResourceOffer offer : offers) {
            List<Integer> ports = new ArrayList<>(offer.running().keySet());
            ports.addAll(offer.freePorts());
            for (int port : ports) {
                slots.add(new WorkerSlot(offer.id(), port));
                List<List<?>> keys = List.of(
                        List.of("worker", offer.id(), port),
                        List.of("node", offer.id()),
                        List.of("rack", offer.machine().rack()),
                        List.of("cluster"));
                scopes.add(keys.stream()
                        .mapToInt(key -> scopeIndex.computeIfAbsent(key, added -> scopeIndex.size()))
                        .toArray());
            }
        }
        weightIn = new double[scopeIndex.size()];
        sentTo = new double[scopeIndex.size()];
        Map<String, Integer> first = new HashMap<>();
        IntStream.range(0, executors.size())
                .forEach(e -> first.putIfAbsent(executors.get(e).component.id(), e));
        offered = new double[executors.size()];
        for (Operator operator : mapper.application.operators()) {
            int from = first.getOrDefault(operator.id(), 0);
            Arrays.fill(offered, from, from + operator.parallelism(), operator.rate() / operator.parallelism());
        }
        mapper.streams.forEach((input, stream) ->
                edges.add(edge(input, stream, first.getOrDefault(input.from(), 0), first.getOrDefault(input.to(), 0))));
    }

    private Edge edge(Subscription input, Stream stream, int from, int to) {
        double[] weights = new double[executors.get(to).component.parallelism()];
        if (input.grouping() == Grouping.GLOBAL) {
            weights[0] = 1;
        } else if (input.locality() == Locality.NONE && !stream.weights().isEmpty()) {
            Arrays.setAll(weights, stream.weights()::get);
        } else {
            Arrays.setAll(weights, i -> executors.get(to + i).tasks());
        }
        double share = stream.share() * (input.grouping() == Grouping.ALL ? weights.length : 1);
        return new Edge(input, from, executors.get(from).component.parallelism(), to, weights, share, stream.size());
    }

    /** The index of each executor's slot under a complete assignment. */
    int[] slotsOf(Assignment assignment) {
        Map<Executor, Integer> slotOf = new HashMap<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            for (Executor executor : assignment.workers().getOrDefault(slots.get(slot), List.of())) {
                slotOf.put(executor, slot);
            }
        }
        return executors.stream().mapToInt(slotOf::get).toArray();
    }

    Outcome evaluate(Assignment assignment) {
        return evaluate(slotsOf(assignment));
    }

    Outcome evaluate(int[] slotOf) {
        double[] rates = offered.clone();
        double excess = 0;
        double bytes = 0;
        double remoteBytes = 0;
        double worstRatio = Skew.LIMIT;
        Optional<Skew> worst = Optional.empty();
        for (Edge edge : edges) {
            double totalWeight = addReceivers(edge, slotOf);
            double total = 0;
            for (int sender = edge.from; sender < edge.from + edge.senders; sender++) {
                int[] own = scopes.get(slotOf[sender]);
                int scope = own[level(edge.input.locality(), own)];
                double tuples = rates[sender] * edge.share;
                sentTo[scope] += tuples;
                total += tuples;
                double local = Math.min(1, weightIn[own[WORKER]] / weightIn[scope])
                        + Math.min(1, weightIn[own[NODE]] / weightIn[scope]);
                remoteBytes += tuples * edge.bytes * (1 - local / 2);
            }
            bytes += total * edge.bytes;
            boolean judged = edge.input.locality() != Locality.NONE && !edge.input.isControl() && total > 0;
            for (int i = 0; i < edge.weights.length; i++) {
                double perWeight = 0;
                for (int scope : scopes.get(slotOf[edge.to + i])) {
                    perWeight += sentTo[scope] == 0 ? 0 : sentTo[scope] / weightIn[scope];
                }
                rates[edge.to + i] += perWeight * edge.weights[i];
                double ratio = judged ? perWeight * totalWeight / total : 1;
                excess += Math.max(0, ratio - TARGET_RATIO - 1e-9);
                if (ratio > worstRatio + 1e-9) {
                    worstRatio = ratio;
                    worst = Optional.of(new Skew(edge.input.to(), ratio));
                }
            }
            clearScratch(edge, slotOf);
        }
        return new Outcome(excess, bytes > 0 ? remoteBytes / bytes : 0, worst);
    }

    /** Returns their total weight. */
    private double addReceivers(Edge edge, int[] slotOf) {
        double total = 0;
        for (int i = 0; i < edge.weights.length; i++) {
            total += edge.weights[i];
            for (int scope : scopes.get(slotOf[edge.to + i])) {
                weightIn[scope] += edge.weights[i];
            }
        }
        return total;
    }

    /** Tuples go only to scopes that hold a receiver, so those are all that need clearing. */
    private void clearScratch(Edge edge, int[] slotOf) {
        for (int i = 0; i < edge.weights.length; i++) {
            for (int scope : scopes.get(slotOf[edge.to + i])) {
                weightIn[scope] = 0;
                sentTo[scope] = 0;
            }
        }
    }

    /** The level of the scope to which a sender sends. */
    private int level(Locality locality, int[] own) {
        return switch (locality) {
            case NONE -> CLUSTER;
            case WORKER -> weightIn[own[WORKER]] > 0 ? WORKER : CLUSTER;
            case NEAREST -> {
                int level = WORKER;
                while (weightIn[own[level]] == 0) {
                    level++;
                }
                yield level;
            }
        };
    }
}
