package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    private static final String PLACED = slackline("place", Call.CLOUD, "--algorithm abc --iterations 3 --json")
            .exits(0)
            .out();

    private static Call explain(String flags) {
        return Call.with().input(PLACED).slackline("explain", Call.CLOUD, ("- " + flags).strip());
    }

    @Test
    void thePartsOfALatencyAddUpToIt() {
        JsonNode orders = explain("--json").exits(0).json().at("/applications/0");
        assertEquals(0.008, orders.get("waiting").asDouble());
        assertEquals(
                orders.get("latency").asDouble(),
                Stream.of("service", "waiting", "queues", "hops")
                        .mapToDouble(part -> orders.get(part).asDouble())
                        .sum(),
                1e-12);
        explain("").exits(0).prints("service waiting queues hops bottleneck", "8 ms");
    }

    @Test
    void anInstanceGetsEveryOtherNodeAndTheRulesThatForbidSome() {
        JsonNode instances =
                explain("--application orders --operator write --json").json().get("instances");
        assertEquals(2, instances.size());
        assertEquals(26, instances.at("/0/alternatives").size());
        assertEquals(
                9,
                instances
                        .at("/0/alternatives")
                        .valueStream()
                        .filter(other -> other.get("forbiddenBy").toString().contains("maxPerRack"))
                        .count());
        explain("--application orders --operator write --instance 1")
                .prints(
                        "orders/write#1 is on",
                        "maxPerRack: its rack holds 1 of the operator's instances and may hold 1");
    }

    @Test
    void everyObstacleOfEachNodeIsNamedWithItsAmountsAndHolders() {
        whyNot("")
                .exits(0)
                .prints(
                        "the rules allow 1 of 5 other nodes",
                        "would need 2 of \"port\" and has 1 (held: 1 by other/proxy)",
                        "would need 4 of \"memory\" and has 2",
                        "lacks the label \"edge\"");
        assertEquals(
                Map.of(
                        "free", List.of(),
                        "taken", List.of("port 2 of 1 proxy"),
                        "short", List.of("memory 4 of 2"),
                        "both", List.of("memory 5 of 3 proxy", "port 2 of 1 proxy"),
                        "plain", List.of("eligibility 1 of 0", "memory 4 of 2")),
                obstacles(whyNot(" --json")));
    }

    @Test
    void leavingADrainedNodeHidesNoObstacleOfAnother() {
        Map<String, List<String>> found =
                obstacles(whyNot(" --json --drain home --drain free").exits(1));
        assertEquals(List.of("eligibility 1 of 0"), found.get("free"));
        assertEquals(List.of("eligibility 1 of 0", "memory 4 of 2"), found.get("plain"));
    }

    @Test
    void backgroundLoadIsToldApart(@TempDir Path folder) throws IOException {
        Path problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "j", "operators": [{"id": "a", "rate": 500, "work": 0.001}]}],
                 "cluster": {"nodes": [{"id": "x", "backgroundLoad": 0.45}, {"id": "y", "backgroundLoad": 0.75}]}}""");
        Call.with()
                .input(slackline("place", problem, "--iterations 1 --json").out())
                .slackline("explain", problem, "- --operator a")
                .prints("0.45 of it background load", "1.25 usable cores and has 0.8 (held: 0.75 by background load)");
    }

    @Test
    void aCordonARackSkewAndALatencyAreObstacles(@TempDir Path folder) throws IOException {
        Path problem = Files.writeString(folder.resolve("p.json"), """
                {"applications": [{"id": "j", "maxLatency": 0.002,
                                   "operators": [{"id": "a", "parallelism": 2, "rackSkew": 1, "rate": 2, "work": 0.001}]}],
                 "cluster": {"nodes": [{"id": "x", "rack": "east"}, {"id": "y", "rack": "west"},
                                       {"id": "z", "rack": "east", "cordoned": true, "speed": 0.25}]}}""");
        Call.with()
                .input(slackline("place", problem, "--algorithm round-robin --json")
                        .out())
                .slackline("explain", problem, "- --operator a --instance 0")
                .prints("eligibility: is cordoned", "rackSkew: after the move", "maxLatency: \"j\" would take 0.004");
    }

    @Test
    void whatIsAlikeIsSaidOnce(@TempDir Path folder) throws IOException {
        Path problem = Files.writeString(folder.resolve("wide.json"), """
                {"applications": [{"id": "j", "operators": [{"id": "a", "parallelism": 3000, "rate": 1000, "work": 0.0001},
                                                            {"id": "b", "parallelism": 3000, "work": 0.0001}],
                                   "streams": [{"from": "a", "to": "b", "size": 200}]}],
                 "cluster": {"latency": 0.0005, "nodes": [{"id": "n", "count": 2000, "cores": 8}]}}""");
        String placed =
                slackline("place", problem, "--algorithm round-robin --json").out();
        Call tables = Call.with().input(placed).slackline("explain", problem, "- --operator b");
        tables.prints("instances that are alike; the rules allow 1,999 of 1,999 other nodes");
        assertTrue(tables.out().lines().count() < 200);
        Call json = Call.with().input(placed).slackline("explain", problem, "- --operator b --json");
        assertTrue(json.out().length() < 3000 * 150);
        JsonNode instances = json.json().get("instances");
        assertEquals(3000, instances.size());
        assertEquals(0, instances.at("/1/like").asInt(-1));
        assertEquals(
                1999,
                instances
                        .at("/0/alternatives")
                        .valueStream()
                        .mapToInt(other -> other.path("count").asInt(1))
                        .sum());
    }

    private static Call whyNot(String flags) {
        Path folder = Path.of("src/test/resources/operate");
        return slackline(
                "explain",
                folder.resolve("why-not.json"),
                folder.resolve("why-not.from.json"),
                "--application site --operator web" + flags);
    }

    private static Map<String, List<String>> obstacles(Call call) {
        return call.json()
                .at("/instances/0/alternatives")
                .valueStream()
                .collect(Collectors.toMap(
                        other -> other.get("node").asText(),
                        other -> other.get("obstacles")
                                .valueStream()
                                .map(ExplainCommandTest::brief)
                                .toList()));
    }

    private static String brief(JsonNode obstacle) {
        return (obstacle.path("resource").asText(obstacle.get("rule").asText()) + " " + obstacle.get("needed") + " of "
                        + obstacle.get("available") + " "
                        + obstacle.at("/holders/0/operator").asText())
                .strip();
    }

    @Test
    void wrongNamesAreRefused() {
        explain("--operator write").isRefused("--application");
        explain("--application order").isRefused("order", "orders");
        explain("--application orders --operator wrote").isRefused("wrote", "write");
        explain("--application orders --operator write --instance 2").isRefused("--instance", "from 0 to 1");
        explain("--instance 0").isRefused("--operator");
    }
}
