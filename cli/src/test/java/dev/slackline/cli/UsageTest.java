package dev.slackline.cli;

import static dev.slackline.cli.Call.WORDCOUNT;
import static dev.slackline.cli.Call.slackline;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.text.Durations;
import dev.slackline.simulator.Scenario;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            place --time 5                   | 200ms
            place --time 99999999999h        | limit
            place --time 1s --iterations 1   | cannot go together
            place --algorithm hefty          | heft
            place --algoritm heft            | did you mean --algorithm
            place --objective speed          | speed
            place --threads 0                | threads
            place --nodes 0                  | --nodes
            place --timing fast              | --timing
            place --format xml               | --format
            place --max-moves 1              | needs --from
            place --cluster absent.json      | absent.json: there is no such file
            plaec                            | did you mean place
            evaluate                         | RESULT
            report result.json               | --output
            compare --seeds 0                | --seeds
            compare --column mark            | --reference
            simulate --controller me         | me
            simulate --json --html -         | standard output
            convert --result r.json          | --to dot
            """)
    void misuseIsRefusedByName(String command, String hint) {
        slackline(command, WORDCOUNT).isRefused(hint);
    }

    @Test
    void aCommandIsNeeded() {
        slackline().isRefused("name a command");
    }

    @Test
    void standardInputIsReadOnce() {
        Call.with()
                .input("digraph { a [Weight=1] }")
                .slackline("evaluate - - --nodes 1")
                .isRefused("only one");
    }

    @Test
    void helpListsEveryChoice() {
        slackline("--help")
                .exits(0)
                .prints("place", "evaluate", "compare", "simulate", "report", "convert", "generate");
        Call place = slackline("place --help").exits(0);
        Slackline.algorithms().forEach(place::prints);
        ReadOptions.formats().forEach(place::prints);
        Scenario.controllers().forEach(slackline("simulate -h")::prints);
        Generator.families().forEach(slackline("generate -h")::prints);
        slackline("--version").exits(0).prints("slackline ");
    }

    @ParameterizedTest
    @CsvSource({"200ms, PT0.2S", "1.5s, PT1.5S", "2m, PT2M", "2 min, PT2M", "1H, PT1H", ".5MS, PT0.0005S", "0, PT0S"})
    void readsDurations(String text, Duration duration) {
        assertEquals(duration, Durations.parse(text));
    }

    @Test
    void lostOutputIsAFailure() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int unused) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), full, err, false, new FilesInUse(Path.of("in"), Path.of("out")));
        assertEquals(3, Main.run(terminal, "generate", "tree"));
        assertEquals(
                "slackline: standard output: it cannot be written: No space left on device\n", err.toString(UTF_8));
    }
}
