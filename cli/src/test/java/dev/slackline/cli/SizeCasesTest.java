package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small catalogues whose answers are known. */
class SizeCasesTest {
    private static Path file(String name) {
        return Path.of("src/test/resources/size", name + ".json");
    }

    @ParameterizedTest
    @CsvSource({
        "above-cap, --load 1, 0.8,",
        "always-on, --load 1, 1.7,",
        "bandwidth, --load 1, 8, 4 4",
        "costs, --load 1, 1, 3",
        "dearer-zone, --survive rack, 2.107,",
        "even-zones, --load 0.4, 0.62,",
        "even-zones, --load 2, 1.24,",
        "families, --load 1, 3.85,",
        "fast-zone, --survive rack, 3, 8",
        "key-groups, --load 1, 2.4, 1 43",
        "no-saving, --load 1, 1.2, 4 12 9",
        "partitions, --load 1, 0.4, 10",
        "per-rack, --survive rack, 15, 2",
        "reserved, --survive rack, 1.6,",
        "small-source, --iterations 16, 0.6, 3 12",
        "spare-node, --survive node, 1.4,",
        "state-divided, --load 0.25, 1.6, 12"
    })
    void theCheapestPlanIsFound(String name, String flags, double cost, String widths) {
        JsonNode plan = slackline(
                        "size", file(name), flags, flags.contains("--iterations") ? "--json" : "--iterations 3 --json")
                .exits(0)
                .json();
        assertEquals(cost, plan.get("cost").asDouble(), 1e-9);
        assertTrue(plan.get("bound").asDouble() <= cost + 1e-9);
        assertEquals(flags.contains("survive"), !plan.get("losses").isEmpty());
        if (widths != null) {
            assertEquals(widths, String.join(" ", plan.get("operators").findValuesAsText("after")));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "chained-cap | \"read\" needs a maxParallelism of 18",
                "how-many | 9 more nodes",
                "oversize | \"giant\" needs 96",
                "two-blockers | \"decode\" needs a maxParallelism of 8; eligible for \"infer\"; \"lookup\" needs 48"
            })
    void everyObstacleIsNamed(String name, String obstacles) {
        slackline("size", file(name), "--iterations 3")
                .exits(1)
                .prints("No plan exists")
                .prints(obstacles.split("; "));
    }

    @Test
    void aRunningPlanIsKeptAndItsLossesAreShown(@TempDir Path folder) {
        Path result = folder.resolve("result.json");
        slackline("size", file("reserved"), "--survive rack --iterations 1 --result", result)
                .exits(0)
                .prints("loss of forced moves other moves");
        slackline("size", file("reserved"), "--survive rack --iterations 1 --application job --from", result)
                .exits(0)
                .prints("moves 0");
        slackline("size", file("reserved"), "--application jbo").isRefused("jbo");
        slackline("size", file("reserved"), "--max-moves 1").isRefused("--from");
    }
}
