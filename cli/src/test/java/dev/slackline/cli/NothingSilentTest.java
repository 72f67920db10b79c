package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is free, left out or not measured is said to be so, and names stay text. */
class NothingSilentTest {
    private static final String QUICK = "--iterations 1";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path problem(String nodes) throws IOException {
        return file("problem.json", """
                {"applications": [{"id": "j", "operators": [{"id": "a", "parallelism": 2, "rate": 10, "work": 0.001}]}],
                 "cluster": {"nodes": [%s]}}""".formatted(nodes));
    }

    @ParameterizedTest
    @ValueSource(strings = {"size", "place --objective cost", "compare --objective latency,cost"})
    void aForgottenPriceIsNamed(String command) throws IOException {
        Path forgotten = problem("{id: 'small', pricePerHour: 0.1}, {id: 'owned', pricePerHour: 0}, {id: 'huge'}");
        slackline(command, forgotten, QUICK).exits(0).warns("while others have one: \"huge\";");
        assertEquals(
                "",
                slackline(command, problem("{id: 'small'}, {id: 'huge'}"), QUICK)
                        .err());
    }

    @Test
    void aPriceOfZeroSurvivesConversion() throws IOException {
        slackline("convert", problem("{id: 'owned', pricePerHour: 0}")).prints("\"pricePerHour\": 0");
    }

    @Test
    void aForgottenPowerIsNamedWhereItCounts() throws IOException {
        Path forgotten = problem("{id: 'metered', idlePower: 50}, {id: 'other'}");
        slackline("place", forgotten, QUICK, "--objective energy").warns("draw no power, while others do: \"other\"");
        assertEquals("", slackline("place", forgotten, QUICK).err());
    }

    @Test
    void unknownNodesAreNamedWithTheMovesThatTheyForce() throws IOException {
        Path running = file("running.json", """
                {"placement": [{"application": "j", "operator": "a", "instance": 0, "node": "node-0"},
                               {"application": "j", "operator": "a", "instance": 1, "node": "Node-1"}]}""");
        slackline("place", problem("{id: 'node', count: 2}"), QUICK, "--max-moves 0 --from", running)
                .exits(0)
                .warns(
                        "forces 1 move outside any budget",
                        "j/a#1 must move",
                        "no node \"Node-1\"; did you mean \"node-1\"");
    }

    @Test
    void anAccentSavedAsItsOwnCharacterNamesTheSameNode() throws IOException {
        Path running = file("running.json", """
                {"placement": [{"application": "j", "operator": "a", "instance": 0, "node": "zu\\u0308rich"},
                               {"application": "j", "operator": "a", "instance": 1, "node": "zu\\u0308rich"}]}""");
        Path problem = problem("{id: 'bern'}, {id: 'zürich'}");

        JsonNode result = slackline("place", problem, QUICK, "--json --max-moves 0 --from", running)
                .json();

        assertEquals(List.of("zürich", "zürich"), result.get("placement").findValuesAsText("node"));
        assertEquals(0, result.get("moves").size());
    }

    @Test
    void aSimulationOutlastsItsTraceOrSaysWhatItLeavesOut() throws IOException {
        Path problem = problem("{id: 'n'}");
        Path late = file("late.csv", "time,event,node\n120,down,n\n");
        JsonNode run =
                slackline("simulate", problem, "--json --trace", late).exits(0).json();
        assertEquals(180, run.get("duration").asDouble());
        assertTrue(run.at("/phases/1/meanLatency").isNull());
        slackline("simulate", problem, "--duration 120s --trace", late).exits(0).warns("before 1 event of the trace");
    }

    @Test
    void whereNothingArrivesThereIsNoLatency() throws IOException {
        Path problem = problem("{id: 'n'}");
        Path down = file("down.csv", "time,event,node\n0,down,n\n");
        JsonNode figures =
                slackline("simulate", problem, "--json --trace", down).json().at("/applications/0");
        assertTrue(List.of("meanLatency", "p50", "p99").stream()
                .allMatch(name -> figures.get(name).isNull()));
        slackline("simulate", problem, "--trace", down).prints("j none - - - 0/s");
    }

    @Test
    void noOutputHoldsARawControlCharacter() throws IOException {
        String name = "x\\u001b[31m\\u0007\\u007f\\u009b\\u202e\\r";
        Path problem = file("problem.json", """
                {"applications": [{"id": "NAME", "operators": [{"id": "NAME", "rate": 10, "work": 1, "demands": {"NAME": 1}}]}],
                 "cluster": {"nodes": [{"id": "NAME", "rack": "NAME"}]}}""".replace("NAME", name));
        Path result = folder.resolve("result.json");
        for (Call call : List.of(
                slackline("place", problem, QUICK, "-o", result),
                slackline("evaluate", problem, result, "--json"),
                slackline("explain", problem, result),
                slackline("explain", problem, result, "--json"),
                slackline("size", problem, QUICK),
                slackline("capacity", problem, result),
                slackline("simulate", problem, result, "--json"),
                slackline("simulate", problem, result, "--html -"),
                slackline("report", problem, result, "-o -"),
                slackline("convert", problem),
                slackline("convert", problem, "--to dot --result", result))) {
            assertTrue(call.exit() <= Exit.INFEASIBLE && !call.out().isEmpty(), call::err);
            for (char raw : "\033\007\177\u009b\u202e\r".toCharArray()) {
                assertFalse((call.out() + call.err()).indexOf(raw) >= 0, call::toString);
            }
        }
    }
}
