package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The evaluator under users' rules and the figures that are tallies. */
class MeasurePricesTest implements Generated {
    @Property(tries = 200, seed = "1")
    void everyPriceEqualsThePlainDefinitions(
            @ForAll("any") Problem given, @ForAll long seed, @ForAll boolean withStrain) {
        Problem problem = OwnRules.add(given, seed);
        Objective objective = withStrain ? Generated.allFigures() : Objective.parse("cost,crossRackTraffic");
        Placement running = Walk.scattered(new Expansion(problem), seed).placement();
        Expansion graph = new Expansion(problem, running);
        Evaluator fast = Slackline.evaluator(problem, running, objective);
        Random random = new Random(seed);
        Expect.about(problem, () -> {
            for (int step = 0; step < 8; step++) {
                int vertex = random.nextInt(fast.vertexCount());
                int other = random.nextInt(fast.vertexCount());
                int node = random.nextInt(fast.nodeCount());
                Figures priced = (step % 2 == 0 ? fast.priceMove(vertex, node) : fast.priceSwap(vertex, other)).copy();
                if (step % 2 == 0) {
                    fast.move(vertex, node);
                } else {
                    fast.swap(vertex, other);
                }
                Outcome truth = new Outcome(new Layout(graph, fast.placement()));
                problem.rules()
                        .forEach(rule -> Expect.close(
                                "the breaches of " + rule,
                                truth.measure(rule),
                                rule.measure().of(fast.view())));
                check(truth, objective, priced);
                check(truth, objective, fast.figures());
            }
        });
    }

    private static void check(Outcome truth, Objective objective, Figures figures) {
        double bytes = truth.graph.edges.stream()
                .mapToDouble(edge -> edge.rate() * edge.size())
                .sum();
        objective
                .figures()
                .forEach(name ->
                        Expect.close(name, truth.figure(name), figures.value(name), truth.figure(name) + 1e-6 * bytes));
        for (UserRule rule : truth.graph.problem.rules()) {
            if (rule.kind() == UserRule.Kind.HARD) {
                Expect.same("the breach of " + rule, truth.measure(rule) > 0, figures.excess(rule.name()) > 0);
            } else {
                Expect.close(
                        rule.toString(),
                        truth.figure(rule.name()),
                        figures.value(rule.name()),
                        1 + bytes + truth.figure(rule.name()));
            }
        }
        Expect.same("feasible", Limits.brokenBy(truth).isEmpty(), figures.feasible());
    }
}
