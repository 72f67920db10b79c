package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasureCommandTest {
    private static final String TABLE = """
            application,operator,instance,node,seconds,tuplesIn,tuplesOut,bytesOut,busySeconds
            job,read,0,n,10,0,2000,8000,2.5
            job,write,0,n,10,2000,0,0,5
            """;

    @TempDir
    Path folder;

    private Path problem;

    @BeforeEach
    void writeProblem() throws IOException {
        problem = Files.writeString(folder.resolve("problem.json"), """
                {"applications": [{"id": "job", "operators": [{"id": "read"}, {"id": "write"}],
                  "streams": [{"from": "read", "to": "write"}]}], "cluster": {"nodes": [{"id": "n"}]}}""");
    }

    private Path table(String text) throws IOException {
        return Files.writeString(folder.resolve("counters.csv"), text);
    }

    @Test
    void whatItWritesEvaluatesToTheMeasuredLoad() throws IOException {
        Path measured = folder.resolve("measured.json");
        Path running = folder.resolve("running.json");
        slackline("measure", problem, table(TABLE), "-o", measured, "--result", running)
                .exits(0);
        assertEquals(
                0.75,
                slackline("evaluate --json", measured, running)
                        .json()
                        .at("/nodes/0/utilization")
                        .asDouble(),
                1e-9);
    }

    @Test
    void aSpreadsheetsTableReadsLikeThePlainOne() throws IOException {
        String plain = slackline("measure", problem, table(TABLE)).exits(0).out();
        String saved =
                "Counters\r\n" + TABLE.replace(',', ';').replace('.', ',').replace("8000", "8.000");
        assertEquals(plain, slackline("measure", problem, table(saved)).out());
        String worded = TABLE.replace("tuplesIn", "tuples_in").replace("busySeconds", "Busy Seconds");
        assertEquals(plain, slackline("measure", problem, table(worded)).out());
    }

    @Test
    void gapsAreNamed() throws IOException {
        slackline("measure", problem, table(TABLE.replace("10,2000", "10,-2000")))
                .exits(0)
                .warns("restarted");
        slackline("measure", problem, table(TABLE.replace("2.5", "NaN")))
                .exits(0)
                .warns("busy time is not known");
        Path running = folder.resolve("running.json");
        slackline("measure", problem, table(TABLE.replace("job,write", "# lost")), "--result", running)
                .exits(1)
                .warns("no counters for instance 0");
        assertFalse(Files.exists(running));
    }

    @Test
    void badTablesAreRefused() throws IOException {
        slackline("measure", problem, table(TABLE.replace("2.5", "lots"))).isRefused("counters.csv", "line 2", "lots");
        slackline("measure", problem, table(TABLE.replace("write", "wirte"))).isRefused("counters.csv", "wirte");
    }

    @Test
    void noOutputReplacesAnInput() throws IOException {
        Path table = table(TABLE);
        slackline("measure", problem, table, "-o", problem).isRefused("also an input");
        slackline("measure", problem, table, "--result", table).isRefused("also an input");
        assertEquals(TABLE, Files.readString(table));
    }
}
