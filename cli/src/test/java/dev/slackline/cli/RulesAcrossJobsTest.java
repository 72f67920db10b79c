package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users' rules do to admission and to sizing. */
class RulesAcrossJobsTest {
    private static final String THREE_NODES = "{'id': 'n', 'cores': 4, 'count': 3, 'resources': {'gpu': 0}}";
    private static final String NEAR = "'measure': 'near', 'select': {'web': []}, 'others': {'cache': []}";

    @TempDir
    Path folder;

    @Test
    void noJobStopsForAHigherPriorityThatHasNoPartInItsBreach() throws IOException {
        Path problem = problem(
                THREE_NODES,
                "'measure': 'apart', 'select': {'x': []}, 'others': {'y': []}",
                job("x", 0, ""),
                job("y", 0, ""),
                job("high", 1, ""));

        assertEquals(List.of(), waiting(problem, "x n-0", "y n-0", "high n-1"));
    }

    @Test
    void aJobStartsWithTheLowerPriorityThatItsRuleNeeds() throws IOException {
        String[] jobs = {job("cache", 0, ""), job("web", 1, ""), job("big", 0, ", 'demands': {'gpu': 1}")};

        assertEquals(List.of("big"), waiting(problem(THREE_NODES, NEAR, jobs)));
        String spread = "'measure': 'spread', 'select': {'web': [], 'cache': []}, 'limit': 2";
        assertEquals(List.of("big"), waiting(problem(THREE_NODES, spread, jobs)));
    }

    @Test
    void aNewcomerDoesNotStopWhatItsEqualNeeds() throws IOException {
        String half = ", 'demands': {'memory': 4}";
        Path problem = problem(
                "{'id': 'n', 'cores': 4, 'resources': {'memory': 8}}",
                NEAR,
                job("web", 1, half),
                job("cache", 0, half),
                job("new", 1, half));

        assertEquals(List.of("new"), waiting(problem, "web n", "cache n"));
    }

    @Test
    void aBreachInOneRackDoesNotExcuseOneInAnother() throws IOException {
        Path problem = problem(
                "{'id': 'a', 'cores': 4, 'rack': 'left'}, {'id': 'b', 'cores': 4, 'rack': 'right'}",
                "'measure': 'sumOver', 'scope': 'rack', 'limit': 1",
                job("x", 0, ", 'nodes': ['a']"),
                job("y", 0, ", 'nodes': ['a']"),
                job("z", 0, ", 'nodes': ['b']"),
                job("new", 0, ", 'nodes': ['b']"));

        assertEquals(List.of("new"), waiting(problem, "x a", "y a", "z b"));
    }

    @Test
    void aNewcomerJoinsABreachThatItLeavesAsItIs() throws IOException {
        Path problem = problem(
                THREE_NODES,
                "'measure': 'nodesOver', 'limit': 1",
                job("old", 0, ", 'parallelism': 2, 'maxPerNode': 1"),
                job("new", 0, ""));

        assertEquals(List.of(), waiting(problem, "old n-0 n-1"));
    }

    @Test
    void sizingWidensForALimitOnWhatTheInstancesDivideAndForASpread() throws IOException {
        String nodes = "{'id': 'n', 'cores': 4, 'count': 30, 'pricePerHour': 1, 'resources': {'memory': 16}}";
        String job = job("job", 0, ", 'maxParallelism': 200, 'totalDemands': {'memory': 8}");

        slackline(
                        "size",
                        problem(nodes, "'measure': 'sumOver', 'amount': 'demand:memory', 'limit': 2", job),
                        "--iterations 1")
                .exits(0)
                .prints("4 instances on 4 machines");
        slackline("size", problem(nodes, "'measure': 'spread', 'limit': 20", job), "--iterations 1")
                .exits(0)
                .prints("20 instances on 20 machines");
    }

    @Test
    void afterALossTheMovesCountFromThePlan() throws IOException {
        String nodes = "{'id': 'n', 'count': 4, 'cores': 4, 'pricePerHour': 1, 'resources': {'disk': 8}}";
        String[] jobs = IntStream.range(0, 3)
                .mapToObj(
                        k -> job("j" + k, 0, ", 'nodes': ['n-%d', 'n-%d'], 'demands': {'disk': 8}".formatted(k, k + 1)))
                .toArray(String[]::new);
        String held = "'measure': 'heldDuringMoves', 'resource': 'disk'";

        // Wherever the spare node is, some loss sends a job to a node that another must first leave.
        slackline("size", problem(nodes, held, jobs), "--survive node --iterations 1")
                .exits(1)
                .prints("until those that leave have moved");
        slackline("size", problem(nodes, held, jobs[0], jobs[2]), "--survive node --iterations 1")
                .exits(0);
    }

    @Test
    void aSizedProblemLeavesOutAPreferenceForNodesThatAreNotRented() throws IOException {
        Path sized = folder.resolve("sized.json");
        Path problem = problem(
                "{'id': 'a', 'cores': 4, 'pricePerHour': 1}, {'id': 'b', 'cores': 4, 'pricePerHour': 5, 'labels': ['gpu']}",
                "'kind': 'soft', 'scope': 'label:gpu', " + NEAR,
                job("web", 0, ""),
                job("cache", 0, ""));

        slackline("size", problem, "--iterations 1 -o", sized).exits(0).warns("leaves out rule");
        slackline("place", sized, "--iterations 1").exits(0);
    }

    private static String job(String id, int priority, String fields) {
        return "{'id': '%s', 'priority': %d, 'operators': [{'id': 'o'%s}]}".formatted(id, priority, fields);
    }

    private Path problem(String nodes, String rule, String... jobs) throws IOException {
        return write(
                "problem.json",
                "{'applications': [%s], 'cluster': {'nodes': [%s]}, 'rules': [{'name': 'rule', %s}]}"
                        .formatted(String.join(", ", jobs), nodes, rule));
    }

    /** Takes each running job's id, and the node of each of its instances. No move is allowed. */
    private List<String> waiting(Path problem, String... running) throws IOException {
        List<String> assignments = new ArrayList<>();
        for (String job : running) {
            String[] words = job.split(" ", -1);
            for (int k = 1; k < words.length; k++) {
                assignments.add("{'application': '%s', 'operator': 'o', 'instance': %d, 'node': '%s'}"
                        .formatted(words[0], k - 1, words[k]));
            }
        }
        Path from = write("running.json", "{'placement': [" + String.join(", ", assignments) + "]}");
        Call call = running.length == 0
                ? slackline("place", problem, "--iterations 1 --json")
                : slackline("place", problem, "--iterations 1 --json --max-moves 0 --from", from);
        List<String> ids = new ArrayList<>();
        call.json().path("waiting").forEach(id -> ids.add(id.asText()));
        return ids;
    }

    private Path write(String name, String json) throws IOException {
        return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }
}
