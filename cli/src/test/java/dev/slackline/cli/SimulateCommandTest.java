package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
    /** An M/M/1 queue at half load, whose mean latency is 2 ms. */
    private static final String QUEUE = """
            {"applications": [{"id": "app", "operators": [{"id": "serve", "work": 0.001, "rate": 500}]}],
             "cluster": {"nodes": [{"id": "n", "count": 2, "idlePower": 10}]}}""";

    @TempDir
    Path folder;

    @Test
    void measuresAQueue() {
        String flags = "simulate - --duration 100s --warm-up 1s --json --seed";
        JsonNode run = Call.with().input(QUEUE).slackline(flags, 3).exits(0).json();
        assertEquals(0.002, run.at("/applications/0/meanLatency").asDouble(), 0.0001);
        assertEquals(500, run.at("/applications/0/throughput").asDouble(), 10);
        assertEquals(50_000, run.get("tuples").asDouble(), 1000);
        assertEquals(1000, run.get("energy").asDouble(), 1e-6);
        assertEquals(0, run.get("moves").asInt());
        assertEquals(run, Call.with().input(QUEUE).slackline(flags, 3).json());
        assertNotEquals(
                run.get("tuples"),
                Call.with().input(QUEUE).slackline(flags, 4).json().get("tuples"));
    }

    @Test
    void runsEachControllerOnTheSameTrace() throws IOException {
        Path trace = Files.writeString(
                folder.resolve("trace.csv"), "time,event,application,operator,node,value\n2,down,,,n-0,\n");
        Path start = Files.writeString(folder.resolve("start.json"), """
                {"placement": [{"application": "app", "operator": "serve", "instance": 0, "node": "n-0"}]}""");
        String flags = "--controller none,round-robin --duration 6s --restart-time 100ms --control-interval 500ms";
        List<JsonNode> runs = Call.with()
                .input(QUEUE)
                .slackline("simulate -", start, flags, "--json --trace", trace)
                .exits(0)
                .lines();
        assertEquals(
                List.of(0, 1),
                runs.stream().map(run -> run.get("moves").asInt()).toList());
        assertTrue(runs.get(0).at("/phases/1/meanLatency").isNull());
        Call.with()
                .input(QUEUE)
                .slackline("simulate -", start, flags, "--trace", trace)
                .prints("6 s simulated", "p99", "2-6", "round-robin");
    }

    @Test
    void replaysATaskGraph() {
        String result = slackline("place", edge("heft-example"), "--algorithm heft --json")
                .out();
        JsonNode run = Call.with()
                .input(result)
                .slackline("simulate", edge("heft-example"), "- --json")
                .json();
        assertEquals(80, run.at("/applications/0/p99").asDouble(), 1e-9);
    }

    @Test
    void showsViolationsAndStillSucceeds() {
        slackline("simulate", edge("hot-operator"), "--duration 100ms --queue-capacity 8")
                .exits(0)
                .prints("violation", "thread");
        slackline("simulate", edge("hot-operator"), "--duration 100ms --json")
                .exits(0)
                .warns("violation");
    }
}
