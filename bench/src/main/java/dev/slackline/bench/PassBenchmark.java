package dev.slackline.bench;

import dev.slackline.bench.peer.JGraphTPass;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Work on a whole graph. Each call gets another placement than the call before. */
public class PassBenchmark extends Suite {
    private static final int PLACEMENTS = 64;

    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE})
    public String problem;

    private final int[][] placements = new int[PLACEMENTS][];
    private final Score score = new Score();
    private Evaluation evaluation;
    private Solution start;
    private JGraphTPass peer;
    private int next;

    @Setup
    public void drawPlacements() {
        evaluation = Problems.placed(problem);
        start = evaluation.solution();
        Graph graph = evaluation.graph;
        peer = new JGraphTPass(graph);
        Random random = new Random(1);
        Arrays.setAll(
                placements,
                unused -> random.ints(graph.vertexCount, 0, graph.nodes.count).toArray());
    }

    /** From the problem to its CSR arrays. */
    @Benchmark
    public Graph compile() {
        return Terms.compile(evaluation.graph.problem);
    }

    /** Every figure and limit of a new placement, with EST and LST. */
    @Benchmark
    public double evaluate() {
        evaluation.reset(nextPlacement(), start.stateOf, start.order).score(score);
        return evaluation.timeline.slack(0);
    }

    /** The latency of a new placement. */
    @Benchmark
    public double latency() {
        return evaluation.latencyOf(nextPlacement());
    }

    /** The same by JGraphT: the unit of most ratios. */
    @Benchmark
    public double jgrapht() {
        return peer.latencyOf(nextPlacement());
    }

    private int[] nextPlacement() {
        return placements[next++ & (PLACEMENTS - 1)];
    }
}
