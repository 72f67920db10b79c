package dev.slackline.bench.experiment;

import dev.slackline.Options;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.bench.peer.CpSatSizing;
import dev.slackline.bench.peer.Trajectory;
import dev.slackline.model.Application;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToDoubleFunction;

/** {@code size} beside the optima that CP-SAT proves, on generated catalogues of three zones. */
public final class SizingStudy {
    private static final Duration LIMIT = Duration.ofSeconds(1);
    private static final Duration PEERS_LIMIT = Duration.ofSeconds(1);

    /** The ratio is infinite without a plan. */
    private record Row(boolean large, double ratio, Trajectory costs, CpSatSizing.Optimum optimum) {
        /** A search that never comes so near to the optimum is charged all its time. */
        double seconds(double factor) {
            return Math.min(LIMIT.toMillis() / 1e3, costs.timeToReach(factor * optimum.cost()));
        }

        double peersSeconds(double factor) {
            return optimum.costs().timeToReach(factor * optimum.cost());
        }
    }

    private SizingStudy() {}

    /** Goes on until CP-SAT has proved so many optima. The catalogues take turns in their loss, and every other three are large. */
    public static String markdown(int catalogues) {
        List<Row> rows = new ArrayList<>();
        for (int seed = 0; rows.size() < catalogues; seed++) {
            boolean large = seed / 3 % 2 == 1;
            Problem problem = catalogue(new Random(7919L * seed), large);
            Sizing.Loss loss = List.of(Sizing.Loss.values()).get(seed % 3);
            CpSatSizing.solve(problem, loss, PEERS_LIMIT)
                    .ifPresent(optimum -> rows.add(race(problem, loss, large, optimum)));
        }
        StringBuilder table = new StringBuilder("""
            | Size | Proved | No plan | Optimal | Cost, mean | Worst | Seconds to within 1% | CP-SAT's | To the optimum | CP-SAT's |
            |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|
            """);
        for (boolean large : new boolean[] {false, true}) {
            List<Row> some = rows.stream().filter(row -> row.large == large).toList();
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %d | %d | %d | %.4f | %.4f | %.4f | %.4f | %.4f | %.4f |%n",
                    large ? "large" : "small",
                    some.size(),
                    some.stream().filter(row -> Double.isInfinite(row.ratio)).count(),
                    some.stream().filter(row -> row.ratio < 1 + 1e-9).count(),
                    geometricMean(some, Row::ratio),
                    some.stream().mapToDouble(Row::ratio).max().orElse(1),
                    geometricMean(some, row -> row.seconds(1.01)),
                    geometricMean(some, row -> row.peersSeconds(1.01)),
                    geometricMean(some, row -> row.seconds(1)),
                    geometricMean(some, row -> row.peersSeconds(1))));
        }
        return table.toString();
    }

    private static Row race(Problem problem, Sizing.Loss loss, boolean large, CpSatSizing.Optimum optimum) {
        Trajectory costs = new Trajectory();
        AtomicBoolean reached = new AtomicBoolean();
        Options options = Options.within(LIMIT)
                .withObjective(Objective.parse("cost"))
                .withListener(better -> {
                    costs.add(better.seconds(), better.figures().value("cost"));
                    reached.set(Double.isFinite(costs.timeToReach(optimum.cost())));
                })
                .withCancellation(reached::get);
        SizedProblem sized = Slackline.size(problem, Sizing.forLoad(1).withSurvivalOf(loss), options);
        double ratio = sized.found() ? sized.result().cost() / optimum.cost() : Double.POSITIVE_INFINITY;
        return new Row(large, ratio, costs, optimum);
    }

    private static Problem catalogue(Random random, boolean large) {
        Application.Builder job = Application.builder("job");
        for (int k = (large ? 6 : 2) + random.nextInt(3); k > 0; k--) {
            job.operator(
                    "o" + k,
                    operator -> operator.parallelism(2 + random.nextInt(large ? 40 : 12))
                            .demand("cpu", 1 + random.nextInt(4))
                            .demand("memory", 2 + random.nextInt(20)));
        }
        Problem.Builder problem = Problem.builder().application(job.build());
        for (int[] kind : new int[][] {{4, 16}, {8, 16}, {8, 32}, {8, 64}, {16, 64}}) {
            double cents = (3.5 * kind[0] + 0.4 * kind[1]) * (0.9 + 0.2 * random.nextDouble());
            for (String zone : List.of("a", "b", "c")) {
                problem.nodes(
                        zone + "-" + kind[0] + "x" + kind[1],
                        large ? 24 : 8,
                        node -> node.rack(zone)
                                .resource("cpu", kind[0])
                                .resource("memory", kind[1])
                                .pricePerHour(Math.rint(cents * (1 + 0.05 * random.nextDouble())) / 100));
            }
        }
        return problem.build();
    }

    private static double geometricMean(List<Row> rows, ToDoubleFunction<Row> value) {
        return Math.exp(
                rows.stream().mapToDouble(value).map(Math::log).average().orElse(0));
    }
}
