package dev.slackline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;

/** The nodes and the network between them. */
public final class Cluster {
    private final String description;
    private final List<Node> nodes;
    private final double maxUtilization;
    private final double latency;
    private final OptionalDouble crossRackLatency;
    private final List<Link> links;
    private final List<Link> rackLinks;
    private final double remoteWorkPerTuple;
    private final double remoteWorkPerByte;
    private final double crossRackPricePerGB;
    private final Set<String> names;

    private Cluster(Builder builder) {
        description = builder.description;
        nodes = List.copyOf(builder.nodes);
        maxUtilization = builder.maxUtilization;
        latency = builder.latency;
        crossRackLatency = builder.crossRackLatency;
        links = List.copyOf(builder.links);
        rackLinks = List.copyOf(builder.rackLinks);
        remoteWorkPerTuple = builder.remoteWorkPerTuple;
        remoteWorkPerByte = builder.remoteWorkPerByte;
        crossRackPricePerGB = builder.crossRackPricePerGB;
        SizeLimits.check(this);
        names = References.checkNodes(this);
    }

    /** Starts a cluster without nodes. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts as a copy of this. */
    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.description = description;
        builder.nodes.addAll(nodes);
        builder.maxUtilization = maxUtilization;
        builder.latency = latency;
        builder.crossRackLatency = crossRackLatency;
        builder.links.addAll(links);
        builder.rackLinks.addAll(rackLinks);
        builder.remoteWorkPerTuple = remoteWorkPerTuple;
        builder.remoteWorkPerByte = remoteWorkPerByte;
        builder.crossRackPricePerGB = crossRackPricePerGB;
        return builder;
    }

    /** Free text for people; empty if there is none. */
    public String description() {
        return description;
    }

    /** The nodes as declared, in which a counted group is one entry. */
    public List<Node> nodes() {
        return nodes;
    }

    /** How full a node or a thread may get, in (0, 1]. Default 0.8. */
    public double maxUtilization() {
        return maxUtilization;
    }

    /** The one-way delay in seconds between two nodes of one rack. Default 0. */
    public double latency() {
        return latency;
    }

    /** Pairs of nodes with a latency or bandwidth of their own. */
    public List<Link> links() {
        return links;
    }

    /** The one-way delay in seconds between nodes of different racks. Default {@link #latency()}. */
    public double crossRackLatency() {
        return crossRackLatency.orElse(latency);
    }

    /** Pairs of racks with a latency of their own, or with a bandwidth that all traffic between them shares. */
    public List<Link> rackLinks() {
        return rackLinks;
    }

    /** The work that the sending node, and the receiving node again, spends on a tuple between them. Default 0. */
    public double remoteWorkPerTuple() {
        return remoteWorkPerTuple;
    }

    /** As {@link #remoteWorkPerTuple()}, for each byte. Default 0. */
    public double remoteWorkPerByte() {
        return remoteWorkPerByte;
    }

    /** The price of 10^9 bytes between racks. Default 0. */
    public double crossRackPricePerGB() {
        return crossRackPricePerGB;
    }

    /** Every single node in order, with the counted groups spelt out. Makes a new list on each call. */
    public List<Node> members() {
        return nodes.stream().flatMap(node -> node.members().stream()).toList();
    }

    /** The ids of all single nodes and counted groups. */
    Set<String> names() {
        return names;
    }

    /** Collects and checks the fields of a {@link Cluster}. Not thread-safe. */
    public static final class Builder {
        private String description = "";
        private final List<Node> nodes = new ArrayList<>();
        private double maxUtilization = 0.8;
        private double latency;
        private OptionalDouble crossRackLatency = OptionalDouble.empty();
        private final List<Link> links = new ArrayList<>();
        private final List<Link> rackLinks = new ArrayList<>();
        private double remoteWorkPerTuple;
        private double remoteWorkPerByte;
        private double crossRackPricePerGB;

        private Builder() {}

        /** Sets {@link Cluster#description()}. */
        public Builder description(String description) {
            this.description = Objects.requireNonNull(description);
            return this;
        }

        /** Sets {@link Cluster#maxUtilization()}. */
        public Builder maxUtilization(double maxUtilization) {
            this.maxUtilization = Checks.fraction(this, "maxUtilization", maxUtilization);
            return this;
        }

        /** Sets {@link Cluster#latency()}. */
        public Builder latency(double latency) {
            this.latency = Checks.nonNegative(this, "latency", latency);
            return this;
        }

        /** Sets {@link Cluster#crossRackLatency()}. */
        public Builder crossRackLatency(double crossRackLatency) {
            this.crossRackLatency = OptionalDouble.of(Checks.nonNegative(this, "crossRackLatency", crossRackLatency));
            return this;
        }

        /** Sets {@link Cluster#remoteWorkPerTuple()}. */
        public Builder remoteWorkPerTuple(double remoteWorkPerTuple) {
            this.remoteWorkPerTuple = Checks.nonNegative(this, "remoteWorkPerTuple", remoteWorkPerTuple);
            return this;
        }

        /** Sets {@link Cluster#remoteWorkPerByte()}. */
        public Builder remoteWorkPerByte(double remoteWorkPerByte) {
            this.remoteWorkPerByte = Checks.nonNegative(this, "remoteWorkPerByte", remoteWorkPerByte);
            return this;
        }

        /** Sets {@link Cluster#crossRackPricePerGB()}. */
        public Builder crossRackPricePerGB(double crossRackPricePerGB) {
            this.crossRackPricePerGB = Checks.nonNegative(this, "crossRackPricePerGB", crossRackPricePerGB);
            return this;
        }

        /** Adds a node or a counted group. */
        public Builder node(Node node) {
            nodes.add(Objects.requireNonNull(node));
            return this;
        }

        /** Adds a single node. */
        public Builder node(String id, Consumer<Node.Builder> fields) {
            return node(Checks.filled(Node.builder(id), fields).build());
        }

        /** Adds {@code count} equal nodes named {@code id-0}, {@code id-1} and so on. */
        public Builder nodes(String id, int count, Consumer<Node.Builder> fields) {
            return node(Checks.filled(Node.builder(id).count(count), fields).build());
        }

        /** Replaces all of {@link Cluster#nodes()}. */
        public Builder nodes(List<Node> all) {
            nodes.clear();
            nodes.addAll(all);
            return this;
        }

        /** Adds a link. */
        public Builder link(Link link) {
            links.add(Objects.requireNonNull(link));
            return this;
        }

        /** Adds a link between two single nodes. */
        public Builder link(String from, String to, Consumer<Link.Builder> fields) {
            return link(Checks.filled(Link.builder(from, to), fields).build());
        }

        /** Replaces all of {@link Cluster#links()}. */
        public Builder links(List<Link> all) {
            links.clear();
            links.addAll(all);
            return this;
        }

        /** Adds a link between two racks. */
        public Builder rackLink(String from, String to, Consumer<Link.Builder> fields) {
            rackLinks.add(Checks.filled(Link.builder(from, to), fields).build());
            return this;
        }

        /** Replaces all of {@link Cluster#rackLinks()}. */
        public Builder rackLinks(List<Link> all) {
            rackLinks.clear();
            rackLinks.addAll(all);
            return this;
        }

        /** Returns the cluster, or throws {@link InvalidInputException} if its fields do not agree. */
        public Cluster build() {
            return new Cluster(this);
        }

        /** Names the place for error messages. */
        @Override
        public String toString() {
            return "cluster";
        }
    }
}
