package dev.slackline.datasets.text;

import dev.slackline.model.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * Remembers the line on which each part of a problem stood. The model finds some faults only when all parts are there,
 * and then names the part; this turns it into a line.
 */
public final class Lines {
    private static final String LINE = "line ";
    private static final int LONGEST_SHOWN = 400;

    private final List<Object> parts = new ArrayList<>();
    private int[] lines = new int[64];

    public static InvalidInputException refuse(int line, String reason) {
        return new InvalidInputException(LINE + line, reason);
    }

    public static InvalidInputException unknown(int line, String kind, String name, Collection<String> known) {
        return InvalidInputException.unknown(LINE + line, kind, name, known);
    }

    public static boolean hasLine(InvalidInputException refusal) {
        return refusal.place().startsWith(LINE);
    }

    /** Puts a line before the place of a refusal that has none. */
    public static InvalidInputException at(int line, InvalidInputException refusal) {
        return hasLine(refusal) ? refusal : refusal.within(LINE + line);
    }

    /** Runs a step that concerns one line. */
    public static <T> T on(int line, Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidInputException refusal) {
            throw at(line, refusal);
        }
    }

    public static InvalidInputException repeated(int line, String key) {
        return refuse(line, "the key " + quote(key) + " is given twice; keep one");
    }

    public static String quote(String text) {
        return '"' + printable(text) + '"';
    }

    /** Text of a file, made fit for a message: short, on one line, and free of terminal commands. */
    public static String printable(String text) {
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return shown.replaceAll("\\p{Cc}", "?");
    }

    public <T> T note(int line, T part) {
        if (parts.size() == lines.length) {
            lines = Arrays.copyOf(lines, 2 * lines.length);
        }
        lines[parts.size()] = line;
        parts.add(part);
        return part;
    }

    /** Builds and notes the part that stands on a line. */
    public <T> T build(int line, Supplier<T> builder) {
        try {
            return note(line, builder.get());
        } catch (InvalidInputException refusal) {
            throw at(line, locate(refusal));
        }
    }

    /** Adds the line of the part at fault, if that is known. */
    public InvalidInputException locate(InvalidInputException refusal) {
        int index = refusal.part().map(parts::indexOf).orElse(-1);
        return index < 0 ? refusal : at(lines[index], refusal);
    }
}
