package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small problems with known answers, which each file's description states. */
class EdgeCasesTest {
    private static final String SEARCH = "--iterations 10 --json";

    private static JsonNode place(String name, int exit) {
        return slackline("place", edge(name), SEARCH).exits(exit).json();
    }

    private static JsonNode row(JsonNode result, String operator) {
        return result.get("placement")
                .valueStream()
                .filter(row -> row.get("operator").asText().equals(operator))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "feedback, abc, 3", "full-node, abc, 0.0056", "two-sinks, abc, 10", "re-stream-example, re-stream, 68",
        "zero-costs, abc, 5", "zero-costs, heft, 5", "zero-costs, cpop, 5", "zero-costs, peft, 5",
        "heft-example, heft, 80", "heft-example, cpop, 86", "heft-example, peft, 85", "heft-example, exact, 73",
        "peft-example, heft, 133", "peft-example, cpop, 167", "peft-example, peft, 122", "peft-example, exact, 113"
    })
    void reachesTheKnownLatency(String name, String algorithm, double latency) {
        String limit = algorithm.equals("exact") ? "--time 1m --json" : SEARCH;
        JsonNode result = slackline("place", edge(name), "--algorithm", algorithm, limit)
                .exits(0)
                .json();
        assertEquals(latency, result.get("latency").asDouble(), latency * 1e-9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exact-fit", "tight-packing", "wordcount"})
    void fits(String name) {
        assertTrue(place(name, 0).get("feasible").asBoolean());
    }

    @Test
    void aCycleIsRefusedWithAWayOut() {
        slackline("place", edge("cycle")).isRefused("cycle.json", "b -> c -> b", "feedback");
    }

    @Test
    void aHotOperatorIsToldWhatParallelismWouldFit() {
        String message = place("hot-operator", 1).at("/violations/0/message").asText();
        assertTrue(message.matches(".*parallelism( of)? 4.*"), message);
    }

    @Test
    void totalsThatFitAreNoPacking() {
        assertEquals(
                "memory", place("no-packing", 1).at("/violations/0/resource").asText());
    }

    @Test
    void aMissingResourceOutweighsALargerTotal() {
        assertEquals("small", row(place("lopsided-node", 0), "t").get("node").asText());
    }

    @Test
    void theReStreamExampleHasItsPathAndSlacks() {
        JsonNode result = place("re-stream-example", 0);
        assertEquals(
                List.of("a", "b", "c", "f"),
                result.at("/applications/0/criticalPath").findValuesAsText("operator"));
        assertEquals(6, row(result, "d").get("slack").asDouble());
        assertEquals(6, row(result, "e").get("slack").asDouble());
    }

    @ParameterizedTest
    @CsvSource({"20, 63", "15, 62"})
    void speedingUpACriticalOperatorGainsOnlyUntilAnotherPathIsLongest(int work, double latency) throws IOException {
        String problem = Files.readString(edge("re-stream-example")).replace("\"work\": 25", "\"work\": " + work);
        JsonNode result =
                Call.with().input(problem).slackline("place -", SEARCH).json();
        assertEquals(latency, result.get("latency").asDouble());
    }

    @Test
    void theShorterOfTwoSinksHasSlack() {
        JsonNode result = place("two-sinks", 0);
        assertEquals(
                List.of(0.0, 0.0, 7.0, 7.0),
                List.of("s1", "k1", "s2", "k2").stream()
                        .map(id -> row(result, id).get("slack").asDouble())
                        .toList());
    }

    @Test
    void aNodeWithSlackSlowsDown() {
        JsonNode result = slackline("place", edge("slow-down"), "--objective latency,power", SEARCH)
                .json();
        assertEquals(10, result.get("latency").asDouble(), 1e-8);
        assertEquals(255, result.get("power").asDouble(), 1e-6);
        JsonNode slowed = result.get("nodes")
                .valueStream()
                .filter(node -> node.get("id").equals(row(result, "short").get("node")))
                .findFirst()
                .orElseThrow();
        assertEquals(1, slowed.get("state").asInt());
    }

    @Test
    void aWaitTakesSlotsAndNoCore() {
        JsonNode result = place("io-wait", 0);
        assertEquals(0.400226, result.get("latency").asDouble(), 1e-6);
        assertEquals(0.625156, result.get("strain").asDouble(), 1e-6);
        assertEquals(
                1,
                slackline("place", edge("io-wait"), "--objective nodesUsed", SEARCH)
                        .exits(0)
                        .json()
                        .get("nodesUsed")
                        .asInt());
    }

    @Test
    void aHotKeyIsNamedAndNoParallelismSuggested() {
        String message = place("hot-key", 1).at("/violations/0/message").asText();
        assertTrue(message.contains("skew"), message);
        assertFalse(message.contains("parallelism"), message);
    }
}
