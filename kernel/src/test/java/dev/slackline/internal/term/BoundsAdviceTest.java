package dev.slackline.internal.term;

import static dev.slackline.internal.term.Sketches.shuffle;
import static dev.slackline.internal.term.Sketches.streams;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each proof that nothing fits, and what it says would help. */
class BoundsAdviceTest {
    @Test
    void advisesOnlyAParallelismThatWouldDivideTheInput() {
        for (Grouping whole : List.of(Grouping.ALL, Grouping.GLOBAL)) {
            assertAdvice("it takes a grouping that divides", fedWhole(whole, 1));
            assertAdvice("it takes parallelism 5,", fedWhole(whole, 0.6));
        }
    }

    @Test
    void provesThatAnOperatorCannotBePlacedAndSaysWhatWouldHelp() {
        assertAdvice("no node is eligible for \"a\"", single(op -> op.requires("gpu")));
        assertAdvice("it takes parallelism 4", single(op -> op.work(2.5).rate(1)));
        assertAdvice("it takes a maxPerNode of 1", single(op -> op.maxPerNode(0)));
        assertAdvice("one needs 3 more", single(op -> op.demand("memory", 13)));
        assertAdvice(
                "2 more nodes, or a maxPerNode of 4",
                single(op -> op.parallelism(7).maxPerNode(2)));
        assertAdvice(
                "1 more rack, or a maxPerRack of 3",
                single(op -> op.parallelism(3).maxPerRack(2)));
    }

    @Test
    void provesThatTheClusterIsTooSmallAndSaysByHowMuch() {
        assertAdvice("15 more, or 2 more nodes", single(op -> op.parallelism(7).demand("memory", 5)));
        assertAdvice(
                "room for 2 of that size; it takes 1 more node",
                single(op -> op.parallelism(3).demand("memory", 6)));
        assertAdvice(
                "2.4 more, or 3 more nodes",
                single(op -> op.parallelism(10).work(1).rate(4)));
        assertAdvice(
                "confined to the nodes of \"a\" need 15",
                single(op -> op.parallelism(3).demand("memory", 5).nodes(List.of("n-0"))));
        assertAdvice("9 times the bandwidth", streams(10, Sketches::plain, app -> shuffle(app, 100)));
    }

    @Test
    void provesThatAnApplicationAsksTooMuchAndSaysWhatWouldHelp() {
        List<String> both = List.of("a", "b");
        assertAdvice("sends 5 bytes a second", pair(6, app -> app.stream("a", "b", stream -> stream.size(50))));
        assertAdvice("must share one node", pair(6, app -> app.together(both)));
        assertAdvice(
                "both together and apart", pair(1, app -> app.together(both).apart(both)));
        assertAdvice(
                "1 more node",
                pair(1, app -> app.operator("c", op -> op.work(1)).apart(List.of("a", "b", "c"))));
        assertAdvice("takes at least 2 s", pair(1, app -> app.stream("a", "b").maxLatency(1.5)));
        assertAdvice("it takes parallelism 3", pair(1, app -> app.minThroughput(3)));
        assertAdvice(
                "at least 2 more nodes",
                streams(
                        2,
                        Sketches::plain,
                        app -> app.operator("a", op -> op.parallelism(8).work(1).rate(1))
                                .minThroughput(4)));
    }

