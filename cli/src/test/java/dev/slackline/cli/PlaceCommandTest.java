package dev.slackline.cli;

import static dev.slackline.cli.Call.WORDCOUNT;
import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Placing, re-placing, and evaluating what was placed. */
class PlaceCommandTest {
    @TempDir
    Path folder;

    private static Set<JsonNode> rows(JsonNode result) {
        return result.get("placement").valueStream().collect(Collectors.toSet());
    }

    @Test
    void printsATableAndNoProgressIntoAPipe() {
        Call call = slackline("place", WORDCOUNT, "--iterations 1")
                .exits(0)
                .prints("wordcount.json: feasible", "lower bound", "round-robin", "throughput", "power")
                .prints("critical path", "read#", "holds");
        assertEquals("", call.err());
    }

    @Test
    void aToleranceTradesLatencyForPower() {
        Path topN = WORDCOUNT.resolveSibling("topn.json");
        String command = "--iterations 3 --objective latency,power --tolerance ";
        JsonNode strict =
                slackline("place", topN, command + "0 --json").exits(0).json();
        JsonNode tolerant =
                slackline("place", topN, command + "0.05 --json").exits(0).json();
        assertTrue(tolerant.get("power").asDouble() < strict.get("power").asDouble());
        assertTrue(tolerant.get("latency").asDouble()
                <= 1.05 * strict.get("latency").asDouble());
        slackline("place", topN, command + "0.05").prints("proved within the tolerance");
    }

    @ParameterizedTest
    @CsvSource({"place", "size", "explain result.json", "compare", "simulate"})
    void aNegativeToleranceIsRefused(String command) {
        Call call = slackline(command, WORDCOUNT, "--tolerance -1").exits(2);
        assertTrue(call.err().contains("tolerance must be 0 or more"), call.err());
    }

    @Test
    void showsProgressOnATerminalAndErasesIt() {
        Call call = Call.with()
                .onTerminal()
                .slackline("place", WORDCOUNT, "--iterations 1 --json")
                .warns("latency");
        assertTrue(call.err().endsWith("\r\033[K"));
        assertTrue(call.json().get("feasible").asBoolean());
    }

    @Test
    void aTaskGraphShowsHowBusyEachNodeIs() {
        Call.with()
                .input("digraph { a [Weight=3]; b [Weight=1]; c [Weight=1]; a -> c [Weight=9] }")
                .slackline("place - --nodes 2 --algorithm heft")
                .prints("latency 4 s", "100.0% a, c", "25.0% b");
    }

    @Test
    void severalFilesGiveALineEachAndTheHighestCode() {
        Call call = slackline(
                        "place",
                        edge("feedback"),
                        edge("cycle"),
                        edge("no-packing"),
                        edge("two-sinks"),
                        "--iterations 1 --json")
                .exits(2)
                .warns("cycle.json");
        assertEquals(
                List.of(true, false, true),
                call.lines().stream()
                        .map(line -> line.get("feasible").asBoolean())
                        .toList());
    }

    @Test
    void theSeedAndCyclesFixThePlacementOnAnyThreads() {
        String flags = "--iterations 2 --seed 7 --colony-size 3 --abandonment-limit 2 --json --threads";
        JsonNode alone = slackline("place", WORDCOUNT, flags, 1).json();
        assertEquals(7, alone.get("seed").asInt());
        assertEquals(
                alone.get("placement"),
                slackline("place", WORDCOUNT, flags, 3).json().get("placement"));
    }

    @Test
    void anInterruptionPrintsTheBestSoFar() {
        String large = slackline("generate layered --vertices 200").out();
        JsonNode result = Call.with()
                .input(large)
                .interrupted()
                .slackline("place - --time 1h --json")
                .json();
        assertEquals("cancelled", result.get("stop").asText());
        assertEquals(200, result.get("placement").size());
    }

    @Test
    void anInterruptionSaysHowManyProblemsAreLeft() {
        Call.with()
                .interrupted()
                .slackline("place", WORDCOUNT, WORDCOUNT, "--json")
                .exits(3)
                .warns("1 problem left")
                .json();
    }

    @Test
    void aSavedResultEvaluatesToTheSameFigures() throws IOException {
        Path saved = folder.resolve("my result.json");
        slackline("place", edge("heft-example"), "--algorithm HEFT -o", saved)
                .exits(0)
                .prints("latency 80 s");
        JsonNode again = slackline("evaluate", edge("heft-example"), saved, "--json")
                .exits(0)
                .json();
        assertEquals(rows(Call.parse(Files.readString(saved))), rows(again));
        slackline("evaluate", WORDCOUNT, saved).isRefused("my result.json");
    }

