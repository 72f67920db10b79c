package dev.slackline.internal.search.colony;

import dev.slackline.internal.construct.Cpop;
import dev.slackline.internal.construct.FirstFit;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.construct.Peft;
import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.construct.TStorm;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.paper.ReStreamSteps;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.search.fleet.start.Construction;
import dev.slackline.internal.search.pipelined.TightGroups;
import dev.slackline.internal.util.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The colony's first food sources: the placements of the constructive heuristics. The first is always made. The time that
 * it took predicts the others', and under a limit in time one is skipped if it would end after its share of that limit.
 */
final class InitialSolutions {
    /** Shares of the time: for a heuristic that often wins, and for one that the bees soon overtake. */
    private static final double PROMISING = 0.9;

    private static final double UNLIKELY = 0.1;

    /** The most for a heuristic that knows nothing of jobs, where there are several. */
    private static final double BESIDE_A_FLEET = 0.02;

    /** A heuristic is taken to last at most this many times as long as another of its kind. */
    private static final int SLOWEST = 3;

    /** Packing a vertex takes about as long as trying it on so many nodes. */
    private static final int NODES_TRIED_PER_PACKING = 20;

    /** Trying every vertex on every node takes seconds beyond this. */
    private static final long MOST_PAIRS = 100_000_000;

    /** Re-Stream's later steps take far more than linear time. */
    private static final int MOST_VERTICES_FOR_RE_STREAM = 1000;

    private final Run run;
    private final Graph graph;
    private final Deadline deadline;
    private final WorkerPool pool;
    private final List<Solution> made = new ArrayList<>();
    private final boolean latencyFirst;
    private boolean beganWithHeft;

    /** The slowness is the most time that a heuristic takes, as a multiple of the first one's. */
    private record Candidate(double shareOfTime, double slowness, Supplier<Solution> heuristic) {}

    private InitialSolutions(Run run, WorkerPool pool) {
        this.run = run;
        this.pool = pool;
        graph = run.graph;
        deadline = run.deadline;
        latencyFirst = run.goal.first().isLatency();
    }

    /** Offers the run at least one whole placement, and returns all that it made. With 0 cycles it stops at a feasible one. */
    static List<Solution> make(Run run, WorkerPool pool, @Nullable Fleet fleet) {
        InitialSolutions seeds = new InitialSolutions(run, pool);
        run.bestIfAny().ifPresent(seeds.made::add);
        long began = run.deadline.elapsedNanos();
        if (fleet == null) {
            seeds.add(seeds.firstWithoutFleet());
        } else {
            seeds.beginWith(fleet);
        }
        long firstNanos = run.deadline.elapsedNanos() - began;
        boolean searches = run.settings.cycles() > 0;
        // Where the first placement breaks a limit, the other constructions often do better than its repair.
        boolean tight = fleet != null
                && !run.best().score.feasible()
                && !run.deadline.passed()
                && run.bounds().infeasibility().isEmpty();
        if (fleet != null && tight) {
            seeds.addInTime(
                    List.of(new Candidate(PROMISING, 1, () -> fleet.construct(0, Construction.PACKED, run.deadline))),
                    firstNanos,
                    1);
        }
        if (fleet != null
                && !run.deadline.passed()
                && (searches || !run.best().score.feasible())) {
            seeds.addSnuggest(fleet, tight ? PROMISING : UNLIKELY, firstNanos);
        }
        // The fleet search is the better repair. This one tries every node for each violator, in vain if nothing fits.
        boolean unmended = !run.best().score.feasible() && !run.deadline.passed();
        if (unmended
                && (fleet == null || (!searches && run.bounds().infeasibility().isEmpty()))) {
            seeds.repair(run.best());
        }
        boolean beside = fleet != null && run.graph.applicationCount > 1;
        boolean outclassed = beside && run.best().score.feasible() && Fleet.outdoesVertexMoves(run.graph, run.goal);
        if (searches && !outclassed && !run.deadline.passed() && !run.isSettled()) {
            seeds.addInTime(seeds.others(), firstNanos, beside ? BESIDE_A_FLEET : 1);
        }
        return seeds.made;
    }

    private void beginWith(Fleet fleet) {
        List<Construction> ways = run.settings.cycles() == 0 || fleet.bees() == 1 || deadline.passed()
                ? List.of(Construction.BY_DENSITY)
                : List.of(Construction.BY_DENSITY, Construction.BY_SIZE);
        Solution[] first = new Solution[ways.size()];
        pool.run(first.length, bee -> first[bee] = fleet.construct(bee, ways.get(bee), deadline));
        Arrays.stream(first).forEach(this::add);
    }

