package dev.slackline.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Refuses what is short to write but would fill the memory once it is spelt out. Each check costs no more than the
 * declaration that it reads.
 */
final class SizeLimits {
    static final int INSTANCES = Problem.MAX_INSTANCES;
    static final int NODES = 20_000;
    static final int LOWER_STATES = 100;
    static final int ID_LENGTH = 1_000;

    /** The most entries of any one table that the fields multiply out to. */
    static final int TABLE_ENTRIES = 50_000_000;

    private SizeLimits() {}

    static void check(Cluster cluster) {
        check("cluster", "the number of nodes", nodeCount(cluster), NODES);
    }

    static void check(Problem problem) {
        long instances = 0;
        long operators = 0;
        long nodeDependent = 0;
        long memberships = 0;
        Set<String> resources = new HashSet<>();
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                instances += operator.parallelism();
                operators++;
                nodeDependent += dependsOnNode(operator) ? 1 : 0;
                resources.addAll(operator.instanceDemands().keySet());
            }
            for (int s = 0; s < application.streams().size(); s++) {
                memberships += application.flow().ends(s);
            }
            memberships += groupedInstances(application);
        }
        long nodes = nodeCount(problem.cluster());
        check("problem", "the number of instances", instances, INSTANCES);
        check("problem", "the sum of the instances of each stream and group", memberships, TABLE_ENTRIES);
        check("problem", "nodes x operators with costs, nodes or requires", nodes * nodeDependent, TABLE_ENTRIES);
        check(
                "problem",
                "kinds of demanded resource x (operators + nodes)",
                resources.size() * (operators + nodes),
                TABLE_ENTRIES);
    }

    static int check(Object place, String what, long value, int limit) {
        if (value > limit) {
            throw Checks.refuse(place, String.format(Locale.ROOT, "%s is %,d; the limit is %,d", what, value, limit));
        }
        return (int) value;
    }

    private static boolean dependsOnNode(Operator operator) {
        return !operator.costs().isEmpty()
                || operator.nodes().isPresent()
                || !operator.requires().isEmpty();
    }

    private static long nodeCount(Cluster cluster) {
        long count = 0;
        for (Node node : cluster.nodes()) {
            count += node.count().orElse(1);
        }
        return count;
    }

    private static long groupedInstances(Application application) {
        Map<String, Long> mentions = new HashMap<>();
        for (List<List<String>> groups :
                List.of(application.together(), application.apart(), application.apartRacks())) {
            for (List<String> group : groups) {
                group.forEach(id -> mentions.merge(id, 1L, Long::sum));
            }
        }
        long sum = 0;
        for (Operator operator : application.operators()) {
            sum += mentions.getOrDefault(operator.id(), 0L) * operator.parallelism();
        }
        return sum;
    }
}
