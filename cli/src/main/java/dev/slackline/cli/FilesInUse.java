package dev.slackline.cli;

import dev.slackline.datasets.text.Links;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one command reads and writes. It refuses an output that is also an input or another output, however the
 * paths are spelt or linked, and whichever of the two is added first.
 */
final class FilesInUse {
    private static final Path DISCARDED = Path.of("/dev/null");

    private final Path standardInput;
    private final Path standardOutput;
    private final Set<Path> inputs = new LinkedHashSet<>();
    private final List<Path> outputs = new ArrayList<>();
    private List<String> arguments = List.of();

    /** Takes paths that lead to what the two streams are connected to. */
    FilesInUse(Path standardInput, Path standardOutput) {
        this.standardInput = standardInput;
        this.standardOutput = standardOutput;
    }

    void noteArguments(List<String> words) {
        arguments = words;
    }

    /** Whether the next argument names an input of the same folder and extension, as after {@code -o *.json}. */
    boolean mayBeFirstOfGlob(Path output) {
        return IntStream.range(1, arguments.size())
                .filter(at -> !arguments.get(at).startsWith("-")
                        && Path.of(arguments.get(at - 1)).equals(output))
                .mapToObj(at -> Path.of(arguments.get(at)))
                .anyMatch(next -> inputs.contains(next)
                        && Objects.equals(next.getParent(), output.getParent())
                        && extension(next).equals(extension(output)));
    }

    private static String extension(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("^[^.]*$|^.*\\.", "");
    }

    void addInput(@Nullable Path file) {
        if (file != null && inputs.add(file)) {
            outputs.forEach(output -> refuseIfSame(output, file));
        }
    }

    void addOutput(Path file) {
        if (isSame(target(file), DISCARDED)) {
            return;
        }
        refuseIfInput(file);
        if (outputs.stream().anyMatch(other -> isSame(target(file), target(other)))) {
            throw new InvalidInputException(nameOf(file), "two outputs would go there; give each its own file");
        }
        outputs.add(file);
    }

    void refuseIfInput(Path output) {
        inputs.forEach(input -> refuseIfSame(output, input));
    }

    /** A terminal or a pipe loses nothing by being both. */
    boolean replaces(Path output, Path input) {
        return Files.isRegularFile(target(output))
                && isSame(target(output), InputFlags.isStandardStream(input) ? standardInput : input);
    }

    /** Opening that file anew would erase what {@code >>} is to keep. */
    boolean isStandardOutput(Path file) {
        return InputFlags.isStandardStream(file) || (isSame(file, standardOutput) && !isSame(file, DISCARDED));
    }

    private void refuseIfSame(Path output, Path input) {
        if (replaces(output, input)) {
            throw new InvalidInputException(nameOf(output), "it is also an input; write to another file");
        }
    }

    private Path target(Path output) {
        return InputFlags.isStandardStream(output) ? standardOutput : output;
    }

    private static String nameOf(Path output) {
        return InputFlags.isStandardStream(output) ? "standard output" : output.toString();
    }

    private static boolean isSame(Path a, Path b) {
        try {
            boolean bothExist = Files.exists(a) && Files.exists(b);
            return bothExist ? Files.isSameFile(a, b) : Links.target(a).equals(Links.target(b));
        } catch (IOException missingFolder) {
            return a.equals(b);
        }
    }
}
