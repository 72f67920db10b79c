package dev.slackline.datasets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest {
    private static Generator fleet(String family) {
        return Generator.of(family).vertices(2500);
    }

    @ParameterizedTest
    @CsvSource({
        "fleet, 1.8, 3", "fleet-tight, 1.04, 1.2", "fleet-narrow, 1.3, 2", "fleet-edge, 1.4, 2",
        "fleet-acked, 1.4, 2", "fleet-large, 1.4, 2", "fleet-rented, 2.4, 3", "fleet-tailored, 1, 1.5"
    })
    void clusterAndServiceLevelsFollowFromThePlacement(String family, double nodeFactor, double latencyFactor) {
        Problem problem = fleet(family).generate();
        Result result = Slackline.evaluate(problem, fleet(family).placement());
        assertTrue(problem.contention());
        assertTrue(result.feasible(), result.violations()::toString);
        assertEquals(
                Math.ceil(nodeFactor * result.nodesUsed()),
                problem.cluster().members().size());
        for (int k = 0; k < problem.applications().size(); k++) {
            double limit = problem.applications().get(k).maxLatency().orElseThrow();
            assertEquals(latencyFactor, limit / result.applications().get(k).latency(), 0.004);
        }
    }

    @Test
    void eachJobIsInOneRackAndEachLaneOnOneNode() {
        Problem problem = fleet("fleet").generate();
        Placement placement = fleet("fleet").placement();
        Map<String, String> racks = problem.cluster().members().stream()
                .collect(Collectors.toMap(Node::id, node -> node.rack().orElseThrow()));
        assertEquals(3, racks.values().stream().distinct().count());
        Map<String, String> rackOfJob = new HashMap<>();
        placement.assignments().forEach((instance, node) -> {
            assertEquals(rackOfJob.computeIfAbsent(instance.application(), unused -> racks.get(node)), racks.get(node));
            Application job = problem.applications()
                    .get(Integer.parseInt(instance.application().substring(3)));
            for (Stream stream : job.streams()) {
                if (stream.grouping() == Grouping.FORWARD && stream.from().equals(instance.operator())) {
                    assertEquals(node, placement.nodeOf(job.id(), stream.to(), instance.index()));
                }
            }
        });
    }

    @Test
    void variantsHaveWhatTheyAreNamedFor() {
        assertEquals(3, fleet("fleet-large").generate().applications().size());
        for (Application job : fleet("fleet-acked").generate().applications()) {
            assertTrue(job.streams().stream().anyMatch(Stream::feedback));
        }
        for (Node node : fleet("fleet-rented").generate().cluster().members()) {
            assertEquals(node.maxPower(), node.idlePower());
        }
        assertFalse(fleet("fleet-edge").generate().cluster().links().isEmpty());
        double bandwidth = fleet("fleet-narrow")
                .generate()
                .cluster()
                .members()
                .get(0)
                .bandwidth()
                .orElseThrow();
        assertEquals(List.of("bandwidth"), brokenRules("fleet-narrow", node -> node.bandwidth(bandwidth / 1.11)));
    }

    private static List<String> brokenRules(String family, Consumer<Node.Builder> change) {
        Problem problem = fleet(family).generate();
        for (Node node : problem.cluster().members()) {
            problem = problem.withNode(node.id(), change);
        }
        return Slackline.evaluate(problem, fleet(family).placement()).violations().stream()
                .map(violation -> violation.rule())
                .distinct()
                .toList();
    }
}
