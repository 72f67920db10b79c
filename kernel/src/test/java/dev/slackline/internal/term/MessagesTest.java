package dev.slackline.internal.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each rule's violation word for word. The nodes n-0 and n-1 are in the rack "near", and far in its own. */
class MessagesTest {
    private static final List<String> BOTH = List.of("a", "b");

    @Test
    void aLimitOnASumNamesItsPlace() {
        assertSays(
                "2/1 Node \"n-0\" needs 2 of \"memory\" and has 1.",
                pair(op -> op.demand("memory", 1), app -> {}),
                0,
                0);
        assertSays(
                "1.2/0.8 Node \"n-1\" needs 1.2 usable cores and has 0.8.",
                pair(op -> op.work(0.6), app -> app.stream("a", "b")),
                1,
                1);
        assertSays(
                "200/100 Node \"n-0\" needs 200 bytes a second to receive and has 100.|200/100 Node \"n-1\" needs 200 bytes a second to send and has 100.",
                sending(200),
                1,
                0);
        assertSays(
                "8/5 Node \"n-1\" needs 8 bytes a second on its link to \"n-0\" and has 5.",
                with(
                        sending(8),
                        cluster -> cluster.link("n-0", "far", link -> link.bandwidth(1))
                                .link("n-0", "n-1", link -> link.bandwidth(5))),
                1,
                0);
    }

    @Test
    void aLinkBetweenRacksNamesItsDirection() {
        Problem problem = with(
                sending(8),
                cluster -> cluster.node("other", node -> node.rack("other"))
                        .rackLink("other", "far", link -> link.bandwidth(1))
                        .rackLink("near", "far", link -> link.bandwidth(5)));
        assertSays(
                "8/5 Rack \"near\" sends 8 bytes a second to rack \"far\", and their link carries 5.", problem, 0, 2);
        assertSays(
                "8/5 Rack \"far\" sends 8 bytes a second to rack \"near\", and their link carries 5.", problem, 2, 0);
    }

    @Test
    void aRuleThatCountsNamesItsOperatorsOnceForEachPlace() {
        assertSays(
                "2/1 Operators \"a\", \"b\" must share one node and are on 2.",
                pair(op -> {}, app -> app.together(List.of("a")).together(BOTH)),
                0,
                1);
        assertSays(
                "2/1 Operators \"a\", \"b\" must be apart and share node \"n-1\".",
                pair(op -> op.parallelism(2), app -> app.apart(BOTH)),
                0,
                1,
                1,
                2);
        assertSays(
                "2/1 Operators \"a\", \"b\" must be apart and share the rack of node \"n-0\".",
                pair(op -> op.parallelism(2), app -> app.apartRacks(BOTH)),
                0,
                2,
                1,
                1);
        assertSays(
                "2/1 Operators \"a\", \"b\" must be apart and share the rack of node \"n-0\".|2/1 Operators \"a\", \"b\" must be apart and share the rack of node \"far\".",
                pair(op -> op.parallelism(2), app -> app.apartRacks(BOTH)),
                0,
                2,
                1,
                2);
        assertSays(
                "2/1 Node \"n-1\" holds 2 instances of \"b\" and may hold 1.",
                pair(op -> op.parallelism(2).maxPerNode(1), app -> {}),
                0,
                1,
                1,
                1);
        assertSays(
                "2/1 The rack of node \"n-0\" holds 2 instances of \"a\" and may hold 1.",
                pair(op -> op.parallelism(2).maxPerRack(1), app -> {}),
                0,
                1,
                1,
                2);
    }

    @Test
    void aDrainingNodeIsCalledThat() {
        assertSays(
                "1/0 Operator \"b\" may not run on node \"far\", which is draining. Move it to an eligible node, such as \"n-0\".",
                pair(op -> op.parallelism(2), app -> {}).withNode("far", node -> node.draining(true)),
                0,
                1,
                2,
                2);
    }

    @Test
    void aServiceLevelNamesItsApplication() {
        assertSays(
                "0.5/0.25 Application \"app\" takes 0.5 s and may take 0.25 s.",
                pair(op -> op.work(0.5), app -> app.maxLatency(0.25)),
                0,
                1);
        assertSays(
                "3/2 Application \"app\" must be able to take 3 tuples a second and can take 2.",
                pair(op -> op.work(0.5), app -> app.minThroughput(3)),
                0,
                1);
    }

    @Test
    void fullSlotsCallForParallelismOrConcurrency() {
        Problem waiting = pair(op -> {}, app -> {})
                .withOperator("app", "a", op -> op.wait(8.0).concurrency(4));
        assertSays(
                "2/0.8 One thread of \"a\" holds 8 tuples at once and may hold 3.2; on that node it takes parallelism 3, or concurrency 10.",
                waiting,
                0,
                1);
        assertProof(
                "even on its fastest node one thread of \"a\" holds 8 tuples at once and may hold 3.2; it takes parallelism 3, or concurrency 10.",
                waiting);
        assertProof(
                "at the minThroughput of application \"app\", one thread of \"a\" is 1.5 times full; it takes parallelism 2.",
                pair(op -> op.wait(0.5), app -> app.minThroughput(3)));
    }

