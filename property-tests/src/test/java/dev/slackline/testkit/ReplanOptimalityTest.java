package dev.slackline.testkit;

import dev.slackline.ApplicationResult;
import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Holds a re-placement to the definition in the manual, by trying every placement and every state. */
class ReplanOptimalityTest implements Generated {
    private record Plan(
            Result result,
            int moves,
            double bytes,
            double crossRackBytes,
            Set<String> nodes,
            Set<String> applications) {}

    private Problem problem;
    private Placement running;
    private List<String> named;
    private double minGain;

    /** By named figure: the value up to which all tie. */
    private final Map<String, Double> ceilings = new HashMap<>();

    /** By the subject of each violation with forced moves alone: needed over available. */
    private final Map<List<Object>, Double> atStart = new HashMap<>();

    @Provide
    Arbitrary<Problem> pipelined() {
        return tiny().filter(given -> given.timing() == Timing.PIPELINED);
    }

    @Property(tries = 150, seed = "1")
    void replanEqualsBruteForce(
            @ForAll("pipelined") Problem given, @ForAll("objectives") Objective figures, @ForAll long seed) {
        check(given, figures, seed, true);
        if (figures.figures().size() > 1) {
            // Under so wide a tolerance only trying every plan is sure to find the best.
            check(given, figures.withTolerance(0.2), seed, false);
        }
    }

    private void check(Problem given, Objective objective, long seed, boolean alsoBySearch) {
        Expansion whole = new Expansion(given);
        Assume.that(whole.vertices.stream()
                .allMatch(vertex -> whole.hosts.stream().anyMatch(host -> whole.isEligible(vertex, host))));
        Redeployment before = Redeployment.draw(given, seed);
        Result answer = before.replan(Options.iterations(1).withThreads(1).withObjective(objective));
        problem = answer.admitted();
        Expansion graph = new Expansion(problem);
        running = before.running();
        named = Redeployment.namedWhenReplanning(objective);
        minGain = before.budget().minGain();
        List<Plan> plans = new ArrayList<>();
        enumerate(new Layout(graph), 0, plans);
        plans.removeIf(plan -> !isWithin(plan, before.budget()));
        // With no instance left on its node, the call is one of place.
        Assume.that(answer.moves().orElseThrow().stream()
                        .filter(move ->
                                move.from().filter(from -> !from.equals("gone")).isEmpty())
                        .count()
                < graph.vertices.size());

        Plan expected = best(plans, objective);
        expectEqual(expected, before, answer, objective);
        if (alsoBySearch && expected.result.feasible()) {
            // Nodes that take nothing add no plan, but make the problem too large for replan to try all, so it
            // searches.
            Problem padded = problem.toBuilder()
                    .nodes("drained", 20, node -> node.draining(true))
                    .build();
            Redeployment larger = new Redeployment(padded, running, before.budget());
            expectEqual(
                    expected,
                    larger,
                    larger.replan(Options.iterations(2).withThreads(1).withObjective(objective)),
                    objective);
        }
    }

    private void expectEqual(Plan expected, Redeployment before, Result answer, Objective objective) {
        Plan actual = planOf(new Expansion(problem), answer.placement());
        before.expect(
                answer,
                () -> Expect.that(
                        order().compare(expected, actual) == 0,
                        () -> "it should be " + expected + " at " + expected.result.placement() + " for " + objective
                                + ", and is " + actual));
    }

    private Plan best(List<Plan> plans, Objective objective) {
        atStart.clear();
        Plan start = Collections.min(
                plans.stream().filter(plan -> plan.moves == 0).toList(), lexically(plan -> standing(plan, objective)));
        start.result.violations().forEach(violation -> atStart.merge(subject(violation), ratio(violation), Math::max));
        List<Plan> allowed = plans.stream()
                .filter(plan -> Redeployment.compare(severities(plan), severities(start)) <= 0)
                .toList();
        setCeilings(allowed, objective);
        Plan baseline =
                Collections.min(allowed, rules().thenComparingInt(Plan::moves).thenComparing(order()));
        return Collections.min(
                allowed.stream()
                        .filter(plan -> plan.equals(baseline)
                                || (order().compare(plan, baseline) < 0
                                        && gainsEnough(plan, baseline)
                                        && eachChangeEarns(plan)))
                        .toList(),
                order());
    }

