package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.assertBalanced;
import static dev.slackline.simulator.Fixtures.dealt;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.seconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import dev.slackline.simulator.engine.Engine;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random graphs, often overloaded and with tiny queues, so that workers block, move and die in every state. */
class ConservationTest {
    private static final List<Grouping> GROUPINGS = List.of(Grouping.values());

    private static Problem randomProblem(SplittableRandom random) {
        Application.Builder application = Application.builder("a");
        int operators = random.nextInt(1, 7);
        for (int k = 0; k < operators; k++) {
            double rate = k == 0 ? 100 : 0;
            application.operator(
                    "op" + k,
                    op -> op.parallelism(random.nextInt(1, 4))
                            .rate(rate)
                            .work(random.nextInt(3) * 0.01)
                            .state(random.nextInt(2) * 100)
                            .selectivity(random.nextDouble(2)));
            for (int streams = k == 0 ? 0 : random.nextInt(1, 3); streams > 0; streams--) {
                application.stream(
                        "op" + random.nextInt(k),
                        "op" + k,
                        stream -> stream.size(random.nextInt(30))
                                .grouping(GROUPINGS.get(random.nextInt(GROUPINGS.size()))));
            }
        }
        application.stream(
                "op" + (operators - 1), "op0", stream -> stream.feedback(true).size(5));
        return Problem.builder()
                .variability(random.nextDouble(2))
                .application(application.build())
                .cluster(cluster ->
                        cluster.latency(random.nextInt(2) * 0.01).nodes("n", 3, node -> node.bandwidth(2000)))
                .build();
    }

    private static String[] randomNodes(SplittableRandom random) {
        return random.ints(7, 0, 3).mapToObj(k -> "n-" + k).toArray(String[]::new);
    }

    @Property(tries = 200, seed = "1")
    void everyTupleIsAccountedForThroughMovesRescalesAndOutagesAndNoneIsStranded(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = randomProblem(random);
        Engine engine = new Engine(problem, dealt(problem, randomNodes(random)), seed, random.nextInt(1, 6), 0.1);
        for (int step = 1; step <= 20; step++) {
            engine.runUntil(step * 0.25);
            if (random.nextBoolean()) {
                engine.setDown("n-" + random.nextInt(3), random.nextInt(3) == 0);
            } else {
                int rescaled =
                        random.nextInt(problem.applications().get(0).operators().size());
                problem = problem.withOperator("a", "op" + rescaled, op -> op.parallelism(random.nextInt(1, 5)));
                engine.redeploy(problem, dealt(problem, randomNodes(random)));
            }
            assertBalanced(new TupleCounts(engine.tupleTotals()));
        }
        engine.setRate("a", "op0", 0);
        engine.runUntil(1e6);
        assertBalanced(new TupleCounts(engine.tupleTotals()));
        assertEquals(0, engine.tupleTotals().pending());
    }

    @Property(tries = 100, seed = "2")
    void withoutOutagesEveryAcceptedTupleIsCompletedInTheEnd(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = randomProblem(random);
        Scenario scenario = seconds(10_000)
                .seed(seed)
                .queueCapacity(random.nextInt(1, 6))
                .trace(Trace.builder().rate(3, "a", "op0", 0).build())
                .build();
        Simulation simulation = Simulator.run(problem, dealt(problem, randomNodes(random)), scenario);
        TupleCounts tuples = simulation.tuples();
        assertTrue(tuples.processed() > 0);
        assertEquals(0, tuples.lost() + tuples.pending());
        assertEquals(
                (double) (tuples.offered() - tuples.refused()),
                first(simulation).throughput() * 10_000,
                1e-6);
    }
}
