package dev.slackline.testkit;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the choice of who runs to the manual, by trying every set of applications in every placement. */
class AdmissionOptimalityTest {
    private static final int PRIORITIES = 3;

    private Problem problem;
    private Placement running;
    private Budget budget;

    @Property(tries = 200, seed = "1")
    void theChoiceEqualsBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        problem = draw(random);
        running = someThatFit(random);
        budget = random.nextBoolean() ? Budget.unlimited() : Budget.unlimited().withMaxMoves(random.nextInt(3));
        Redeployment before = new Redeployment(problem, running, budget);
        Result result = before.replan(Options.iterations(1).withThreads(1));

        double[] best = null;
        List<Application> all = problem.applications();
        for (int set = 0; set < 1 << all.size(); set++) {
            List<String> waiting = new ArrayList<>();
            for (int k = 0; k < all.size(); k++) {
                if ((set >> k & 1) == 1) {
                    waiting.add(all.get(k).id());
                }
            }
            if ((best == null || Arrays.compare(loss(waiting), best) < 0) && fits(problem.without(waiting))) {
                best = loss(waiting);
            }
        }
        String expected = Arrays.toString(best);
        before.expect(result, () -> {
            ResultAudit.check(problem, result);
            MoveAudit.check(before, result);
            Expect.that(result.keepsLimits(), () -> "those that run break a limit");
            Expect.same("the loss", expected, Arrays.toString(loss(result.waiting())));
        });
    }

    /** Two or three nodes, and up to five applications of seven instances in all that compete for cores and memory. */
    private static Problem draw(Random random) {
        Problem.Builder problem = Problem.builder();
        for (int node = 2 + random.nextInt(2); node > 0; node--) {
            problem.node(
                    "n" + node,
                    fields -> fields.cores(1 + random.nextInt(2)).resource("memory", 3 + random.nextInt(4)));
        }
        for (int left = 7, count = 0; left > 0 && count < 5; count++) {
            int parallelism = Math.min(left, 1 + random.nextInt(2));
            left -= parallelism;
            problem.application(
                    "a" + count,
                    application -> application
                            .priority(random.nextInt(PRIORITIES))
                            .operator("op", operator -> {
                                operator.parallelism(parallelism)
                                        .rate(100 * parallelism)
                                        .work(0.001 * random.nextInt(8))
                                        .state(random.nextInt(3))
                                        .demand("memory", random.nextInt(5));
                                if (random.nextInt(4) == 0) {
                                    operator.maxPerNode(1);
                                }
                                if (random.nextInt(5) == 0) {
                                    operator.nodes(List.of("n1"));
                                }
                            }));
        }
        return problem.build();
    }

    /** Deals some applications to random nodes, and keeps those that then break no limit. */
    private Placement someThatFit(Random random) {
        Placement kept = Placement.builder()
                .waiting(problem.applications().stream().map(Application::id).toList())
                .build();
        for (Application application : problem.applications()) {
            Placement.Builder more = kept.toBuilder();
            instances(application).forEach(instance -> more.assign(instance, "n" + (1 + random.nextInt(2))));
            if (random.nextInt(4) > 0
                    && Slackline.evaluate(problem, more.build()).keepsLimits()) {
                kept = more.build();
            }
        }
        return kept;
    }

    /** By priority, those stopped and those not started; then the instances stopped, and their state. */
    private double[] loss(List<String> waiting) {
        double[] loss = new double[2 * PRIORITIES + 2];
        for (Application application : problem.applications()) {
            if (waiting.contains(application.id())) {
                boolean runs = !running.waiting().contains(application.id());
                int stopped = runs ? instances(application).size() : 0;
                loss[2 * (PRIORITIES - 1 - application.priority()) + (runs ? 0 : 1)]++;
                loss[2 * PRIORITIES] += stopped;
                loss[2 * PRIORITIES + 1] +=
                        stopped * application.operators().get(0).state();
            }
        }
        return loss;
    }

    private boolean fits(Problem part) {
        List<Instance> instances = part.applications().stream()
                .flatMap(application -> instances(application).stream())
                .toList();
        return fits(new Expansion(part), instances, Placement.builder().build(), budget.maxMoves());
    }

    private boolean fits(Expansion graph, List<Instance> left, Placement placed, int moves) {
        if (left.isEmpty()) {
            return Limits.brokenBy(new Outcome(new Layout(graph, placed))).isEmpty();
        }
        Instance next = left.get(0);
        return graph.hosts.stream().map(Expansion.Host::id).anyMatch(node -> {
            int movesLeft =
                    moves - (running.assignments().getOrDefault(next, node).equals(node) ? 0 : 1);
            return movesLeft >= 0
                    && fits(
                            graph,
                            left.subList(1, left.size()),
                            placed.toBuilder().assign(next, node).build(),
                            movesLeft);
        });
    }

    private static List<Instance> instances(Application application) {
        List<Instance> instances = new ArrayList<>();
        for (int index = 0; index < application.operators().get(0).parallelism(); index++) {
            instances.add(Instance.of(application.id(), "op", index));
        }
        return instances;
    }
}
