package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Problems of exclusive timing for the tests of the list schedulers and of the search. */
public final class TaskGraphs {
    private TaskGraphs() {}

    /** The example of Topcuoglu, Hariri and Wu, 2002. */
    public static Graph heftExample() {
        return published(
                new int[][] {
                    {14, 13, 11, 13, 12, 13, 7, 5, 18, 21},
                    {16, 19, 13, 8, 13, 16, 15, 11, 12, 7},
                    {9, 18, 19, 17, 10, 9, 11, 14, 20, 16}
                },
                new int[] {18, 12, 9, 11, 14, 19, 16, 23, 27, 23, 13, 15, 17, 11, 13});
    }

    /** The example of Arabnejad and Barbosa, 2014. */
    public static Graph peftExample() {
        return published(
                new int[][] {
                    {22, 22, 32, 7, 29, 26, 14, 29, 15, 13},
                    {21, 18, 27, 10, 27, 17, 25, 23, 21, 16},
                    {36, 18, 43, 4, 35, 24, 30, 36, 8, 33}
                },
                new int[] {17, 31, 29, 13, 7, 3, 30, 16, 11, 7, 57, 5, 9, 42, 7});
    }

    /** A small problem with bundles, vertices of no length, unlike nodes, racks and links, and limits if asked for. */
    public static Graph random(long seed, boolean limited) {
        Random random = new Random(seed);
        int nodes = 1 + random.nextInt(6);
        Problem.Builder problem = Problem.builder().timing(Timing.EXCLUSIVE);
        problem.cluster(cluster -> addNodes(cluster, nodes, random));
        for (int application = random.nextInt(3); application >= 0; application--) {
            problem.application("a" + application, app -> addOperators(app, nodes, limited, random));
        }
        return Terms.compile(problem.build());
    }

    private static void addNodes(Cluster.Builder cluster, int nodes, Random random) {
        int kinds = 1 + random.nextInt(2);
        cluster.latency(random.nextInt(2)).crossRackLatency(3 * random.nextDouble());
        for (int n = 0; n < nodes; n++) {
            cluster.node(
                    "n" + n,
                    node -> node.speed(1 + random.nextInt(kinds))
                            .bandwidth(1 + random.nextInt(kinds))
                            .rack("r" + random.nextInt(kinds))
                            .resource("memory", 8));
        }
        if (nodes > 1 && random.nextInt(4) == 0) {
            cluster.link("n0", "n1", link -> link.bandwidth(7));
        }
    }

    private static void addOperators(Application.Builder app, int nodes, boolean limited, Random random) {
        int operators = 1 + random.nextInt(8);
        for (int o = 0; o < operators; o++) {
            app.operator("o" + o, op -> {
                op.work(random.nextInt(5) * 1.3).parallelism(random.nextInt(3) == 0 ? 1 + random.nextInt(5) : 1);
                if (random.nextInt(8) == 0) {
                    op.cost("n" + random.nextInt(nodes), random.nextInt(3));
                }
                switch (limited ? random.nextInt(8) : -1) {
                    case 0, 1 -> op.demand("memory", 1 + random.nextInt(2));
                    case 2 -> op.nodes(List.of("n" + random.nextInt(nodes)));
                    case 3 -> op.maxPerNode(3);
                    default -> {}
                }
            });
            for (int from = 0; from < o; from++) {
                if (random.nextInt(3) == 0) {
                    Grouping grouping = random.nextBoolean() ? Grouping.SHUFFLE : Grouping.FORWARD;
                    app.stream(
                            "o" + from, "o" + o, s -> s.size(random.nextInt(9)).grouping(grouping));
                }
            }
        }
        if (operators > 1 && random.nextInt(4) == 0) {
            app.stream("o1", "o0", s -> s.size(5).feedback(true));
        }
        if (limited && operators > 3 && random.nextBoolean()) {
            app.together(List.of("o0", "o2")).apart(List.of("o1", "o3"));
        }
    }

    /** Both papers use one graph of ten tasks on three nodes, with different figures. */
    private static Graph published(int[][] costs, int[] sizes) {
        int[] from = {1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 9};
        int[] to = {2, 3, 4, 5, 6, 8, 9, 7, 8, 9, 9, 8, 10, 10, 10};
        Application.Builder app = Application.builder("example");
        for (int task = 0; task < costs[0].length; task++) {
            Map<String, Double> byNode = Map.of(
                    "p-0", (double) costs[0][task], "p-1", (double) costs[1][task], "p-2", (double) costs[2][task]);
            app.operator("t" + (task + 1), op -> op.costs(byNode));
        }
        for (int edge = 0; edge < sizes.length; edge++) {
            int size = sizes[edge];
            app.stream("t" + from[edge], "t" + to[edge], s -> s.size(size));
        }
        return Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(app.build())
                .nodes("p", 3, node -> node.bandwidth(1))
                .build());
    }
}
