package dev.slackline.internal.search.admission;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Application;
import dev.slackline.model.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Ranks applications, and sets of them. A <em>tier</em> is those of one priority that run, or those that do not. */
public final class Priorities {
    /** The highest priority first, and at each priority those that run first. */
    final List<List<Integer>> tiers;

    /** The applications that the running placement lists. */
    final BitSet running = new BitSet();

    private final Graph graph;
    private final List<Application> applications;

    public Priorities(Graph graph, Placement placement) {
        this.graph = graph;
        applications = graph.problem.applications();
        Set<String> listed = new HashSet<>();
        placement.assignments().keySet().forEach(instance -> listed.add(instance.application()));
        Map<Long, List<Integer>> byRank = new TreeMap<>();
        for (int application = 0; application < applications.size(); application++) {
            running.set(application, listed.contains(graph.applicationId(application)));
            long rank = -2L * of(application) + (running.get(application) ? 0 : 1);
            byRank.computeIfAbsent(rank, unused -> new ArrayList<>()).add(application);
        }
        tiers = List.copyOf(byRank.values());
    }

    int of(int application) {
        return applications.get(application).priority();
    }

    boolean isNew(int application) {
        return !running.get(application);
    }

    /** The fewest instances first, then the least state, and then the one declared last. */
    Comparator<Integer> cheapestToStop() {
        return Comparator.comparingInt(this::instances)
                .thenComparingDouble(this::state)
                .thenComparing(Comparator.reverseOrder());
    }

    /** As {@link #prefers(BitSet, BitSet)}, by the ids of those that each choice leaves waiting. */
    public boolean prefers(List<String> someWaiting, List<String> othersWaiting) {
        return prefers(allBut(Set.copyOf(someWaiting)), allBut(Set.copyOf(othersWaiting)));
    }

    private BitSet allBut(Set<String> ids) {
        BitSet rest = new BitSet();
        IntStream.range(0, applications.size())
                .filter(application -> !ids.contains(graph.applicationId(application)))
                .forEach(rest::set);
        return rest;
    }

    /** Whether one set is a better choice: more of each tier in turn, and then fewer instances and less state stopped. */
    boolean prefers(BitSet some, BitSet others) {
        return Arrays.compare(loss(some), loss(others)) < 0;
    }

    private double[] loss(BitSet admitted) {
        double[] loss = new double[tiers.size() + 2];
        for (int tier = 0; tier < tiers.size(); tier++) {
            for (int application : tiers.get(tier)) {
                if (!admitted.get(application)) {
                    loss[tier]++;
                    loss[tiers.size()] += isNew(application) ? 0 : instances(application);
                    loss[tiers.size() + 1] += isNew(application) ? 0 : state(application);
                }
            }
        }
        return loss;
    }

    private int instances(int application) {
        return graph.firstVertexOf[application + 1] - graph.firstVertexOf[application];
    }

    private double state(int application) {
        return IntStream.range(graph.firstVertexOf[application], graph.firstVertexOf[application + 1])
                .mapToDouble(vertex -> graph.declaration(vertex).instanceState())
                .sum();
    }
}