    /** The changes of all moves, and under a lone latency those of the moves that could each be undone at no loss in it. */
    private boolean eachChangeEarns(Plan plan) {
        Expansion graph = new Expansion(problem);
        List<Instance> moves = graph.vertices.stream()
                .filter(vertex -> graph.hosts.stream()
                        .anyMatch(host -> host.id().equals(running.assignments().get(vertex.name))
                                && !host.id()
                                        .equals(plan.result
                                                .placement()
                                                .assignments()
                                                .get(vertex.name))
                                && graph.isEligible(vertex, host)))
                .map(vertex -> vertex.name)
                .toList();
        List<Set<Instance>> changes = new ArrayList<>(changes(plan, moves));
        if (named.equals(List.of("latency", "meanLatency")) && !ceilings.containsKey("latency")) {
            Comparator<Plan> byLatency = rules().thenComparing(lexically(each -> new double[] {each.result.latency()}));
            changes.addAll(changes(
                    plan,
                    moves.stream()
                            .filter(move -> byLatency.compare(without(plan, Set.of(move)), plan) <= 0)
                            .toList()));
        }
        return minGain == 0
                || changes.stream()
                        .filter(change -> change.size() < moves.size())
                        .allMatch(change -> {
                            Plan rest = without(plan, change);
                            Set<String> nodes = change.stream()
                                    .flatMap(move -> ends(plan, move).stream())
                                    .collect(Collectors.toSet());
                            Set<String> applications =
                                    change.stream().map(Instance::application).collect(Collectors.toSet());
                            return rules().compare(plan, rest) < 0
                                    || gainsEnough(
                                            new Plan(plan.result, change.size(), 0, 0, nodes, applications), rest);
                        });
    }

    private Set<Set<Instance>> changes(Plan plan, List<Instance> moves) {
        Set<Set<Instance>> changes = new HashSet<>();
        for (Instance move : moves) {
            Set<Instance> joined = new HashSet<>(Set.of(move));
            changes.removeIf(change -> change.stream()
                            .anyMatch(other -> other.application().equals(move.application())
                                    || !Collections.disjoint(ends(plan, other), ends(plan, move)))
                    && joined.addAll(change));
            changes.add(joined);
        }
        return changes;
    }

    private List<String> ends(Plan plan, Instance move) {
        return List.of(
                running.assignments().get(move),
                plan.result.placement().assignments().get(move));
    }

    private Plan without(Plan plan, Set<Instance> moves) {
        Placement.Builder undone = plan.result.placement().toBuilder();
        moves.forEach(move -> undone.assign(move, running.assignments().get(move)));
        return planOf(new Expansion(problem), undone.build());
    }

    private void setCeilings(List<Plan> plans, Objective objective) {
        ceilings.clear();
        for (String figure : objective.figures().subList(0, objective.figures().size() - 1)) {
            ceilings.put(figure, Collections.min(plans, order()).result.value(figure) * (1 + objective.tolerance()));
        }
    }

    private double counted(Plan plan, String figure) {
        return Math.max(plan.result.value(figure), ceilings.getOrDefault(figure, 0.0));
    }

    private double[] standing(Plan plan, Objective objective) {
        DoubleStream rest = Outcome.TIE_BREAKERS.stream().mapToDouble(plan.result::value);
        return DoubleStream.concat(
                        Arrays.stream(Redeployment.standing(
                                objective,
                                Slackline.evaluator(problem, plan.result.placement(), objective)
                                        .figures())),
                        rest)
                .toArray();
    }

    private Comparator<Plan> rules() {
        return lexically(plan -> Limits.RULES.stream()
                        .mapToDouble(rule -> (double) plan.result.violations().stream()
                                .filter(violation -> violation.rule().equals(rule))
                                .count())
                        .toArray())
                .thenComparing(lexically(this::severities));
    }

    private Comparator<Plan> order() {
        return rules().thenComparing(lexically(plan -> named.stream()
                        .mapToDouble(figure -> counted(plan, figure))
                        .toArray()))
                .thenComparing(lexically(plan -> new double[] {plan.moves, plan.bytes, plan.crossRackBytes}))
                .thenComparing(lexically(
                        plan -> named.stream().mapToDouble(plan.result::value).toArray()));
    }

    private static Comparator<Plan> lexically(Function<Plan, double[]> key) {
        return (a, b) -> Redeployment.compare(key.apply(a), key.apply(b));
    }

    private double[] severities(Plan plan) {
        return Limits.RULES.stream()
                .mapToDouble(rule -> plan.result.violations().stream()
                        .filter(violation -> violation.rule().equals(rule))
                        .mapToDouble(violation -> {
                            double before = atStart.getOrDefault(
                                    subject(violation),
                                    atStart.entrySet().stream()
                                            .filter(other ->
                                                    other.getKey().get(0).equals(rule)
                                                            && other.getValue() >= ratio(violation))
                                            .mapToDouble(Map.Entry::getValue)
                                            .min()
                                            .orElse(0));
                            double over = (ratio(violation) < before
                                                    && Limits.exceeds(ratio(violation), before * (1 - minGain))
                                            ? before
                                            : ratio(violation))
                                    - 1;
                            return over * (1 + over);
                        })
                        .sum())
                .toArray();
    }

    private static List<Object> subject(Violation violation) {
        return List.of(
                violation.rule(),
                violation.application(),
                violation.operator(),
                violation.rule().equals("thread") ? "" : violation.node(),
                violation.resource());
    }

    private static double ratio(Violation violation) {
        return violation.available() > 0 ? violation.needed() / violation.available() : 1 + violation.needed();
    }

