package dev.slackline.internal.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import org.junit.jupiter.api.Test;

class ShortfallTest {
    @Test
    void amountsKeepEveryDigitBeforeThePoint() {
        assertEquals("16384", Wording.number(16_384));
        assertEquals("17179869184", Wording.number(17_179_869_184.0));
        assertEquals("0.3333", Wording.number(1.0 / 3));
    }

    @Test
    void amountsDifferAndAddUp() {
        assertEquals(new Shortfall("16390.4", "16384", "6.4"), Shortfall.of(16_390.4, 16_384));
        assertEquals(new Shortfall("4.0001", "4", "0.0001"), Shortfall.of(4.0001, 4));
        assertEquals(new Shortfall("1.667", "1.333", "0.334"), Shortfall.of(5.0 / 3, 4.0 / 3));
        assertEquals(new Shortfall("0.25", "0", "0.25"), Shortfall.of(0.25, 0));
    }

    @Test
    void aProofStatesTheSupplyWithoutItsAllowanceForRoundOff() {
        Problem problem = Problem.builder()
                .application(
                        "a", app -> app.operator("x", op -> op.parallelism(3).demand("bytes", 6e9)))
                .nodes("n", 2, node -> node.resource("bytes", 8_589_934_592.0))
                .build();
        String message = Slackline.place(problem, Options.iterations(0))
                .violations()
                .get(0)
                .message();
        assertTrue(message.contains("have 17179869184; it takes at least 820130816 more"), message);
    }
}
