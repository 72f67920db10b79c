package dev.slackline.testkit;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Residents;
import dev.slackline.model.Problem;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Partial placements, on which the constructive heuristics build. */
class LoadsTest implements Generated {
    private static final Set<String> SERVICE_LEVELS = Set.of("maxLatency", "minThroughput");
    private static final Set<String> NETWORK = Set.of("bandwidth", "link");

    @Property(tries = 600, seed = "1")
    void everyVertexFitsInTurnExactlyIfTheWholePlacementHolds(@ForAll("any") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Layout layout = Walk.scattered(new Expansion(problem), seed);
        Collections.shuffle(layout.order, new Random(seed));
        List<String> broken = Limits.brokenBy(new Outcome(layout)).stream()
                .map(Limits.Broken::rule)
                .filter(rule -> !SERVICE_LEVELS.contains(rule))
                .toList();
        Loads loads = new Loads(graph);
        layout.graph.hosts.forEach(host -> loads.setState(host.index(), layout.stateOf[host.index()]));
        Expect.about(problem, () -> {
            boolean allHadRoom = true;
            boolean allFitted = true;
            double harm = 0;
            for (Vertex vertex : layout.order) {
                int number = graph.find(vertex.name);
                int node = layout.host(vertex).index();
                allHadRoom &= loads.checks.hasRoom(number, node);
                allFitted &= loads.checks.fits(number, node);
                harm += loads.checks.harm(number, node);
                loads.place(number, node);
            }
            // Room leaves remote work out, as it does the network.
            boolean undecided = graph.dimensions.cpu.remote && broken.contains("cpu");
            if (!undecided) {
                Expect.same("whether all had room", NETWORK.containsAll(broken), allHadRoom);
            }
            Expect.that(!allFitted || broken.isEmpty(), () -> "all fitted, yet it breaks " + broken);
            // A partner that is not placed yet counts as remote, so the network may seem fuller on the way.
            Expect.that(
                    allFitted || !broken.isEmpty() || hasBandwidth(problem) || graph.dimensions.cpu.remote,
                    () -> "something did not fit");
            Expect.same("whether there is an excess", !broken.isEmpty(), loads.weightedExcess() > 0);
            Expect.close("the sum of the harms", loads.weightedExcess(), harm, 1 + harm);
            for (Rule rule : graph.dimensions.rules) {
                Expect.same("the breach of " + rule, broken.contains(rule.label), loads.excess(rule.rank) > 0);
            }
        });
    }

    @Property(tries = 200, seed = "2")
    void aVertexIsViolatingExactlyIfItWouldFindNoRoomOnItsNodeOrTheLineIsFull(
            @ForAll("any") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Loads loads = scattered(graph, seed);
        double excess = loads.weightedExcess();
        Expect.about(problem, () -> {
            for (int vertex : graph.vertices) {
                int node = loads.nodeOf[vertex];
                double bytes = Math.max(loads.traffic.sent(node), loads.traffic.received(node));
                boolean overloaded = Limits.exceeds(loads.load(node), graph.nodes.capacity[node]);
                boolean violating = loads.checks.isViolating(vertex);
                loads.unassign(vertex);
                boolean expected = overloaded
                        || !loads.checks.hasRoom(vertex, node)
                        || Limits.exceeds(bytes, graph.network.bandwidth[node]);
                loads.place(vertex, node);
                Expect.same("whether " + graph.instance(vertex) + " is violating", expected, violating);
            }
            Expect.close("the excess after the questions", excess, loads.weightedExcess(), 1 + excess);
        });
    }

    @Property(tries = 100, seed = "3")
    void whatAVertexExchangesOverBundlesIsTheSumOverItsPartners(@ForAll("wide") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Loads loads = scattered(graph, seed);
        Expect.about(problem, () -> {
            for (int vertex : graph.vertices) {
                double[] bytes = new double[graph.nodes.count];
                for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                    for (int to = bundle.firstReceiver; to < bundle.endReceiver; to++) {
                        bytes[loads.nodeOf[to]] += bundle.bytes(bundle.senderMass(vertex), bundle.receiverMass(to));
                    }
                }
                for (Bundle bundle : graph.bundlesInto(vertex)) {
                    for (int from = bundle.firstSender; from < bundle.endSender; from++) {
                        bytes[loads.nodeOf[from]] += bundle.bytes(bundle.senderMass(from), bundle.receiverMass(vertex));
                    }
                }
                for (int node = 0; node < bytes.length; node++) {
                    Expect.close("the bytes with a node", bytes[node], loads.traffic.bundledWith(vertex, node));
                }
            }
        });
    }

    @Property(tries = 50, seed = "4")
    void eachNodeListsWhatItHolds(@ForAll("small") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Loads loads = scattered(graph, seed);
        loads.clear();
        int[] nodeOf = new Random(~seed)
                .ints(graph.vertexCount, Loads.NOWHERE, graph.nodes.count)
                .toArray();
        loads.placeAll(nodeOf);
        IntStream.range(0, graph.nodes.count).forEach(node -> {
            List<Integer> held = IntStream.of(graph.vertices)
                    .filter(vertex -> nodeOf[vertex] == node)
                    .boxed()
                    .toList();
            List<Integer> listed = IntStream.range(0, loads.residents.count(node))
                    .mapToObj(index -> loads.residents.at(node, index))
                    .sorted()
                    .toList();
            Expect.same("the vertices on a node", held, listed);
            Expect.same("the end of its list", Residents.END, loads.residents.at(node, held.size()));
        });
    }

    private static Loads scattered(Graph graph, long seed) {
        Loads loads = new Loads(graph);
        loads.placeAll(Generated.randomNodes(graph, seed));
        return loads;
    }

    private static boolean hasBandwidth(Problem problem) {
        return problem.cluster().nodes().stream()
                .anyMatch(node -> node.bandwidth().isPresent());
    }
}
