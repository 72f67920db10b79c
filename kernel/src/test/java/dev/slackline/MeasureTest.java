package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Counters;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.List;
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
    void aLaterMeasurementReplacesOnlyTheMeasuredBackground() {
        Problem declared = PAIR.withNode("n-0", node -> node.backgroundLoad(1).description("shared"));
        List<Counters> idle =
                List.of(row("read", 0, 0, 0, 3, 3), row("count", 0, 0, 0, 0, 0), row("count", 1, 0, 0, 0, 0));
        Problem once = Slackline.measure(declared, idle).problem();
        assertEquals(1.3, firstNode(once, idle).backgroundLoad(), 1e-9);
        assertEquals(1.3, firstNode(once, idle.subList(1, 3)).backgroundLoad(), 1e-9);

        Node busy = firstNode(once, List.of(READ, row("count", 0, 500, 0, 2, 2), row("count", 1, 500, 0, 2, 2)));
        assertEquals(1, busy.backgroundLoad(), 1e-9);
        assertEquals("shared", busy.description());
    }

    private static Node firstNode(Problem problem, List<Counters> counters) {
        return Slackline.measure(problem, counters)
                .problem()
                .cluster()
                .members()
                .get(0);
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

    @Test
    void anInstanceWithoutCpuTimeComputesAsTheOthersDo() {
        MeasuredProblem measured = Slackline.measure(
                PAIR, List.of(READ, row("count", 0, 500, 0, 8, 2), row("count", 1, 500, 0, 8, Double.NaN)));
        assertNames(measured, "no CPU time for instance 1");
        assertEquals(0.004, operator(measured, 1).work(), 1e-9);
        assertEquals(0.012, operator(measured, 1).waitTime(), 1e-9);
        assertEquals(
                0, measured.problem().applications().get(0).streams().get(0).hotShare());
    }

    @Test
    void aSourcesUnknownIntakeIsNotTakenAsNone() {
        MeasuredProblem measured = Slackline.measure(
                PAIR.withOperator("job", "read", op -> op.parallelism(2)),
                List.of(row("read", 0, 500, 500, 1, 1), row("read", 1, Double.NaN, 500, 1, 1)));
        assertNames(measured, "no count of tuples for instance 1");
        assertEquals(7, operator(measured, 0).rate());
        assertEquals(0.002, operator(measured, 0).work(), 1e-9);
    }

    @Test
    void otherFiguresThatAreUnknownOrImpossibleAreNamed() {
        Counters odd = new Counters(Instance.of("job", "count", 1), "n-1", 10, 500, 0, 0, Double.NaN, 2000, -1);
        MeasuredProblem measured = Slackline.measure(PAIR, List.of(READ, row("count", 0, 500, 0, 2, 2), odd));
        assertNames(measured, "no size of the state for instance 1");
        assertNames(measured, "no busy time for instance 1");
        assertNames(measured, "more CPU time than the window has for instance 1");
        assertEquals(0, operator(measured, 1).totalState());
    }
}
