package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SizeAndCapacityTest {
    @TempDir
    Path folder;

    @Test
    void theSizedProblemAndItsResultBelongTogether() {
        Path problem = folder.resolve("sized.json");
        Path result = folder.resolve("result.json");
        slackline("size", Call.CLOUD, "--load 2 --iterations 3 -o", problem, "--result", result)
                .exits(0)
                .prints("at 2 times its load", "lower bound", "operator parallelism becomes fill", "machine rack");
        JsonNode evaluated =
                slackline("evaluate", problem, result, "--json").exits(0).json();
        assertEquals(12_000, evaluated.at("/applications/0/throughput").asDouble(), 1e-6);
        assertTrue(slackline("capacity", problem, result, "--json")
                        .exits(0)
                        .json()
                        .get("factor")
                        .asDouble()
                >= 1);
    }

    @Test
    void iterationsRepeatOnAnyNumberOfThreads() {
        assertEquals(
                slackline("size", Call.CLOUD, "--iterations 2 --threads 1 -o -")
                        .exits(0)
                        .out(),
                slackline("size", Call.CLOUD, "--iterations 2 --threads 2 -o -")
                        .exits(0)
                        .out());
    }

    @Test
    void withoutAnAnswerNothingIsWrittenAndTheAdviceNamesTheRange() {
        Path problem = folder.resolve("sized.json");
        slackline("size", Call.CLOUD, "--load 12 --iterations 2 -o", problem)
                .exits(1)
                .prints("no plan found", "maxParallelism");
        assertFalse(Files.exists(problem));
    }

    @Test
    void badFlagsAreRefused() {
        slackline("size", Call.CLOUD, "--load 0").isRefused("load");
        slackline("size", Call.CLOUD, "--survive planet").isRefused("planet");
        slackline("size", Call.CLOUD, "-o - --result -").isRefused("standard output", "two outputs");
        slackline("size", Call.CLOUD, "-o", Call.CLOUD).isRefused("also an input");
    }

    @Test
    void capacityEndsWhereTheSlotsOfAWaitingOperatorAreFull() {
        JsonNode answer = slackline("capacity", edge("io-wait"), "--iterations 3 --json")
                .exits(0)
                .json();
        assertEquals(0.8 / 0.625156, answer.get("factor").asDouble(), 0.013);
        assertEquals("thread", answer.at("/limit/rule").asText());
    }

    @Test
    void aProblemThatFitsAtNoLoadExitsWithOne() {
        slackline("capacity", edge("no-packing")).isRefused("no-packing.json", "no operator has a rate");
        Call.with()
                .input("""
        {"applications": [{"id": "a", "operators": [{"id": "o", "rate": 1, "work": 0.1, "demands": {"memory": 2}}]}],
         "cluster": {"nodes": [{"id": "n", "resources": {"memory": 1}}]}}""")
                .slackline("capacity - --iterations 2")
                .exits(1)
                .prints("not feasible at any load", "memory");
    }

    @Test
    void progressShowsOnATerminalAndAnInterruptedCallStillAnswers() {
        Call.with()
                .onTerminal()
                .slackline("size", Call.CLOUD, "--iterations 2")
                .exits(0)
                .warns("cost");
        Call.with()
                .onTerminal()
                .slackline("capacity", Call.CLOUD, "--iterations 2")
                .exits(0)
                .warns("bears");
        Call.with()
                .interrupted()
                .slackline("capacity", Call.WORDCOUNT, "--time 10m")
                .exits(0)
                .prints("bears");
    }

    @Test
    void survivingALossGivesUpNoLatencyWhereThatComesFirst() {
        String flags = "--objective latency --iterations 1 --result -";
        double plain = slackline("size", Call.WORDCOUNT, flags)
                .exits(0)
                .json()
                .get("latency")
                .asDouble();
        assertTrue(slackline("size", Call.WORDCOUNT, flags, "--survive node")
                        .exits(0)
                        .json()
                        .get("latency")
                        .asDouble()
                <= plain * (1 + 1e-9));
    }

    @Test
    void anInterruptedCapacityStillNamesItsLimit() {
        assertTrue(Call.with()
                .interrupted()
                .slackline("capacity", Call.WORDCOUNT, "--json")
                .json()
                .get("limit")
                .isObject());
    }
}
