package dev.slackline.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/** The sample files, and short ways to read and write text. */
public final class Samples {
    public static final String PROBLEM = "version-1/problem.json";
    static final String RESULT = "version-1/result.json";
    public static final List<String> PROBLEMS =
            List.of(PROBLEM, "tasks.dot", "tasks.stg", "dagbench.json", "workflow.json", "topology.yaml");
    public static final List<String> EXAMPLES =
            List.of("wordcount.json", "topn.json", "critical-path.json", "tenants.json", "rules.json");

    private Samples() {}

    public static String text(String name) {
        try (InputStream in = Samples.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A sample with the first occurrence of some text replaced. */
    public static String edited(String name, String before, String after) {
        String text = text(name);
        int at = text.indexOf(before);
        return text.substring(0, at) + after + text.substring(at + before.length());
    }

    /** Options that give nodes to the samples which have none. */
    public static ReadOptions optionsFor(String name) {
        return name.equals("tasks.stg") || name.equals("workflow.json") ? twoNodes() : quiet().build();
    }

    static ReadOptions twoNodes() {
        return quiet().nodes(2).build();
    }

    private static ReadOptions.Builder quiet() {
        return ReadOptions.builder().warnings(unused -> {});
    }

    public static Problem read(String text) {
        return read(text, quiet().build());
    }

    public static Problem read(String text, ReadOptions options) {
        return read(text.getBytes(UTF_8), options);
    }

    public static Problem read(byte[] bytes, ReadOptions options) {
        return ProblemFiles.read(new ByteArrayInputStream(bytes), "in", options);
    }

    public static String written(Problem problem) {
        return written(out -> ProblemFiles.write(problem, out));
    }

    public static String written(TextFiles.Content content) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            content.writeTo(out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return out.toString(UTF_8);
    }

    /** The operators with their work, and the streams with their sizes. */
    static String outline(Problem problem) {
        StringBuilder text = new StringBuilder();
        problem.applications().get(0).operators().forEach(op -> text.append(op.id() + "=" + op.work() + " "));
        problem.applications()
                .get(0)
                .streams()
                .forEach(s -> text.append(s.from() + ">" + s.to() + "=" + s.size() + " "));
        return text.toString().replace(".0 ", " ").strip();
    }

    static void assertRefused(int line, String words, Executable reading) {
        String message = assertThrows(InvalidInputException.class, reading).getMessage();
        assertTrue(message.matches("in, line " + line + "[:,].*") && message.contains(words), message);
    }

    /** What must hold for any bytes: a problem that survives being written, or a refusal of one line. */
    static void assertProblemOrRefusal(byte[] bytes, ReadOptions options) {
        Problem problem;
        try {
            problem = read(bytes, options);
        } catch (InvalidInputException refusal) {
            assertClear(refusal);
            return;
        }
        String file = written(problem);
        assertEquals(file, written(read(file)));
    }

    static void assertPlacementOrRefusal(byte[] bytes) {
        try {
            ResultFiles.readPlacement(new ByteArrayInputStream(bytes), "in", Timing.EXCLUSIVE);
        } catch (InvalidInputException refusal) {
            assertClear(refusal);
        }
    }

    private static void assertClear(InvalidInputException refusal) {
        String message = refusal.getMessage();
        assertTrue(message.matches("(?s)in, (line [1-9]|cluster|problem).*"), message);
        assertFalse(message.chars().anyMatch(Character::isISOControl), message);
    }
}
