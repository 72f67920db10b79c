package dev.slackline.cli;

import static dev.slackline.cli.Call.WORDCOUNT;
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

class ConvertAndGenerateTest {
    private static final String DOT = "digraph { a [Weight=2]; b [Weight=3]; a -> b [Weight=4] }";

    @TempDir
    Path folder;

    @Test
    void theFlagsReplaceTheFilesSettings() throws IOException {
        JsonNode problem = Call.parse(Call.with()
                .input(DOT)
                .slackline("convert - --format dot --nodes 3 --bandwidth 8")
                .out());
        assertEquals("exclusive", problem.get("timing").asText());
        assertEquals(3, problem.at("/cluster/nodes/0/count").asInt());
        assertEquals(8, problem.at("/cluster/nodes/0/bandwidth").asDouble());

        Path cluster = Files.writeString(folder.resolve("cluster.json"), "{\"nodes\": [{\"id\": \"mine\"}]}");
        problem = Call.parse(Call.with()
                .input(DOT)
                .slackline("convert - --timing Pipelined --cluster", cluster)
                .exits(0)
                .out());
        assertEquals("pipelined", problem.path("timing").asText("pipelined"));
        assertEquals("mine", problem.at("/cluster/nodes/0/id").asText());
    }

    @Test
    void fluxTakesItsPlaceholdersFromFlagsAndProperties() throws IOException {
        String flux = """
                name: words
                spouts:
                  - {id: read, parallelism: ${readers}}
                bolts:
                  - {id: count, parallelism: ${counters}}
                streams:
                  - {from: read, to: count, grouping: {type: SHUFFLE}}
                """;
        Path properties = Files.writeString(folder.resolve("words.properties"), "readers=2\ncounters=3\n");
        Call call = Call.with()
                .input(flux)
                .slackline("convert - --nodes 4 --set counters=5 --properties", properties)
                .exits(0);
        assertEquals(List.of("2", "5"), Call.parse(call.out()).findValuesAsText("parallelism"));
        assertNotEquals("", call.err(), "the assumed costs are named");
    }

    @Test
    void theOutputsNameChoosesADrawing() throws IOException {
        Path drawing = folder.resolve("graph.DOT");
        String result =
                slackline("place", WORDCOUNT, "--algorithm round-robin --json").out();
        Call.with()
                .input(result)
                .slackline("convert", WORDCOUNT, "--result - -o", drawing)
                .exits(0);
        assertTrue(Files.readString(drawing).contains("frugal-0"));
        slackline("convert", WORDCOUNT, "--to dot").prints("digraph");
    }

    @Test
    void generatesTheSameProblemForTheSameSeed() throws IOException {
        Path file = folder.resolve("tree.json");
        slackline("generate tree --vertices 30 --nodes 5 --seed 2 -o", file).exits(0);
        assertEquals(
                Files.readString(file),
                slackline("generate tree --vertices 30 --nodes 5 --seed 2").out());
        assertNotEquals(
                Files.readString(file),
                slackline("generate tree --vertices 30 --nodes 5").out());
        assertEquals(Files.readString(file), slackline("convert", file).out());
        JsonNode result =
                slackline("place", file, "--algorithm round-robin --json").json();
        assertEquals(30, result.get("placement").size());
        assertEquals(5, result.get("nodesUsed").asInt());
    }

    @Test
    void refusesAnUnknownFamily() {
        slackline("generate layred").isRefused("layered");
    }
}
