package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What violations name and advise. Instances go in turn to n-0 and n-1, of one rack. */
class ViolationsTest {
    @Test
    void theBusiestThreadIsNamedWithTheSkewThatCausesIt() {
        Violation thread = only(
                "thread",
                app -> app
                        .operator("a", op -> op.rate(4))
                        .operator("b", op -> op.parallelism(3).work(1))
                        .stream("a", "b", stream -> stream.weights(1, 2, 1)));
        assertEquals(List.of(Optional.of("b"), OptionalInt.of(1)), List.of(thread.operator(), thread.instance()));
        assertSays(thread, "\"b\" needs 2 cores and may use 0.8", "skew: instance 1 gets 50%", "at most 20%");
        assertEquals(-1, thread.message().indexOf("parallelism"));
    }

    @Test
    void noParallelismIsAdvisedAgainstABroadcast() {
        Violation thread = only(
                "thread",
                app -> app.operator("a", op -> op.rate(1)).operator("b", op -> op.work(1)).stream(
                        "a", "b", stream -> stream.grouping(Grouping.ALL)));
        assertSays(thread, "it takes a grouping that divides its input");
    }

    @Test
    void aResourceIsNamedWithWhatIsLacking() {
        Violation resource = only("resource", app -> app.operator("a", op -> op.demand("memory", 1000.21)));
        assertEquals(Optional.of("memory"), resource.resource());
        assertSays(
                resource,
                "\"n-0\" needs 1000.2 of \"memory\" and has 100.",
                "No placement can fit",
                "one needs 900.2 more");
    }

    @Test
    void anEligibleNodeIsSuggestedIfThereIsOne() {
        assertSays(
                only("eligibility", app -> app.operator("a", op -> op.nodes(List.of("n-1")))),
                "\"a\" may not run on node \"n-0\". Move",
                "such as \"n-1\"");
        assertSays(only("eligibility", app -> app.operator("a", op -> op.requires("gpu"))), "No node is eligible");
    }

    @Test
    void aRackIsReportedOnce() {
        assertSays(
                only(
                        "maxPerRack",
                        app -> app.operator("a", op -> op.parallelism(4).maxPerRack(3))),
                "holds 4 instances of \"a\" and may hold 3");
    }

    @Test
    void onlyTheOperatorsThatShareANodeAreNamed() {
        assertSays(
                only(
                        "apart",
                        app -> app.operator("a", op -> {})
                                .operator("b", op -> {})
                                .operator("c", op -> {})
                                .apart(List.of("a", "b", "c"))),
                "\"a\", \"c\" must be apart and share node \"n-0\"");
    }

    @Test
    void veryLargeAndVerySmallNumbersGetAnExponent() {
        assertSays(
                only("maxLatency", app -> app.operator("a", op -> op.work(2e12)).maxLatency(5e-8)),
                "takes 2E+12 s and may take 5E-8 s");
    }

    private static Violation only(String rule, Consumer<Application.Builder> application) {
        Problem problem = Problem.builder()
                .application("app", application)
                .nodes("n", 2, node -> node.resource("memory", 100))
                .build();
        List<Violation> found =
                Slackline.place(problem, Options.iterations(0).withAlgorithm("round-robin")).violations().stream()
                        .filter(violation -> violation.rule().equals(rule))
                        .toList();
        assertEquals(1, found.size(), found::toString);
        return found.get(0);
    }

    private static void assertSays(Violation violation, String... phrases) {
        for (String phrase : phrases) {
            assertTrue(violation.message().contains(phrase), violation::message);
        }
    }

    @Test
    void theReferenceAgreesOnOperatorsWithOnlyCostsAndOnSaturatedQueues() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app.maxLatency(1)
                                .operator(
                                        "a", op -> op.parallelism(2).rate(2000).cost("gpu", 0.001)))
                .cluster(cluster ->
                        cluster.maxUtilization(1).nodes("pi", 1, node -> {}).nodes("gpu", 1, node -> {}))
                .build();
        Result dealt = Invariants.check(problem, Options.iterations(0).withAlgorithm("round-robin"));
        assertEquals(
                List.of("eligibility", "thread"),
                dealt.violations().stream().map(Violation::rule).toList());
    }
}
