package dev.slackline.flink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RescaleTest extends Mocked {
    private static final Duration LONG = Duration.ofMinutes(1);

    private Problem sized(int count, int write) {
        return measure()
                .problem()
                .withOperator("words", "count", op -> op.parallelism(count))
                .withOperator("words", "write", op -> op.parallelism(write));
    }

    private Rescale prepared(int width) {
        return flink.prepare(sized(width, width)).get(0);
    }

    private List<String> lowerBounds() {
        return List.of(mock.puts().get(mock.puts().size() - 1).split("lowerBound\":")).stream()
                .skip(1)
                .map(rest -> rest.substring(0, 1))
                .toList();
    }

    @Test
    void itSaysWhatRestartsAndThenChangesIt() {
        Rescale rescale = prepared(5);
        assertEquals(
                List.of(
                        "job \"words\" (j): all 5 subtasks restart, from checkpoint 7 of 1970-01-01T00:00:01Z or a later one",
                        "  Source: read: stays at 1",
                        "  count: 2 -> 5",
                        "  write: 2 -> 5"),
                rescale.description().subList(0, 4));
        assertTrue(rescale.description().get(4).contains("5 slots in place of 2, and the cluster lacks 1"));
        assertEquals(List.of(), mock.puts());

        assertEquals(Optional.empty(), rescale.apply(LONG));
        assertEquals(List.of(1, 5, 5), List.of(mock.source.width, mock.count.width, mock.sink.width));
    }

    @Test
    void aLowerBoundFallsButNeverRises() {
        prepared(5).apply(LONG);
        assertEquals(List.of("1", "2", "2"), lowerBounds());
        prepared(3).apply(LONG);
        assertEquals(List.of("1", "3", "3"), lowerBounds());
    }

    @Test
    void aPlanThatHoldsAlreadyRestartsNothing() {
        Problem sized = sized(3, 3);
        flink.prepare(sized).get(0).apply(LONG);
        Rescale again = flink.prepare(sized).get(0);
        assertFalse(again.restarts());
        assertEquals(Optional.empty(), again.apply(LONG));
        assertEquals(1, mock.puts().size());
    }

    @Test
    void aRescaleThatDoesNotHoldSaysWhy() {
        mock.grantsSlots = false;
        String narrow = prepared(3).apply(Duration.ZERO).orElseThrow();
        assertTrue(narrow.contains("runs at parallelism [1, 2, 2], not [1, 3, 3]"), narrow);

        Rescale rescale = prepared(3);
        mock.edit = reply -> mock.puts().size() > 1 ? reply.replace("'state':'RUNNING'", "'state':'FAILED'") : reply;
        String failed = rescale.apply(Duration.ofDays(1)).orElseThrow();
        assertTrue(failed.contains("it is FAILED"), failed);
    }

    @Test
    void aJobThatWasNotMeasuredOrHasChangedIsLeftAlone() {
        Problem sized = sized(3, 3);
        Problem handmade = sized.toBuilder()
                .applications(List.of(
                        sized.applications().get(0).toBuilder().description("").build()))
                .build();
        assertRefused("measure --flink", () -> flink.prepare(handmade));
        assertRefused(
                "not the problem's operators",
                () -> flink.prepare(sized.withOperator("words", "count", op -> op.description(""))));
        Rescale checked = flink.prepare(sized).get(0);
        mock.restart();
        assertRefused("since it was measured", () -> flink.prepare(sized));
        assertRefused("since it was checked", () -> checked.apply(LONG));
    }

    @Test
    void widthsThatFlinkWouldGetWrongAreRefused() {
        assertRefused("maxParallelism in Flink is 6000", () -> prepared(6001));
        assertRefused("need the same parallelism, not 2 and 4", () -> flink.prepare(sized(2, 4)));
    }

    @Test
    void aJobThatCannotRestartSafelyIsLeftAlone() {
        Problem sized = sized(3, 3);
        mock.edit = reply -> reply.replaceAll("'completed':.*", "'completed':null}}");
        assertRefused("no completed checkpoint", () -> flink.prepare(sized));
        mock.edit = reply -> reply;
        mock.failing = "checkpoints";
        mock.status = 404;
        assertRefused("no completed checkpoint", () -> flink.prepare(sized));
        mock.failing = "resource-requirements";
        mock.status = 500;
        assertRefused("adaptive", () -> flink.prepare(sized));
        mock.failing = "PUT";
        mock.status = 409;
        assertRefused(
                "HTTP 409: out of order", () -> flink.prepare(sized).get(0).apply(LONG));
    }

    @Test
    void aPlanThatKeepsTheWidthsReplacesARequestThatStillWaitsForSlots() {
        mock.grantsSlots = false;
        prepared(5).apply(Duration.ZERO);
        Problem kept = sized(2, 2);
        Rescale rescale = flink.prepare(kept).get(0);
        assertFalse(rescale.restarts());
        assertEquals(
                "Flink still holds a request for [1, 5, 5], which this one replaces.",
                rescale.description().get(1));
        assertEquals(Optional.empty(), rescale.apply(LONG));
        assertEquals(2, mock.count.asked);

        prepared(5).apply(Duration.ZERO);
        mock.restart();
        Rescale stale = flink.prepare(kept).get(0);
        assertTrue(stale.description().get(1).contains("measure the job again"));
        stale.apply(LONG);
        assertEquals(5, mock.count.asked);
    }

    @Test
    void aForwardEdgeBetweenSlotGroupsNeedsAllItsSlots() {
        mock.sink.slotGroup = "other";
        assertTrue(prepared(3).restarts());
        assertRefused("could differ while slots are short; add 2 first", () -> prepared(4));
    }
}
