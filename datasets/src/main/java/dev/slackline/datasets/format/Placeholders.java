package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flux's <code>${key}</code>, which is replaced in the text before that is parsed. Most of them set things that placement
 * does not need. So one without a value becomes a number between two private-use letters, which YAML takes for a word, and is missed only if it is used.
 */
final class Placeholders {
    /** SnakeYAML's own limit. */
    private static final int MOST_CHARS = 3 << 20;

    private static final String ENVIRONMENT = "ENV-";
    private static final String OPEN = "\uE000";
    private static final String CLOSE = "\uE001";
    private static final Pattern WRITTEN = Pattern.compile("\\$\\{([^{}$\"',\\r\\n]++)}");
    private static final Pattern LIST_ITEM = Pattern.compile("(.+)\\[(\\d{1,9})]");
    private static final Pattern UNSET = Pattern.compile(OPEN + "(\\d{1,9})" + CLOSE);

    private final ReadSettings options;
    private final Set<String> missed = new LinkedHashSet<>();
    private final List<String> unsetKeys = new ArrayList<>();
    private int firstMissedLine;

    Placeholders(ReadSettings options) {
        this.options = options;
    }

    String fill(Reader in) throws IOException {
        StringBuilder filled = new StringBuilder();
        Matcher placeholder = WRITTEN.matcher(Format.readUpTo(in, MOST_CHARS + 1));
        while (placeholder.find() && filled.length() <= MOST_CHARS) {
            String key = placeholder.group(1);
            String value = options.placeholder(key)
                    .or(() -> fromList(key))
                    .or(() -> fromEnvironment(key))
                    .orElseGet(() -> markUnset(key));
            placeholder.appendReplacement(filled, Matcher.quoteReplacement(value));
        }
        if (placeholder.appendTail(filled).length() > MOST_CHARS || in.read() >= 0) {
            throw Lines.refuse(1, "a Flux file may have 3,145,728 characters, and this one has more");
        }
        return filled.toString();
    }

    private String markUnset(String key) {
        unsetKeys.add(key);
        return OPEN + (unsetKeys.size() - 1) + CLOSE;
    }

    /** {@code hosts[1]} is {@code b} if {@code hosts} is {@code ["a", "b"]}. */
    private Optional<String> fromList(String key) {
        Matcher item = LIST_ITEM.matcher(key);
        if (!item.matches()) {
            return Optional.empty();
        }
        return options.placeholder(item.group(1))
                .map(String::strip)
                .filter(list -> list.startsWith("[") && list.endsWith("]"))
                .flatMap(list -> Arrays.stream(
                                list.substring(1, list.length() - 1).split(",", -1))
                        .skip(Integer.parseInt(item.group(2)))
                        .findFirst())
                .map(text -> text.strip().replaceFirst("^([\"'])(.*)\\1$", "$2"));
    }

    /** Only whole numbers, so that somebody else's file cannot copy a secret into an id or a message. */
    private static Optional<String> fromEnvironment(String key) {
        return Optional.ofNullable(
                        key.startsWith(ENVIRONMENT) ? System.getenv(key.substring(ENVIRONMENT.length())) : null)
                .filter(value -> value.matches("\\d{1,7}"));
    }

    private String keyOf(MatchResult unset) {
        int number = Integer.parseInt(unset.group(1));
        return number < unsetKeys.size() ? unsetKeys.get(number) : unset.group();
    }

    /** The text of a value, with its unset placeholders as the file has them. */
    String asWritten(Value value) {
        return UNSET.matcher(value.string()).replaceAll(unset -> Matcher.quoteReplacement("${" + keyOf(unset) + "}"));
    }

    static boolean isSet(Value value) {
        return !value.text().contains(OPEN);
    }

    /** Notes the unset placeholders in a value that matters, and returns whether it has none. */
    boolean need(Value value) {
        boolean complete = true;
        for (Matcher unset = UNSET.matcher(value.text()); unset.find(); complete = false) {
            firstMissedLine = missed.isEmpty() ? value.line() : firstMissedLine;
            missed.add(keyOf(unset));
        }
        return complete;
    }

    /** Names all that were needed at once, so that one more try is enough. */
    void refuseMissed() {
        if (!missed.isEmpty()) {
            throw Lines.refuse(
                    firstMissedLine,
                    "no value is set for ${" + Lines.printable(String.join("}, ${", missed)) + "}; give --set "
                            + Lines.printable(missed.iterator().next()) + "=VALUE or --properties FILE");
        }
    }
}
