package dev.slackline.internal.search.colony;

import dev.slackline.internal.bound.LatencyBound;
import dev.slackline.internal.construct.Cpop;
import dev.slackline.internal.construct.FirstFit;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.construct.Peft;
import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.construct.TStorm;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.paper.ReStreamSteps;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.search.pipelined.TightGroups;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The colony's first food sources: the placements of the constructive heuristics. */
final class InitialSolutions {
    /**
     * Under a limit in time, a heuristic is not begun if it would likely end after a share of that time: a large share for
     * one that often wins, and a small one for those that the bees overtake within a few sweeps.
     */
    private static final double PROMISING = 0.9;

    private static final double UNLIKELY = 0.1;

    /** A heuristic cannot be interrupted, and is taken to last at most this many times as long as another of its kind. */
    private static final int SLOWEST = 3;

    /** Packing a vertex takes about as long as trying it on so many nodes. */
    private static final int NODES_TRIED_PER_PACKING = 20;

    /** Trying every vertex on every node takes seconds beyond this, so the first placement is then a linear one. */
    private static final long MOST_PAIRS_TRIED_AT_FIRST = 100_000_000;

    /** Re-Stream's later steps take far more than linear time. */
    private static final int MOST_VERTICES_FOR_RE_STREAM = 1000;

    private static final double BESIDE_A_FLEET = 0.03;
    private static final int FLEET_VARIANTS = 2;

    private final Run run;
    private final Graph graph;
    private final List<Solution> sown = new ArrayList<>();
    private final boolean latencyFirst;
    private final boolean beginsWithHeft;

    /** The slowness is the most time that a heuristic takes, as a multiple of the first one's. */
    private record Recipe(double shareOfTime, double slowness, Supplier<Solution> heuristic) {}

    private InitialSolutions(Run run) {
        this.run = run;
        graph = run.graph;
        latencyFirst = run.goal.first() == Figure.LATENCY || run.goal.first() == Figure.MEAN_LATENCY;
        beginsWithHeft = latencyFirst
                && !SearchPortfolio.usesFleet(graph, run.goal)
                && (long) graph.vertexCount * graph.nodes.count <= MOST_PAIRS_TRIED_AT_FIRST;
    }

    /** Offers the run at least one whole placement, and returns all that it made. With 0 cycles it stops at a feasible one. */
    static List<Solution> make(Run run, WorkerPool pool, @Nullable Fleet fleet, int bees) {
        InitialSolutions seeds = new InitialSolutions(run);
        run.bestIfAny().ifPresent(seeds.sown::add);
        long began = run.deadline.elapsedNanos();
        if (fleet != null && (Fleet.hasJobsOrLanes(run.graph) || run.goal.first() != Figure.TRAFFIC)) {
            seeds.beginWithFleet(pool, fleet, bees);
            return seeds.sown;
        }
        Solution first = seeds.first();
        long firstNanos = run.deadline.elapsedNanos() - began;
        seeds.add(first);
        if (!run.best().score.feasible() && !run.deadline.passed()) {
            seeds.rescue(first);
        }
        if (run.settings.cycles() > 0 && !run.deadline.passed() && !run.isSettled()) {
            seeds.addOthers(pool, firstNanos, 1);
        }
        return seeds.sown;
    }

    /** The other heuristics seldom beat the fleet's own construction, and so get little of a limit in time. */
    private void beginWithFleet(WorkerPool pool, Fleet fleet, int bees) {
        long began = run.deadline.elapsedNanos();
        Solution[] made = new Solution[run.settings.cycles() == 0 ? 1 : Math.min(FLEET_VARIANTS, bees)];
        pool.run(made.length, bee -> made[bee] = fleet.construct(bee, run.deadline));
        Arrays.stream(made).forEach(this::add);
        long firstNanos = run.deadline.elapsedNanos() - began;
        if (run.settings.cycles() == 0) {
            if (!run.best().score.feasible() && !run.deadline.passed()) {
                rescue(run.best());
            }
        } else if (!run.deadline.passed() && !run.isSettled()) {
            addOthers(pool, firstNanos, BESIDE_A_FLEET);
        }
    }

