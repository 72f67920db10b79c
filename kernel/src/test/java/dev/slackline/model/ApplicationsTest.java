package dev.slackline.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ApplicationsTest {
    private static final Application FIRST =
            pair("first", 0.001, 10).maxLatency(1).minThroughput(20).build();
    private static final Application SECOND =
            pair("second", 0.004, 30).maxLatency(2).minThroughput(45).build();

    @Test
    void inSeriesTheFirstFeedsTheSecond() {
        Application merged = Applications.inSeries("both", FIRST, SECOND, stream -> stream.size(64));
        Stream joint = merged.streams().get(merged.streams().size() - 1);
        assertEquals(List.of("first.out", "second.in", 64.0), List.of(joint.from(), joint.to(), joint.size()));
        assertEquals(List.of(List.of("first.in", "first.out"), List.of("second.in", "second.out")), merged.together());
        assertEquals(OptionalDouble.of(3), merged.maxLatency());
        assertEquals(OptionalDouble.of(20), merged.minThroughput());
        assertEquals(0.010, place(merged).latency(), 1e-12);
        assertEquals(10, place(merged).applications().get(0).throughput());
    }

    @Test
    void sideBySideTheSlowerDecidesAndEveryPromiseHolds() {
        Application merged = Applications.sideBySide("both", List.of(FIRST, SECOND));
        assertEquals(OptionalDouble.of(1), merged.maxLatency());
        assertEquals(OptionalDouble.of(80), merged.minThroughput());
        assertEquals(0.008, place(merged).latency(), 1e-12);
    }

    @Test
    void anApplicationBesideItselfIsRefused() {
        assertThrows(InvalidInputException.class, () -> Applications.sideBySide("both", List.of(FIRST, FIRST)));
    }

    private static Application.Builder pair(String id, double work, double rate) {
        return Application.builder(id)
                .operator("in", op -> op.work(work).rate(rate))
                .operator("out", op -> op.work(work))
                .stream("in", "out")
                .stream("out", "in", stream -> stream.feedback(true))
                .together(List.of("in", "out"));
    }

    private static Result place(Application application) {
        Problem problem = Problem.builder()
                .variability(0)
                .contention(false)
                .application(application)
                .node("n", node -> {})
                .build();
        return Slackline.place(problem, Options.iterations(0));
    }
}
