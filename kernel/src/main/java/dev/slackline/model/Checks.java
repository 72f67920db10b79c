package dev.slackline.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Range checks of single fields. A place is any object whose text names it, so that it costs nothing until needed. */
final class Checks {
    private Checks() {}

    static double nonNegative(Object place, String field, double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw refuse(place, field + " must be a finite number of 0 or more, but is " + value);
        }
        return value + 0.0; // Turns -0.0 into 0.
    }

    static double positive(Object place, String field, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw refuse(place, field + " must be a finite number above 0, but is " + value);
        }
        return value;
    }

    static double atLeastOne(Object place, String field, double value) {
        if (!(value >= 1 && Double.isFinite(value))) {
            throw refuse(place, field + " must be a finite number of 1 or more, but is " + value);
        }
        return value;
    }

    static int atLeastOne(Object place, String field, int value) {
        if (!(value >= 1)) {
            throw refuse(place, field + " must be 1 or more, but is " + value);
        }
        return value;
    }

    static int notNegativeCount(Object place, String field, int value) {
        if (!(value >= 0)) {
            throw refuse(place, field + " must be 0 or more, but is " + value);
        }
        return value;
    }

    static double probability(Object place, String field, double value) {
        if (!(value >= 0 && value < 1)) {
            throw refuse(place, field + " must be 0 or more and under 1, but is " + value);
        }
        return value;
    }

    static double fraction(Object place, String field, double value) {
        if (!(value > 0 && value <= 1)) {
            throw refuse(place, field + " must be above 0 and at most 1, but is " + value);
        }
        return value;
    }

    static void powerRange(Object place, double idlePower, double maxPower) {
        if (maxPower < idlePower) {
            throw refuse(place, "maxPower " + maxPower + " is under idlePower " + idlePower);
        }
    }

    static String id(String place, String field, String id) {
        if (id.isEmpty()) {
            throw refuse(place, field + " must not be empty");
        }
        return id;
    }

    static InvalidInputException refuse(Object place, String reason) {
        return new InvalidInputException(place.toString(), reason);
    }

    static String quote(String name) {
        return '"' + name + '"';
    }

    static <B> B filled(B builder, Consumer<B> fields) {
        fields.accept(builder);
        return builder;
    }

    /** An unmodifiable copy that keeps the order. */
    static Map<String, Double> frozen(Map<String, Double> map) {
        return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }
}
