package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhatIfTest {
    private Path problem;

    @BeforeEach
    void writeProblem(@TempDir Path folder) throws IOException {
        problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "j", "operators": [{"id": "a", "parallelism": 4, "rate": 400, "work": 0.001}]}],
                 "cluster": {"nodes": [{"id": "e", "count": 2, "rack": "east"}, {"id": "w", "count": 2, "rack": "west"}]}}""");
    }

    private Call place(String flags) {
        return slackline("place", problem, ("--algorithm round-robin --json " + flags).strip());
    }

    private List<String> nodesAfter(String flags) {
        return place(flags)
                .json()
                .get("nodes")
                .valueStream()
                .map(node -> node.get("id").asText())
                .toList();
    }

    @Test
    void aNodeAGroupOrARackIsDrained() {
        assertEquals(List.of("e-1", "w-0", "w-1"), nodesAfter("--drain e-0"));
        assertEquals(List.of("e-0", "e-1"), nodesAfter("--drain w"));
        assertEquals(List.of("w-0"), nodesAfter("--drain e-1 --drain east --drain w-1"));
        place("--drain eest").isRefused("--drain", "eest", "east");
    }

    @Test
    void theLoadMultipliesEveryRate() {
        String placed = place("").out();
        JsonNode doubled = Call.with()
                .input(placed)
                .slackline("evaluate", problem, "- --json --load 2")
                .json();
        assertEquals(0.2, doubled.at("/nodes/0/utilization").asDouble(), 1e-12);
        Call.with().input(placed).slackline("explain", problem, "- --load 11").exits(1);
        JsonNode capacity = Call.with()
                .input(placed)
                .slackline("capacity", problem, "- --json --load 2")
                .json();
        assertEquals(4, capacity.get("factor").asDouble(), 0.06);
        place("--load -1").isRefused("--load", "above 0");
        place("--load NaN").isRefused("--load");
    }
}
