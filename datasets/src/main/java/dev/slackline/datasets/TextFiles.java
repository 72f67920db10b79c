package dev.slackline.datasets;

import dev.slackline.datasets.text.DecodingReader;
import dev.slackline.datasets.text.Links;
import dev.slackline.model.InvalidInputException;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Reads text as people save it, and writes files whole or not at all. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * Turns text into a value.
     *
     * @param <T> the value's type
     */
    @FunctionalInterface
    public interface Parser<T> {
        /** Reads the text, or throws an {@link InvalidInputException} with a place such as {@code line 7}. */
        T parse(BufferedReader text) throws IOException;
    }

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of it. */
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Parses a file of up to 256 MiB in UTF-8 or UTF-16, with or without a byte-order mark.
     *
     * @throws InvalidInputException if it cannot be read or the parser refuses it; the place starts with the file's name
     */
    public static <T> T read(Path file, Parser<T> parser) {
        String name = file.toString();
        if (Files.isDirectory(file)) {
            throw new InvalidInputException(name, "it is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > DecodingReader.MOST_BYTES) {
                throw new InvalidInputException(name, DecodingReader.TOO_LARGE);
            }
            return read(in, name, parser);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    /** Parses a stream as {@link #read(Path, Parser)} does a file; {@code name} stands for it in messages. */
    public static <T> T read(InputStream in, String name, Parser<T> parser) {
        try {
            return parser.parse(new BufferedReader(new DecodingReader(in)));
        } catch (InvalidInputException refusal) {
            throw refusal.within(name);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    private static InvalidInputException unreadable(String name, IOException failure) {
        String reason = "it cannot be read: " + failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            reason = "there is no such file";
        } else if (failure instanceof AccessDeniedException) {
            reason = "permission to read it is denied";
        }
        InvalidInputException refusal = new InvalidInputException(name, reason);
        refusal.initCause(failure);
        return refusal;
    }

    /**
     * Writes a file, which stays as it was if anything fails. A file that is replaced keeps its permissions, and a link
     * to it stays a link. A device, a pipe or an open descriptor, such as {@code /dev/stdout}, is appended to.
     */
    public static void write(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        Path target;
        try {
            target = Links.target(file);
        } catch (NoSuchFileException missing) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist");
        }
        if (Links.isDescriptor(target) || (exists && !Files.isRegularFile(file))) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
                content.writeTo(out);
            }
            return;
        }
        if (!Files.isWritable(target.resolveSibling(".")) || (exists && !Files.isWritable(target))) {
            throw new AccessDeniedException(file.toString(), null, "permission to write it is denied");
        }
        replace(target, exists, content);
    }

    private static void replace(Path target, boolean exists, Content content) throws IOException {
        // Not Files.createTempFile, whose file only its owner may read.
        Path draft = target.resolveSibling(
                ".slackline-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
                if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                content.writeTo(out);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
