package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** How soon there is an answer at all. Code that runs once in a call takes the JIT compiler seconds, and is slowest meanwhile. */
@Warmup(iterations = 1, time = 8)
public class FirstPlacementBenchmark extends Suite {
    private static final Options AT_ONCE = Options.iterations(0).withThreads(1);

    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE, Problems.TASKS})
    public String problem;

    private Graph graph;

    @Setup
    public void load() {
        graph = Terms.compile(Problems.load(problem));
    }

    /** The whole call, from the problem to the result. */
    @Benchmark
    public void firstFeasible() {
        Quality.note(Slackline.place(graph.problem, AT_ONCE));
    }

    /** A scored placement of the compiled graph. */
    @Benchmark
    public Solution heft() {
        return Heft.place(graph, Deadline.never());
    }
}
