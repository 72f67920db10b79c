package dev.slackline.bench.race;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.bench.Contenders;
import dev.slackline.bench.Problems;
import dev.slackline.bench.peer.CpSatPlacer;
import dev.slackline.bench.peer.Placer;
import dev.slackline.bench.peer.TimefoldPlacer;
import dev.slackline.bench.peer.Trajectory;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One problem and one figure: each side's best as time passes, over several seeds. docs/benchmarks.md has the method. */
public final class Race {
    public static final int SEEDS = 5;
    public static final Duration LIMIT = Duration.ofSeconds(10);

    /** The peers count in whole units. */
    private static final double ROUNDING = 1e-3;

    private final String name;
    private final Graph graph;
    private final Objective objective;
    private final String figure;
    private final int seeds;
    private final Duration limit;
    private final RaceTable table;

    /** Takes a name that {@link Problems} can load, and {@code latency} or {@code power}. */
    public Race(String name, String figure, int seeds, Duration limit) {
        if (!List.of("latency", "power").contains(figure)) {
            throw InvalidInputException.unknown("race", "figure", figure, List.of("latency", "power"));
        }
        this.name = name;
        this.figure = figure;
        this.seeds = seeds;
        this.limit = limit;
        graph = Terms.compile(Problems.load(name));
        objective = Objective.parse(figure);
        table = new RaceTable(limit.toNanos() / 1e9);
    }

    /** Runs {@code abc}, some other algorithms or heuristics, and each peer that can state the problem. Returns Markdown. */
    public String run(List<String> others) {
        others.forEach(other -> Contenders.choose(other, Options.iterations(0)));
        table.addOurs("`abc`", repeat(seed -> ours("abc", limit, seed), () -> ours("abc", limit.dividedBy(5), 0)));
        for (String other : others) {
            table.addRival(
                    "`" + other + "`",
                    repeat(seed -> ours(other, limit, seed), () -> ours(other, limit.dividedBy(5), 0)));
        }
        String absent = enter("Timefold", () -> new TimefoldPlacer(graph, figure.equals("power")))
                + enter("CP-SAT", () -> new CpSatPlacer(graph, figure.equals("power")));
        return "`" + name + "`, " + figure + ":\n\n" + table.markdown() + absent;
    }

    /** Returns why the peer does not run, or nothing. */
    private String enter(String peer, Supplier<Placer> model) {
        Placer placer;
        try {
            placer = model.get();
        } catch (InvalidInputException uncovered) {
            return "\nLeft out, as " + uncovered.reason() + ".\n";
        }
        table.addRival(
                peer,
                repeat(seed -> theirs(placer, false, limit, seed), () -> theirs(placer, true, limit.dividedBy(5), 0)));
        table.addRival(peer + " from our first placement", repeat(seed -> theirs(placer, true, limit, seed), () -> {}));
        return "";
    }

    private List<Trajectory> repeat(LongFunction<Trajectory> run, Runnable warmUp) {
        System.err.println("race on " + name + ": " + seeds + " runs");
        warmUp.run();
        return LongStream.rangeClosed(1, seeds).mapToObj(run).toList();
    }

    private Options options(Options limited, long seed) {
        return limited.withObjective(objective).withThreads(1).withSeed(seed);
    }

    private Trajectory ours(String algorithm, Duration time, long seed) {
        Trajectory trajectory = new Trajectory();
        Slackline.place(
                graph.problem,
                Contenders.choose(algorithm, options(Options.within(time), seed))
                        .withListener(best -> {
                            if (best.figures().feasible()) {
                                trajectory.add(best.seconds(), best.figures().value(figure));
                            }
                        }));
        return trajectory;
    }

    /** A peer that starts from our first placement has it, and starts its clock, when we would. */
    private Trajectory theirs(Placer placer, boolean fromOurs, Duration time, long seed) {
        Trajectory trajectory = new Trajectory();
        Result first = fromOurs ? Slackline.place(graph.problem, options(Options.iterations(0), seed)) : null;
        double offset = first == null ? 0 : first.seconds();
        if (first != null && first.feasible()) {
            trajectory.add(offset, first.value(figure));
        }
        Trajectory own = new Trajectory();
        placer.place(first == null ? null : nodesOf(first.placement()), time, seed, (seconds, value) -> {
                    own.add(seconds, value);
                    // A peer's rounding must not pass for a gain over its start.
                    if (first == null || !first.feasible() || value < first.value(figure) * (1 - ROUNDING / 10)) {
                        trajectory.add(offset + seconds, value);
                    }
                })
                .ifPresent(nodeOf -> check(nodeOf, own.bestAfter(Double.POSITIVE_INFINITY)));
        return trajectory;
    }

    private int[] nodesOf(Placement placement) {
        Evaluator evaluator = Slackline.evaluator(graph.problem, placement);
        return IntStream.range(0, graph.vertexCount).map(evaluator::nodeOf).toArray();
    }

    private void check(int[] nodeOf, double claimed) {
        Score score = Solution.of(graph, nodeOf, graph.vertices).score;
        Goal goal = new Goal(objective, graph);
        double value = goal.value(score, goal.first());
        if (!score.feasible() || (Double.isFinite(claimed) && Math.abs(claimed / value - 1) > ROUNDING)) {
            throw new IllegalStateException("a peer claims a feasible " + claimed + " for a placement that has " + value
                    + (score.feasible() ? "" : " and is not feasible"));
        }
    }
}
