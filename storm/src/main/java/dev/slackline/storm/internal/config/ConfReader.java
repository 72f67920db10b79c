package dev.slackline.storm.internal.config;

import dev.slackline.datasets.text.Durations;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads values from one of Storm's untyped maps. A bad value counts as absent, and leaves a warning. */
public final class ConfReader {
    static final String PREFIX = "slackline.";

    private final Map<?, ?> conf;
    private final String place;
    private final Collection<String> warnings;
    private final Set<String> asked = new HashSet<>();

    /** Warnings say whose map it is by {@code place}, such as "storm.yaml". */
    public ConfReader(Map<?, ?> conf, String place, Collection<String> warnings) {
        this.conf = conf;
        this.place = place;
        this.warnings = warnings;
    }

    /** The value of a key. The parser throws {@link IllegalArgumentException} with the reason, if the text will not do. */
    public <T> Optional<T> read(String key, Function<String, T> parser) {
        asked.add(key);
        Object value = conf.get(key);
        if (value == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(parser.apply(value.toString().strip()));
        } catch (IllegalArgumentException e) {
            warn(key + " = " + value, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Complains of each {@code slackline.*} key that nobody has asked for: a misspelling must not pass in silence. */
    public void refuseOtherKeys() {
        conf.keySet().stream()
                .map(String::valueOf)
                .filter(key -> key.startsWith(PREFIX) && !asked.contains(key) && !key.equals(SettingsOrigin.RECORD))
                .sorted()
                .forEach(key -> warn(key, "there is no such setting here"));
    }

    public void warn(String what, String reason) {
        warnings.add("Ignored " + what + " in " + place + ": " + reason);
    }

    public static Function<String, Double> number(double least, double most) {
        return text -> {
            String expected = "expected a number from " + StatusText.number(least) + " to " + StatusText.number(most);
            try {
                double value = Double.parseDouble(text);
                require(value >= least && value <= most, expected);
                return value;
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(expected, e);
            }
        };
    }

    public static int count(String text) {
        require(text.matches("\\d{1,9}"), "expected a whole number of 0 or more");
        return Integer.parseInt(text);
    }

    static Duration duration(String text) {
        return Durations.parse(text);
    }

    static boolean flag(String text) {
        return Boolean.parseBoolean(oneOf(List.of("true", "false")).apply(text));
    }

    static Function<String, String> oneOf(Collection<String> names) {
        return text -> {
            String name = text.toLowerCase(Locale.ROOT);
            require(names.contains(name), "expected one of " + String.join(", ", names));
            return name;
        };
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