    @Test
    void adviceIsWorkedOutForTheBusiestInstanceAndTheLargestNode() {
        assertAdvice(
                "needs 2 cores and may use 0.8; the cause is skew: instance 1 gets 50% of the operator's tuples, and it"
                        + " takes a grouping or a key that gives it at most 20%, or a node 2.5 times as fast",
                streams(
                        9,
                        Sketches::plain,
                        app ->
                                app
                                        .operator("a", op -> op.rate(4))
                                        .operator("b", op -> op.parallelism(3).work(1))
                                        .stream("a", "b", stream -> stream.weights(1, 2, 1))));
        assertAdvice(
                "no eligible node has the 5 of \"memory\" and 0.6 free cores",
                streams(
                                1,
                                node -> node.backgroundLoad(0.5).resource("memory", 10),
                                app -> app.operator(
                                        "a", op -> op.work(2).rate(0.3).demand("memory", 5)))
                        .node("bare", Sketches::plain));
        assertAdvice(
                "room for 4 of that size; it takes 3 more nodes like \"large\"",
                single(op -> op.parallelism(9).demand("memory", 6))
                        .node("large", node -> node.resource("memory", 17))
                        .nodes("small", 4, node -> node.resource("memory", 5)));
        assertAdvice("nodes may hold 4;", single(op -> op.parallelism(7).maxPerNode(2)));
        assertAdvice(
                "\"app\", its instances need 20 cores of speed 1 and the nodes have 8; it takes at least 2 more nodes",
                streams(
                        2,
                        node -> node.cores(3).speed(2).backgroundLoad(0.2),
                        app -> app.operator(
                                        "a", op -> op.parallelism(20).work(1).rate(4))
                                .minThroughput(20)));
    }

    @Test
    void aGroupThatCannotShareANodeIsNamedWithWhatItNeeds() {
        assertAdvice(
                "\"a\", \"b\" must share one node; add one that is eligible for them all and has their summed demands"
                        + " and 0.1 free cores",
                pair(6, app -> app.together(List.of("a", "b"))));
        assertAdvice(
                "its maxPerNode or maxPerRack forbids; raise that to 2",
                pair(
                        1,
                        app -> app.operator("c", op -> op.parallelism(2).maxPerNode(1))
                                .together(List.of("a", "c"))));
        assertAdvice(
                "must share one node",
                pair(
                        1,
                        app -> app.operator("c", op -> op.nodes(List.of("n-0")))
                                .operator("d", op -> op.nodes(List.of("n-1")))
                                .together(List.of("c", "d"))));
    }

    @Test
    void linksNarrowTheWidestLineOnlyIfEveryPairHasOne() {
        Problem problem =
                pair(6, app -> app.stream("a", "b", stream -> stream.size(5))).build();
        Cluster linked = problem.cluster().toBuilder()
                .link("n-0", "n-1", link -> link.bandwidth(0.25))
                .build();
        assertAdvice("no line carries more than 0.25", problem.toBuilder().cluster(linked));
        assertAdvice("no proof", problem.toBuilder().cluster(linked).node("third", Sketches::plain));
    }

    @Test
    void aLimitThatIsPassedOnlyByRoundOffProvesNothing() {
        double over = 1 + 1e-10;
        assertAdvice("no proof", single(op -> op.work(0.8 * over).rate(1)));
        assertAdvice("no proof", single(op -> op.demand("memory", 10 * over)));
        assertAdvice("no proof", pair(6, app -> app.stream("a", "b", stream -> stream.size(10 * over))));
        assertAdvice("no proof", pair(1, app -> app.stream("a", "b").maxLatency(2 / over)));
    }

    private static void assertAdvice(String part, Problem.Builder problem) {
        String message =
                new Bounds(Terms.compile(problem.build())).infeasibility().orElse("no proof");
        assertTrue(message.contains(part), message);
    }

    /** The operator b has one core of work that parallelism divides, and more that it does not. */
    private static Problem.Builder fedWhole(Grouping grouping, double cores) {
        return streams(
                2,
                Sketches::plain,
                app -> app
                        .operator("a", op -> op.rate(cores))
                        .operator("b", op -> op.rate(1).work(1))
                        .stream("a", "b", stream -> stream.grouping(grouping)));
    }

    private static Problem.Builder single(Consumer<Operator.Builder> fields) {
        return streams(2, node -> node.resource("memory", 10), app -> app.operator("a", fields));
    }

    private static Problem.Builder pair(double memory, Consumer<Application.Builder> fields) {
        return streams(
                2,
                node -> node.bandwidth(1).resource("memory", 10),
                app -> fields.accept(
                        app.operator("a", op -> op.work(1).rate(0.1).demand("memory", memory))
                                .operator("b", op -> op.work(1).demand("memory", memory))));
    }
}