    private void addSnuggest(Fleet fleet, double share, long firstNanos) {
        double slowness =
                1 + (double) graph.applicationCount * graph.nodes.count / NODES_TRIED_PER_PACKING / graph.vertexCount;
        if (slowness <= SLOWEST) {

            Candidate snuggest =
                    new Candidate(share, slowness, () -> fleet.construct(0, Construction.SNUGGEST_NODES, deadline));
            addInTime(List.of(snuggest), firstNanos, 1);
        }
    }

    private Solution firstWithoutFleet() {
        if (!latencyFirst) {
            return packed();
        }
        beganWithHeft = (long) graph.vertexCount * graph.nodes.count <= MOST_PAIRS;
        if (beganWithHeft) {
            return Heft.place(graph, deadline);
        }
        // Packing suits transfers, and dealing suits vertices that would wait for each other.
        Solution packed = packed();
        Solution dealt = RoundRobin.place(graph);
        return run.goal.compare(dealt.score, packed.score) < 0 ? dealt : packed;
    }

    private Solution packed() {
        return run.goal.first() == Figure.POWER
                ? FirstFit.efficientFirst(graph, false, deadline)
                : FirstFit.largestFirst(graph, deadline);
    }

    private void repair(Solution infeasible) {
        Evaluation evaluation = new Evaluation(graph).reset(infeasible);
        Repair.run(new MigrationTracker(evaluation), deadline);
        add(evaluation.reset(evaluation.solution()).solution());
        if (!run.best().score.feasible() && !deadline.passed()) {
            add(FirstFit.decreasing(graph, graph.vertices, deadline));
        }
    }

    private void addInTime(List<Candidate> candidates, long firstNanos, double mostShare) {
        @Nullable Solution[] found = new Solution[candidates.size()];
        pool.run(found.length, k -> {
            Candidate candidate = candidates.get(k);
            double end = (double) deadline.elapsedNanos() + candidate.slowness() * (double) firstNanos;
            double latest = Math.min(mostShare, candidate.shareOfTime()) * (double) deadline.limitNanos();
            if (!deadline.passed() && end < latest) {
                found[k] = candidate.heuristic().get();
            }
        });
        Arrays.stream(found).filter(Objects::nonNull).forEach(this::add);
    }

    private List<Candidate> others() {
        List<Candidate> others = new ArrayList<>();
        Figure first = run.goal.first();
        if (first == Figure.POWER && graph.nodes.scalable) {
            others.add(linear(PROMISING, () -> FirstFit.efficientFirst(graph, true, deadline)));
        }
        boolean latencyCounts = latencyFirst || Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite);
        if (latencyCounts && !graph.exclusive) {
            // The bounds are not thread-safe, and no other candidate reads them.
            others.add(linear(
                    PROMISING / 2,
                    () -> TightGroups.pack(run.bounds().best, run.bounds().latency(), deadline)));
        }
        others.add(linear(UNLIKELY, () -> RoundRobin.place(graph)));
        if ((long) graph.vertexCount * graph.nodes.count > MOST_PAIRS && !deadline.isTimed() && !graph.exclusive) {
            return others;
        }
        if (!beganWithHeft) {
            others.add(
                    0, onEveryNode(latencyFirst ? PROMISING : PROMISING / SLOWEST, () -> Heft.place(graph, deadline)));
        }
        double listSchedulers = graph.exclusive ? PROMISING : UNLIKELY;
        others.add(onEveryNode(listSchedulers, () -> Cpop.place(graph, deadline)));
        others.add(onEveryNode(listSchedulers, () -> Peft.place(graph, deadline)));
        others.add(onEveryNode(
                first == Figure.TRAFFIC ? PROMISING / SLOWEST : UNLIKELY, () -> TStorm.place(graph, deadline)));
        others.add(onEveryNode(
                UNLIKELY,
                () -> graph.vertexCount <= MOST_VERTICES_FOR_RE_STREAM
                        ? ReStreamSteps.place(graph, deadline.share(UNLIKELY))
                        : LeastSlackFirst.place(graph, deadline)));
        return others;
    }

    private static Candidate linear(double shareOfTime, Supplier<Solution> heuristic) {
        return new Candidate(shareOfTime, SLOWEST, heuristic);
    }

    private Candidate onEveryNode(double shareOfTime, Supplier<Solution> heuristic) {
        double againstPacking = (double) graph.nodes.count / NODES_TRIED_PER_PACKING;
        return new Candidate(shareOfTime, beganWithHeft ? SLOWEST : Math.max(SLOWEST, againstPacking), heuristic);
    }

    private void add(Solution seed) {
        made.add(seed);
        run.offer(seed);
    }
}
