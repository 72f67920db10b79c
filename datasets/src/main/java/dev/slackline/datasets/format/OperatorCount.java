package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;

/** Refuses a file at the first operator too many. The model would too, but only with all of them in memory. */
public final class OperatorCount {
    /** A shorter file cannot list too many. */
    public static final long SUSPECT_BYTES = (long) Problem.MAX_INSTANCES * "{id:1},".length();

    private long listed;

    OperatorCount() {}

    /** Counts the operators of a text in a pass that keeps none, if its format allows that. */
    public static void scan(Reader text, Format format) throws IOException {
        if (format == Format.JSON || format == Format.DAGBENCH) {
            JsonInput.forEachListed(text, format == Format.JSON ? "operators" : "tasks", new OperatorCount()::add);
        }
    }

    void add(int line) {
        check(line, ++listed);
    }

    static void check(int line, long operators) {
        if (operators > Problem.MAX_INSTANCES) {
            throw Lines.refuse(
                    line,
                    String.format(
                            Locale.ROOT,
                            "the file has at least %,d operators; the limit is %,d instances",
                            operators,
                            Problem.MAX_INSTANCES));
        }
    }
}
