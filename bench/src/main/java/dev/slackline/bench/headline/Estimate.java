package dev.slackline.bench.headline;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A mean, and the half-width of its 95% confidence interval, which is NaN if there were too few iterations. */
public record Estimate(double mean, double error) {
    /** Relative errors of independent runs add as squares. */
    Estimate over(Estimate unit) {
        double ratio = mean / unit.mean;
        return new Estimate(ratio, ratio * Math.hypot(error / mean, unit.error / unit.mean));
    }

    /** Reads the mean as nanoseconds. */
    public String asTime() {
        if (mean < 1e3) {
            return rounded(mean) + " ns";
        }
        if (mean < 1e6) {
            return rounded(mean / 1e3) + " µs";
        }
        return mean < 1e9 ? rounded(mean / 1e6) + " ms" : rounded(mean / 1e9) + " s";
    }

    String asRatio() {
        return rounded(mean) + "×" + (Double.isNaN(error) ? "" : " ± " + Math.round(100 * error / mean) + "%");
    }

    /** Three digits. */
    public static String rounded(double value) {
        BigDecimal digits = new BigDecimal(value, new MathContext(3)).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, digits.scale()) + "f", digits);
    }
}
