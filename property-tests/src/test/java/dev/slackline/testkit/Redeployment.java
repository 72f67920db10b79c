package dev.slackline.testkit;

import dev.slackline.Budget;
import dev.slackline.Figures;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/** A problem with a running placement that is partial, stale or overloaded by chance, and a budget. */
record Redeployment(Problem problem, Placement running, Budget budget) {
    static Redeployment draw(Problem problem, long seed) {
        Random random = new Random(seed);
        List<Node> nodes = problem.cluster().members();
        Placement sound = Slackline.place(problem, Options.iterations(0).withAlgorithm("t-storm"))
                .placement();
        List<Instance> instances = new ArrayList<>(sound.assignments().keySet());
        if (random.nextInt(4) == 0) {
            Collections.shuffle(instances, random);
        }
        double astray = random.nextInt(3) / 2.0;
        double missing = random.nextInt(3) / 8.0;
        Placement.Builder running = Placement.builder();
        for (Instance instance : instances) {
            String node = random.nextDouble() < astray
                    ? nodes.get(random.nextInt(nodes.size())).id()
                    : sound.assignments().get(instance);
            if (random.nextDouble() >= missing) {
                running.assign(instance, random.nextDouble() < missing ? "gone" : node);
            }
        }
        running.assign(Instance.of("retired", "op", 0), nodes.get(0).id()).state("gone", 1);
        nodes.forEach(node -> running.state(node.id(), random.nextInt(3)));
        return new Redeployment(problem, running.build(), drawBudget(problem, instances, random));
    }

    private static Budget drawBudget(Problem problem, List<Instance> instances, Random random) {
        double allState = instances.stream()
                .mapToDouble(instance -> operator(problem, instance).instanceState())
                .sum();
        Budget budget = Budget.unlimited().withMinGain(new double[] {0, 0.02, 0.3}[random.nextInt(3)]);
        budget = random.nextBoolean() ? budget.withMaxMoves(random.nextInt(5)) : budget;
        budget = random.nextInt(3) == 0 ? budget.withMaxMoveBytes(allState * random.nextInt(3) / 4) : budget;
        budget = random.nextInt(4) == 0 ? budget.withMaxApplicationsTouched(random.nextInt(2)) : budget;
        return random.nextInt(3) == 0 ? budget.withMaxNodesTouched(random.nextInt(5)) : budget;
    }

    static Operator operator(Problem problem, Instance instance) {
        return problem.applications().stream()
                .filter(application -> application.id().equals(instance.application()))
                .flatMap(application -> application.operators().stream())
                .filter(operator -> operator.id().equals(instance.operator()))
                .findFirst()
                .orElseThrow();
    }

    static List<Move> unforced(Result result) {
        return result.moves().orElseThrow().stream()
                .filter(move -> !move.forced())
                .toList();
    }

    static List<String> namedWhenReplanning(Objective objective) {
        return objective.figures().equals(List.of("latency")) ? List.of("latency", "meanLatency") : objective.figures();
    }

    /** The excess of each rule and then the named figures, in the order in which they decide. */
    static double[] standing(Objective objective, Figures figures) {
        DoubleStream named = namedWhenReplanning(objective).stream().mapToDouble(figures::value);
        return DoubleStream.concat(Limits.RULES.stream().mapToDouble(figures::excess), named)
                .toArray();
    }

    /** Negative if the first standing is better. */
    static int compare(double[] a, double[] b) {
        for (int k = 0; k < a.length; k++) {
            if (Limits.exceeds(a[k], b[k]) || Limits.exceeds(b[k], a[k])) {
                return Double.compare(a[k], b[k]);
            }
        }
        return 0;
    }

    Result replan(Options options) {
        return Expect.of(problem, () -> Slackline.replan(problem, running, options, budget));
    }

    /** Runs checks whose failure should show the running placement and the result too. */
    void expect(Result result, Runnable checks) {
        Expect.about(problem, () -> {
            try {
                checks.run();
            } catch (AssertionError failure) {
                throw new AssertionError(
                        failure.getMessage() + "\nfrom " + running + "\nby " + result + " with " + result.moves(),
                        failure);
            }
        });
    }
}
