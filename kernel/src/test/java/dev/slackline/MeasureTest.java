package dev.slackline;

import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MeasureTest {
    private static final Problem PAIR = Problem.builder()
            .application(
                    "job",
                    app -> app
                            .operator("read", op -> op.rate(7).work(0.5))
                            .operator("count", op -> op.parallelism(2).work(0.25))
                            .stream("read", "count", s -> s.grouping(Grouping.FIELDS)))
            .nodes("n", 2, node -> node.cores(4))
            .build();
    private static final Counters READ = row("read", 0, 0, 1000, 1, 1);

    private static Counters row(String operator, int index, double in, double out, double busy, double cpu) {
        return new Counters(Instance.of("job", operator, index), "n-" + index, 10, in, out, 8 * out, busy, cpu, 50);
    }

    private static Operator operator(MeasuredProblem measured, int position) {
        return measured.problem().applications().get(0).operators().get(position);
    }

    private static void assertNames(MeasuredProblem measured, String text) {
        assertTrue(measured.notes().toString().contains(text), measured.notes()::toString);
    }

    @Property(tries = 300, seed = "27")
    void theCountersOfARandomProblemGiveBackItsLoads(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Application.Builder real = Application.builder("job");
        Application.Builder bare = Application.builder("job");
        Placement.Builder placement = Placement.builder();
        int operators = random.nextInt(2, 8);
        for (int k = 0; k < operators; k++) {
            int width = random.nextInt(1, 7);
            Operator.Builder operator = Operator.builder("o" + k).parallelism(width);
            bare.operator(operator.build());
            operator.work(random.nextDouble(1e-6, 1e-5))
                    .wait(random.nextDouble(1e-5))
                    .selectivity(random.nextDouble(0.1, 1));
            if (k == 0) {
                operator.rate(100).partitions(random.doubles(12, 0.1, 1).boxed().toList());
            } else {
                Grouping grouping = List.of(Grouping.values()).get(random.nextInt(Grouping.values().length));
                Stream.Builder stream =
                        Stream.builder("o" + random.nextInt(k), "o" + k).grouping(grouping);
                bare.stream(stream.build());
                if (grouping == Grouping.FIELDS || grouping == Grouping.SHUFFLE) {
                    if (random.nextBoolean()) {
                        stream.hotShare(random.nextDouble(0.5));
                    } else {
                        stream.weights(random.doubles(width, 0.1, 1).toArray());
                    }
                }
                if (random.nextInt(3) == 0) {
                    // Counters do not tell two inputs apart, so these keep the declared proportion.
                    String second = "o" + random.nextInt(k);
                    bare.stream(second, "o" + k);
                    real.stream(second, "o" + k);
                } else {
                    stream.share(random.nextDouble(0.2, 1));
                }
                real.stream(stream.build());
            }
            real.operator(operator.build());
            for (int index = 0; index < width; index++) {
                placement.assign(Instance.of("job", "o" + k, index), "n" + random.nextInt(3));
            }
        }
        Problem.Builder cluster = Problem.builder();
        for (int n = 0; n < 3; n++) {
            cluster.node("n" + n, node -> node.speed(random.nextDouble(0.5, 2)));
        }
        Application truth = real.build();
        Result expected =
                Slackline.evaluate(cluster.applications(List.of(truth)).build(), placement.build());
        List<Counters> counters = new ArrayList<>();
        for (InstanceResult row : expected.instances()) {
            Operator operator = truth.operators()
                    .get(Integer.parseInt(row.instance().operator().substring(1)));
            double seconds = random.nextDouble(30, 60);
            double in = row.rate() * seconds;
            double out = in * operator.selectivity();
            counters.add(new Counters(
                    row.instance(),
                    row.node(),
                    seconds,
                    in,
                    out,
                    out,
                    row.fill() * seconds,
                    row.busy() * seconds,
                    NaN));
        }

        MeasuredProblem measured =
                Slackline.measure(cluster.applications(List.of(bare.build())).build(), counters);

        assertEquals(List.of(), measured.notes());
        List<NodeResult> nodes = measured.running().orElseThrow().nodes();
        for (int n = 0; n < nodes.size(); n++) {
            double load = expected.nodes().get(n).load();
            assertEquals(load, nodes.get(n).load(), 0.03 * load);
        }
        for (int k = 0; k < operators; k++) {
            assertEquals(
                    truth.operators().get(k).waitTime(), operator(measured, k).waitTime(), 1e-12);
        }
    }

    @Test
    void aKeyThatCostsMoreCountsAsHotter() {
        MeasuredProblem measured =
                Slackline.measure(PAIR, List.of(READ, row("count", 0, 500, 0, 7, 6), row("count", 1, 500, 0, 3, 2)));
        Stream stream = measured.problem().applications().get(0).streams().get(0);
        assertEquals(0.5, stream.hotShare(), 1e-9);
        assertEquals(8, stream.size(), 1e-9);
        assertEquals(100, operator(measured, 0).rate(), 1e-9);
        assertEquals(0.008, operator(measured, 1).work(), 1e-9);
        assertEquals(0.002, operator(measured, 1).waitTime(), 1e-9);
        assertEquals(100, operator(measured, 1).totalState());
    }

    @Test
    void aMissingInstanceIsNotTakenAsIdle() {
        MeasuredProblem measured = Slackline.measure(PAIR, List.of(READ, row("count", 0, 500, 0, 2, 2)));
        assertNames(measured, "no counters for instance 1");
        assertEquals(
                1, measured.problem().applications().get(0).streams().get(0).share());
        assertEquals(0.004, operator(measured, 1).work(), 1e-9);
        assertTrue(measured.running().isEmpty());
    }

    @Test
    void countersThatRestartedAreNotUsed() {
        MeasuredProblem measured =
                Slackline.measure(PAIR, List.of(READ, row("count", 0, -90, 0, 2, 2), row("count", 1, 5, 0, -2, 2)));
        assertNames(measured, "counters that restarted for instances 0, 1");
        assertEquals(0.25, operator(measured, 1).work());
    }

    @Test
    void anIdleWindowKeepsRatesAndCosts() {
        MeasuredProblem measured = Slackline.measure(
                PAIR, List.of(row("read", 0, 0, 0, 3, 3), row("count", 0, 0, 0, 0, 0), row("count", 1, 0, 0, 0, 0)));
        assertNames(measured, "\"read\": it saw no tuples");
        assertEquals(7, operator(measured, 0).rate());
        assertEquals(0.25, operator(measured, 1).work());
        assertEquals(0.3, measured.problem().cluster().members().get(0).backgroundLoad(), 1e-9);
    }

    @Test
    void skewThatNoFieldCanGiveIsNamed() {
        Problem forward = PAIR.withStream("job", "read", "count", s -> s.grouping(Grouping.FORWARD));
        assertNames(
                Slackline.measure(forward, List.of(READ, row("count", 0, 500, 0, 6, 6), row("count", 1, 500, 0, 2, 2))),
                "used 0.600 cores, but has 0.400");
    }

    @Test
    void countersOfAnotherProblemAreRefused() {
        for (Counters wrong :
                List.of(READ, row("read", 1, 0, 1, 1, 1), row("write", 0, 1, 1, 1, 1), row("count", 2, 1, 1, 1, 1))) {
            assertThrows(InvalidInputException.class, () -> Slackline.measure(PAIR, List.of(READ, wrong)));
        }
    }
}
