package dev.slackline.internal.search.exact;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Problems small enough to enumerate. Values come from short lists, so that ties, twins and exact fits are common. */
public final class TinyProblems {
    private static final List<Grouping> GROUPINGS = List.of(Grouping.values());

    private final SplittableRandom random;

    /** For the fields that only some problems get on top, so that the rest of a problem is the same with and without them. */
    private final SplittableRandom extras;

    private final List<String> nodeIds = new ArrayList<>();

    /** Each limit and oddity appears about once in so many chances. */
    private final int rarity;

    private final boolean flowing;
    private final boolean racked;
    private final Set<String> racks = new HashSet<>();
    private final boolean whole;
    private boolean pipelined;

    private TinyProblems(long seed) {
        random = new SplittableRandom(seed);
        extras = new SplittableRandom(~seed);
        rarity = (int) pick(4, 8, 16, 100);
        flowing = random.nextInt(4) > 0;
        whole = random.nextBoolean();
        racked = random.nextInt(3) == 0;
    }

    /** Up to 6 vertices on up to 4 nodes, with every field of the model. */
    public static Problem any(long seed) {
        TinyProblems draw = new TinyProblems(seed);
        boolean exclusive = draw.random.nextBoolean();
        int nodes = 1 + draw.random.nextInt(4);
        int vertices = 2 + draw.random.nextInt((exclusive ? 5 : 6) - (nodes > 2 ? 1 : 0));
        Problem.Builder problem = draw.start(exclusive, nodes);
        int first = draw.random.nextInt(3) == 0 ? draw.random.nextInt(vertices) : 0;
        if (first > 0) {
            problem.application(draw.application("first", first));
        }
        return problem.application(draw.application("main", vertices - first)).build();
    }

    /** Two operators of 9 equal instances each, so that their stream stays a bundle, on up to 3 nodes. */
    public static Problem bundled(long seed) {
        TinyProblems draw = new TinyProblems(seed);
        Problem.Builder problem = draw.start(draw.random.nextBoolean(), 2 + draw.random.nextInt(2));
        Application.Builder application = Application.builder("wide")
                .operator(draw.operator("a", 9).rate(draw.pick(0, 0.2, 0.4)).build())
                .operator(draw.operator("b", 9).build())
                .stream("a", "b", stream -> stream.size(draw.pick(0, 1, 8)));
        return problem.application(application.build()).build();
    }

    private Problem.Builder start(boolean exclusive, int nodes) {
        pipelined = !exclusive;
        Problem.Builder problem = Problem.builder()
                .timing(exclusive ? Timing.EXCLUSIVE : Timing.PIPELINED)
                .contention(!whole && random.nextBoolean())
                .variability(whole ? 0 : pick(0.5, 1));
        return problem.cluster(cluster -> fill(cluster, nodes));
    }

    private void fill(Cluster.Builder cluster, int nodes) {
        cluster.latency(pick(0, 0, 1, 3)).maxUtilization(pick(0.5, 0.8, 1));
        if (seldom()) {
            cluster.crossRackLatency(pick(0, 4));
        }
        while (nodeIds.size() < nodes) {
            String id = "n" + nodeIds.size();
            int count = 1 + random.nextInt(nodes - nodeIds.size());
            cluster.nodes(id, count, this::fill);
            for (int k = 0; k < count; k++) {
                nodeIds.add(id + "-" + k);
            }
        }
        if (pipelined && seldom()) {
            cluster.remoteWorkPerTuple(pick(0, 1)).remoteWorkPerByte(pick(0, 0.5));
        }
        cluster.crossRackPricePerGB(pick(0, 1e6));
        if (racks.size() == 2 && random.nextBoolean()) {
            cluster.rackLink("far", "near", link -> link.latency(pick(0, 2)).bandwidth(pick(0.1, 1)));
        }
        boolean meshed = seldom();
        for (int a = 0; a < nodes; a++) {
            for (int b = 0; b < a; b++) {
                if (meshed || seldom()) {
                    cluster.link(nodeIds.get(a), nodeIds.get(b), link -> link.bandwidth(pick(0.25, 1, 1)));
                }
            }
        }
    }

