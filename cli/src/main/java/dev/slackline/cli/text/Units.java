package dev.slackline.cli.text;

import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Figures as people read them, the same in every locale. It avoids String.format, which is slow to start. */
public final class Units {
    private static final MathContext FOUR_DIGITS = new MathContext(4, RoundingMode.HALF_UP);
    private static final String[] PREFIXES = {"", "k", "M", "G", "T", "P"};

    private Units() {}

    /** Four significant digits, but every digit before the point, in groups of three. NaN is a dash. */
    public static String number(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "-" : "∞";
        }
        if (size >= 999.95 && size < 1e15) {
            StringBuilder digits = new StringBuilder(Long.toString(Math.round(size)));
            for (int at = digits.length() - 3; at > 0; at -= 3) {
                digits.insert(at, ',');
            }
            return (value < 0 ? "-" : "") + digits;
        }
        BigDecimal rounded = new BigDecimal(value, FOUR_DIGITS).stripTrailingZeros();
        return size >= 1e15 || size < 1e-6 ? rounded.toString() : rounded.toPlainString();
    }

    /** A fixed number of decimals, for columns of ratios. */
    public static String fixed(double value, int decimals) {
        return Math.abs(value) < 1e6
                ? new BigDecimal(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString()
                : number(value);
    }

    public static String seconds(double seconds) {
        if (Double.isNaN(seconds)) {
            return "-";
        }
        if (seconds == 0 || seconds >= 0.99995) {
            return number(seconds) + " s";
        }
        return seconds >= 0.00099995 ? number(seconds * 1e3) + " ms" : number(seconds * 1e6) + " µs";
    }

    /** With a decimal prefix, as in {@code 1.2 MB/s}. */
    public static String scaled(double value, String unit) {
        int prefix = 0;
        while (value >= 999.95 && prefix < PREFIXES.length - 1) {
            value /= 1000;
            prefix++;
        }
        return number(value) + " " + PREFIXES[prefix] + unit;
    }

    public static String rate(double perSecond) {
        return number(perSecond) + "/s";
    }

    public static String percent(double fraction) {
        return fixed(100 * fraction, 1) + "%";
    }

    /** As in {@code 1 node} and {@code 2 nodes}. */
    public static String count(long count, String noun) {
        return number((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** The value of a figure that an objective can name, in its unit. That of {@code throughput} is the strain. */
    public static String figure(String name, double value) {
        return switch (name) {
            case "latency", "meanLatency" -> seconds(value);
            case "power" -> scaled(value, "W");
            case "energy" -> scaled(value, "J");
            case "traffic", "crossRackTraffic" -> scaled(value, "B/s");
            case "cost" -> number(value) + "/h";
            case "throughput" -> "strain " + number(value);
            default -> number(value);
        };
    }

    /** The share of a value that its lower bound leaves open, as in {@code " (gap 4.2%)"}; nothing for a value of 0. */
    public static String gap(double value, double bound) {
        return value > 0 ? " (gap " + percent(Math.max(0, 1 - bound / value)) + ")" : "";
    }

    /** In exclusive timing, the figure that objectives call {@code power} is the energy. */
    public static String nameIn(Problem problem, String figure) {
        return figure.equals("power") && problem.timing() == Timing.EXCLUSIVE ? "energy" : figure;
    }
}
