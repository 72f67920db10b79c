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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Placing, re-placing, and evaluating what was placed. */
class PlaceCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsATableAndNoProgressIntoAPipe() {
        Call call = slackline("place", WORDCOUNT, "--iterations 1")
                .exits(0)
                .prints("wordcount.json: feasible", "lower bound", "round-robin", "throughput 200,000/s", "power")
                .prints("critical path", "read#", "holds");
        assertEquals("", call.err());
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
                .prints("latency 4 s", "100.0% 0 W a, c", "25.0% 0 W b");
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
        assertEquals(Call.parse(Files.readString(saved)).get("placement"), again.get("placement"));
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

    @Test
    void rePlacingKeepsToItsBudget() {
        Path running = folder.resolve("running.json");
        slackline("place", WORDCOUNT, "--algorithm round-robin -o", running);
        Object[] command = {"place", WORDCOUNT, "--iterations 2 --json --from", running, ""};
        for (String none : List.of("--max-moves 0", "--max-nodes-touched 1", "--min-gain 1")) {
            command[4] = none;
            assertEquals(0, slackline(command).json().get("moves").size(), none);
        }
        command[4] = "--max-moves 4 --max-move-bytes 1e12";
        int moves = slackline(command).json().get("moves").size();
        assertTrue(moves >= 1 && moves <= 4, () -> moves + " moves");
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
}
