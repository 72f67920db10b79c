package dev.slackline.bench.peer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.bench.Problems;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @ValueSource(
            strings = {
                "layered:200:16",
                "tenants:200:16",
                "wide:60:8:contention",
                "fleet:300",
                "fleet-tight:300",
                "fleet-acked:300",
            })
    void timefoldPricesMovesAsTheKernelDoes(String problem) {
        Graph graph = Terms.compile(Problems.load(problem));
        Evaluation evaluation = new Evaluation(graph).reset(Solution.of(graph, firstPlacement(graph), graph.vertices));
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

    @ParameterizedTest
    @CsvSource({"layered:10:3, latency", "fleet-rented:12:packing, power"})
    void cpSatAndExactFindTheSameOptimum(String problem, String figure) {
        Graph graph = Terms.compile(Problems.load(problem));
        Result exact = Slackline.place(
                graph.problem, Options.iterations(1000).withAlgorithm("exact").withObjective(Objective.parse(figure)));
        assertTrue(exact.proved() && exact.feasible());
        int[] start = Heft.place(graph, Deadline.never()).nodeOf;
        for (int[] hint : Arrays.asList(null, start)) {
            Trajectory claims = new Trajectory();
            int[] nodeOf = new CpSatPlacer(graph, figure.equals("power"))
                    .place(hint, Duration.ofMinutes(1), 1, claims::add)
                    .orElseThrow();
            // The model counts in units of a ten-millionth.
            assertEquals(exact.value(figure), checkedValue(graph, nodeOf, figure), 2e-6);
            assertEquals(exact.value(figure), claims.bestAfter(Double.POSITIVE_INFINITY), 2e-6);
        }
    }

    @ParameterizedTest
    @CsvSource({"fleet:120, latency", "fleet-rented:120, power", "fleet-rented:120:packing, power"})
    void timefoldsClaimIsTheKernelsFigure(String problem, String figure) {
        Graph graph = Terms.compile(Problems.load(problem));
        Trajectory claims = new Trajectory();
        new TimefoldPlacer(graph, figure.equals("power"))
                .place(firstPlacement(graph), Duration.ofSeconds(1), 1, claims::add)
                .ifPresentOrElse(
                        nodeOf -> assertEquals(
                                1,
                                claims.bestAfter(Double.POSITIVE_INFINITY) / checkedValue(graph, nodeOf, figure),
                                1e-6),
                        () -> fail("it lost a feasible start"));
    }

    private static int[] firstPlacement(Graph graph) {
        Evaluator placed = Slackline.evaluator(
                graph.problem,
                Slackline.place(graph.problem, Options.iterations(0)).placement());
        return IntStream.range(0, graph.vertexCount).map(placed::nodeOf).toArray();
    }

    private static double checkedValue(Graph graph, int[] nodeOf, String figure) {
        Score score = Solution.of(graph, nodeOf, graph.vertices).score;
        assertTrue(score.feasible());
        Goal goal = new Goal(Objective.parse(figure), graph);
        return goal.value(score, goal.first());
    }

    @Test
    void theSolversRefuseWhatTheirModelsLeaveOut() {
        Graph graph = Terms.compile(Problems.load("layered:10:3:contention"));

        InvalidInputException refusal = assertThrows(InvalidInputException.class, () -> new CpSatPlacer(graph, false));

        assertTrue(refusal.getMessage().contains("contention"), refusal.getMessage());
    }
}
