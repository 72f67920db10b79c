package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The kit must notice what is wrong, and say what and on which problem. */
class InvariantsTest {
    private static final Problem PAIR = Problem.builder()
            .application(
                    "pair", app -> app.operator("a", op -> op.work(1)).operator("b", op -> op.work(1)).stream("a", "b"))
            .cluster(cluster -> cluster.latency(5).nodes("n", 2, node -> {}))
            .build();
    private static final Result SPLIT =
            Slackline.place(PAIR, Options.iterations(0).withAlgorithm("round-robin"));

    @Test
    void aFalseFigureIsNoticed() {
        assertFails(
                "latency is 7.0 and should be 8.0",
                () -> Invariants.checkResult(PAIR.withOperator("pair", "a", op -> op.work(2)), SPLIT));
    }

    @Test
    void aMissedViolationIsNoticed() {
        assertFails(
                "feasible is true",
                () -> Invariants.checkResult(PAIR.withNode("n-0", node -> node.draining(true)), SPLIT));
    }

    @Test
    void aMissedOptimumIsNoticed() {
        assertFails("is 7.0 and should be 2.0", () -> Invariants.checkOptimal(PAIR, Objective.LATENCY, SPLIT));
    }

    @Test
    void aHeuristicThatDoesNotRepeatIsNoticed() {
        AtomicInteger calls = new AtomicInteger();
        Options options = Options.iterations(1)
                .withHeuristic("fickle", search -> search.evaluator().move(0, calls.getAndIncrement()));
        assertFails("a second call", () -> Invariants.check(PAIR, options));
    }

    @Test
    void aHeuristicThatThrowsIsNoticed() {
        Options options = Options.iterations(1)
                .withHeuristic("astray", search -> search.evaluator().move(0, 2));
        assertFails("IndexOutOfBoundsException", () -> Invariants.check(PAIR, options));
    }

    @Test
    void bruteForceRefusesWhatItCouldNeverFinish() {
        Problem large = Generator.of("layered").vertices(50).nodes(8).generate();
        assertThrows(IllegalArgumentException.class, () -> Invariants.checkOptimal(large, Objective.LATENCY, SPLIT));
    }

    private static void assertFails(String words, Executable check) {
        String message = assertThrows(AssertionError.class, check).getMessage();
        assertTrue(message.contains(words) && message.contains("\"id\": \"pair\""), message);
    }
}
