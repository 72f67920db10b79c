package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a caller can keep of an evaluator's figures and of a result. */
class FiguresAndStatesTest {
    private static final Problem PROBLEM = Problem.builder()
            .application("app", app -> app.operator("a", op -> op.work(1)))
            .node("slow", node -> node.lowerState(0.5, 0, 0))
            .node("fast", node -> node.speed(2).lowerState(0.5, 0, 0))
            .build();

    @Test
    void twoPricesAreComparedThroughACopyAndNeverAsOneView() {
        Heuristic comparing = search -> {
            Evaluator evaluator = search.evaluator();
            assertTrue(search.isBetter(evaluator.priceMove(0, 1).copy(), evaluator.priceMove(0, 0)));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> search.isBetter(evaluator.priceMove(0, 1), evaluator.priceMove(0, 0)));
            evaluator.move(0, 1);
        };
        assertEquals(
                0.5,
                Slackline.place(PROBLEM, Options.iterations(1).withHeuristic("own", comparing))
                        .latency());
    }

    @Test
    void aNodeThatIsOffHasNoState() {
        Placement given = Rows.of("a", "slow").toBuilder()
                .state("slow", 1)
                .state("fast", 1)
                .build();
        assertEquals(
                Map.of("slow", 1),
                Slackline.evaluate(PROBLEM, given).placement().states());
    }
}
