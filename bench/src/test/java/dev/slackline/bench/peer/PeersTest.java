package dev.slackline.bench.peer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.bench.Problems;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A ratio means something only if both sides compute the same figures. */
class PeersTest {
    @ParameterizedTest
    @ValueSource(strings = {"layered:200:16", "tree:200:16", "series-parallel:200:16", "tenants:200:16", "wide:60:8"})
    void jgraphtFindsTheKernelsLatency(String problem) {
        Graph graph = Terms.compile(Problems.load(problem));
        JGraphTPass peer = new JGraphTPass(graph);
        Random random = new Random(1);
        for (int placement = 0; placement < 20; placement++) {
            int[] nodeOf = random.ints(graph.vertexCount, 0, graph.nodes.count).toArray();
            double latency = Solution.of(graph, nodeOf, graph.vertices).score.latency;

            assertEquals(latency, peer.latencyOf(nodeOf), 1e-9 * latency);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"layered:200:16", "tenants:200:16", "wide:60:8"})
    void timefoldPricesMovesAsTheKernelDoes(String problem) {
        Graph graph = Terms.compile(Problems.load(problem));
        Evaluation evaluation = new Evaluation(graph).reset(Heft.place(graph, Deadline.never()));
        TimefoldPricer peer = new TimefoldPricer(graph, evaluation.loads.nodeOf);
        Random random = new Random(1);
        for (int move = 0; move < 500; move++) {
            int vertex = random.nextInt(graph.vertexCount);
            int node = random.nextInt(graph.nodes.count);
            Score ours = evaluation.priceMove(vertex, node, new Score());
            TimefoldPricer.Price theirs = peer.priceMove(vertex, node);

            assertEquals(ours.latency, theirs.latency(), 1e-6 * ours.latency);
            assertEquals(ours.feasible(), theirs.feasible());
        }
    }

    @Test
    void cpSatAndExactFindTheSameOptimum() {
        Graph graph = Terms.compile(Problems.load("layered:10:3"));
        Result exact = Slackline.place(graph.problem, Options.iterations(1000).withAlgorithm("exact"));
        CpSatPlacer peer = new CpSatPlacer(graph);

        Score theirs = Solution.of(graph, peer.place(Duration.ofMinutes(1)).orElseThrow(), graph.vertices).score;

        assertTrue(exact.proved() && exact.feasible() && theirs.feasible());
        // The model counts in units of 0.1 microseconds.
        assertEquals(exact.latency(), theirs.latency, 2e-6);
        assertEquals(theirs.latency, peer.latency(), 2e-6);
    }

    @Test
    void theSolversRefuseWhatTheirModelsLeaveOut() {
        Graph graph = Terms.compile(Problems.load("layered:10:3:contention"));

        InvalidInputException refusal = assertThrows(InvalidInputException.class, () -> new CpSatPlacer(graph));

        assertTrue(refusal.getMessage().contains("contention"), refusal.getMessage());
    }
}
