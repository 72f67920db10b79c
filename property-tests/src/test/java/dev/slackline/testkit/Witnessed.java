package dev.slackline.testkit;

import dev.slackline.NodeResult;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** A problem that was built around a good placement, which a search finds only if it sees one feature of the model. */
record Witnessed(Problem problem, Placement witness) {
    private static final double RATE = 5000;

    /** Each job needs two nodes. Each node is a rack, and a rack link makes it near to one other. */
    static Witnessed nearRacks(long seed) {
        Random random = new Random(seed);
        Draft draft = new Draft();
        draft.cluster.latency(0.004);
        for (int job = 0; job < 30; job++) {
            List<String> pair = List.of("left" + job, "right" + job);
            pair.forEach(
                    id -> draft.cluster.node(id, node -> node.rack(id).cores(4).resource("slots", 6)));
            draft.cluster.rackLink(pair.get(0), pair.get(1), link -> link.latency(2e-5));
            double work = random.nextDouble(5e-5, 15e-5);
            draft.add(
                    chain(
                            "job" + job,
                            3,
                            4,
                            (stage, operator) -> operator.work(work).demand("slots", 1)),
                    stage -> index -> pair.get((4 * stage + index) / 6));
        }
        return draft.build();
    }

    /** A job's service level keeps it on one node. The roomiest nodes have lines too thin for any one of its streams. */
    static Witnessed thinLines(long seed) {
        Random random = new Random(seed);
        Draft draft = new Draft();
        draft.cluster.latency(0.01);
        for (int job = 0; job < 40; job++) {
            String rack = "rack" + job;
            String roomy = "roomy" + job;
            draft.cluster.node("small" + job, node -> node.rack(rack).cores(2));
            draft.cluster.node(roomy, node -> node.rack(rack).cores(8).bandwidth(1e5));
            double work = random.nextDouble(6e-5, 8e-5);
            draft.add(
                    chain("job" + job, 3, 3, (stage, operator) -> operator.work(work))
                            .maxLatency(0.005),
                    stage -> index -> roomy);
        }
        return draft.build();
    }

    /** Each job must span three racks. The three racks of a region are 1 ms apart, and regions 60 ms. */
    static Witnessed regions(long seed, boolean promised) {
        Random random = new Random(seed);
        int regions = 4;
        int jobsOfARegion = 5;
        Draft draft = new Draft();
        draft.cluster.latency(1e-4).crossRackLatency(0.06);
        for (int region = 0; region < regions; region++) {
            List<String> racks = List.of("a" + region, "b" + region, "c" + region);
            for (int k = 0; k < racks.size(); k++) {
                String rack = racks.get(k);
                draft.cluster.nodes(rack, jobsOfARegion, node -> node.rack(rack).cores(8));
                draft.cluster.rackLink(rack, racks.get((k + 1) % racks.size()), link -> link.latency(0.001));
            }
            for (int job = 0; job < jobsOfARegion; job++) {
                double work = random.nextDouble(1e-4, 4e-4);
                Application.Builder chain = chain(
                        "job" + region + "-" + job,
                        3,
                        6,
                        (stage, operator) -> operator.work(work).maxPerRack(2));
                String member = "-" + job;
                draft.add(
                        promised ? chain.maxLatency(0.015) : chain,
                        stage -> index -> racks.get(index % racks.size()) + member);
            }
        }
        return draft.build();
    }

    /** By its {@code costs}, the middle operator is 30 times cheaper on a few slower nodes. Each of those holds four jobs. */
    static Witnessed accelerators(long seed) {
        Random random = new Random(seed);
        Draft draft = new Draft();
        draft.cluster
                .latency(5e-4)
                .nodes("plain", 100, node -> node.cores(4).pricePerHour(1))
                .nodes("gpu", 20, node -> node.cores(4).speed(0.8).pricePerHour(1));
        for (int job = 0; job < 24; job++) {
            double work = random.nextDouble(5e-4, 6e-4);
            String host = "gpu-" + job / 4;
            Application.Builder chain = chain("job" + job, 3, 4, (stage, operator) -> {
                operator.work(5e-5);
                if (stage == 1) {
                    operator.work(work).cost("gpu", work / 30);
                }
            });
            draft.add(chain, stage -> index -> host);
        }
        return draft.build();
    }

