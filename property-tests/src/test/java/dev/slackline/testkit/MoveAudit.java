package dev.slackline.testkit;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.Result;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out the moves of a result one by one, and holds them against the budget, the resources and the rules that count instances. */
final class MoveAudit {
    private MoveAudit() {}

    static void check(Redeployment before, Result result) {
        checkBudget(before.problem(), before.budget(), Redeployment.unforced(result));
        long applications = Redeployment.unforced(result).stream()
                .map(move -> move.instance().application())
                .distinct()
                .count();
        Expect.that(
                applications <= before.budget().maxApplicationsTouched(),
                () -> applications + " applications are touched");
        Expansion graph = new Expansion(before.problem());
        Map<Instance, String> after = result.placement().assignments();
        Map<Instance, String> now = new HashMap<>(before.running().assignments());
        now.keySet().retainAll(after.keySet());
        List<Move> all = result.moves().orElseThrow();
        List<Move> moves = all.stream().dropWhile(Move::stops).toList();
        Expect.same(
                "the instances that stop",
                before.running().assignments().keySet().stream()
                        .filter(instance -> result.waiting().contains(instance.application()))
                        .toList(),
                all.stream().takeWhile(Move::stops).map(Move::instance).toList());
        Map<List<Object>, Long> allowed = crowding(before.problem(), now);
        crowding(before.problem(), after).forEach((limit, excess) -> allowed.merge(limit, excess, Math::max));
        for (Move move : moves) {
            Expect.same("the origin of " + move, Optional.ofNullable(now.get(move.instance())), move.from());
            Expect.that(!move.from().equals(Optional.of(move.to())), () -> move + " goes nowhere");
            Expect.same("whether " + move + " is forced", isForced(graph, move), move.forced());
        }
        Expect.same(
                "the number of instances that move",
                (long) moves.size(),
                moves.stream().map(Move::instance).distinct().count());
        moves.stream().filter(Move::stopFirst).forEach(move -> now.remove(move.instance()));
        for (Move move : moves) {
            now.put(move.instance(), move.to());
            checkArrival(before.problem(), move, now, after);
            crowding(before.problem(), now)
                    .forEach((limit, excess) -> Expect.that(
                            excess <= allowed.getOrDefault(limit, 0L),
                            () -> move + " breaks " + limit + " on the way"));
        }
        Expect.same("the placement after the moves", after, now);
    }

    /** By rule, operators and place: the instances too many, or the pairs that should be apart. */
    private static Map<List<Object>, Long> crowding(Problem problem, Map<Instance, String> placement) {
        Map<List<Object>, Long> excess = new HashMap<>();
        for (boolean racks : List.of(false, true)) {
            Map<String, Object> placeOf = new HashMap<>();
            problem.cluster().members().forEach(node -> placeOf.put(node.id(), racks ? node.rack() : node.id()));
            for (Application application : problem.applications()) {
                Map<Object, Map<String, Long>> counts = new HashMap<>();
                placement.forEach((instance, node) -> {
                    if (instance.application().equals(application.id()) && placeOf.containsKey(node)) {
                        counts.computeIfAbsent(placeOf.get(node), unused -> new HashMap<>())
                                .merge(instance.operator(), 1L, Long::sum);
                    }
                });
                counts.forEach((place, count) -> {
                    for (Operator operator : application.operators()) {
                        long here = count.getOrDefault(operator.id(), 0L);
                        (racks ? operator.maxPerRack() : operator.maxPerNode())
                                .ifPresent(most -> excess.put(
                                        List.of(place, application.id(), operator.id()), Math.max(0, here - most)));
                        (racks ? application.apartRacks() : application.apart())
                                .stream()
                                        .filter(group -> group.contains(operator.id()))
                                        .flatMap(List::stream)
                                        .filter(rival -> !rival.equals(operator.id()))
                                        .forEach(rival -> excess.put(
                                                List.of(place, application.id(), operator.id(), rival),
                                                here * count.getOrDefault(rival, 0L)));
                    }
                });
            }
        }
        return excess;
    }

    private static void checkBudget(Problem problem, Budget budget, List<Move> moves) {
        double bytes = moves.stream()
                .mapToDouble(
                        move -> Redeployment.operator(problem, move.instance()).instanceState())
                .sum();
        long touched = moves.stream()
                .flatMap(move -> Stream.of(move.from().orElseThrow(), move.to()))
                .distinct()
                .count();
        Expect.that(
                moves.size() <= budget.maxMoves()
                        && !Limits.exceeds(bytes, budget.maxMoveBytes())
                        && touched <= budget.maxNodesTouched(),
                () -> moves.size() + " moves of " + bytes + " bytes on " + touched + " nodes exceed the budget");
    }

    private static boolean isForced(Expansion graph, Move move) {
        List<String> eligible = graph.hosts.stream()
                .filter(host -> graph.isEligible(graph.vertex(move.instance()), host))
                .map(Expansion.Host::id)
                .toList();
        return move.from().filter(eligible::contains).isEmpty();
    }

    /** An arrival may pass a node's resources only as far as the final placement does. */
    private static void checkArrival(
            Problem problem, Move move, Map<Instance, String> now, Map<Instance, String> after) {
        Node node = problem.cluster().members().stream()
                .filter(member -> member.id().equals(move.to()))
                .findFirst()
                .orElseThrow();
        Redeployment.operator(problem, move.instance()).demands().forEach((resource, amount) -> {
            double limit = Math.max(node.resources().getOrDefault(resource, 0.0), used(problem, after, node, resource));
            Expect.that(
                    amount == 0 || !Limits.exceeds(used(problem, now, node, resource), limit),
                    () -> move + " passes the node's " + resource);
        });
    }

    private static double used(Problem problem, Map<Instance, String> placement, Node node, String resource) {
        return placement.entrySet().stream()
                .filter(row -> row.getValue().equals(node.id()))
                .mapToDouble(row ->
                        Redeployment.operator(problem, row.getKey()).demands().getOrDefault(resource, 0.0))
                .sum();
    }
}