    @Test
    void evaluatingAViolationExitsWithOne() {
        String result =
                slackline("place", edge("no-packing"), "--iterations 0 -o -").out();
        Call.with()
                .input(result)
                .slackline("evaluate", edge("no-packing"), "-")
                .exits(1)
                .prints("not feasible", "memory");
    }

    @Test
    void theOutputStaysAsItWasUnlessEveryProblemHasAResult() throws IOException {
        Path saved = Files.writeString(folder.resolve("results.json"), "earlier");
        slackline("place", edge("feedback"), edge("cycle"), "--iterations 0 -o", saved)
                .exits(2)
                .warns("is not written");
        assertEquals("earlier", Files.readString(saved));
    }

    @Test
    void aBadOutputIsRefusedBeforeTheSearch() throws IOException {
        Path problem = Files.copy(WORDCOUNT, folder.resolve("problem.json"));
        slackline("place", problem, "--time 1h -o", folder.resolve("absent/r.json"))
                .isRefused("folder does not exist");
        slackline("place", problem, "--time 1h -o", folder).isRefused("it is a folder");
        slackline("place", problem, "--time 1h -o", folder.resolve("./problem.json"))
                .isRefused("also an input");
    }

    @ParameterizedTest
    @CsvSource({
        "--max-moves 1, 1", "--max-moves 0, 0", "--max-move-bytes 100, 1", "--max-move-bytes 99, 0",
        "--max-nodes-touched 2, 1", "--max-nodes-touched 1, 0", "--min-gain 0.4, 1", "--min-gain 0.6, 0"
    })
    void rePlacingKeepsToItsBudget(String budget, int moves) throws IOException {
        String problem = """
                {"applications": [{"id": "app", "operators": [{"id": "a", "work": 1, "state": 100}]}],
                 "cluster": {"nodes": [{"id": "slow"}, {"id": "fast", "speed": 2}]}}""";
        Path running = Files.writeString(folder.resolve("running.json"), """
                {"placement": [{"application": "app", "operator": "a", "instance": 0, "node": "slow"}]}""");
        Call call = Call.with().input(problem).slackline("place - --iterations 2 --json --from", running, budget);
        assertEquals(moves, call.exits(0).json().get("moves").size());
    }

    @Test
    void newInstancesAreForcedMoves() {
        Call.with()
                .input("{\"placement\": []}")
                .slackline("place", edge("two-sinks"), "--from - --max-moves 0 --iterations 0")
                .exits(0)
                .prints("4 moves, 4 forced", "s1 (new)");
    }

    @Test
    void aRunningPlacementOfAnotherProblemGetsAWarning() {
        Call.with()
                .input(
                        "{\"placement\": [{\"application\": \"x\", \"operator\": \"y\", \"instance\": 0, \"node\": \"z\"}]}")
                .slackline("place", edge("two-sinks"), "--from - --iterations 0")
                .exits(0)
                .warns("lacks 1 of its 1 instances");
    }

    @Test
    void namesCannotSteerTheTerminal() {
        String problem = """
                {"applications": [{"id": "a", "operators": [{"id": "größe\\u001b[2J\\n", "work": 1%s}]}],
                 "cluster": {"nodes": [{"id": "節點\\u202e"}]}}""";
        Call placed = Call.with().input(problem.formatted("")).slackline("place - --iterations 0");
        placed.prints("größe\\u001b[2J\\u000a", "節點\\u202e");
        Call refused = Call.with().input(problem.formatted(", \"rate\": -1")).slackline("place -");
        assertNotEquals("", refused.err());
        assertFalse((placed.out() + refused.err()).contains("\033"));
    }

    @Test
    void aTaskGraphShowsItsPowerInWattsAndItsEnergyInJoules() {
        String graph = """
                {"timing": "exclusive", "applications": [{"id": "a", "operators": [{"id": "o", "work": 3}]}],
                 "cluster": {"nodes": [{"id": "n", "idlePower": 10}]}}""";
        Call.with()
                .input(graph)
                .slackline("place - --objective energy")
                .exits(0)
                .prints("power 10 W", "energy 30 J lower bound 30 J");
        Call.with()
                .input(graph)
                .slackline("compare - --algorithms heft --objective energy")
                .exits(0)
                .prints("by energy", "30 J");
    }
}
