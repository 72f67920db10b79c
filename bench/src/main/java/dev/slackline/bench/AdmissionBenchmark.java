package dev.slackline.bench;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Admission on a fleet whose jobs have three priorities in turn, each as a whole call without a search. */
public class AdmissionBenchmark extends Suite {
    private static final double SPARE_MEMORY = 1.3;

    @Param(Problems.LARGE_FLEET)
    public String problem;

    private Problem fleet;
    private Problem lessOneNode;
    private Problem withOversizedJob;
    private Problem shortOfMemory;
    private Problem shortOfCores;
    private List<Node> members;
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
        members = nodes;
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
                                cache -> cache.parallelism(Math.max(1, (int) (0.9 * all / memory)))
                                        .demand("memory", memory)))
                .build();

        Optional<String> zone = nodes.get(0).rack();
        Map<String, Double> used = new HashMap<>();
        Slackline.evaluate(plain, running)
                .nodes()
                .forEach(node -> used.put(node.id(), node.resources().getOrDefault("memory", 0.0)));
        shortOfMemory = withNodes(node -> node.toBuilder()
                .draining(node.rack().equals(zone))
                .resource("memory", SPARE_MEMORY * used.getOrDefault(node.id(), 0.0)));
        shortOfCores =
                withNodes(node -> node.toBuilder().draining(node.rack().equals(zone) || nodes.indexOf(node) % 3 == 0));
    }

    private Problem withNodes(Function<Node, Node.Builder> change) {
        return fleet.toBuilder()
                .cluster(cluster -> cluster.nodes(
                        members.stream().map(change).map(Node.Builder::build).toList()))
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

    /** Each node has only a little more memory than it uses, so the other zones cannot hold all. */
    @Benchmark
    public Result loseZone() {
        return replan(shortOfMemory, running);
    }

    /** A third of the other nodes go too, so that cores and service levels decide. */
    @Benchmark
    public Result loseZoneAndMore() {
        return replan(shortOfCores, running);
    }

    private static Result replan(Problem now, Placement from) {
        Result result = Slackline.replan(now, from, Options.iterations(0), Budget.unlimited());
        Quality.note("waiting", result.waiting().size(), "#");
        return result;
    }
}
