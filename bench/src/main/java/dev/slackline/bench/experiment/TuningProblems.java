package dev.slackline.bench.experiment;

import dev.slackline.datasets.Generator;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The generated problems on which the large neighbourhood search is tuned, each with an objective. */
final class TuningProblems {
    private static final List<String> FLEETS =
            List.of("fleet", "fleet-tight", "fleet-narrow", "fleet-acked", "fleet-rented");

    record Case(String group, Problem problem, Objective objective) {}

    private TuningProblems() {}

    static List<Case> all() {
        List<Case> cases = new ArrayList<>();
        long seed = 100;
        for (String figure : List.of("latency", "power", "traffic")) {
            for (String family : FLEETS) {
                for (int instances : new int[] {1000, 2500}) {
                    Problem problem = Generator.of(family)
                            .vertices(instances)
                            .seed(seed++)
                            .generate();
                    cases.add(new Case(figure, problem, Objective.parse(figure)));
                }
            }
        }
        for (int size : new int[] {300, 600}) {
            for (int resources : new int[] {3, 8}) {
                for (int largest : new int[] {25, 45, 65}) {
                    cases.add(new Case(
                            "packing", packing(size, resources, largest, seed++), Objective.parse("nodesUsed")));
                }
            }
        }
        for (int instances : new int[] {160, 320, 480, 640}) {
            Problem problem = Generator.of("fleet-tailored")
                    .vertices(instances)
                    .seed(seed++)
                    .generate();
            cases.add(new Case("tailored", problem, Objective.LATENCY));
        }
        return cases;
    }

    /** Items with independent, uniform demands, for nodes that have 100 of each resource. */
    private static Problem packing(int items, int resources, int largest, long seed) {
        Random random = new Random(seed);
        return Problem.builder()
                .application("items", application -> {
                    for (int item = 0; item < items; item++) {
                        application.operator("i" + item, operator -> {
                            for (int resource = 0; resource < resources; resource++) {
                                operator.demand("r" + resource, 1 + random.nextInt(largest));
                            }
                        });
                    }
                })
                .cluster(cluster -> cluster.nodes("bin", items, node -> {
                    for (int resource = 0; resource < resources; resource++) {
                        node.resource("r" + resource, 100);
                    }
                }))
                .build();
    }
}
