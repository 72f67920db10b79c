package example;

import dev.slackline.Budget;
import dev.slackline.Evaluator;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Search;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** A small scheduler that needs only the kernel and fastutil, on the class path or on the module path. */
public final class Scheduler {
    private static final Options OPTIONS = Options.iterations(5);
    private static final Problem PROBLEM = Problem.builder()
            .application("clicks", app -> app
                    .operator("read", op -> op.parallelism(4).work(40e-6).rate(20_000))
                    .operator("parse", op -> op.parallelism(12).work(200e-6).demand("memory", 512))
                    .operator("store", op -> op.parallelism(6).work(100e-6).demand("memory", 1024))
                    .stream("read", "parse", stream -> stream.size(400))
                    .stream("parse", "store", stream -> stream.size(80)))
            .cluster(cluster -> cluster.latency(0.5e-3)
                    .nodes("worker", 6, node -> node.cores(4).bandwidth(1.25e8).resource("memory", 4096)))
            .build();

    private Scheduler() {}

    public static void main(String[] arguments) {
        Result placed = Slackline.place(PROBLEM, OPTIONS);
        require(placed.feasible() && placed.lowerBound() <= placed.latency(), placed);
        String lost = placed.placement().nodeOf("clicks", "store", 0);
        replaceWithout(lost, placed.placement());
        controlWithout(lost, placed.placement());
        cancel();
        addAHeuristic();
        misspell();
        OwnRules.placeAndReplace();
        System.out.println(Slackline.class.getModule() + ": " + placed);
    }

    private static void replaceWithout(String lost, Placement running) {
        Problem smaller = PROBLEM.withNode(lost, node -> node.draining(true));
        Result result = Slackline.replan(smaller, running, OPTIONS, Budget.unlimited().withMaxMoves(2));
        List<Move> moves = result.moves().orElseThrow();
        Map<Instance, String> cluster = new HashMap<>(running.assignments());
        moves.forEach(move -> cluster.put(move.instance(), move.to()));
        require(cluster.equals(result.placement().assignments()) && !cluster.containsValue(lost), moves);
        require(result.feasible() && moves.stream().filter(move -> !move.forced()).count() <= 2, moves);
    }

    private static void controlWithout(String lost, Placement running) {
        Controller controller = Controller.builder("slackline").options(OPTIONS).build();
        Plan plan = controller.step(Observation.builder(0, PROBLEM, running).nodeDown(lost).build());
        require(plan.changes() && !plan.placement().assignments().containsValue(lost), plan);
    }

    private static void cancel() {
        AtomicBoolean enough = new AtomicBoolean();
        Options options = Options.within(Duration.ofHours(1))
                .withAlgorithm("abc-paper")
                .withListener(best -> enough.set(true))
                .withCancellation(enough::get);
        Result result = Slackline.place(PROBLEM, options);
        require(result.stop() == Stop.CANCELLED && result.instances().size() == 22, result);
    }

    private static void addAHeuristic() {
        Result start = Slackline.place(PROBLEM, OPTIONS.withAlgorithm("round-robin"));
        // Behind two shuffles some path stays remote whatever moves, so the gain is in traffic and not in latency.
        Options options = OPTIONS.withObjective(Objective.parse("traffic"));
        Result result = Slackline.place(PROBLEM, options.withHeuristic("descent", Scheduler::descend));
        require(result.algorithm().equals("descent") && result.feasible(), result);
        require(result.traffic() < start.traffic(), result);
    }

    private static void descend(Search search) {
        Evaluator evaluator = search.evaluator();
        while (search.nextIteration()) {
            for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
                for (int node = 0; node < evaluator.nodeCount(); node++) {
                    if (search.isBetter(evaluator.priceMove(vertex, node), evaluator.figures())) {
                        evaluator.move(vertex, node);
                    }
                }
            }
        }
    }

    private static void misspell() {
        try {
            PROBLEM.withOperator("clicks", "prase", op -> op.parallelism(16));
            require(false, "a misspelt operator was accepted");
        } catch (InvalidInputException refusal) {
            require(refusal.getMessage().contains("\"parse\""), refusal);
        }
    }

    static void require(boolean condition, Object evidence) {
        if (!condition) {
            throw new AssertionError(evidence);
        }
    }
}
