package dev.slackline.datasets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.datasets.text.DecodingReader;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @TempDir
    Path folder;

    private static String refusal(Path file) {
        return assertThrows(InvalidInputException.class, () -> ProblemFiles.read(file))
                .getMessage();
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("my result.json"), "old");
        assertThrows(
                IOException.class,
                () -> TextFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }));
        assertEquals("old", Files.readString(file));
        try (var files = Files.list(folder)) {
            assertEquals(List.of(file), files.toList());
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReplacedFileKeepsItsLinksAndPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        TextFiles.write(Files.createSymbolicLink(folder.resolve("link"), file), out -> out.write('x'));
        assertEquals("x", Files.readString(file));
        assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }

    @Test
    void whatCannotBeOpenedIsRefusedByName() throws IOException {
        assertEquals(folder.resolve("gone") + ": there is no such file", refusal(folder.resolve("gone")));
        assertTrue(refusal(folder).contains("folder"));
        Path huge = folder.resolve("huge.json");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength(DecodingReader.MOST_BYTES + 1);
        }
        assertTrue(refusal(huge).contains("256 MiB"));
    }

    @Test
    void aClusterIsReadFromAFileOfItsOwn() throws IOException {
        Path file = Files.writeString(folder.resolve("cluster.json"), "{\"nodes\": [{\"id\": \"w\", \"count\": 3}]}");
        assertEquals(3, ProblemFiles.readCluster(file).members().size());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anOpenDescriptorIsAppendedTo(@TempDir Path logs) throws IOException {
        Path log = logs.resolve("log");
        try (OutputStream held = Files.newOutputStream(log);
                DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/dev/fd"))) {
            held.write('a');
            for (Path descriptor : descriptors) {
                if (Files.exists(descriptor) && Files.isSameFile(descriptor, log)) {
                    TextFiles.write(
                            Files.createSymbolicLink(logs.resolve("stream"), descriptor), out -> out.write('b'));
                }
            }
        }
        assertEquals("ab", Files.readString(log));
    }

    @Test
    void aLinkToAFileThatIsNotThereYetStaysALink(@TempDir Path links) throws IOException {
        Path link = Files.createSymbolicLink(links.resolve("link"), Path.of("new"));
        TextFiles.write(link, out -> out.write('a'));
        assertEquals("a", Files.readString(links.resolve("new")));
    }
}
