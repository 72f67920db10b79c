package dev.slackline.testkit;

import dev.slackline.model.Cluster;
import dev.slackline.model.Placement;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.ArrayList;
import java.util.List;

/** The reference's placement: a node for each vertex, a state for each node, and the order in which nodes run theirs. */
final class Layout {
    final Expansion graph;
    final Host[] hostOf;
    final int[] stateOf;
    final List<Vertex> order = new ArrayList<>();

    Layout(Expansion graph) {
        this.graph = graph;
        hostOf = new Host[graph.vertices.size()];
        stateOf = new int[graph.hosts.size()];
    }

    Layout(Expansion graph, Placement placement) {
        this(graph);
        Expect.same(
                "the number of placed instances",
                hostOf.length,
                placement.assignments().size());
        placement.assignments().forEach((instance, node) -> {
            order.add(graph.vertex(instance));
            hostOf[graph.vertex(instance).index] = graph.host(node);
        });
        placement.states().forEach((node, state) -> stateOf[graph.host(node).index()] = state);
    }

    Host host(Vertex vertex) {
        return hostOf[vertex.index];
    }

    double service(Vertex vertex) {
        return graph.service(vertex, host(vertex), stateOf[host(vertex).index()]);
    }

    double busy(Vertex vertex) {
        return vertex.rate * service(vertex);
    }

    double fill(Vertex vertex) {
        return Math.max(
                busy(vertex),
                vertex.rate * (service(vertex) + vertex.operator.waitTime()) / vertex.operator.concurrency());
    }

    /** The cores that a node spends on tuples to and from others. */
    double remoteLoad(Host host) {
        Cluster cluster = graph.problem.cluster();
        double work = 0;
        for (Expansion.Edge edge : graph.edges) {
            if ((host(edge.from()).index() == host.index()) != (host(edge.to()).index() == host.index())) {
                work += edge.rate() * (cluster.remoteWorkPerTuple() + edge.size() * cluster.remoteWorkPerByte());
            }
        }
        int state = stateOf[host.index()];
        return work
                / host.entry().speed()
                / (state == 0 ? 1 : host.entry().lowerStates().get(state - 1).frequency());
    }

    double transfer(Expansion.Edge edge) {
        return graph.transfer(edge.size(), host(edge.from()), host(edge.to()));
    }

    /** What each node holds, in order. */
    List<List<Vertex>> residents() {
        List<List<Vertex>> residents = new ArrayList<>();
        graph.hosts.forEach(host -> residents.add(new ArrayList<>()));
        order.forEach(vertex -> residents.get(host(vertex).index()).add(vertex));
        return residents;
    }

    Placement placement() {
        Placement.Builder placement = Placement.builder();
        order.forEach(vertex -> placement.assign(vertex.name, host(vertex).id()));
        graph.hosts.forEach(host -> placement.state(host.id(), stateOf[host.index()]));
        return placement.build();
    }

    Layout copy() {
        Layout copy = new Layout(graph);
        System.arraycopy(hostOf, 0, copy.hostOf, 0, hostOf.length);
        System.arraycopy(stateOf, 0, copy.stateOf, 0, stateOf.length);
        copy.order.addAll(order);
        return copy;
    }
}
