package dev.slackline.testkit;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Makes an application from random choices. Work takes milliseconds and rates are tens a second, so limits bite at times. */
final class ApplicationDraft {
    private final Shape shape;
    private final boolean pipelined;

    /** The ids of single nodes and of counted groups. */
    private final List<String> nodeIds = new ArrayList<>();

    private final List<Operator> inFlowOrder = new ArrayList<>();
    private final List<Operator> asDeclared = new ArrayList<>();
    private final List<Stream> streams = new ArrayList<>();

    ApplicationDraft(Shape shape, Cluster cluster, boolean pipelined) {
        this.pipelined = pipelined;
        this.shape = shape;
        cluster.members().stream().map(Node::id).forEach(nodeIds::add);
        cluster.nodes().stream()
                .filter(node -> node.count().isPresent())
                .map(Node::id)
                .forEach(nodeIds::add);
    }

    /** Adds an operator of at most {@code room} instances, fed by earlier ones, and returns its parallelism. */
    int addOperator(Draws part, int room) {
        Operator.Builder builder = Operator.builder("o" + inFlowOrder.size());
        int inputs = inFlowOrder.isEmpty() ? 0 : (int) part.exactly(0, 1, 1, 1, 1, 2, 2, 3);
        builder.work(part.about(0.001, 0.002, 0.004, 0.008));
        builder.rate(inputs == 0 ? part.about(0, 10, 20, 20, 40, 40) : part.about(0, 0, 0, 0, 5));
        builder.parallelism(Math.min(room, part.oneOf(shape.widths())));
        part.maybe(Feature.NO_WORK, 0.25, draws -> builder.work(0));
        part.maybe(Feature.SELECTIVITY, 0.5, draws -> builder.selectivity(draws.about(0, 0.25, 0.5, 2)));
        part.maybe(Feature.STATE, 0.6, draws -> builder.state(draws.about(100, 1000)));
        part.maybe(
                Feature.COSTS,
                0.5,
                draws -> someOf(nodeIds, draws)
                        .forEach(node -> builder.cost(node, draws.about(0, 0.001, 0.003, 0.003, 0.03))));
        part.maybe(
                Feature.WAIT,
                pipelined ? 0.5 : 0,
                draws -> builder.wait(draws.about(0.002, 0.01, 0.05)).concurrency((int) draws.exactly(1, 2, 4, 16)));
        part.maybe(
                Feature.PARALLELISM_RANGE,
                part.has(Feature.WEIGHTS) ? 0 : 0.5,
                draws -> builder.maxParallelism(builder.build().parallelism() + draws.below(2)));
        part.maybe(Feature.PARTITIONS, 0.6, draws -> partitions(builder, draws));
        part.maybe(Feature.TOTALS, 0.5, draws -> builder.totalState(draws.about(100, 1000)));
        conditions(builder, part);

        Operator operator = builder.build();
        for (int k = 0; k < inputs; k++) {
            streams.add(stream(part.oneOf(inFlowOrder), operator, part.part()).build());
        }
        inFlowOrder.add(operator);
        asDeclared.add(part.below(asDeclared.size() + 1), operator);
        part.maybe(Feature.FEEDBACK, 0.3, draws -> {
            Operator to = draws.oneOf(inFlowOrder);
            Stream.Builder stream = draws.chance(0.8) ? stream(operator, to, draws) : stream(to, operator, draws);
            streams.add(0, stream.feedback(true).build());
        });
        return operator.parallelism();
    }

