package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Faults that schedulers have had in re-placing, each on a small input with a known answer. */
class ReplaceCasesTest {
    private static Path file(String name) {
        return Path.of("src/test/resources/replace", name);
    }

    private static JsonNode replan(String name, String flags) {
        return slackline(
                        "place",
                        file(name + ".json"),
                        "--from",
                        file(name + ".from.json"),
                        ("--iterations 20 --json " + flags).strip())
                .json();
    }

    private static List<String> ofMoves(JsonNode result, String field) {
        return result.get("moves")
                .valueStream()
                .map(move -> move.get(field).asText())
                .toList();
    }

    @Test
    void theSmallerStateMoves() {
        JsonNode result = replan("shrink-state", "--objective nodesUsed");
        assertEquals(List.of("second"), ofMoves(result, "operator"));
        assertEquals(List.of("nodesUsed"), ofMoves(result, "purpose"));
    }

    @Test
    void aNewNodeIsPutToWork() {
        JsonNode result = replan("idle-newcomer", "");
        assertEquals(List.of("n-5", "n-5", "n-5"), ofMoves(result, "to"));
        assertEquals(0.00306, result.get("meanLatency").asDouble(), 5e-6);
    }

    @Test
    void fourMovesRelieveFourEqualNodes() {
        assertEquals(
                4,
                Set.copyOf(ofMoves(replan("idle-newcomer-even", "--max-moves 4"), "from"))
                        .size());
    }

    @Test
    void noStateIsCarriedToShedNothing() {
        assertEquals(List.of(), ofMoves(replan("one-hot-shard", ""), "to"));
    }

    @Test
    void aGainIsMeasuredOverTheNodesThatItConcerns() {
        JsonNode result = replan("two-for-one-fleet", "--objective power");
        assertEquals(4, result.get("moves").size());
        assertEquals(7860, result.get("power").asDouble(), 1e-6);
    }

    @Test
    void noApplicationIsTouchedBeyondTheBudget() {
        assertEquals(List.of(), ofMoves(replan("idle-newcomer", "--max-applications-touched 0"), "to"));
        slackline("place", Call.CLOUD, "--max-applications-touched 1").isRefused("--from");
    }

    @Test
    void jitterMovesNothing() {
        JsonNode run = slackline(
                        "simulate",
                        file("jitter.json"),
                        file("jitter.from.json"),
                        "--trace",
                        file("jitter.csv"),
                        "--controller slackline --duration 440s --json")
                .exits(0)
                .json();
        assertEquals(0, run.get("moves").asInt());
    }
}
