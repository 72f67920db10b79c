package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code cluster} object of a problem file, there or in a file of its own. */
public final class ClusterReader {
    static final Keys CLUSTER = Keys.only(
            "cluster",
            "description? nodes maxUtilization latency crossRackLatency? links? rackLinks?"
                    + " remoteWorkPerTuple remoteWorkPerByte crossRackPricePerGB");
    static final Keys NODE = Keys.only(
            "node",
            "id description? count? speed cores failureProbability backgroundLoad bandwidth? rack? labels?"
                    + " resources? idlePower maxPower? pricePerHour alwaysOn draining cordoned lowerStates?");
    static final Keys LOWER_STATE = Keys.only("lower state", "description? frequency idlePower maxPower");
    static final Keys LINK = Keys.only("link", "from to description? latency? bandwidth?");

    private final JsonInput in;
    private final Lines lines;

    public ClusterReader(JsonInput in, Lines lines) {
        this.in = in;
        this.lines = lines;
    }

    public Cluster cluster() throws IOException {
        Cluster.Builder cluster = Cluster.builder();
        Fields fields = in.object(CLUSTER);
        while (fields.next()) {
            switch (fields.key()) {
                case "nodes" -> cluster.nodes(in.list("nodes", unused -> node()));
                case "links" -> in.list("links", unused -> link()).forEach(cluster::link);
                case "rackLinks" -> cluster.rackLinks(in.list("rackLinks", unused -> link()));
                default -> fields.keep();
            }
        }
        return lines.build(fields.line(), fields.fill(cluster, ClusterReader::set)::build);
    }

    private static void set(Cluster.Builder cluster, Value value) {
        switch (value.name()) {
            case "description" -> cluster.description(value.string());
            case "maxUtilization" -> cluster.maxUtilization(value.number());
            case "latency" -> cluster.latency(value.number());
            case "crossRackLatency" -> cluster.crossRackLatency(value.number());
            case "remoteWorkPerTuple" -> cluster.remoteWorkPerTuple(value.number());
            case "remoteWorkPerByte" -> cluster.remoteWorkPerByte(value.number());
            case "crossRackPricePerGB" -> cluster.crossRackPricePerGB(value.number());
            default -> {}
        }
    }

    private Node node() throws IOException {
        List<Fields> states = new ArrayList<>();
        Fields fields = in.object(NODE);
        while (fields.next()) {
            if (fields.key().equals("lowerStates")) {
                states.addAll(in.objects("lowerStates", LOWER_STATE));
            } else {
                fields.keep();
            }
        }
        return lines.build(fields.line(), () -> {
            Node.Builder node = fields.fill(Node.builder(fields.get("id").string()), ClusterReader::set);
            for (Fields state : states) {
                lines.build(
                        state.line(),
                        () -> node.lowerState(
                                state.get("frequency").number(),
                                state.get("idlePower").number(),
                                state.get("maxPower").number()));
            }
            return node.build();
        });
    }

    private static void set(Node.Builder node, Value value) {
        switch (value.name()) {
            case "description" -> node.description(value.string());
            case "count" -> node.count(value.integer());
            case "speed" -> node.speed(value.number());
            case "cores" -> node.cores(value.number());
            case "failureProbability" -> node.failureProbability(value.number());
            case "backgroundLoad" -> node.backgroundLoad(value.number());
            case "bandwidth" -> node.bandwidth(value.number());
            case "rack" -> node.rack(value.string());
            case "labels" -> value.strings().forEach(node::label);
            case "resources" -> value.entries().forEach(resource -> node.resource(resource.name(), resource.number()));
            case "idlePower" -> node.idlePower(value.number());
            case "maxPower" -> node.maxPower(value.number());
            case "pricePerHour" -> node.pricePerHour(value.number());
            case "alwaysOn" -> node.alwaysOn(value.bool());
            case "draining" -> node.draining(value.bool());
            case "cordoned" -> node.cordoned(value.bool());
            default -> {}
        }
    }

    private Link link() throws IOException {
        Fields fields = in.object(LINK).keepAll();
        String from = fields.get("from").string();
        String to = fields.get("to").string();
        return lines.build(
                fields.line(),
                () -> fields.fill(Link.builder(from, to), ClusterReader::set).build());
    }

    private static void set(Link.Builder link, Value value) {
        switch (value.name()) {
            case "description" -> link.description(value.string());
            case "latency" -> link.latency(value.number());
            case "bandwidth" -> link.bandwidth(value.number());
            default -> {}
        }
    }
}
