package dev.slackline.bench;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Admission on a fleet whose jobs have three priorities in turn, each as a whole call without a search. */
public class AdmissionBenchmark extends Suite {
    @Param(Problems.LARGE_FLEET)
    public String problem;

    private Problem fleet;
    private Problem lessOneNode;
    private Problem withOversizedJob;
    private Problem lessOneZone;
    private Placement running;
    private Placement lessOneJob;

    @Setup
    public void load() {
        Problem plain = Problems.load(problem);
        running = Problems.firstPlacement(plain);
        lessOneNode = Problems.withoutFullestNode(plain, running);
        List<Application> jobs = plain.applications();
        fleet = plain.toBuilder()
                .applications(IntStream.range(0, jobs.size())
                        .mapToObj(k -> jobs.get(k).toBuilder().priority(k % 3).build())
                        .toList())
                .build();

        Placement.Builder others = Placement.builder();
        running.assignments().forEach((instance, node) -> {
            if (!instance.application().equals(jobs.get(0).id())) {
                others.assign(instance, node);
            }
        });
        lessOneJob = others.build();

        // The empty cluster would hold it.
        List<Node> nodes = plain.cluster().members();
        double memory = nodes.stream()
                .mapToDouble(node -> node.resources().getOrDefault("memory", 0.0))
                .min()
                .orElseThrow();
        double all = nodes.stream()
                .mapToDouble(node -> node.resources().getOrDefault("memory", 0.0))
                .sum();
        withOversizedJob = fleet.toBuilder()
                .application(
                        "oversized",
                        job -> job.operator(
                                "cache",
                                cache -> cache.parallelism((int) (0.9 * all / memory))
                                        .demand("memory", memory)))
                .build();

        Optional<String> zone = nodes.get(0).rack();
        lessOneZone = fleet.toBuilder()
                .cluster(cluster -> cluster.nodes(plain.cluster().nodes().stream()
                        .map(node -> node.toBuilder()
                                .draining(node.rack().equals(zone))
                                .build())
                        .toList()))
                .build();
    }

    /** With equal priorities, and so without admission: the unit for the others. */
    @Benchmark
    public Result repairLostNode() {
        return replan(lessOneNode, running);
    }

    @Benchmark
    public Result admit() {
        return replan(fleet, lessOneJob);
    }

    @Benchmark
    public Result refuse() {
        return replan(withOversizedJob, running);
    }

    @Benchmark
    public Result loseZone() {
        return replan(lessOneZone, running);
    }

    private static Result replan(Problem now, Placement from) {
        Result result = Slackline.replan(now, from, Options.iterations(0), Budget.unlimited());
        Quality.note("waiting", result.waiting().size(), "#");
        return result;
    }
}
