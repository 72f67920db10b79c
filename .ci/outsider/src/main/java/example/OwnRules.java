package example;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measures;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places and re-places a fleet under a licence, a preference for a zone, and a rule that is a plain function. */
final class OwnRules {
    private static final int JOBS = 12;
    private static final int LICENSED_MACHINES = 8;
    private static final Options OPTIONS = Options.iterations(10).withObjective(Objective.of("near-store", "latency"));

    private OwnRules() {}

    static void placeAndReplace() {
        Problem fleet = fleet().rule(UserRule.hard("licence", Measures.nodesOver(LICENSED_MACHINES, named("score"))))
                .rule(UserRule.soft(
                        "near-store",
                        1,
                        Measures.cost(named("write"), (instance, node) -> node.id().startsWith("east") ? 0 : 1)))
                .rule(UserRule.hard("leaders-apart", OwnRules::leadersSharingANode))
                .build();
        Result placed = Slackline.place(fleet, OPTIONS);
        check(placed);
        Scheduler.require(placed.value("near-store") == 0, placed);

        String lost = placed.placement().nodeOf("job0", "score", 0);
        Problem smaller = fleet.withNode(lost, node -> node.draining(true));
        check(Slackline.replan(smaller, placed.placement(), OPTIONS, Budget.unlimited().withMaxMoves(10)));
    }

    private static Problem.Builder fleet() {
        Problem.Builder fleet = Problem.builder();
        for (int job = 0; job < JOBS; job++) {
            fleet.application("job" + job, app -> app
                    .operator("read", op -> op.parallelism(2).work(40e-6).rate(8000))
                    .operator("score", op -> op.parallelism(6).work(300e-6))
                    .operator("write", op -> op.parallelism(2).work(50e-6))
                    .stream("read", "score", stream -> stream.size(400))
                    .stream("score", "write", stream -> stream.size(80)));
        }
        return fleet.cluster(cluster -> {
            cluster.latency(0.2e-3).crossRackLatency(1e-3);
            List.of("east", "west").forEach(zone -> cluster.nodes(zone, 10, node -> node.cores(8).rack(zone)));
        });
    }

    private static Selection named(String id) {
        return Selection.where((application, operator) -> operator.id().equals(id));
    }

    /** A job's leader is its first reader. */
    private static boolean isLeader(Instance instance) {
        return instance.operator().equals("read") && instance.index() == 0;
    }

    private static double leadersSharingANode(PlacementView placement) {
        return JOBS
                - IntStream.range(0, placement.vertexCount())
                        .filter(vertex -> isLeader(placement.instance(vertex)))
                        .map(placement::nodeOf)
                        .distinct()
                        .count();
    }

    private static void check(Result result) {
        Scheduler.require(result.feasible(), result);
        Scheduler.require(nodesOf(result, each -> each.operator().equals("score")).count() <= LICENSED_MACHINES, result);
        Scheduler.require(nodesOf(result, OwnRules::isLeader).count() == JOBS, result);
    }

    private static Stream<String> nodesOf(Result result, Predicate<Instance> chosen) {
        return result.instances().stream()
                .filter(row -> chosen.test(row.instance()))
                .map(row -> row.node())
                .distinct();
    }
}