    private Solution first() {
        if (beginsWithHeft) {
            return Heft.place(graph, run.deadline);
        }
        if (latencyFirst) {
            // Packing suits transfers, and dealing suits vertices that would wait for each other.
            Solution packed = FirstFit.largestFirst(graph, run.deadline);
            Solution dealt = RoundRobin.place(graph);
            return run.goal.compare(dealt.score, packed.score) < 0 ? dealt : packed;
        }
        return run.goal.first() == Figure.POWER
                ? FirstFit.efficientFirst(graph, false, run.deadline)
                : FirstFit.largestFirst(graph, run.deadline);
    }

    private void rescue(Solution infeasible) {
        Evaluation evaluation = new Evaluation(graph).reset(infeasible);
        Repair.run(new MigrationTracker(evaluation), run.deadline);
        add(evaluation.reset(evaluation.solution()).solution());
        if (!run.best().score.feasible() && !run.deadline.passed()) {
            add(FirstFit.decreasing(graph, graph.vertices, run.deadline));
        }
    }

    private void addOthers(WorkerPool pool, long firstNanos, double mostShare) {
        List<Recipe> recipes = others();
        @Nullable Solution[] made = new Solution[recipes.size()];
        Deadline deadline = run.deadline;
        pool.run(made.length, k -> {
            double end = (double) deadline.elapsedNanos() + recipes.get(k).slowness() * (double) firstNanos;
            if (!deadline.passed()
                    && end < Math.min(mostShare, recipes.get(k).shareOfTime()) * (double) deadline.limitNanos()) {
                made[k] = recipes.get(k).heuristic().get();
            }
        });
        Arrays.stream(made).filter(Objects::nonNull).forEach(this::add);
    }

    private List<Recipe> others() {
        List<Recipe> recipes = new ArrayList<>();
        Figure first = run.goal.first();
        if (first == Figure.POWER && graph.nodes.scalable) {
            recipes.add(linear(PROMISING, () -> FirstFit.efficientFirst(graph, true, run.deadline)));
        }
        boolean latencyCounts = latencyFirst || Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite);
        if (!beginsWithHeft) {
            recipes.add(tryingEveryNode(
                    latencyFirst ? PROMISING : PROMISING / SLOWEST, () -> Heft.place(graph, run.deadline)));
        }
        if (latencyCounts && !graph.exclusive) {
            Bounds bounds = run.bounds();
            LatencyBound bound = bounds.latency();
            recipes.add(linear(PROMISING, () -> TightGroups.pack(bounds.best, bound, run.deadline)));
        }
        double listSchedulers = graph.exclusive ? PROMISING : UNLIKELY;
        recipes.add(tryingEveryNode(listSchedulers, () -> Cpop.place(graph, run.deadline)));
        recipes.add(tryingEveryNode(listSchedulers, () -> Peft.place(graph, run.deadline)));
        recipes.add(linear(UNLIKELY, () -> RoundRobin.place(graph)));
        recipes.add(tryingEveryNode(
                first == Figure.TRAFFIC ? PROMISING / SLOWEST : UNLIKELY, () -> TStorm.place(graph, run.deadline)));
        if (graph.vertexCount <= MOST_VERTICES_FOR_RE_STREAM) {
            recipes.add(tryingEveryNode(UNLIKELY, () -> ReStreamSteps.place(graph, run.deadline.share(2 * UNLIKELY))));
        } else {
            // It finishes one application before the next, where a list scheduler scatters them all.
            double share = latencyCounts && graph.applicationCount > 1 ? PROMISING : UNLIKELY;
            recipes.add(tryingEveryNode(share, () -> LeastSlackFirst.place(graph, run.deadline)));
        }
        return recipes;
    }

    private static Recipe linear(double shareOfTime, Supplier<Solution> heuristic) {
        return new Recipe(shareOfTime, SLOWEST, heuristic);
    }

    private Recipe tryingEveryNode(double shareOfTime, Supplier<Solution> heuristic) {
        double againstPacking = (double) graph.nodes.count / NODES_TRIED_PER_PACKING;
        return new Recipe(shareOfTime, beginsWithHeft ? SLOWEST : Math.max(SLOWEST, againstPacking), heuristic);
    }

    private void add(Solution seed) {
        sown.add(seed);
        run.offer(seed);
    }
}