    /**
     * A floor of twice the rate keeps nodes and the one rack link half empty. Sources must be at the edge, which has room for
     * only half of the jobs; the link has room for only those with small tuples.
     */
    static Witnessed throughputFloor(long seed) {
        Random random = new Random(seed);
        int pairs = 8;
        Draft draft = new Draft();
        draft.cluster
                .latency(1e-5)
                .nodes("edge", pairs + 1, node -> node.rack("edge").cores(4).label("edge"))
                .nodes("core", pairs, node -> node.rack("core").cores(8).speed(4))
                .rackLink("edge", "core", link -> link.bandwidth(3 * pairs * RATE * 100));
        for (int job = 0; job < 2 * pairs; job++) {
            boolean small = job % 2 == 0;
            String edge = "edge-" + job / 2;
            double work = random.nextDouble(3e-4, 3.3e-4);
            Application.Builder application = Application.builder("job" + job)
                    .minThroughput(2 * RATE)
                    .operator(
                            "read",
                            read -> read.parallelism(6).rate(RATE).work(3e-5).requires("edge"))
                    .operator("score", score -> score.parallelism(6).work(work))
                    .stream(
                            "read",
                            "score",
                            stream -> stream.grouping(Grouping.FORWARD).size(small ? 100 : 1200));
            draft.add(application, stage -> index -> stage == 1 && small ? "core-0" : edge);
        }
        return draft.build();
    }

    /** Tiles, whose limits are of every kind, with each node's memory cut to 2 above what the witness puts there. */
    static Witnessed tightMix(long seed) {
        Generator tiled = Generator.of("tiled").vertices(160).seed(seed);
        Problem problem = tiled.generate();
        Map<String, Double> used = Slackline.evaluate(problem, tiled.placement()).nodes().stream()
                .collect(Collectors.toMap(
                        NodeResult::id, node -> node.resources().getOrDefault("memory", 0.0)));
        List<Node> nodes = problem.cluster().nodes().stream()
                .map(node -> node.toBuilder()
                        .resource("memory", used.getOrDefault(node.id(), 0.0) + 2)
                        .build())
                .toList();
        return new Witnessed(Variants.withNodes(problem, nodes), tiled.placement());
    }

    /** Operators of one width, joined by shuffles. */
    private static Application.Builder chain(
            String id, int stages, int width, BiConsumer<Integer, Operator.Builder> fields) {
        Application.Builder chain = Application.builder(id);
        for (int stage = 0; stage < stages; stage++) {
            Operator.Builder operator =
                    Operator.builder("o" + stage).parallelism(width).rate(stage == 0 ? RATE : 0);
            fields.accept(stage, operator);
            chain.operator(operator.build());
            if (stage > 0) {
                chain.stream("o" + (stage - 1), "o" + stage, stream -> stream.size(300));
            }
        }
        return chain;
    }

    private static final class Draft {
        final Cluster.Builder cluster = Cluster.builder();
        private final Problem.Builder problem = Problem.builder();
        private final Placement.Builder witness = Placement.builder();

        /** @param node by the position of an operator, and then the index of an instance */
        void add(Application.Builder job, IntFunction<IntFunction<String>> node) {
            Application application = job.build();
            problem.application(application);
            for (int stage = 0; stage < application.operators().size(); stage++) {
                Operator operator = application.operators().get(stage);
                for (int index = 0; index < operator.parallelism(); index++) {
                    witness.assign(
                            Instance.of(application.id(), operator.id(), index),
                            node.apply(stage).apply(index));
                }
            }
        }

        Witnessed build() {
            return new Witnessed(problem.cluster(cluster.build()).build(), witness.build());
        }
    }
}
