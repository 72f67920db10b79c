package dev.slackline.bench;

import dev.slackline.Budget;
import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.ReStream;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.search.colony.Colony;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** The steps that a scheduler takes while a system runs. */
public class StepBenchmark extends Suite {
    private static final Settings REPAIR_ONLY = new Settings(1, 0, 1, null, 0, 0);

    @Param({Problems.TINY, Problems.SMALL, Problems.STANDARD, Problems.LARGE, Problems.LARGE_FLEET})
    public String problem;

    private Graph whole;
    private Graph lessOneNode;
    private Placement running;
    private RunningPlacement survivors;
    private Evaluator evaluator;

    @Setup
    public void load() {
        Problem loaded = Problems.load(problem);
        whole = Terms.compile(loaded);
        running = Problems.firstPlacement(loaded);
        lessOneNode = Terms.compile(Problems.withoutFullestNode(loaded, running));
        survivors = new RunningPlacement(lessOneNode, running);
        evaluator = ReStream.placeFirst(loaded);
    }

    /** Re-Stream's Algorithm 1, on the compiled graph. */
    @Benchmark
    public Solution placeFirst() {
        return LeastSlackFirst.place(whole, Deadline.never());
    }

    /** One step of its Algorithm 2. The steps follow each other from Algorithm 1's placement, and start over at their end. */
    @Benchmark
    public double moveCriticalVertex() {
        if (!ReStream.moveCriticalVertex(evaluator)) {
            while (evaluator.undo()) {}
        }
        return evaluator.latency();
    }

    /** A whole, scored placement after the loss of the fullest node, on the compiled graph. */
    @Benchmark
    public Solution repair() {
        Goal goal = new Goal(Objective.LATENCY, lessOneNode);
        Run run = new Run(lessOneNode, goal, REPAIR_ONLY, Deadline.never(), best -> {});
        return new Replanner(run, Objective.LATENCY, survivors)
                .replan(Colony::search, Replanner.Role.SEARCHING, MigrationBudget.UNLIMITED, 0, 0);
    }

    /** The same as a caller gets it: with compiling, names, the lower bound and the order of the moves. */
    @Benchmark
    @Warmup(iterations = 1, time = 8)
    public void repairCall() {
        Quality.note(Slackline.replan(lessOneNode.problem, running, Options.iterations(0), Budget.unlimited()));
    }

    /** What a caller pays for the figures of the running placement: the unit for {@link #repairCall}. */
    @Benchmark
    @Warmup(iterations = 1, time = 8)
    public Result evaluateCall() {
        return Slackline.evaluate(whole.problem, running);
    }
}
