package dev.slackline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slackline.cli.text.Text;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.InvalidInputException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The three standard streams, in UTF-8 whatever the locale, the files in use, and Ctrl-C. Not thread-safe. */
final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";
    private static final long PROGRESS_PAUSE_NANOS = 100_000_000;
    private static final int PROGRESS_WIDTH = 78;

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean showsProgress;
    private final FilesInUse files;
    private final Interruption interruption = new Interruption();
    private boolean inputTaken;
    private boolean progressShown;
    private long progressShownAt;

    Terminal(InputStream in, OutputStream out, OutputStream err, boolean showsProgress, FilesInUse files) {
        this.in = in;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.showsProgress = showsProgress;
        this.files = files;
    }

    static Terminal ofProcess() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                errorStreamIsTerminal(),
                new FilesInUse(Path.of("/dev/stdin"), Path.of("/dev/stdout")));
    }

    /** Java cannot tell, but Linux can; elsewhere only the launcher knows. */
    private static boolean errorStreamIsTerminal() {
        String kind = System.getenv("TERM");
        if (kind == null || kind.equals("dumb")) {
            return false;
        }
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException notLinux) {
            return Boolean.getBoolean("slackline.terminal");
        }
    }

    Interruption interruption() {
        return interruption;
    }

    FilesInUse files() {
        return files;
    }

    InputStream takeInput() {
        if (inputTaken) {
            throw new InvalidInputException("standard input", "only one of the files can be \"-\"");
        }
        inputTaken = true;
        return in;
    }

    /** Writes text to standard output. Names in it must have passed {@link ControlCharacters#spellOut}. */
    void print(String text) {
        write(stream -> stream.write(text.getBytes(UTF_8)));
    }

    void write(TextFiles.Content content) {
        clearProgress();
        try {
            content.writeTo(out);
            out.flush();
        } catch (IOException failure) {
            throw new OutputFailure("standard output", failure);
        }
    }

    void warn(String message) {
        clearProgress();
        err.print("slackline: " + ControlCharacters.spellOut(message) + "\n");
    }

    Consumer<String> warningsOn(Path file) {
        return message -> warn(InputFlags.nameOf(file) + ": " + message);
    }

    void warn(RuntimeException reason) {
        warn(String.valueOf(reason.getMessage()));
    }

    boolean showsProgress() {
        return showsProgress;
    }

    /** Shows a line that the next one replaces, on a terminal only and at most ten times a second. */
    void progress(String line) {
        long now = System.nanoTime();
        if (showsProgress && (!progressShown || now - progressShownAt >= PROGRESS_PAUSE_NANOS)) {
            err.print(ERASE_LINE + Text.shorten(ControlCharacters.spellOut(line), PROGRESS_WIDTH));
            progressShown = true;
            progressShownAt = now;
        }
    }

    void clearProgress() {
        if (progressShown) {
            err.print(ERASE_LINE);
            progressShown = false;
        }
    }
}
