package dev.slackline.bench;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Very large problems that each strain one part of a search, for measuring deadlines and growth.
 *
 * <ul>
 *   <li>{@code apps}: pipelines of 5 operators with 2 instances each. {@code promise} gives them service levels.
 *   <li>{@code wide}, {@code fwd}: one pipeline of 10 operators, joined all to all or forward.
 *   <li>{@code links}, {@code racks}, {@code rules}, {@code over}: pipelines of 5 operators with 50 instances each; with 50
 *       links from each node, racks of 2 nodes, spread rules, or too little memory and CPU.
 *   <li>{@code star}: all instances but one send to that one.
 * </ul>
 */
public final class LargeProblems {
    public static final List<String> SHAPES =
            List.of("apps", "wide", "promise", "links", "over", "racks", "rules", "fwd", "star");

    private static final double RATE_PER_INSTANCE = 1000;
    private static final int LINKS_PER_NODE = 50;
    private static final String MEMORY = "mem";

    private final Random random = new Random(1);
    private final String shape;
    private final int instances;
    private final int nodes;
    private final int cores;

    /** The part of a core of speed 1 that an instance uses, on average. */
    private final double busy;

    private LargeProblems(String shape, int instances, int nodes) {
        this.shape = shape;
        this.instances = instances;
        this.nodes = nodes;
        cores = Math.max(4, perNode(instances) / 2);
        busy = Math.min(0.3, 0.5 * cores * nodes / instances) * (shape.equals("over") ? 2.5 : 1);
    }

    /** The instances are rounded down to whole pipelines, of which there is at least one. */
    public static Problem of(String shape, int instances, int nodes) {
        if (!SHAPES.contains(shape)) {
            throw InvalidInputException.unknown("large problem", "shape", shape, SHAPES);
        }
        LargeProblems generator = new LargeProblems(shape, instances, nodes);
        return Problem.builder()
                .cluster(generator.cluster())
                .applications(generator.applications())
                .build();
    }

    private int perNode(int count) {
        return (count + nodes - 1) / nodes;
    }

    private Cluster cluster() {
        Cluster.Builder cluster = Cluster.builder().latency(2e-4).crossRackLatency(1e-3);
        // An instance demands 2 on average.
        double memory =
                shape.equals("over") ? Math.max(1, Math.floor(1.5 * instances / nodes)) : 3 * perNode(instances) + 2;
        int rackSize = shape.equals("racks") ? 2 : 25;
        for (int k = 0; k < nodes; k++) {
            String rack = "r" + k / rackSize;
            cluster.node(
                    "n" + k,
                    node -> node.cores(cores)
                            .speed(random.nextBoolean() ? 1 : 1.5)
                            .rack(rack)
                            .bandwidth(1.25e9)
                            .resource(MEMORY, memory)
                            .idlePower(80)
                            .maxPower(200)
                            .lowerState(0.6, 50, 110));
        }
        if (shape.equals("links")) {
            for (int from = 0; from < nodes; from++) {
                for (int to = from + 1; to < Math.min(nodes, from + 1 + LINKS_PER_NODE); to++) {
                    cluster.link(
                            "n" + from,
                            "n" + to,
                            link -> link.latency(random.nextDouble(1e-4, 1e-3)).bandwidth(1e8));
                }
            }
        }
        return cluster.build();
    }

    private List<Application> applications() {
        return switch (shape) {
            case "apps", "promise" -> pipelines(2);
            case "wide", "fwd" -> List.of(pipeline("a", 10, Math.max(1, instances / 10)));
            case "star" -> List.of(star());
            default -> pipelines(50);
        };
    }

    private List<Application> pipelines(int parallelism) {
        return IntStream.range(0, Math.max(1, instances / (5 * parallelism)))
                .mapToObj(k -> pipeline("a" + k, 5, parallelism))
                .toList();
    }

    private Application pipeline(String id, int length, int parallelism) {
        Application.Builder application = Application.builder(id);
        for (int k = 0; k < length; k++) {
            Operator.Builder operator = Operator.builder("o" + k)
                    .parallelism(parallelism)
                    .rate(k == 0 ? RATE_PER_INSTANCE * parallelism : 0)
                    .work(busy / RATE_PER_INSTANCE * random.nextDouble(0.5, 1.5))
                    .demand(MEMORY, 1 + random.nextInt(3))
                    .state(1e6);
            if (shape.equals("rules")) {
                operator.maxPerNode(perNode(parallelism) + 1).maxPerRack(parallelism / 2 + 1);
            }
            application.operator(operator.build());
            if (k > 0) {
                application.stream(
                        "o" + (k - 1), "o" + k, stream -> stream.size(200).grouping(grouping()));
            }
        }
        if (shape.equals("rules")) {
            application.apart(List.of("o0", "o2"));
        }
        if (shape.equals("promise")) {
            application.maxLatency(0.004).minThroughput(1.3 * RATE_PER_INSTANCE * parallelism);
        }
        return application.build();
    }

    private Grouping grouping() {
        boolean forward = shape.equals("fwd") || (!shape.equals("wide") && random.nextBoolean());
        return forward ? Grouping.FORWARD : Grouping.SHUFFLE;
    }

    private Application star() {
        int senders = Math.max(1, instances - 1);
        return Application.builder("a")
                .operator(
                        "s",
                        operator -> operator.parallelism(senders)
                                .rate(10.0 * senders)
                                .work(busy / 10)
                                .demand(MEMORY, 2))
                .operator("t", operator -> operator.work(1e-7))
                .stream("s", "t", stream -> stream.size(100).grouping(Grouping.GLOBAL))
                .build();
    }
}
