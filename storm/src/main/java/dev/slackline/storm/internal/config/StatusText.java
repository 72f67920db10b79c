package dev.slackline.storm.internal.config;

import java.math.BigDecimal;
import java.math.MathContext;

/** Figures as a status shows them. */
public final class StatusText {
    private static final MathContext SIX_DIGITS = new MathContext(6);
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private StatusText() {}

    public static String number(double value) {
        return new BigDecimal(value, SIX_DIGITS).stripTrailingZeros().toPlainString();
    }

    /** For an estimate. */
    public static String roughly(double value) {
        return new BigDecimal(value, THREE_DIGITS).stripTrailingZeros().toPlainString();
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
