package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats that a problem can be read from, and how to tell them apart. */
public enum Format {
    JSON,
    DOT,
    STG,
    DAGBENCH,
    WFCOMMONS,
    FLUX;

    /** One gigabit a second, in bytes. */
    static final double GIGABIT = 1.25e8;

    private static final int SAMPLE_CHARS = 1 << 16;

    public static List<String> names() {
        return Arrays.stream(values()).map(Format::toString).toList();
    }

    /** In DOT and STG, weights are times already. */
    double defaultBandwidth() {
        return this == DOT || this == STG ? 1 : GIGABIT;
    }

    /** Whether a file's own cluster comes with its bandwidths. */
    boolean spellsOutNodes() {
        return this == JSON || this == DAGBENCH;
    }

    public Problem read(BufferedReader text, ReadContext context) throws IOException {
        return switch (this) {
            case JSON -> JsonInput.parse(text, in -> new ProblemReader(in, context).problem());
            case DOT -> new DotReader(text, context).problem();
            case STG -> new StgReader(text, context).problem();
            case DAGBENCH -> JsonInput.parse(text, in -> new DagBenchReader(in, context).problem());
            case WFCOMMONS -> JsonInput.parse(text, in -> new WfCommonsReader(in, context).problem());
            case FLUX -> new FluxReader(text, context).problem();
        };
    }

    /** Returns the start of the text, and leaves it unread. */
    public static String peek(BufferedReader text) throws IOException {
        text.mark(SAMPLE_CHARS + 1);
        String sample = readUpTo(text, SAMPLE_CHARS);
        text.reset();
        if (sample.stripLeading().startsWith("```")) {
            throw Lines.refuse(1, "the text stands in a Markdown fence; remove the lines with ```");
        }
        return sample;
    }

    public static Format detect(BufferedReader text) throws IOException {
        String sample = peek(text);
        String content = sample.substring(skipComments(sample));
        if (content.isEmpty()) {
            throw Lines.refuse(
                    1,
                    sample.length() < SAMPLE_CHARS
                            ? "the file is empty"
                            : "it starts with too long a comment to tell its format; give --format");
        }
        char first = content.charAt(0);
        if (first == '{' || first == '[') {
            return ofJson(content);
        }
        if (first >= '0' && first <= '9') {
            return STG;
        }
        return ofKeywords(content)
                .orElseThrow(() -> Lines.refuse(
                        1,
                        "this looks like none of the formats " + String.join(", ", names())
                                + "; if it is one, give --format to learn what is wrong"));
    }

    /**
     * The format of a text that starts as a problem does, valid or not. Where {@link #detect} takes the nearest format, this
     * is empty for a result, a report, a table or a log.
     */
    public static Optional<Format> ofProblem(BufferedReader text) throws IOException {
        String sample = peek(text);
        String content = sample.substring(skipComments(sample));
        if (content.startsWith("{")) {
            List<String> keys = JsonInput.outerKeys(content).stream()
                    .map(key -> key.toLowerCase(Locale.ROOT))
                    .toList();
            boolean isProblem = Stream.of("applications", "cluster", "task_graph", "workflow")
                            .anyMatch(keys::contains)
                    && Stream.of("placement", "feasible").noneMatch(keys::contains);
            return isProblem ? Optional.of(ofJson(content)) : Optional.empty();
        }
        String countAndFirstTask = "\\d+\\h*(?:#.*)?\\R\\s*\\d+\\h+\\S+\\h+\\d";
        if (Pattern.compile(countAndFirstTask).matcher(content).lookingAt()) {
            return Optional.of(STG);
        }
        return content.startsWith("<") ? Optional.empty() : ofKeywords(content);
    }

    private static Optional<Format> ofKeywords(String content) {
        if (Pattern.compile("(?i)(?:strict|digraph|graph)\\b(?!\\s*:)")
                .matcher(content)
                .lookingAt()) {
            return Optional.of(DOT);
        }
        String fluxKey = "(?im)^ *+[\"']?(?:spouts|bolts|streams|components|includes|topologySource|config)[\"']? *+:";
        return Pattern.compile(fluxKey).matcher(content).find() ? Optional.of(FLUX) : Optional.empty();
    }

    private static Format ofJson(String content) {
        for (String key : JsonInput.outerKeys(content)) {
            switch (key.toLowerCase(Locale.ROOT)) {
                case "task_graph", "network" -> {
                    return DAGBENCH;
                }
                case "workflow", "schemaversion" -> {
                    return WFCOMMONS;
                }
                case "cluster" -> {
                    return JSON;
                }
                case "placement", "feasible" ->
                    throw Lines.refuse(1, "this is a result file, where a problem is needed");
                default -> {}
            }
        }
        return JSON;
    }

    static String readUpTo(Reader text, int mostChars) throws IOException {
        StringBuilder read = new StringBuilder();
        char[] chunk = new char[8192];
        for (int count = 0; count >= 0 && read.length() < mostChars; ) {
            count = text.read(chunk, 0, Math.min(chunk.length, mostChars - read.length()));
            read.append(chunk, 0, Math.max(0, count));
        }
        return read.toString();
    }

    private static int skipComments(String sample) {
        int at = 0;
        while (at < sample.length()) {
            if (sample.startsWith("/*", at)) {
                int end = sample.indexOf("*/", at + 2);
                at = end < 0 ? sample.length() : end + 2;
            } else if (sample.startsWith("//", at) || sample.startsWith("#", at)) {
                while (at < sample.length() && sample.charAt(at) != '\n' && sample.charAt(at) != '\r') {
                    at++;
                }
            } else if (Character.isWhitespace(sample.charAt(at))) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
