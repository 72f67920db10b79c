package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Admission, and how little a re-placement disturbs, each on a small input with a known answer. */
class FullClusterTest {
    private static Path file(String name) {
        return Path.of("src/test/resources/operate", name + ".json");
    }

    private static JsonNode replan(String name, int seed, String flags, int exit) {
        return slackline(
                        "place",
                        file(name),
                        "--from",
                        file(name + ".from"),
                        ("--iterations 5 --json --seed " + seed + " " + flags).strip())
                .exits(exit)
                .json();
    }

    private static List<String> ofMoves(JsonNode result, String field) {
        return result.get("moves")
                .valueStream()
                .map(move -> move.get(field).asText())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aNewcomerThatCannotFitWaitsAndNothingMoves(int seed) {
        JsonNode full = replan("no-room", seed, "", Exit.INFEASIBLE);
        assertEquals("[\"spare\"]", full.get("waiting").toString());
        assertEquals(List.of(), ofMoves(full, "to"));
        assertEquals(0.002, full.get("latency").asDouble(), 1e-9);
        assertEquals(
                4096,
                full.at("/violations/0/needed").asInt()
                        - full.at("/violations/0/available").asInt());

        JsonNode impossible = replan("impossible-newcomer", seed, "", Exit.INFEASIBLE);
        assertEquals("[\"newcomer\"]", impossible.get("waiting").toString());
        assertEquals(List.of(), ofMoves(impossible, "to"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void anUrgentJobStopsALowerOneFirst(int seed) {
        JsonNode result = replan("urgent", seed, "", Exit.INFEASIBLE);
        assertEquals(List.of("batch", "batch", "batch", "batch", "urgent", "urgent"), ofMoves(result, "application"));
        assertTrue(result.at("/moves/3/to").isNull());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void everyMoveEarnsItsKeep(int seed) {
        assertEquals(
                List.of("alerts", "alerts"),
                ofMoves(replan("penny-rides", seed, "--objective cost --min-gain 0.1", 0), "application"));

        JsonNode packed = replan("swap-to-pack", seed, "--objective nodesUsed", 0);
        assertEquals(
                List.of(5, 6),
                List.of(packed.get("nodesUsed").asInt(), packed.get("moves").size()));

        List<String> purposes = ofMoves(replan("hot-thread", seed, "", 0), "purpose");
        assertEquals(1, Collections.frequency(purposes, "latency"));
        assertEquals(purposes.size() - 1, Collections.frequency(purposes, "meanLatency"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void movesGoRackByRackAndKeepRivalsApart(int seed) {
        List<String> zones = ofMoves(replan("zone-at-a-time", seed, "", 0), "from").stream()
                .map(node -> node.substring(0, "old-a".length()))
                .toList();
        assertEquals(List.of("old-a", "old-a", "old-b", "old-b", "old-c", "old-c"), zones);
        assertEquals(List.of("false", "true"), ofMoves(replan("order-apart", seed, "", 0), "stopFirst"));
    }

    @Test
    void everyCommandReadsAResultInWhichAJobWaits(@TempDir Path folder) throws IOException {
        Path problem = file("no-room");
        Path running = Files.copy(file("no-room.from"), folder.resolve("running.json"));
        slackline("place", problem, "--iterations 1 --from", running, "-o", running)
                .exits(Exit.INFEASIBLE);
        assertEquals(
                "[\"spare\"]",
                Call.parse(Files.readString(running)).get("waiting").toString());

        assertEquals(
                "waiting",
                slackline("evaluate", problem, running, "--json")
                        .json()
                        .at("/violations/0/rule")
                        .asText());
        slackline("evaluate", problem, running).exits(Exit.INFEASIBLE);
        slackline("explain", problem, running, "--application gold --operator g")
                .exits(Exit.INFEASIBLE);
        slackline("explain", problem, running, "--application spare").isRefused("waits");
        slackline("capacity", problem, running).exits(0);
        slackline("simulate", problem, running, "--controller slackline --duration 2s --json")
                .json()
                .required("moves");
        slackline("report", problem, running, "-o", folder.resolve("page.html"));
        assertTrue(Files.readString(folder.resolve("page.html")).contains("waits"));
    }
}
