package dev.slackline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One run of the command in this JVM, and what it printed. */
record Call(int exit, String out, String err) {
    static final Path WORDCOUNT = Path.of("../datasets/examples/wordcount.json");
    static final Path CLOUD = Path.of("../datasets/examples/cloud.json");
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** Sets up a run. */
    static final class Setup {
        private String input = "";
        private Path inputFile = Path.of("no file behind standard input");
        private Path outputFile = Path.of("no file behind standard output");
        private boolean terminal;
        private boolean interrupted;

        Setup input(String text) {
            input = text;
            return this;
        }

        /** As after {@code < file}. */
        Setup inputFrom(Path file) throws IOException {
            inputFile = file;
            return input(Files.readString(file));
        }

        /** As after {@code >> file}, but what is printed is still in {@link Call#out}. */
        Setup outputTo(Path file) {
            outputFile = file;
            return this;
        }

        Setup onTerminal() {
            terminal = true;
            return this;
        }

        Setup interrupted() {
            interrupted = true;
            return this;
        }

        /** Splits each string at spaces, and takes any other argument as one word. */
        Call slackline(Object... arguments) {
            List<String> words = new ArrayList<>();
            for (Object argument : arguments) {
                words.addAll(
                        argument instanceof String text
                                ? Arrays.asList(text.split(" ", -1))
                                : List.of(argument.toString()));
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            Terminal streams = new Terminal(
                    new ByteArrayInputStream(input.getBytes(UTF_8)),
                    out,
                    err,
                    terminal,
                    new FilesInUse(inputFile, outputFile));
            if (interrupted) {
                streams.interruption().request();
            }
            int exit = Main.run(streams, words.toArray(String[]::new));
            return new Call(exit, out.toString(UTF_8), err.toString(UTF_8));
        }
    }

    static Setup with() {
        return new Setup();
    }

    static Call slackline(Object... arguments) {
        return with().slackline(arguments);
    }

    static Path edge(String name) {
        return Path.of("src/test/resources/edge", name + ".json");
    }

    static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (JsonProcessingException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    Call exits(int code) {
        assertEquals(code, exit, this::toString);
        return this;
    }

    /** Runs of spaces count as one, so that no test depends on a column's width. */
    Call prints(String... parts) {
        for (String part : parts) {
            assertTrue(out.replaceAll(" +", " ").contains(part), () -> part + " is missing from " + this);
        }
        return this;
    }

    Call warns(String... parts) {
        for (String part : parts) {
            assertTrue(err.contains(part), () -> part + " is missing from " + this);
        }
        return this;
    }

    void isRefused(String... parts) {
        exits(Exit.BAD_INPUT).warns(parts);
        assertEquals("", out);
        assertFalse(err.contains("Exception"), err);
    }

    List<JsonNode> lines() {
        return out.lines().map(Call::parse).toList();
    }

    JsonNode json() {
        assertEquals(1, lines().size(), this::toString);
        return lines().get(0);
    }
}
