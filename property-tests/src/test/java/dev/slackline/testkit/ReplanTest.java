package dev.slackline.testkit;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReplanTest implements Generated {
    @Property(tries = 150, seed = "1")
    void anyAlgorithmGivesTrueFiguresAndMovesWithinTheBudget(
            @ForAll("any") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Expansion graph = new Expansion(problem);
        Placement running = damaged(Walk.scattered(graph, seed), random);
        int mostMoves = random.nextInt(8);
        int mostNodes = random.nextInt(8);
        double mostBytes = random.nextInt(3000);
        Budget budget = Budget.unlimited()
                .withMaxMoves(mostMoves)
                .withMaxNodesTouched(mostNodes)
                .withMaxMoveBytes(mostBytes);
        String algorithm =
                Slackline.algorithms().get(random.nextInt(Slackline.algorithms().size()));
        Options options = Options.iterations(1)
                .withAlgorithm(algorithm)
                .withObjective(objective)
                .withThreads(1);
        Expect.about(problem, () -> {
            Result result = Slackline.replan(problem, running, options, budget);
            ResultAudit.check(problem, result);
            List<Move> moves = result.moves().orElseThrow();
            Map<Instance, String> carriedOut = new HashMap<>(running.assignments());
            moves.forEach(move -> Expect.that(
                    move.from().orElse("").equals(carriedOut.getOrDefault(move.instance(), "")),
                    () -> move + " starts elsewhere"));
            moves.forEach(move -> carriedOut.put(move.instance(), move.to()));
            carriedOut.values().removeIf(Objects::isNull);
            carriedOut.keySet().removeIf(instance -> instance.operator().equals("dropped"));
            Expect.same(
                    "the placement after the moves of " + algorithm,
                    result.placement().assignments(),
                    carriedOut);

            List<Move> chosen =
                    moves.stream().filter(move -> !isForced(graph, move)).toList();
            Expect.same(
                    "the list of unforced moves",
                    chosen,
                    moves.stream().filter(move -> !move.forced()).toList());
            double bytes = chosen.stream()
                    .mapToDouble(move -> graph.vertex(move.instance()).operator.instanceState())
                    .sum();
            long nodes = chosen.stream()
                    .flatMap(move -> Stream.of(move.from().orElseThrow(), move.to()))
                    .distinct()
                    .count();
            Expect.that(
                    chosen.size() <= mostMoves && nodes <= mostNodes && !Limits.exceeds(bytes, mostBytes),
                    () -> algorithm + " overspends with " + chosen);
        });
    }

    /** Leaves instances out, puts some on a node that is gone, and adds one that no longer exists. */
    private static Placement damaged(Layout layout, SplittableRandom random) {
        Placement.Builder running = Placement.builder()
                .assign(
                        Instance.of("a0", "dropped", 0),
                        layout.graph.hosts.get(0).id());
        for (Vertex vertex : layout.order) {
            if (random.nextInt(10) > 0) {
                running.assign(
                        vertex.name,
                        random.nextInt(10) > 0 ? layout.host(vertex).id() : "gone");
            }
        }
        layout.placement().states().forEach(running::state);
        return running.build();
    }

    private static boolean isForced(Expansion graph, Move move) {
        if (move.stops()) {
            return true;
        }
        String from = move.from().orElse("gone");
        Vertex vertex = graph.vertex(move.instance());
        // Where no node is eligible, no move mends that, and it may count either way.
        boolean hasAPlace = graph.hosts.stream().anyMatch(host -> graph.isEligible(vertex, host));
        return from.equals("gone") || (hasAPlace ? !graph.isEligible(vertex, graph.host(from)) : move.forced());
    }
}