    Application build(String id, Draws part) {
        Application.Builder application =
                Application.builder(id).operators(asDeclared).streams(streams);
        List<String> ids = asDeclared.stream().map(Operator::id).toList();
        double offered = asDeclared.stream().mapToDouble(Operator::rate).sum();
        part.maybe(
                Feature.MAX_LATENCY,
                0.6,
                draws -> application.maxLatency(draws.about(0.003, 0.006, 0.02) * ids.size()));
        if (offered > 0) {
            part.maybe(
                    Feature.MIN_THROUGHPUT, 0.6, draws -> application.minThroughput(offered * draws.about(0.5, 2, 4)));
        }
        if (ids.size() > 1) {
            part.maybe(Feature.TOGETHER, 0.5, draws -> groups(ids, 1, draws).forEach(application::together));
            part.maybe(Feature.APART, 0.5, draws -> groups(ids, 2, draws).forEach(application::apart));
            part.maybe(Feature.APART_RACKS, 0.5, draws -> groups(ids, 2, draws).forEach(application::apartRacks));
        }
        return application.build();
    }

    private void conditions(Operator.Builder operator, Draws part) {
        part.maybe(Feature.ALLOWED_NODES, 0.25, draws -> operator.nodes(someOf(nodeIds, draws)));
        part.maybe(Feature.LABELS, 0.2, draws -> operator.requires("gpu"));
        part.maybe(Feature.MAX_PER_NODE, 0.4, draws -> operator.maxPerNode(draws.oneOf(shape.widths())));
        part.maybe(Feature.MAX_PER_RACK, 0.4, draws -> operator.maxPerRack(draws.oneOf(shape.widths())));
        part.maybe(Feature.RACK_SKEW, 0.6, draws -> operator.rackSkew((int) draws.exactly(1, 1, 2)));
        part.maybe(
                Feature.TOTALS,
                part.has(Feature.RESOURCES) ? 0.5 : 0,
                draws -> operator.totalDemand("memory", draws.about(0.1, 0.3)));
        part.maybe(Feature.RESOURCES, 0.7, draws -> {
            operator.demand("memory", draws.about(0, 0.1, 0.1, 0.2));
            if (draws.chance(0.25)) {
                operator.demand("disk", draws.about(1, 2));
            }
        });
    }

    private static void partitions(Operator.Builder operator, Draws draws) {
        int count = (int) draws.exactly(1, 3, 4, 7, 32);
        if (draws.chance(0.5)) {
            operator.partitions(count);
        } else {
            operator.partitions(DoubleStream.iterate(2, previous -> draws.about(0, 1, 1, 3))
                    .limit(count)
                    .boxed()
                    .toList());
        }
    }

    private static Stream.Builder stream(Operator from, Operator to, Draws part) {
        Stream.Builder stream = Stream.builder(from.id(), to.id()).size(part.about(0, 100, 400, 400, 2000));
        part.maybe(Feature.SHARE, 0.4, draws -> stream.share(draws.about(0, 0.25, 0.5, 1.5)));
        part.maybe(Feature.GROUPING, 0.7, draws -> stream.grouping(draws.oneOf(List.of(Grouping.values()))));
        Grouping grouping = stream.build().grouping();
        if (grouping == Grouping.SHUFFLE || grouping == Grouping.FIELDS) {
            part.maybe(Feature.WEIGHTS, 0.5, draws -> {
                double[] weights = DoubleStream.generate(() -> draws.about(0, 1, 1, 3))
                        .limit(to.parallelism())
                        .toArray();
                weights[draws.below(weights.length)] = 2;
                stream.weights(weights);
            });
            part.maybe(Feature.HOT_SHARE, 0.5, draws -> stream.clearWeights().hotShare(draws.about(0.1, 0.5)));
        }
        return stream;
    }

    private static List<String> someOf(List<String> ids, Draws draws) {
        return ids.stream().filter(id -> draws.chance(0.6)).toList();
    }

    /** One or two groups of {@code least} to three operators. */
    private static List<List<String>> groups(List<String> ids, int least, Draws draws) {
        List<List<String>> groups = new ArrayList<>();
        for (int count = draws.chance(0.25) ? 2 : 1; count > 0; count--) {
            List<String> group = new ArrayList<>(ids);
            for (int size = (int) draws.exactly(least, 2, 2, 3); group.size() > size; ) {
                group.remove(draws.below(group.size()));
            }
            groups.add(group);
        }
        return groups;
    }
}
