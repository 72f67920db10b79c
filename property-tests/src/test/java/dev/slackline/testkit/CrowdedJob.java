package dev.slackline.testkit;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.List;
import java.util.Random;

/**
 * A job of eight instances that is too large for any of its three nodes, with lanes, skewed keys, joins and feedback. Here the
 * bound on traffic has much to prove, as it seldom has in {@link Problems#tiny()}, and all 6,561 placements can be tried.
 */
final class CrowdedJob {
    static final int INSTANCES = 8;
    static final int NODES = 3;

    private static final List<Grouping> GROUPINGS = List.of(
            Grouping.FORWARD,
            Grouping.FORWARD,
            Grouping.FORWARD,
            Grouping.FIELDS,
            Grouping.FIELDS,
            Grouping.SHUFFLE,
            Grouping.ALL,
            Grouping.GLOBAL);

    private CrowdedJob() {}

    static Problem draw(long seed) {
        Random random = new Random(seed);
        Application.Builder job = Application.builder("job");
        double memory = 0;
        int stage = 0;
        for (int left = INSTANCES; left > 0; stage++) {
            int width = Math.min(left, random.nextInt(8) == 0 ? 1 : random.nextInt(2, 4));
            int demand = random.nextInt(5);
            Operator.Builder operator = Operator.builder("o" + stage)
                    .parallelism(width)
                    .rate(stage == 0 || random.nextInt(6) == 0 ? 1000 : 0)
                    .work(random.nextDouble(1e-5, 2e-4) * width)
                    .demand("memory", demand);
            if (random.nextInt(6) == 0) {
                operator.maxPerNode(random.nextInt(1, 3));
            }
            if (random.nextInt(8) == 0) {
                operator.maxPerRack(2);
            }
            job.operator(operator.build());
            for (int inputs = stage == 0 ? 0 : 1 + random.nextInt(4) / 3; inputs > 0; inputs--) {
                job.stream(stream(random, random.nextInt(stage), stage, width).build());
            }
            if (random.nextInt(8) == 0) {
                job.stream(stream(random, stage, random.nextInt(stage + 1), 0)
                        .feedback(true)
                        .build());
            }
            memory += width * demand;
            left -= width;
        }
        Cluster.Builder cluster = Cluster.builder().maxUtilization(1);
        for (int k = 0; k < NODES; k++) {
            double room = Math.ceil(memory * random.nextDouble(0.35, 0.9));
            cluster.node(
                    "n" + k,
                    node -> node.rack("r" + random.nextInt(3))
                            .speed(random.nextDouble(0.3, 1.2))
                            .resource("memory", room));
        }
        return Problem.builder()
                .application(job.build())
                .cluster(cluster.build())
                .build();
    }

    /** @param weights how many a keyed stream has */
    private static Stream.Builder stream(Random random, int from, int to, int weights) {
        Grouping grouping = GROUPINGS.get(random.nextInt(GROUPINGS.size()));
        Stream.Builder stream =
                Stream.builder("o" + from, "o" + to).grouping(grouping).size(Math.pow(10, random.nextDouble(1, 3)));
        return grouping == Grouping.FIELDS && weights > 0
                ? stream.weights(random.doubles(weights, 0.1, 1).toArray())
                : stream;
    }
}