    private boolean gainsEnough(Plan plan, Plan baseline) {
        for (String figure : named) {
            double was = baseline.result.value(figure);
            double is = plan.result.value(figure);
            if (Limits.exceeds(counted(plan, figure), counted(baseline, figure))) {
                return false;
            }
            if (Limits.exceeds(counted(baseline, figure), counted(plan, figure))
                    && (!Limits.exceeds(is, was * (1 - minGain)) || gainsWhereConcerned(plan, baseline, figure))) {
                return true;
            }
        }
        return false;
    }

    private boolean gainsWhereConcerned(Plan plan, Plan baseline, String figure) {
        if (figure.endsWith("atency")) {
            double was = 0;
            double is = 0;
            for (int k = 0; k < problem.applications().size(); k++) {
                ToDoubleFunction<ApplicationResult> value =
                        figure.equals("latency") ? ApplicationResult::latency : ApplicationResult::meanLatency;
                double before =
                        value.applyAsDouble(baseline.result.applications().get(k));
                double after = value.applyAsDouble(plan.result.applications().get(k));
                boolean changes = Limits.exceeds(before, after) || Limits.exceeds(after, before);
                if (changes
                        && (plan.applications.contains(
                                        problem.applications().get(k).id())
                                || Math.abs(after - before) >= minGain * before)) {
                    was += before;
                    is += after;
                }
            }
            return Limits.exceeds(was, is) && !Limits.exceeds(is, was * (1 - minGain));
        }
        Outcome whole = new Outcome(new Layout(new Expansion(problem), baseline.result.placement()));
        List<Expansion.Host> hosts = whole.graph.hosts.stream()
                .filter(host -> plan.nodes.contains(host.id()) && whole.isOn(host))
                .toList();
        double bytes = 0;
        double crossRack = 0;
        for (Expansion.Edge edge : whole.graph.edges) {
            Expansion.Host from = whole.layout.host(edge.from());
            Expansion.Host to = whole.layout.host(edge.to());
            double flow = plan.applications.contains(edge.from().name.application()) ? edge.rate() * edge.size() : 0;
            bytes += from.equals(to) ? 0 : flow;
            crossRack += from.entry().rack().equals(to.entry().rack()) ? 0 : flow;
        }
        double concerned = switch (figure) {
            case "power" -> hosts.stream().mapToDouble(whole::power).sum();
            case "nodesUsed" -> (double) hosts.stream().filter(whole::isUsed).count();
            case "cost" ->
                hosts.stream().mapToDouble(host -> host.entry().pricePerHour()).sum()
                        + crossRack * 3600 / 1e9 * problem.cluster().crossRackPricePerGB();
            case "traffic" -> bytes;
            case "crossRackTraffic" -> crossRack;
            default -> baseline.result.value(figure);
        };
        return !Limits.exceeds(minGain * concerned, baseline.result.value(figure) - plan.result.value(figure));
    }

    private static boolean isWithin(Plan plan, Budget budget) {
        return plan.moves <= budget.maxMoves()
                && !Limits.exceeds(plan.bytes, budget.maxMoveBytes())
                && plan.nodes.size() <= budget.maxNodesTouched()
                && plan.applications.size() <= budget.maxApplicationsTouched();
    }

    private void enumerate(Layout layout, int next, List<Plan> plans) {
        Expansion graph = layout.graph;
        int node = next - graph.vertices.size();
        if (node < 0) {
            layout.order.add(graph.vertices.get(next));
            for (Expansion.Host host : graph.hosts) {
                if (graph.isEligible(graph.vertices.get(next), host)) {
                    layout.hostOf[next] = host;
                    enumerate(layout, next + 1, plans);
                }
            }
            layout.order.remove(next);
        } else if (node < graph.hosts.size()) {
            for (int state = graph.hosts.get(node).entry().lowerStates().size(); state >= 0; state--) {
                layout.stateOf[node] = state;
                enumerate(layout, next + 1, plans);
            }
        } else {
            plans.add(planOf(graph, layout.placement()));
        }
    }

    private Plan planOf(Expansion graph, Placement placement) {
        int moves = 0;
        double bytes = 0;
        double crossRackBytes = 0;
        Set<String> nodes = new TreeSet<>();
        Set<String> applications = new TreeSet<>();
        for (Expansion.Vertex vertex : graph.vertices) {
            String from = running.assignments().getOrDefault(vertex.name, "gone");
            String to = placement.assignments().get(vertex.name);
            if (from.equals("gone") || from.equals(to)) {
                continue;
            }
            crossRackBytes += graph.host(from)
                            .entry()
                            .rack()
                            .equals(graph.host(to).entry().rack())
                    ? 0
                    : vertex.operator.instanceState();
            if (graph.isEligible(vertex, graph.host(from))) {
                moves++;
                bytes += vertex.operator.instanceState();
                nodes.addAll(List.of(from, to));
                applications.add(vertex.name.application());
            }
        }
        return new Plan(Slackline.evaluate(problem, placement), moves, bytes, crossRackBytes, nodes, applications);
    }
}
