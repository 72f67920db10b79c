package dev.slackline.datasets.generator;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Four significant digits keep generated files readable. Loads go down and limits up, which only adds room. */
final class Rounding {
    private static final MathContext DOWN = new MathContext(4, RoundingMode.DOWN);
    private static final MathContext UP = new MathContext(4, RoundingMode.UP);

    private Rounding() {}

    static double down(double value) {
        return new BigDecimal(value, DOWN).doubleValue();
    }

    static double up(double value) {
        return new BigDecimal(value, UP).doubleValue();
    }
}
