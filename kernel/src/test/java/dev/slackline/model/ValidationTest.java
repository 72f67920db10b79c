package dev.slackline.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ValidationTest {
    private static Application.Builder chain() {
        return Application.builder("app")
                .operator("read", op -> op.rate(10))
                .operator("split", op -> op.parallelism(3))
                .operator("count", op -> {})
                .stream("read", "split")
                .stream("split", "count");
    }

    private static Cluster.Builder workers() {
        return Cluster.builder().nodes("w", 2, node -> {});
    }

    private static Problem problem(Application.Builder application, Cluster.Builder cluster) {
        return Problem.builder()
                .application(application.build())
                .cluster(cluster.build())
                .build();
    }

    private static void assertRefused(String words, Executable building) {
        String message = assertThrows(InvalidInputException.class, building).getMessage();
        assertTrue(message.contains(words), message);
    }

    private static void assertOperatorRefused(String words, Consumer<Operator.Builder> fields) {
        assertRefused(words, () -> problem(chain().operator("x", fields), workers()));
    }

    @Test
    void aCycleIsListedWithoutWhatLeadsToIt() {
        Stream back = Stream.builder("count", "split").build();
        var refusal = assertThrows(InvalidInputException.class, chain().stream(back)::build);
        assertEquals(
                "application \"app\", stream \"count\" -> \"split\": it closes the cycle split -> count -> split;"
                        + " remove one of these streams, or mark it as feedback",
                refusal.getMessage());
        assertSame(back, refusal.part().orElseThrow());
        assertRefused("cycle read -> read;", chain().stream("read", "read")::build);
    }

    @Test
    void feedbackClosesNoCycle() {
        assertEquals(
                3,
                chain().stream("count", "read", s -> s.feedback(true))
                        .build()
                        .streams()
                        .size());
    }

    @Test
    void aLongCycleNeedsNoStackAndGetsAShortMessage() {
        Application.Builder ring = Application.builder("ring");
        for (int k = 0; k < 100_000; k++) {
            ring.operator("v" + k, op -> {}).stream("v" + k, "v" + (k + 1) % 100_000);
        }
        assertRefused("v39 -> (99960 more) -> v0;", ring::build);
    }

    @Test
    void unknownNamesGetTheNearestKnownOne() {
        assertRefused("no operator \"spilt\"; did you mean \"split\"?", chain().stream("spilt", "count")::build);
        assertRefused("did you mean \"count\"?", chain().stream("read", "COUNT")::build);
        assertRefused("together: there is no operator \"zzz\"; the choices", chain().together(List.of("zzz"))::build);
        assertOperatorRefused("in costs, there is no node \"w-2\"", op -> op.cost("w-2", 1));
        assertOperatorRefused("in nodes, there is no node \"w1\"", op -> op.nodes(List.of("w", "w1")));
        assertRefused("no node \"x\"", workers().link("w-0", "x", link -> {})::build);
    }

    @Test
    void repeatedIdsAreRefused() {
        assertOperatorRefused("parallelism must be 1 or more", op -> op.parallelism(0));
        assertRefused("two operators have the id \"read\"", chain().operator("read", op -> {})::build);
        assertRefused("names \"read\" twice", chain().apart(List.of("read", "read"))::build);
        assertRefused("two nodes have the id \"w\"", workers().node("w", node -> {})::build);
        assertRefused("makes a node \"w-1\"", workers().node("w-1", node -> {})::build);
        assertRefused(
                "two applications", problem(chain(), workers()).toBuilder().application(chain().build())::build);
    }

    @Test
    void linksJoinTwoSingleNodesOnce() {
        assertRefused("counted group", workers().link("w", "w-0", link -> {})::build);
        assertRefused("linked twice", workers().link("w-0", "w-1", link -> {}).link("w-1", "w-0", link -> {})::build);
        assertRefused("two different nodes", () -> workers().link("w-0", "w-0", link -> {}));
    }

    @Test
    void weightsAndServiceLevelsMustMakeSense() {
        assertRefused("each of the 3 instances", chain().stream("read", "split", s -> s.weights(1, 2))::build);
        assertRefused("above 0", () -> chain().stream("read", "split", s -> s.weights(0, 0, 0)));
        assertRefused(
                "not with all",
                () -> chain().stream("read", "count", s -> s.weights(1).grouping(Grouping.ALL)));
        assertRefused("minThroughput needs", Application.builder("idle").minThroughput(1)::build);
    }

    @Test
    void magnitudesThatCouldOverflowAreRefused() {
        assertOperatorRefused("work must be at most 1e100", op -> op.work(1e308));
        assertOperatorRefused("finite", op -> op.demand("memory", Double.NaN));
        assertOperatorRefused("rate x service time", op -> op.rate(1e60).work(1e60));
        assertRefused("the rate that reaches it", chain().stream("read", "count", s -> s.share(1e100))::build);
        assertRefused(
                "rate x size",
                () -> problem(
                        chain().stream("count", "read", s -> s.feedback(true).size(1e100)), workers()));
        assertRefused(
                "slowest node",
                () -> problem(
                        chain().operator("x", op -> op.work(1e60)), workers().node("n", n -> n.speed(1e-60))));
        assertRefused(
                "least bandwidth",
                () -> problem(
                        chain().stream("read", "count", s -> s.size(1e60)),
                        workers().link("w-0", "w-1", link -> link.bandwidth(1e-60))));
    }

    @Test
    void sizesPastTheLimitsAreRefusedBeforeTheyAreSpeltOut() {
        assertOperatorRefused(
                "parallelism is 2,000,000,000; the limit is 2,000,000", op -> op.parallelism(2_000_000_000));
        assertOperatorRefused("number of instances", op -> op.parallelism(SizeLimits.INSTANCES));
        assertRefused("number of nodes", workers().nodes("more", SizeLimits.NODES, node -> {})::build);
        Application.Builder dense = chain().operator("x", op -> op.parallelism(1_000_000));
        Application.Builder choosy = chain();
        for (int k = 0; k < 5_001; k++) {
            dense.stream("read", "x");
            choosy.operator("v" + k, op -> op.cost("n", 1));
        }
        assertRefused("instances of each stream", () -> problem(dense, workers()));
        assertRefused(
                "operators with costs", () -> problem(choosy, Cluster.builder().nodes("n", 10_000, node -> {})));
    }

    @Test
    void namesStayOnOneLineInMessages() {
        assertRefused("operator \"a\\u000ab\"", () -> Operator.builder("a\nb").work(-1));
    }
}