    @Test
    void aUsersRuleIsNamedWithItsMeasure() {
        Selection all = Selection.all();
        assertSays(
                "2/1 Rule \"own\" is broken on node \"n-0\", node \"n-1\" by \"app\": its instances are on 2 nodes and may be on 1.",
                hard(Measures.nodesOver(1, all)),
                0,
                1);
        assertSays(
                "2/0 Rule \"own\" is broken: its measure is 2 and must be 0.",
                hard(placement -> placement.nodeOf(1)),
                0,
                2);
        assertSays(
                "4/3 Rule \"own\" is broken on node \"n-1\" by \"app\": its instances take 4 and may take 3.",
                hard(Measures.sumOver(3, Scope.NODE, all, op -> 2)),
                1,
                1);
        assertSays(
                "4/3 Rule \"own\" is broken in rack \"near\" by \"app\": its instances take 4 and may take 3.",
                hard(Measures.sumOver(3, Scope.RACK, all, op -> 2)),
                0,
                1);
        assertProof(
                "some instance breaks rule \"own\" on every node that it may use.",
                hard(Measures.cost(all, (instance, node) -> 1)));
        assertEquals(
                Optional.empty(),
                new Bounds(Terms.compile(hard(
                                Measures.cost(all, (instance, node) -> node.id().equals("far") ? 0 : 1))))
                        .infeasibility());
    }

    @Test
    void aProofCountsWhatIsMissing() {
        assertProof(
                "\"a\", \"b\", \"c\", \"d\" need 4 racks to be apart and may use 2; it takes 2 more racks.",
                pair(
                        op -> {},
                        app -> app.operator("c", op -> {})
                                .operator("d", op -> {})
                                .apartRacks(List.of("a", "b", "c", "d"))));
        assertProof(
                "\"a\" has 9 instances and its eligible racks may hold 4; it takes 3 more racks, or a maxPerRack of 5.",
                pair(op -> op.parallelism(9).maxPerRack(2), app -> {}));
        assertProof(
                "the instances need 7 of \"memory\" and their nodes have 3; it takes at least 4 more, or 4 more nodes like \"n-0\".",
                pair(op -> op.parallelism(7).demand("memory", 0.5), app -> {}));
        assertProof(
                "no node is eligible for \"x\" of \"other\"; widen its nodes, drop a label from requires, or add such a node.",
                sending(1).toBuilder()
                        .application("other", app -> app.operator("x", op -> op.requires("gpu")))
                        .build());
    }

    @Test
    void aThreadIsTheSameViolationOnAnyNodeAndAnOverloadIsNot() {
        Problem problem = pair(op -> op.work(1.6), app -> {});
        List<ViolationRecord> here = violations(problem, 0, 2);
        List<ViolationRecord> there = violations(problem, 1, 2);
        assertEquals(here.get(0).subject(), there.get(0).subject());
        assertNotEquals(here.get(1).subject(), there.get(1).subject());
        assertEquals(2, here.get(0).ratio());
        assertEquals(3, violations(hard(placement -> 2), 0, 0).get(0).ratio());
    }

    private static void assertSays(String expected, Problem problem, int... nodeOf) {
        assertEquals(
                expected,
                violations(problem, nodeOf).stream()
                        .map(found -> Wording.number(found.needed()) + "/" + Wording.number(found.available()) + " "
                                + found.message())
                        .collect(Collectors.joining("|")));
    }

    private static void assertProof(String expected, Problem problem) {
        assertEquals(
                Optional.of("No placement can fit: " + expected), new Bounds(Terms.compile(problem)).infeasibility());
    }

    private static List<ViolationRecord> violations(Problem problem, int... nodeOf) {
        Graph graph = Terms.compile(problem);
        return Terms.violations(new Evaluation(graph).reset(nodeOf, new int[graph.nodes.count], graph.vertices));
    }

    private static Problem hard(Measure measure) {
        return sending(0).toBuilder().rule(UserRule.hard("own", measure)).build();
    }

    private static Problem sending(double bytes) {
        return pair(op -> {}, app -> app.stream("a", "b", stream -> stream.size(bytes)));
    }

    private static Problem with(Problem problem, Consumer<Cluster.Builder> change) {
        Cluster.Builder cluster = problem.cluster().toBuilder();
        change.accept(cluster);
        return problem.toBuilder().cluster(cluster.build()).build();
    }

    /** The operator a gets a tuple a second. */
    private static Problem pair(Consumer<Operator.Builder> each, Consumer<Application.Builder> more) {
        return Sketches.streams(
                        2,
                        node -> node.rack("near").resource("memory", 1).bandwidth(100),
                        app -> more.accept(app.operator("a", each.andThen(op -> op.rate(1)))
                                .operator("b", each)))
                .node("far", node -> node.rack("far").resource("memory", 1))
                .build();
    }
}
