package dev.slackline.internal.measure;

import dev.slackline.model.InvalidInputException;

/** The check on every number that a user's rule gives. */
public final class Amounts {
    private static final double LARGEST = 1e100;

    private Amounts() {}

    public static boolean isValid(double value) {
        return value >= 0 && value <= LARGEST;
    }

    public static double checked(Object place, String what, double value) {
        if (!isValid(value)) {
            throw new InvalidInputException(place.toString(), what + " must be from 0 to 1e100, but is " + value);
        }
        return value + 0.0;
    }
}
