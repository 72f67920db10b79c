package dev.slackline.internal.term;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** What is needed, what there is and their difference, for a message. All have one precision, so they differ and add up. */
public record Shortfall(String needed, String available, String missing) {
    private static final int DIGITS = 4;
    private static final int DIGITS_OF_DIFFERENCE = 2;

    public static Shortfall of(double needed, double available) {
        if (!(needed > available && isPlain(needed) && (available == 0 || isPlain(available)))) {
            return new Shortfall(Wording.number(needed), Wording.number(available), Wording.number(needed - available));
        }
        int scale = Math.max(
                Math.max(0, scaleFor(needed - available, DIGITS_OF_DIFFERENCE)),
                scaleFor(available > 0 ? available : needed, DIGITS));
        BigDecimal more = BigDecimal.valueOf(needed).setScale(scale, RoundingMode.HALF_UP);
        BigDecimal less = BigDecimal.valueOf(available).setScale(scale, RoundingMode.HALF_UP);
        return new Shortfall(plain(more), plain(less), plain(more.subtract(less)));
    }

    /** Whether an amount is readable without an exponent, and a double holds all its digits before the point. */
    private static boolean isPlain(double amount) {
        return amount > 1e-7 && amount < 1e15;
    }

    /** The decimal places at which a value shows so many significant digits. */
    private static int scaleFor(double value, int digits) {
        return digits - 1 - (int) Math.floor(Math.log10(value));
    }

    private static String plain(BigDecimal amount) {
        return amount.stripTrailingZeros().toPlainString();
    }
}
