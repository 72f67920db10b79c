package dev.slackline.storm;

import java.math.BigDecimal;
import java.math.MathContext;

/** Figures as a status shows them. */
final class Text {
    private static final MathContext SIX_DIGITS = new MathContext(6);

    private Text() {}

    static String number(double value) {
        return new BigDecimal(value, SIX_DIGITS).stripTrailingZeros().toPlainString();
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