    private void fill(Node.Builder node) {
        double idle = pick(0, 10, 25);
        node.speed(whole ? pick(1, 1, 0.5) : pick(0.7, 1, 1.6))
                .cores(pick(1, 1, 2, 3))
                .idlePower(idle)
                .maxPower(idle + pick(0, 20, 50))
                .resource("memory", pick(2, 3, 4, 9))
                .alwaysOn(seldom())
                .draining(hardlyEver())
                .backgroundLoad(seldom() ? pick(0.1, 0.6) : 0)
                .failureProbability(seldom() ? 0.25 : 0);
        if (random.nextInt(4) > 0) {
            node.bandwidth(whole ? 1 : pick(0.3, 1, 2));
        }
        node.pricePerHour(pick(0, 1, 1, 3));
        if (racked) {
            String rack = random.nextBoolean() ? "far" : "near";
            racks.add(rack);
            node.rack(rack);
        }
        if (random.nextInt(3) > 0) {
            node.label("ssd");
        }
        if (seldom()) {
            node.lowerState(pick(0.5, 0.8), pick(2, 12), pick(12, 30));
        }
    }

    private Application application(String id, int vertices) {
        Application.Builder application = Application.builder(id);
        List<String> ids = new ArrayList<>();
        for (int left = vertices; left > 0; ) {
            int parallelism = random.nextInt(3) == 0 ? 1 + random.nextInt(Math.min(left, 3)) : 1;
            String name = "o" + ids.size();
            boolean fed = flowing && (ids.isEmpty() || random.nextInt(3) == 0);
            application.operator(
                    operator(name, parallelism).rate(fed ? pick(0.05, 0.1) : 0).build());
            for (String earlier : ids) {
                connect(application, earlier, name);
            }
            ids.add(name);
            left -= parallelism;
        }
        if (ids.size() > 1 && seldom()) {
            application.together(List.of(ids.get(0), ids.get(1 + random.nextInt(ids.size() - 1))));
        }
        if (ids.size() > 1 && seldom()) {
            application.apart(ids.subList(random.nextInt(ids.size() - 1), ids.size()));
        }
        if (ids.size() > 1 && racked && seldom()) {
            application.apartRacks(ids.subList(0, 2));
        }
        if (seldom()) {
            application.maxLatency(pick(5, 8, 12, 20));
        }
        if (flowing && seldom()) {
            application.minThroughput(pick(0.1, 0.2, 0.4));
        }
        return application.build();
    }

    private void connect(Application.Builder application, String from, String to) {
        for (int streams = seldom() ? 2 : random.nextInt(2); streams > 0; streams--) {
            Grouping grouping = GROUPINGS.get(random.nextInt(GROUPINGS.size()));
            application.stream(
                    from,
                    to,
                    stream ->
                            stream.size(pick(0, 1, 1, 2, 6)).share(pick(0.5, 1)).grouping(grouping));
        }
        if (seldom()) {
            application.stream(to, from, stream -> stream.size(pick(1, 4)).feedback(true));
        }
    }

    private Operator.Builder operator(String id, int parallelism) {
        Operator.Builder operator = Operator.builder(id).parallelism(parallelism);
        operator.work(whole ? pick(0, 1, 2, 2, 3, 4) : pick(0, 0.3, 1.1, 2, 2, 3.7));
        if (pipelined && seldom()) {
            operator.wait(pick(1, 8)).concurrency((int) pick(1, 3));
        }
        if (seldom()) {
            operator.cost(anyNode(), pick(0, 1, 5));
        }
        if (rarity < 100 && random.nextBoolean()) {
            operator.demand("memory", pick(1, 2, 3) / (parallelism > 3 ? 8 : 1));
        }
        if (seldom()) {
            operator.maxPerNode(1 + random.nextInt(parallelism));
        }
        if (hardlyEver()) {
            operator.maxPerRack(1 + random.nextInt(parallelism));
        }
        if (seldom() && random.nextBoolean()) {
            operator.requires("ssd");
        }
        if (seldom() && random.nextBoolean()) {
            operator.nodes(List.of(anyNode(), anyNode()).stream().distinct().toList());
        }
        if (racked && parallelism > 1 && extras.nextBoolean()) {
            operator.rackSkew(1);
        }
        if (parallelism <= 3 && extras.nextInt(rarity) == 0) {
            operator.partitions(1 + extras.nextInt(4)).totalDemand("memory", extras.nextInt(2));
        }
        return operator;
    }

    private String anyNode() {
        return nodeIds.get(random.nextInt(nodeIds.size()));
    }

    private boolean seldom() {
        return random.nextInt(rarity) == 0;
    }

    private boolean hardlyEver() {
        return random.nextInt(4 * rarity) == 0;
    }

    private double pick(double... values) {
        return values[random.nextInt(values.length)];
    }
}
