package dev.slackline.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Range checks of single fields. A place is any object whose text names it, so that it costs nothing until needed. */
final class Checks {
    private static final int LONGEST_SHOWN = 200;

    private Checks() {}

    static double nonNegative(Object place, String field, double value) {
        return between(place, field, value, 0, "0 or more") + 0.0; // Turns -0.0 into 0.
    }

    /** Checks one entry of a map, such as the cost on a node. */
    static double nonNegative(Object place, String field, String key, double value) {
        return value >= 0 && value <= Magnitudes.LARGEST ? value + 0.0 : nonNegative(place, field + quote(key), value);
    }

    static double positive(Object place, String field, double value) {
        return between(place, field, value, Magnitudes.SMALLEST_DIVISOR, value > 0 ? "at least 1e-100" : "above 0");
    }

    static double atLeastOne(Object place, String field, double value) {
        return between(place, field, value, 1, "1 or more");
    }

    private static double between(Object place, String field, double value, double least, String leastInWords) {
        if (!Double.isFinite(value)) {
            throw refuse(place, field + " must be a finite number, but is " + value);
        }
        if (value < least) {
            throw refuse(place, field + " must be " + leastInWords + ", but is " + value);
        }
        if (value > Magnitudes.LARGEST) {
            throw refuse(place, field + " must be at most 1e100, so that no figure overflows, but is " + value);
        }
        return value;
    }

    static int count(Object place, String field, int value, int limit) {
        if (value < 1) {
            throw refuse(place, field + " must be 1 or more, but is " + value);
        }
        return SizeLimits.check(place, field, value, limit);
    }

    static int notNegativeCount(Object place, String field, int value) {
        if (value < 0) {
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
        return positive(place, field, value);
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
        SizeLimits.check(place, "the length of its id", id.length(), SizeLimits.ID_LENGTH);
        return id;
    }

    static InvalidInputException refuse(Object place, String reason) {
        return new InvalidInputException(place.toString(), reason).about(place);
    }

    static InvalidInputException refuse(Application application, Object part, String reason) {
        return refuse(part, reason).within(application.toString());
    }

    static String quote(String name) {
        return '"' + printable(name) + '"';
    }

    /** A name that keeps a message short, on one line and free of terminal commands. */
    static String printable(String name) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(name.length(), LONGEST_SHOWN); i++) {
            char c = name.charAt(i);
            if (Character.isISOControl(c)) {
                text.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                text.append(c);
            }
        }
        return name.length() > LONGEST_SHOWN ? text + "..." : text.toString();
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
