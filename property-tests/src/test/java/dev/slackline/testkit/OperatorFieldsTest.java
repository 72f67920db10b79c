package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.Example;

/** Known answers for {@code partitions}, the totals, the range of parallelism and {@code rackSkew}. */
class OperatorFieldsTest {
    private static final Options SEARCH = Options.iterations(5).withThreads(1);

    @Example
    void instancesOwnWholePartitions() {
        Operator keyed = Operator.builder("a").partitions(128).build();
        assertEquals(4 / 128.0, Arrays.stream(keyed.shares(42)).max().orElseThrow());
        assertEquals(3 / 128.0, Arrays.stream(keyed.shares(43)).max().orElseThrow());
        Operator reader = Operator.builder("a").partitions(List.of(1.0, 3.0)).build();
        assertArrayEquals(new double[] {0.25, 0.75, 0}, reader.shares(3));
    }

    @Example
    void theFieldsSurviveAFile() {
        Problem problem = inThreeRacks(op -> op.parallelism(40)
                .minParallelism(12)
                .maxParallelism(12)
                .partitions(List.of(1.0, 3.0))
                .demand("disk", 1)
                .totalDemand("disk", 80)
                .state(5)
                .totalState(400));
        byte[] file = Expect.json(problem).getBytes(StandardCharsets.UTF_8);
        Operator read = ProblemFiles.read(
                        new ByteArrayInputStream(file),
                        "p.json",
                        ReadOptions.builder().build())
                .applications()
                .get(0)
                .operators()
                .get(0);
        assertEquals(List.of(40, 12, 12), List.of(read.parallelism(), read.minParallelism(), read.maxParallelism()));
        assertEquals(List.of(1.0, 3.0), read.partitionWeights());
        assertEquals(Map.of("disk", 3.0), read.instanceDemands());
        assertEquals(15, read.instanceState());
    }

    @Example
    void aSkewSpreadsWhatWouldFitOnOneNode() {
        Options packing = SEARCH.withObjective(Objective.parse("nodesUsed"));
        assertEquals(
                3,
                Slackline.place(inThreeRacks(op -> op.parallelism(7).rackSkew(1)), packing)
                        .nodesUsed());
        assertEquals(
                2,
                Slackline.place(inThreeRacks(op -> op.parallelism(7).rackSkew(4)), packing)
                        .nodesUsed());
    }

    @Example
    void aSmallRackIsProvedToHoldTheOthersDown() {
        Result result = Slackline.place(
                inThreeRacks(op -> op.parallelism(6).maxPerNode(1).rackSkew(1)), SEARCH);
        assertTrue(!result.feasible() && result.proved());
        assertTrue(result.violations().toString().contains("allows 5 in all"), result.violations()::toString);
    }

    @Example
    void aFleetIsSpreadOverItsZones() {
        Problem fleet = Generator.of("fleet").vertices(400).seed(2).generate();
        Problem problem = fleet.toBuilder()
                .applications(fleet.applications().stream()
                        .map(job -> job.toBuilder()
                                .maxLatency(1)
                                .operators(job.operators().stream()
                                        .map(op -> op.toBuilder().rackSkew(1).build())
                                        .toList())
                                .build())
                        .toList())
                .build();
        for (String figure : List.of("latency", "traffic")) {
            Result result = Slackline.place(problem, SEARCH.withObjective(Objective.parse(figure)));
            Invariants.checkResult(problem, result);
            assertEquals(List.of(), result.violations());
        }
    }

    private static Problem inThreeRacks(Consumer<Operator.Builder> operator) {
        return Problem.builder()
                .application("job", app -> app.operator("a", operator))
                .nodes("east", 4, node -> node.rack("east"))
                .nodes("west", 4, node -> node.rack("west"))
                .node("north", node -> node.rack("north"))
                .build();
    }
}
