package dev.slackline.bench;

import dev.slackline.internal.evaluation.Evaluation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One move, and then every EST and LST up to date. Every other move undoes the last, so the placement stays good. */
public class SlackBenchmark extends Suite {
    @Param({Problems.STANDARD, Problems.SERIES_PARALLEL, Problems.TENANTS, Problems.TREE})
    public String problem;

    private Evaluation evaluation;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void drawMoves() {
        evaluation = Problems.placed(problem);
        vertices = Draws.below(evaluation.graph.vertexCount, 1);
        nodes = Draws.below(evaluation.graph.nodes.count, 2);
    }

    @Benchmark
    public double incremental() {
        move();
        return evaluation.timeline.slack(0);
    }

    @Benchmark
    public double wholePasses() {
        move();
        evaluation.timeline.reset();
        return evaluation.timeline.slack(0);
    }

    private void move() {
        if (evaluation.steps() == 0) {
            evaluation.move(vertices.next(), nodes.next());
        } else {
            evaluation.undo();
        }
    }
}
