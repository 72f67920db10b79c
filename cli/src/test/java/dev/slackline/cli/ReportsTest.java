package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the three kinds of page hold. How they look takes a browser to tell. */
class ReportsTest {
    @TempDir
    Path folder;

    private static String report(Path problem, String algorithm) {
        String result =
                slackline("place", problem, "--json --algorithm", algorithm).out();
        return Call.with()
                .input(result)
                .slackline("report", problem, "- -o -")
                .exits(0)
                .out();
    }

    private static JsonNode data(String page) {
        int start = page.indexOf("id=\"data\">") + "id=\"data\">".length();
        return Call.parse(page.substring(start, page.indexOf("</script>", start)));
    }

    @Test
    void aTaskGraphGetsItsGraphAndItsSchedule() {
        String page = report(edge("heft-example"), "heft");
        JsonNode data = data(page);
        assertEquals(10, data.get("boxes").size());
        assertEquals(15, data.get("arrows").size());
        assertEquals(
                80,
                data.get("tasks")
                        .valueStream()
                        .mapToDouble(task -> task.get(3).asDouble())
                        .max()
                        .orElseThrow());
        assertTrue(page.contains("id=\"gantt\""));
        assertTrue(page.contains("Copyright 2010-2023 Mike Bostock"), "D3's licence goes with it");
    }

    @Test
    void aReplacementShowsItsMovesAndOpensOnTheJobOfItsHeadline() throws IOException {
        Path problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "slow", "operators": [{"id": "a", "work": 0.1, "rate": 1}]},
                                  {"id": "tight", "maxLatency": 0.002, "operators": [{"id": "b", "work": 0.001, "rate": 1}]}],
                 "cluster": {"nodes": [{"id": "old", "cores": 4}, {"id": "new", "cores": 4}]}}""");
        String running = slackline("place", problem, "--algorithm heft --drain new --json")
                .out();
        String moved = Call.with()
                .input(running)
                .slackline("place", problem, "--from - --drain old --iterations 0 --json")
                .out();
        String page = Call.with()
                .input(moved)
                .slackline("report", problem, "- -o -")
                .exits(0)
                .out();
        assertTrue(page.contains("2 moves, in order"));
        assertTrue(page.contains("<td>slow/a</td><td>old</td><td>new</td><td>forced</td>"));
        assertEquals("[1,0]", data(page).get("worstFirst").toString());
    }

    @Test
    void aJobThatWaitsIsShownWithTheReasonThatTheSearchGave() throws IOException {
        Path problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "first", "priority": 1, "operators": [{"id": "a", "demands": {"memory": 3}}]},
                                  {"id": "second", "operators": [{"id": "b", "demands": {"memory": 3}}]}],
                 "cluster": {"nodes": [{"id": "n", "resources": {"memory": 4}}]}}""");
        String placed = slackline("place", problem, "--iterations 0 --json")
                .out()
                .replace(" waits: ", " waits, as the file says: ");
        String page = Call.with()
                .input(placed)
                .slackline("report", problem, "- -o -")
                .exits(0)
                .out();
        assertTrue(page.contains("<td>second</td><td class=\"number\">priority 0</td>"));
        assertTrue(page.contains("as the file says") && !page.contains("<h2>Violations"));
        Call.with()
                .input(placed)
                .slackline("explain", problem, "- --application second --operator b")
                .isRefused("second", "waits");
    }

    @Test
    void aSizedPlanShowsItsMachinesItsWidthsAndItsLosses() throws IOException {
        Path problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "j", "operators": [{"id": "a", "work": 0.001, "rate": 1200, "maxParallelism": 4}]}],
                 "cluster": {"nodes": [{"id": "m", "count": 6, "pricePerHour": 1}]}}""");
        String page = slackline("size", problem, "--survive node --iterations 1 --html -")
                .exits(0)
                .out();
        assertTrue(page.startsWith("<!doctype html>") && page.contains(">3 of 6<"));
        assertTrue(page.contains("<h2>Parallelism") && page.contains("<h2>Losses"));
    }

    @Test
    void feedbackIsKeptApartFromTheLayout() {
        assertEquals(1, data(report(edge("feedback"), "heft")).get("feedback").size());
    }

    @Test
    void violationsAreShownInWords() {
        assertTrue(report(edge("no-packing"), "heft").contains("&quot;memory&quot;"));
    }

    @Test
    void manyInstancesAreDrawnAsOperators() {
        Path problem = folder.resolve("wide.json");
        slackline("generate wide --vertices 5000 -o", problem);
        JsonNode boxes = data(report(problem, "round-robin")).get("boxes");
        assertTrue(boxes.size() < 50);
        assertEquals(
                5000,
                boxes.valueStream()
                        .flatMap(box -> box.get(2).valueStream())
                        .mapToInt(share -> share.get(1).asInt())
                        .sum());
    }

    @Test
    void fiveThousandTasksStayUnderFiveMegabytes() {
        Path problem = folder.resolve("planted.json");
        slackline("generate planted-exclusive --vertices 5000 -o", problem);
        String page = report(problem, "round-robin");
        assertEquals(5000, data(page).get("tasks").size());
        assertTrue(page.length() < 5_000_000);
    }

    @Test
    void namesStayTextInPagesThatLoadNothing() throws IOException {
        String name = "</script><img src=x><!--";
        Path problem = Files.writeString(folder.resolve("<img src=x>.json"), """
                {"applications": [{"id": "@", "operators": [{"id": "@", "work": 2, "rate": 1}]}],
                 "cluster": {"nodes": [{"id": "@"}]}}""".replace("@", name));
        List<String> pages = List.of(
                report(problem, "heft"),
                slackline("compare", problem, "--algorithms heft --html -")
                        .exits(0)
                        .out(),
                slackline("simulate", problem, "--html -").exits(0).out());
        for (String page : pages) {
            assertTrue(page.startsWith("<!doctype html>") && page.endsWith("</html>\n"));
            assertTrue(page.contains("&lt;img src=x&gt;"));
            assertFalse(Pattern.compile("<[a-z]+ [^<>]*(src|href)=|<!--")
                    .matcher(page)
                    .find());
        }
        assertEquals(name, data(pages.get(0)).at("/boxes/0/0").asText());
        assertEquals("heft", data(pages.get(1)).at("/problems/0/runs/0/0").asText());
        assertEquals(240, data(pages.get(2)).at("/runs/0/timeline").size());
    }
}
