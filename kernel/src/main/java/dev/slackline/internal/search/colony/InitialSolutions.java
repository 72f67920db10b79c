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
import dev.slackline.internal.run.CycleScheduler;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.lns.Construction;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.pipelined.TightGroups;
import dev.slackline.internal.util.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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

    private final Run run;
    private final Strategy strategy;
    private final Graph graph;
    private final Deadline deadline;
    private final WorkerPool pool;
    private final List<Solution> made = new ArrayList<>();
    private final boolean latencyFirst;
    private boolean beganWithHeft;

    /** The slowness is the most time that a heuristic takes, as a multiple of the first one's. */
    private record Candidate(double shareOfTime, double slowness, Supplier<Solution> heuristic) {}

    private InitialSolutions(Run run, Strategy strategy, WorkerPool pool) {
        this.strategy = strategy;
        this.run = run;
        this.pool = pool;
        graph = run.graph;
        deadline = run.deadline;
        latencyFirst = run.goal.first().isLatency();
    }

    /** Offers the run at least one whole placement, and returns all that it made. With 0 cycles it stops at a feasible one. */
    static List<Solution> make(Run run, Strategy strategy, WorkerPool pool, @Nullable Fleet fleet) {
        InitialSolutions seeds = new InitialSolutions(run, strategy, pool);
        run.bestIfAny().ifPresent(seeds.made::add);
        long began = run.deadline.elapsedNanos();
        boolean searches = run.settings.cycles() > 0;
        boolean anyWillDo = searches
                && strategy.partitionsAfresh()
                && strategy.stepsToPartition()
                        <= new CycleScheduler(run.deadline, 1, run.settings.cycles()).stepsPerBee();
        if (fleet == null || anyWillDo) {
            seeds.add(RoundRobin.place(run.graph));
            seeds.add(seeds.firstWithoutFleet());
        }
        if (fleet != null && !(anyWillDo && run.best(0).score.feasible())) {
            seeds.beginWith(fleet);
        }
        long firstNanos = run.deadline.elapsedNanos() - began;
        // Where the first placement breaks a limit, the other constructions often do better than its repair.
        boolean tight = fleet != null
                && !run.best(0).score.feasible()
                && !run.deadline.passed()
                && run.bounds().infeasibility().isEmpty();
        if (fleet != null && (tight || (searches && !anyWillDo))) {
            List<Construction> ways =
                    tight ? List.of(Construction.BEST_FIT, Construction.PACKED) : List.of(Construction.BEST_FIT);
            seeds.addInTime(
                    IntStream.range(0, Math.min(ways.size(), fleet.bees()))
                            .mapToObj(k -> new Candidate(
                                    tight ? PROMISING : UNLIKELY,
                                    1,
                                    () -> fleet.construct(k, ways.get(k), run.deadline)))
                            .toList(),
                    firstNanos,
                    1);
        }
        // The large neighbourhood search is the better repair. This one tries every node for each violator, in vain if
        // nothing fits.
        boolean unmended = !run.best(0).score.feasible() && !run.deadline.passed();
        if (unmended
                && (fleet == null || (!searches && run.bounds().infeasibility().isEmpty()))) {
            if (fleet != null && strategy.repairsByLnsAlone()) {
                seeds.add(fleet.repair(run.best(0), false, run.deadline));
            } else {
                seeds.repair(run.best(0));
            }
        }
        boolean beside = fleet != null && run.graph.applicationCount > 1;
        boolean outclassed =
                (strategy.isWideFleet() || anyWillDo) && run.best(0).score.feasible();
        if (searches && !outclassed && !run.deadline.passed() && !run.isSettled()) {
            seeds.addInTime(seeds.others(), firstNanos, beside ? BESIDE_A_FLEET : 1);
        }
        return seeds.made;
    }

    private void beginWith(Fleet fleet) {
        List<Construction> ways = run.settings.cycles() == 0 || fleet.bees() == 1 || deadline.passed()
                ? List.of(Construction.BY_DENSITY)
                : List.of(Construction.BY_DENSITY, Construction.BY_SIZE);
        Solution[] first = new Solution[ways.size() + 1];
        // No answer is to be worse than the baseline, however little time there is.
        pool.run(
                first.length,
                k -> first[k] = k < ways.size() ? fleet.construct(k, ways.get(k), deadline) : RoundRobin.place(graph));
        Arrays.stream(first).forEach(this::add);
    }

    private Solution firstWithoutFleet() {
        if (!latencyFirst) {
            return packed();
        }
        beganWithHeft = strategy.admitsListSchedulers();
        return beganWithHeft ? Heft.place(graph, deadline) : packed();
    }

    private Solution packed() {
        return run.goal.first() == Figure.POWER
                ? FirstFit.efficientFirst(graph, deadline)
                : FirstFit.largestFirst(graph, deadline);
    }

    private void repair(Solution infeasible) {
        Evaluation evaluation = new Evaluation(graph).reset(infeasible);
        Repair.run(new MigrationTracker(evaluation), deadline);
        add(evaluation.reset(evaluation.solution()).solution());
        if (!run.best(0).score.feasible() && !deadline.passed()) {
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
        boolean latencyCounts = latencyFirst || Arrays.stream(graph.maxLatency).anyMatch(Double::isFinite);
        if (latencyCounts && !graph.exclusive) {
            // The bounds are not thread-safe, and no other candidate reads them.
            others.add(new Candidate(
                    PROMISING / 2,
                    SLOWEST,
                    () -> TightGroups.pack(run.bounds().best, run.bounds().latency(), deadline)));
        }

        if (!strategy.admitsListSchedulers() && !deadline.isTimed() && !graph.exclusive) {
            return others;
        }
        if (!beganWithHeft) {
            others.add(
                    0, onEveryNode(latencyFirst ? PROMISING : PROMISING / SLOWEST, () -> Heft.place(graph, deadline)));
        }
        if (beganWithHeft && graph.exclusive && first == Figure.MEAN_LATENCY) {
            // Its transfers make up most of a mean path, and packing has few.
            others.add(new Candidate(PROMISING, 1, this::packed));
        }
        double listSchedulers = graph.exclusive ? PROMISING : UNLIKELY;
        others.add(onEveryNode(listSchedulers, () -> Cpop.place(graph, deadline)));
        others.add(onEveryNode(listSchedulers, () -> Peft.place(graph, deadline)));
        others.add(onEveryNode(
                first == Figure.TRAFFIC ? PROMISING / SLOWEST : UNLIKELY, () -> TStorm.place(graph, deadline)));
        others.add(onEveryNode(
                UNLIKELY,
                () -> strategy.admitsAllOfReStream()
                        ? ReStreamSteps.place(graph, deadline.share(UNLIKELY))
                        : LeastSlackFirst.place(graph, deadline)));
        return others;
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
