package dev.slackline.cli;

import static dev.slackline.cli.Call.WORDCOUNT;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No output replaces an input, a problem of another kind, or another output. */
class NoLostFileTest {
    private static final String QUICK = "--iterations 0";
    private static final String INPUT = "also an input";
    private static final String FLUX = "name: t\nspouts: [{id: s, className: x}]\n";
    private static final String RUNNING = """
            {"placement": [{"application": "j", "operator": "a", "instance": 0, "node": "y"}]}""";

    @TempDir
    Path folder;

    private Path problem;

    @BeforeEach
    void copyProblem() throws IOException {
        problem = Files.copy(WORDCOUNT, folder.resolve("problem.json"));
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static void assertKept(Path file, String reason, Supplier<Call> call) throws IOException {
        String before = Files.readString(file);
        call.get().exits(Exit.BAD_INPUT).warns(reason);
        assertEquals(before, Files.readString(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "place -o",
                "convert -o",
                "convert --to dot -o",
                "size -o",
                "size --result",
                "compare --csv",
                "compare --html",
                "simulate --html"
            })
    void noCommandReplacesItsProblemUnderAnyName(String command) throws IOException {
        Path linkedFolder = Files.createSymbolicLink(folder.resolve("here"), folder);
        for (Path name : List.of(
                problem,
                linkedFolder.resolve("./problem.json"),
                Files.createSymbolicLink(folder.resolve("soft"), problem),
                Files.createLink(folder.resolve("hard"), problem))) {
            assertKept(problem, INPUT, () -> slackline(command, name, problem));
        }
        Call.Setup redirected = Call.with().inputFrom(problem);
        assertKept(problem, INPUT, () -> redirected.slackline(command, problem, "-"));
    }

    @Test
    void norAnyOtherFileThatItReads() throws IOException {
        Path cluster = file("cluster.json", "{\"nodes\": [{\"id\": \"n\"}]}");
        assertKept(cluster, INPUT, () -> slackline("convert", problem, "--cluster", cluster, "-o", cluster));
        Path result = file("result.json", RUNNING);
        assertKept(result, INPUT, () -> slackline("report", problem, result, "-o", result));
        assertKept(result, INPUT, () -> slackline("place", problem, WORDCOUNT, "--from", result, "-o", result));
        Path jar = file("own.jar", "");
        assertKept(jar, INPUT, () -> slackline("compare", problem, "--class-path", jar, "--csv", jar));
    }

    @Test
    void norAnIncludedFileEvenIfOtherProblemsHaveResults() throws IOException {
        Path part = file("part.yaml", "name: part\n");
        Path main = file("main.yaml", FLUX + "includes: [{file: part.yaml}]\n");
        assertKept(part, INPUT, () -> slackline("convert", main, "-o", part));
        assertKept(part, INPUT, () -> slackline("compare", problem, main, QUICK, "--algorithms heft --csv", part));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FLUX,
                "digraph { a [Weight=1] }",
                "0\n0 0 0\n1 0 1 0\n",
                "{\"task_graph\": {}}",
                "{\"workflow\": {}}"
            })
    void theFirstFileOfAGlobIsNotTakenForTheOutput(String text) throws IOException {
        Path first = file("first", text);
        assertKept(first, "holds a problem", () -> slackline("place -o", first, problem));
        assertKept(first, "holds a problem", () -> slackline("convert -o", first, problem));
        assertKept(problem, "holds a problem", () -> slackline("place -o", problem, first));
        assertKept(problem, "holds a problem", () -> slackline("compare --csv", problem, first));
    }

    @ParameterizedTest
    @ValueSource(strings = {"convert", "size --iterations 0"})
    void aProblemReplacesTheFirstOfAGlobOnlyIfThatIsNamedLast(String command) throws IOException {
        Path first = file("first.json", Files.readString(Call.CLOUD));
        assertKept(first, "holds a problem", () -> slackline(command, "-o", first, problem));
        slackline(command, problem, "-o", first).exits(0);
        assertFalse(Files.readString(first).contains("orders"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "place --iterations 0 -o",
                "convert -o",
                "convert --to dot -o",
                "compare --iterations 0 --csv",
                "compare --iterations 0 --html"
            })
    void aCommandReplacesItsOwnEarlierOutputOrALog(String command) throws IOException {
        Path output = file("output", "2027-01-02 started\n");
        slackline(command, output, problem).exits(0);
        slackline(command, output, problem).exits(0);
        assertFalse(Files.readString(output).contains("2027-01-02 started"));
    }

    @Test
    void twoOutputsDoNotShareAFileThatIsNotThereYet() throws IOException {
        Path output = folder.resolve("new");
        Path link = Files.createSymbolicLink(folder.resolve("link"), output);
        Path linkedFolder = Files.createSymbolicLink(folder.resolve("here"), folder);
        slackline("size", problem, "-o", output, "--result", link).isRefused("two outputs");
        slackline("compare", problem, "--csv", output, "--html", linkedFolder.resolve("new"))
                .isRefused("two outputs");
        slackline("compare", problem, "--csv - --html -").isRefused("two outputs");
    }

    @Test
    void theFileBehindStandardOutputIsWrittenThroughIt() throws IOException {
        Path log = file("log", "earlier\n");
        Call call = Call.with().outputTo(log).slackline("place", problem, QUICK, "-o", log);
        assertTrue(call.exits(0).json().has("placement"));
        assertEquals("earlier\n", Files.readString(log));
    }

    @Test
    void whatRunsIsReplacedOnlyByAFeasiblePlacement() throws IOException {
        String draining = """
                {"applications": [{"id": "j", "operators": [{"id": "a", "demands": {"memory": 2}}]}],
                 "cluster": {"nodes": [{"id": "x", "resources": {"memory": %d}}, {"id": "y", "draining": true}]}}""";
        Path running = file("running.json", RUNNING);
        slackline("place", file("full.json", draining.formatted(1)), QUICK, "--from", running, "-o", running)
                .exits(Exit.INFEASIBLE)
                .warns("is kept");
        assertEquals(RUNNING, Files.readString(running));

        slackline("place", file("roomy.json", draining.formatted(2)), QUICK, "--from", running, "-o", running)
                .exits(0);
        assertEquals(
                "x",
                Call.parse(Files.readString(running)).at("/placement/0/node").asText());
    }
}
