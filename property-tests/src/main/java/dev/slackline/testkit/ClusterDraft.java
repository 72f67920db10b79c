package dev.slackline.testkit;

import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import java.util.ArrayList;
import java.util.List;

/** Makes a cluster from random choices. Bandwidths suit the tuples of {@link ApplicationDraft}. */
final class ClusterDraft {
    private ClusterDraft() {}

    static Cluster draw(Shape shape, Draws whole, List<Draws> entries, boolean pipelined) {
        Cluster.Builder cluster = Cluster.builder().latency(whole.about(0, 0.001, 0.001, 0.004));
        whole.maybe(Feature.RACKS, 0.8, draws -> cluster.crossRackLatency(draws.about(0, 0.003, 0.006, 0.02)));
        whole.maybe(Feature.MAX_UTILIZATION, 1, draws -> cluster.maxUtilization(draws.exactly(0.3, 0.5, 1)));
        List<Node> members = new ArrayList<>();
        for (int k = 0; k < entries.size() && members.size() < shape.nodes(); k++) {
            Node.Builder node = Node.builder("n" + k);
            int room = shape.nodes() - members.size();
            entries.get(k).maybe(Feature.COUNT, 0.5, draws -> node.count(Math.min(room, draws.oneOf(shape.counts()))));
            capacity(node, entries.get(k));
            power(node, entries.get(k));
            cluster.node(node.build());
            members.addAll(node.build().members());
        }
        whole.maybe(Feature.LINKS, 1, draws -> links(cluster, members, draws));
        whole.maybe(Feature.RACK_LINKS, 1, draws -> rackLinks(cluster, members, draws));
        whole.maybe(Feature.PRICES, 0.7, draws -> cluster.crossRackPricePerGB(draws.about(1, 20)));
        whole.maybe(
                Feature.REMOTE_WORK,
                pipelined ? 1 : 0,
                draws -> cluster.remoteWorkPerTuple(draws.about(0, 0.001, 0.004))
                        .remoteWorkPerByte(draws.about(0, 1e-6, 4e-6)));
        return cluster.build();
    }

    private static void capacity(Node.Builder node, Draws part) {
        part.maybe(Feature.SPEED, 0.6, draws -> node.speed(draws.about(0.5, 2, 4)));
        part.maybe(Feature.CORES, 0.7, draws -> node.cores(draws.exactly(1.5, 2, 3, 8)));
        part.maybe(Feature.FAILURES, 0.4, draws -> node.failureProbability(draws.about(0.1, 0.5)));
        part.maybe(Feature.BACKGROUND_LOAD, 0.4, draws -> node.backgroundLoad(draws.about(0.1, 0.25, 0.9)));
        part.maybe(Feature.BANDWIDTH, 0.8, draws -> node.bandwidth(draws.about(5e4, 2e5, 2e5, 1e6)));
        part.maybe(Feature.RACKS, 0.7, draws -> node.rack("r" + draws.below(3)));
        part.maybe(Feature.LABELS, 0.6, draws -> node.label("gpu"));
        part.maybe(Feature.DRAINING, 0.15, draws -> node.draining(true));
        part.maybe(Feature.RESOURCES, 0.9, draws -> {
            node.resource("memory", draws.about(0.3, 0.3, 0.6, 2));
            if (draws.chance(0.7)) {
                node.resource("disk", draws.about(2, 8));
            }
        });
    }

    private static void power(Node.Builder node, Draws part) {
        double idle = part.about(0, 20, 50, 50);
        double span = part.about(0, 50, 100, 100);
        node.idlePower(idle).maxPower(idle + span);
        part.maybe(Feature.PRICES, 0.9, draws -> node.pricePerHour(draws.about(0.5, 1, 1, 3)));
        part.maybe(Feature.ALWAYS_ON, 0.4, draws -> node.alwaysOn(true));
        part.maybe(Feature.LOWER_STATES, 0.6, draws -> {
            for (int states = 1 + draws.below(2); states > 0; states--) {
                double lowerIdle = idle * draws.exactly(0.5, 0.8, 1, 1.1);
                node.lowerState(draws.about(0.25, 0.5, 0.75), lowerIdle, lowerIdle + span * draws.about(0.1, 0.3, 0.9));
            }
        });
    }

    private static void links(Cluster.Builder cluster, List<Node> members, Draws draws) {
        for (int a = 0; a < members.size(); a++) {
            for (int b = 0; b < a; b++) {
                if (draws.chance(1.2 / members.size())) {
                    boolean forward = draws.chance(0.5);
                    cluster.link(
                            members.get(forward ? a : b).id(),
                            members.get(forward ? b : a).id(),
                            link -> fill(link, draws));
                }
            }
        }
    }

    private static void rackLinks(Cluster.Builder cluster, List<Node> members, Draws draws) {
        List<String> racks = members.stream()
                .flatMap(node -> node.rack().stream())
                .distinct()
                .toList();
        for (int a = 0; a < racks.size(); a++) {
            for (int b = 0; b < a; b++) {
                if (draws.chance(0.7)) {
                    cluster.rackLink(racks.get(a), racks.get(b), link -> fill(link, draws));
                }
            }
        }
    }

    private static void fill(Link.Builder link, Draws draws) {
        if (draws.chance(0.7)) {
            link.latency(draws.about(0, 0.0005, 0.03));
        }
        if (draws.chance(0.7)) {
            link.bandwidth(draws.about(1e4, 1e5, 1e7));
        }
    }
}
