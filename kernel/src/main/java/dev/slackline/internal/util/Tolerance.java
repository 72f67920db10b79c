package dev.slackline.internal.util;

/** The model's two comparisons, which forgive round-off. */
public final class Tolerance {
    public static final double RELATIVE = 1e-9;

    private Tolerance() {}

    /** Whether a value is above a limit by more than round-off, so that 0.1 + 0.2 fits in 0.3. */
    public static boolean exceeds(double value, double limit) {
        return value > limit * (1 + RELATIVE);
    }

    /** Orders two figures that are not negative; 0 is a tie. */
    public static int compare(double a, double b) {
        return exceeds(a, b) ? 1 : exceeds(b, a) ? -1 : 0;
    }
}
