package dev.slackline.cli;

import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.Format;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file to write whole or not at all, or standard output. It is checked before the work, so that none is wasted. */
final class Destination {
    private final Terminal terminal;
    private final @Nullable Path file;

    private Destination(Terminal terminal, @Nullable Path file) {
        this.terminal = terminal;
        this.file = file;
    }

    /** For an output that is no problem, and so may replace none. No file means standard output. */
    static Destination of(Terminal terminal, @Nullable Path file) {
        return checked(terminal, file, Optional.empty());
    }

    /** For a problem, which may replace an earlier one of its own format. */
    static Destination ofProblem(Terminal terminal, @Nullable Path file, Format format) {
        return checked(terminal, file, Optional.of(format));
    }

    private static Destination checked(Terminal terminal, @Nullable Path file, Optional<Format> written) {
        if (file == null) {
            return new Destination(terminal, null);
        }
        terminal.files().addOutput(file);
        if (terminal.files().isStandardOutput(file)) {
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
        // After "-o *.json" the first of the problems is the output, and no input.
        Optional<Format> held = problemIn(file);
        if (held.isPresent() && !held.equals(written)) {
            throw new InvalidInputException(
                    file.toString(),
                    "it holds a problem (" + held.get() + "), which would be lost; write to another file");
        }
        if (held.isPresent() && terminal.files().mayBeFirstOfGlob(file)) {
            throw new InvalidInputException(
                    file.toString(),
                    "it holds a problem, which would be lost, and may come from a pattern such as *.json; to replace it, name it last");
        }
        return new Destination(terminal, file);
    }

    private static Optional<Format> problemIn(Path file) {
        try {
            return Files.isRegularFile(file) ? TextFiles.read(file, Format::ofProblem) : Optional.empty();
        } catch (InvalidInputException unreadable) {
            return Optional.empty();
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
        // A Flux file may have included it since.
        terminal.files().refuseIfInput(file);
        // Ctrl-C must leave no draft behind.
        terminal.interruption().defer();
        try {
            TextFiles.write(file, content);
        } catch (IOException failure) {
            throw new OutputFailure(file.toString(), failure);
        }
    }
}
