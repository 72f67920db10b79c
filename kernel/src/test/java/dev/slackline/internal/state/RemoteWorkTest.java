package dev.slackline.internal.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Dimension.Remote;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.exact.TinyProblems;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A CPU row with factors for remote traffic, against a sum over all edges. */
class RemoteWorkTest {
    private static final Remote WORK = new Remote(0.3, 0.2, 0.1);

    @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
    void theLoadIncludesTheWorkOfRemoteTuples(@ForAll long seed, @ForAll boolean bundled) {
        Graph graph = compile(bundled ? TinyProblems.bundled(seed) : TinyProblems.any(seed));
        Random random = new Random(seed);
        Loads loads = new Loads(graph);
        loads.placeAll(random.ints(graph.vertexCount, 0, graph.nodes.count).toArray());
        for (int step = 0; step < 10; step++) {
            loads.move(random.nextInt(graph.vertexCount), random.nextInt(graph.nodes.count));
        }
        double[] work = new double[graph.nodes.count];
        for (Edges edges : List.of(graph.edges, graph.feedback)) {
            for (int e = 0; e < edges.count; e++) {
                add(work, loads.nodeOf[edges.source[e]], loads.nodeOf[edges.target[e]], edges.rate[e], edges.size[e]);
            }
        }
        for (Bundle bundle : graph.bundles) {
            for (int from = bundle.firstSender; from < bundle.endSender; from++) {
                for (int to = bundle.firstReceiver; to < bundle.endReceiver; to++) {
                    double tuples = graph.rate[from] / (bundle.endReceiver - bundle.firstReceiver);
                    add(work, loads.nodeOf[from], loads.nodeOf[to], tuples, bundle.size);
                }
            }
        }
        for (int node = 0; node < work.length; node++) {
            assertEquals(loads.leastLoad(node) + work[node] / graph.nodes.speed[node], loads.load(node), 1e-9);
        }
        assertEquals(false, graph.dimensions.monotone[Rule.CPU.rank]);
    }

    private static void add(double[] work, int from, int to, double tuples, double size) {
        if (from != to) {
            work[from] += tuples * (WORK.perTuple() + size * WORK.perSentByte());
            work[to] += tuples * (WORK.perTuple() + size * WORK.perReceivedByte());
        }
    }

    private static Graph compile(Problem problem) {
        List<Dimensions.Contributor> terms = new ArrayList<>(Terms.BUILT_IN);
        terms.set(Rule.CPU.rank, (graph, table) -> {
            table.rule(Rule.CPU, true);
            table.busy("cpu", Rule.CPU, graph.nodes.capacity, WORK);
        });
        return new Graph(problem, terms);
    }
}
