package dev.slackline.testkit;

import dev.slackline.datasets.Generator;
import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Cluster;
import dev.slackline.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The kernel changes its data structures for large clusters and graphs, which the other properties never reach. */
class LargeClusterTest implements Generated {
    @Provide
    Arbitrary<List<Walk.Step>> steps() {
        return Walk.steps(12);
    }

    @Provide
    Arbitrary<String> families() {
        return Arbitraries.of("layered", "series-parallel", "tenants");
    }

    @Property(tries = 25, seed = "1")
    void stepsAgreeWhenThereAreTooManyZonesToTabulate(
            @ForAll("wide") Problem given, @ForAll long start, @ForAll("steps") List<Walk.Step> steps) {
        Cluster.Builder cluster = given.cluster().toBuilder();
        for (int k = 0; k < 260; k++) {
            String rack = "r" + k % 5;
            double bandwidth = 1e5 + 1e3 * k;
            cluster.node("extra" + k, node -> node.rack(rack).bandwidth(bandwidth));
        }
        Problem problem = given.toBuilder().cluster(cluster.build()).build();
        Expect.that(Terms.compile(problem).network.zoneCount > 256, () -> "too few zones");
        Expect.about(problem, () -> new Walk(problem, start).take(steps));
    }

    /** Only on a graph of this size does a change reach so far that the rest is swept. */
    @Property(tries = 12, seed = "3")
    void stepsAgreeWhenAChangeFloodsTheGraph(
            @ForAll("families") String family,
            @ForAll boolean contention,
            @ForAll long seed,
            @ForAll("steps") List<Walk.Step> steps) {
        Problem problem = Generator.of(family)
                .vertices(200)
                .nodes(5)
                .contention(contention)
                .seed(seed)
                .generate();
        Expect.about(problem, () -> new Walk(problem, seed).take(steps));
    }

    @Property(tries = 30, seed = "2")
    void aSparseTallyCountsAsAMapDoes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int side = 100_000;
        CountMatrix tally = new CountMatrix(side, side, 16);
        Map<List<Integer>, Long> naive = new HashMap<>();
        for (int step = 0; step < 300; step++) {
            int row = random.nextInt(4) * (side / 3);
            int column = random.nextInt(4) * (side / 3);
            long amount = random.nextInt(-2, 3);
            Expect.same("a cell", naive.getOrDefault(List.of(row, column), 0L), tally.add(row, column, amount));
            Expect.same("a cell", naive.merge(List.of(row, column), amount, Long::sum), tally.get(row, column));
            if (random.nextInt(100) == 0) {
                tally.clear();
                naive.clear();
            }
        }
    }
}
