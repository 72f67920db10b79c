package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flux's <code>${key}</code>, which is replaced in the text before that is parsed. Most of them set things that placement
 * does not need. So one without a value gets brackets that YAML takes for plain letters, and is missed only if it is used.
 */
final class Placeholders {
    /** SnakeYAML's own limit. */
    private static final int MOST_CHARS = 3 << 20;

    private static final String ENVIRONMENT = "ENV-";
    private static final String OPEN = "\uE000";
    private static final String CLOSE = "\uE001";
    private static final Pattern WRITTEN = Pattern.compile("\\$\\{([\\p{L}\\p{N}_./@-]++)}");
    private static final Pattern UNSET = Pattern.compile(OPEN + "([^" + OPEN + CLOSE + "]*+)" + CLOSE);

    private final ReadSettings options;
    private final Set<String> missed = new LinkedHashSet<>();
    private int firstMissedLine;

    Placeholders(ReadSettings options) {
        this.options = options;
    }

    String fill(Reader in) throws IOException {
        StringBuilder filled = new StringBuilder();
        Matcher placeholder = WRITTEN.matcher(Format.readUpTo(in, MOST_CHARS + 1));
        while (placeholder.find() && filled.length() <= MOST_CHARS) {
            String key = placeholder.group(1);
            String value =
                    options.placeholder(key).or(() -> fromEnvironment(key)).orElse(OPEN + key + CLOSE);
            placeholder.appendReplacement(filled, Matcher.quoteReplacement(value));
        }
        if (placeholder.appendTail(filled).length() > MOST_CHARS || in.read() >= 0) {
            throw Lines.refuse(1, "a Flux file may have 3,145,728 characters, and this one has more");
        }
        return filled.toString();
    }

    /** Only whole numbers, so that somebody else's file cannot copy a secret into an id or a message. */
    private static Optional<String> fromEnvironment(String key) {
        return Optional.ofNullable(
                        key.startsWith(ENVIRONMENT) ? System.getenv(key.substring(ENVIRONMENT.length())) : null)
                .filter(value -> value.matches("\\d{1,7}"));
    }

    static boolean isSet(Value value) {
        return !value.text().contains(OPEN);
    }

    /** Notes the unset placeholders in a value that matters, and returns whether it has none. */
    boolean need(Value value) {
        boolean complete = true;
        for (Matcher unset = UNSET.matcher(value.text()); unset.find(); complete = false) {
            firstMissedLine = missed.isEmpty() ? value.line() : firstMissedLine;
            missed.add(unset.group(1));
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
