package dev.slackline.testkit;

import static dev.slackline.testkit.Redeployment.compare;
import static dev.slackline.testkit.Redeployment.standing;
import static dev.slackline.testkit.Redeployment.unforced;

import dev.slackline.Budget;
import dev.slackline.Evaluator;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Search;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RedeploymentTest implements Generated {
    private static final Options ONE_CYCLE = Options.iterations(1).withThreads(1);
    private static final Options T_STORM = ONE_CYCLE.withAlgorithm("t-storm");

    @Provide
    Arbitrary<Problem> oneThatFits() {
        return small().filter(problem -> problem.applications().size() == 1
                && Slackline.place(problem, T_STORM).feasible());
    }

    @Provide
    Arbitrary<Problem> tinyThatFits() {
        return tiny().filter(problem -> Slackline.place(problem, T_STORM).feasible());
    }

    @Property(tries = 120, seed = "1")
    void theMovesKeepTheBudgetAndLeadToTheResult(
            @ForAll("any") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        Redeployment before = Redeployment.draw(problem, seed);
        List<Options> all = new ArrayList<>(
                List.of(Options.iterations(0), ONE_CYCLE.withHeuristic("greedy", RedeploymentTest::greedy)));
        Slackline.algorithms().forEach(name -> all.add(ONE_CYCLE.withAlgorithm(name)));
        Result result =
                before.replan(all.get(new Random(~seed).nextInt(all.size())).withObjective(objective));
        before.expect(result, () -> {
            ResultAudit.check(problem, result);
            MoveAudit.check(before, result);
        });
    }

    @Property(tries = 30, seed = "2")
    void theSearchIsRepeatableAndLeavesNoMoveThatAddsNothing(
            @ForAll("any") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        Redeployment before = Redeployment.draw(problem, seed);
        Result result = before.replan(ONE_CYCLE.withObjective(objective));
        Result again = before.replan(ONE_CYCLE.withObjective(objective).withThreads(3));
        before.expect(result, () -> {
            MoveAudit.check(before, result);
            Expect.same(
                    "the moves on 3 threads",
                    result.moves().toString(),
                    again.moves().toString());
            // A placement by name does not say when an instance would have its turn on another node.
            for (Move move : problem.timing() == Timing.PIPELINED ? unforced(result) : List.<Move>of()) {
                Placement undone = result.placement().toBuilder()
                        .assign(move.instance(), move.from().orElseThrow())
                        .build();
                Expect.that(
                        compare(
                                        standingOf(problem, objective, undone),
                                        standingOf(problem, objective, result.placement()))
                                > 0,
                        () -> move + " adds nothing to " + objective);
            }
        });
    }

    @Property(tries = 60, seed = "3")
    void movesAreMadeOnlyForTheLeastGain(@ForAll("oneThatFits") Problem problem, @ForAll long seed) {
        Result running = Slackline.place(problem, T_STORM);
        double least = new Random(seed).nextDouble() / 2;
        Redeployment before = new Redeployment(
                problem, running.placement(), Budget.unlimited().withMinGain(least));
        Result result = before.replan(ONE_CYCLE);
        double factor = unforced(result).isEmpty() ? 1 : 1 - least;
        before.expect(
                result,
                () -> Expect.that(
                        result.feasible()
                                && !Limits.exceeds(result.latency(), running.latency())
                                && (!Limits.exceeds(result.latency(), factor * running.latency())
                                        || !Limits.exceeds(result.meanLatency(), factor * running.meanLatency())),
                        () -> "neither latency is under " + factor + " times what it was"));
    }

    @Property(tries = 60, seed = "4")
    void aSmallBudgetIsSpentAsWellAsByTryingEverything(
            @ForAll("tinyThatFits") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        Assume.that(problem.timing() == Timing.PIPELINED);
        Result running = Slackline.place(
                problem,
                Options.iterations(0).withAlgorithm("abc-paper").withSeed(seed).withColonySize(1));
        int moves = 1 + (int) (seed & 1);
        double[] best = bestWithin(moves, objective, Slackline.evaluator(problem, running.placement(), objective));
        Assume.that(IntStream.range(0, Limits.RULES.size()).allMatch(rule -> best[rule] == 0));
        Redeployment before = new Redeployment(
                problem,
                running.placement(),
                Budget.unlimited().withMaxMoves(moves).withMinGain(0));
        Result result = before.replan(ONE_CYCLE.withObjective(objective));
        before.expect(
                result,
                () -> Expect.that(
                        compare(standingOf(problem, objective, result.placement()), best) <= 0,
                        () -> moves + " moves can do better in " + objective));
    }

    @Property(tries = 60, seed = "5")
    void anOptimalPlacementGetsNoMove(
            @ForAll("tinyThatFits") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        Options options = ONE_CYCLE.withObjective(objective).withSeed(seed);
        Result optimal = Slackline.place(
                problem,
                Options.iterations(10_000)
                        .withThreads(1)
                        .withObjective(objective)
                        .withAlgorithm("exact"));
        Redeployment before = new Redeployment(
                shuffled(problem, new Random(seed)),
                optimal.placement(),
                Budget.unlimited().withMinGain(0));
        Result result = before.replan(options);
        before.expect(
                result, () -> Expect.same("the moves", List.of(), result.moves().orElseThrow()));
    }

    private static void greedy(Search search) {
        Evaluator evaluator = search.evaluator();
        for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
            for (int node = 0; node < evaluator.nodeCount(); node++) {
                if (search.isBetter(evaluator.priceMove(vertex, node), evaluator.figures())) {
                    evaluator.move(vertex, node);
                }
            }
        }
    }

    private static double[] standingOf(Problem problem, Objective objective, Placement placement) {
        return standing(
                objective, Slackline.evaluator(problem, placement, objective).figures());
    }

    private static double[] bestWithin(int moves, Objective objective, Evaluator evaluator) {
        double[] best = standing(objective, evaluator.figures());
        for (int vertex = 0; vertex < evaluator.vertexCount() && moves > 0; vertex++) {
            for (int node = 0; node < evaluator.nodeCount(); node++) {
                evaluator.move(vertex, node);
                double[] found = bestWithin(moves - 1, objective, evaluator);
                best = compare(found, best) < 0 ? found : best;
                evaluator.undo();
            }
        }
        return best;
    }

    private static Problem shuffled(Problem problem, Random random) {
        List<Application> applications = new ArrayList<>();
        for (Application application : problem.applications()) {
            List<Operator> operators = new ArrayList<>(application.operators());
            Collections.shuffle(operators, random);
            applications.add(application.toBuilder().operators(operators).build());
        }
        Collections.shuffle(applications, random);
        List<Node> nodes = new ArrayList<>(problem.cluster().nodes());
        Collections.shuffle(nodes, random);
        return problem.toBuilder()
                .applications(applications)
                .cluster(cluster -> cluster.nodes(nodes))
                .build();
    }
}
