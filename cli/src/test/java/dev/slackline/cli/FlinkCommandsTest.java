package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.slackline.flink.MockFlink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlinkCommandsTest {
    private final MockFlink mock = new MockFlink();
    private final String flink = "--flink " + mock.address();

    @TempDir
    Path folder;

    @AfterEach
    void stopMock() {
        mock.close();
    }

    private Path sized() {
        Path measured = folder.resolve("measured.json");
        Path running = folder.resolve("running.json");
        Path sized = folder.resolve("sized.json");
        slackline("measure --window 1ms", flink, "-o", measured, "--result", running)
                .exits(0)
                .warns("backlog");
        slackline("size --iterations 2", measured, "--from", running, "-o", sized)
                .exits(0);
        return sized;
    }

    @Test
    void threeCommandsRescaleAJob() {
        Path sized = sized();
        slackline("rescale --dry-run", flink, sized).exits(0).prints("count: 2 -> 5", "nothing has changed");
        assertEquals(List.of(), mock.puts());
        slackline("rescale", flink, sized).exits(0).prints("subtasks restart", "now runs at its new parallelism");
        assertEquals(5, mock.count.width);
    }

    @Test
    void aRescaleThatDoesNotHoldExitsWithOne() {
        mock.grantsSlots = false;
        slackline("rescale --wait 0", flink, sized()).exits(1).warns("Flink lacks slots");
    }

    @Test
    void aRefusalWritesAndChangesNothing() {
        Path measured = folder.resolve("measured.json");
        slackline("rescale", flink, Call.WORDCOUNT).isRefused("names no job");
        slackline("measure", flink, Call.WORDCOUNT).isRefused("give no file");
        slackline("measure", Call.WORDCOUNT).isRefused("--flink URL");
        slackline("measure --window 0", flink).isRefused("longer than 0");
        assertEquals(0, mock.requests());
        mock.status = 503;
        slackline("measure", flink, "-o", measured).isRefused("HTTP 503");
        assertFalse(Files.exists(measured));
    }

    @Test
    void theMeasuredProblemTakesBackARescaleThatDidNotHold() {
        mock.grantsSlots = false;
        slackline("rescale --wait 0", flink, sized()).exits(1);
        slackline("rescale", flink, folder.resolve("measured.json")).exits(0).prints("which this one replaces");
        assertEquals(2, mock.count.asked);
    }
}
