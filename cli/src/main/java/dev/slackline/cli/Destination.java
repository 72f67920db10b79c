package dev.slackline.cli;

import dev.slackline.datasets.TextFiles;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file to write whole or not at all, or standard output for {@code -}. It is checked before the work, not after. */
final class Destination {
    private final Terminal terminal;
    private final @Nullable Path file;

    private Destination(Terminal terminal, @Nullable Path file) {
        this.terminal = terminal;
        this.file = file;
    }

    /** Refuses a file that cannot be written, or that is one of the inputs. No file means standard output. */
    static Destination of(Terminal terminal, @Nullable Path file, List<Path> inputs) {
        if (file == null || InputFlags.isStandardStream(file)) {
            return new Destination(terminal, null);
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new InvalidInputException(file.toString(), "it is a folder, not a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException(file.toString(), "its folder does not exist");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new InvalidInputException(file.toString(), "permission to write it is denied");
        }
        if (Files.isRegularFile(file) && inputs.stream().anyMatch(input -> isSame(file, input))) {
            throw new InvalidInputException(file.toString(), "it is also an input; write to another file");
        }
        return new Destination(terminal, file);
    }

    private static boolean isSame(Path file, Path input) {
        try {
            return Files.isSameFile(file, input);
        } catch (IOException missingInput) {
            return false;
        }
    }

    boolean isStandardOutput() {
        return file == null;
    }

    void write(TextFiles.Content content) {
        if (file == null) {
            terminal.write(content);
            return;
        }
        // Ctrl-C must leave no draft behind.
        terminal.interruption().defer();
        try {
            TextFiles.write(file, content);
        } catch (IOException failure) {
            throw new OutputFailure(file.toString(), failure);
        }
    }

    /** Refuses two outputs that would overwrite each other. */
    static void checkDistinct(String flag, @Nullable Path file, String otherFlag, @Nullable Path other) {
        if (file != null
                && other != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize())) {
            throw new InvalidInputException(flag, "it names the same file as " + otherFlag);
        }
    }
}
