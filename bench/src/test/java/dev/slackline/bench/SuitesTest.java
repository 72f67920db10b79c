package dev.slackline.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs every benchmark once, on a small problem and in this JVM, so that none rots. It looks at no time. */
class SuitesTest {
    private static final String PROBLEM = "layered:40:6";

    @Test
    void everyBenchmarkRuns() throws RunnerException {
        Set<String> listed = BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT), List.of())
                .stream()
                .map(BenchmarkListEntry::getUsername)
                .collect(Collectors.toSet());

        Collection<RunResult> results = run(once().param("algorithm", "abc"));

        assertTrue(listed.contains(PriceBenchmark.class.getName() + ".latencyAfterMove"), listed::toString);
        assertEquals(
                listed,
                results.stream().map(each -> each.getParams().getBenchmark()).collect(Collectors.toSet()));
    }

    @Test
    void everyAlgorithmAndTheExampleHeuristicReportTheirQuality() throws RunnerException {
        Collection<RunResult> results = run(once().include("SchedulingBenchmark.place"));

        Set<String> contenders = results.stream()
                .map(each -> each.getParams().getParam("algorithm"))
                .collect(Collectors.toSet());
        assertTrue(contenders.containsAll(Slackline.algorithms()), contenders::toString);
        assertTrue(contenders.contains("RandomDescent"), contenders::toString);
        for (RunResult each : results) {
            assertTrue(each.getSecondaryResults().get("latency").getScore() > 0);
        }
    }

    @Test
    void aMisspeltAlgorithmIsRefusedBeforeAnythingRuns() {
        InvalidInputException refusal = assertThrows(
                InvalidInputException.class,
                () -> Main.completed(once().param("algorithm", "hefft").build()));

        assertTrue(refusal.getMessage().contains("heft"), refusal.getMessage());
    }

    private static ChainedOptionsBuilder once() {
        return new OptionsBuilder()
                .forks(0)
                .mode(Mode.SingleShotTime)
                .warmupIterations(0)
                .measurementIterations(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .param("problem", PROBLEM)
                .param("fleet", "fleet:60")
                .param("millis", "10")
                .param("cycles", "2")
                .param("instances", "100")
                .param("shape", "rules")
                .param("rule", "licence")
                .param("events", "10000")
                .param("executors", "40")
                .param("supervisors", "4");
    }

    private static Collection<RunResult> run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(Main.completed(options.build())).run();
    }
}
