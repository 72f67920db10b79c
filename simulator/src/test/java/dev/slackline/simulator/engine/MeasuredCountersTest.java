package dev.slackline.simulator.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.MeasuredProblem;
import dev.slackline.NodeResult;
import dev.slackline.Slackline;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Application;
import dev.slackline.model.Counters;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Closes the circle: from a problem through the simulator's counters back to a problem. */
class MeasuredCountersTest {
    private static final int NODES = 3;

    /** Enough for the chance in one instance's counters to stay near 1%. */
    private static final double TUPLES_PER_INSTANCE = 20_000;

    /** A random problem, its graph without any figure, and a placement. */
    private record Case(Problem real, Problem bare, Placement placement) {}

    @Property(tries = 30, seed = "27")
    void theCountersOfASimulationGiveBackItsNodeLoads(@ForAll long seed) {
        Case drawn = draw(new SplittableRandom(seed));
        double tuples = Slackline.evaluate(drawn.real(), drawn.placement()).instances().stream()
                .mapToDouble(row -> row.rate())
                .average()
                .orElseThrow();
        double seconds = TUPLES_PER_INSTANCE / tuples;
        Engine engine = new Engine(drawn.real(), drawn.placement(), seed, 1000, 0);

        MeasuredProblem measured = Slackline.measure(drawn.bare(), countersAfter(seconds, engine));

        assertEquals(drawn.placement(), measured.running().orElseThrow());
        for (NodeResult node :
                Slackline.evaluate(measured.problem(), drawn.placement()).nodes()) {
            double simulated = engine.deployment.machine(node.id()).usage().secondsFull() / seconds;
            assertEquals(simulated, node.utilization(), 0.03 * simulated, node.id());
        }
    }

    @Property(tries = 200, seed = "27")
    void measuringAgainChangesNothing(@ForAll long seed) throws IOException {
        Case drawn = draw(new SplittableRandom(seed));
        List<Counters> counters = countersAfter(1, new Engine(drawn.real(), drawn.placement(), seed, 1000, 0));
        Problem once = Slackline.measure(drawn.bare(), counters).problem();
        assertEquals(text(once), text(Slackline.measure(once, counters).problem()));
    }

    private static List<Counters> countersAfter(double seconds, Engine engine) {
        engine.runUntil(seconds);
        return engine.deployment.executors.stream()
                .map(executor -> new Counters(
                        executor.instance,
                        executor.machine().node.id(),
                        seconds,
                        (double) executor.tuplesIn,
                        (double) executor.tuplesOut,
                        24.0 * (double) executor.tuplesOut,
                        executor.cpuSeconds + (double) executor.tuplesIn * executor.runtime.operator.waitTime(),
                        executor.cpuSeconds,
                        Double.NaN))
                .toList();
    }

    private static String text(Problem problem) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProblemFiles.write(problem, out);
        return out.toString(StandardCharsets.UTF_8);
    }

    private static Case draw(SplittableRandom random) {
        Application.Builder real = Application.builder("job");
        Application.Builder bare = Application.builder("job");
        Placement.Builder placement = Placement.builder();
        int operators = random.nextInt(2, 7);
        for (int k = 0; k < operators; k++) {
            int width = random.nextInt(1, 6);
            Operator.Builder operator = Operator.builder("o" + k).parallelism(width);
            bare.operator(operator.build());
            operator.work(random.nextDouble(1e-6, 1e-5))
                    .wait(random.nextBoolean() ? 0 : random.nextDouble(1e-5))
                    .selectivity(random.nextDouble(0.3, 1));
            if (k == 0) {
                operator.rate(100).partitions(random.doubles(12, 0.1, 1).boxed().toList());
            } else {
                addInputs(random, k, width, real, bare);
            }
            real.operator(operator.build());
            for (int index = 0; index < width; index++) {
                placement.assign(Instance.of("job", "o" + k, index), "n" + random.nextInt(NODES));
            }
        }
        Problem.Builder cluster = Problem.builder();
        for (int n = 0; n < NODES; n++) {
            cluster.node("n" + n, node -> node.speed(random.nextDouble(0.5, 2)));
        }
        return new Case(
                cluster.applications(List.of(real.build())).build(),
                cluster.applications(List.of(bare.build())).build(),
                placement.build());
    }

    private static void addInputs(
            SplittableRandom random, int receiver, int width, Application.Builder real, Application.Builder bare) {
        Grouping grouping = List.of(Grouping.values()).get(random.nextInt(Grouping.values().length));
        Stream.Builder stream =
                Stream.builder("o" + random.nextInt(receiver), "o" + receiver).grouping(grouping);
        bare.stream(stream.build());
        if (grouping == Grouping.FIELDS || grouping == Grouping.SHUFFLE) {
            if (random.nextBoolean()) {
                stream.hotShare(random.nextDouble(0.5));
            } else {
                stream.weights(random.doubles(width, 0.1, 1).toArray());
            }
        }
        if (random.nextInt(3) == 0) {
            String second = "o" + random.nextInt(receiver);
            bare.stream(second, "o" + receiver);
            real.stream(second, "o" + receiver);
        } else {
            stream.share(random.nextDouble(0.3, 1));
        }
        real.stream(stream.build());
    }
}
