package dev.slackline.datasets.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as flags and Storm settings give them. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(ms|s|m|min|h)");

    private Durations() {}

    /** Throws {@link IllegalArgumentException} with the reason, if the text is none. */
    public static Duration parse(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no duration; write it like 200ms, 1.5s or 2m");
        }
        Duration unit = switch (parts.group(2)) {
            case "ms" -> Duration.ofMillis(1);
            case "s" -> Duration.ofSeconds(1);
            case "h" -> Duration.ofHours(1);
            default -> Duration.ofMinutes(1);
        };
        BigDecimal nanos = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit.toNanos()));
        if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is longer than the limit of 292 years");
        }
        return Duration.ofNanos(nanos.longValue());
    }
}
