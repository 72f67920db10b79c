package dev.slackline;

import static dev.slackline.internal.term.Wording.number;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.Obstacle.Holder;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Breaches;
import dev.slackline.internal.term.Shortfall;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Names what stands in the way of one move. Each limit is judged by itself, so the relief of one node hides no obstacle on another.
 * Not thread-safe.
 */
final class Obstacles {
    private static final int MOST_HOLDERS_NAMED = 3;

    private final Graph graph;

    /** Its own, since it makes each move and takes it back. */
    private final Evaluation evaluation;

    private final Loads loads;
    private final Score present;
    private final double[] presentLatencies;
    private final Map<List<Object>, Double> presentRatios = new HashMap<>();

    private record Trial(int vertex, int operator, int from, int to) {}

    Obstacles(Evaluation placed) {
        graph = placed.graph;
        evaluation = new Evaluation(graph).reset(placed.solution());
        loads = evaluation.loads;
        present = evaluation.score(new Score());
        presentLatencies = IntStream.range(0, graph.applicationCount)
                .mapToDouble(evaluation.timeline::latency)
                .toArray();
        Terms.violations(evaluation).forEach(found -> presentRatios.merge(found.subject(), found.ratio(), Math::max));
    }

    /** The gravest first, for a move whose price is {@code after}. */
    List<Obstacle> of(int vertex, int node, Score after) {
        Trial move = trial(vertex, node);
        List<Obstacle> found = new ArrayList<>();
        for (Rule rule : graph.dimensions.rules) {
            if (after.excess[rule.rank] > 0) {
                found.addAll(of(rule, move, after));
            }
        }
        return List.copyOf(found);
    }

    /** Whether a move has an obstacle of one rule. */
    boolean forbids(Rule rule, int vertex, int node, Score after) {
        return !of(rule, trial(vertex, node), after).isEmpty();
    }

    private Trial trial(int vertex, int node) {
        return new Trial(vertex, graph.operatorOf[vertex], loads.nodeOf[vertex], node);
    }

    private List<Obstacle> of(Rule rule, Trial move, Score after) {
        if (rule == Rule.ELIGIBILITY) {
            return graph.isEligible(move.vertex, move.to)
                    ? List.of()
                    : whyIneligible(graph, move.operator, move.to).stream()
                            .map(reason -> new Obstacle(rule, 1, 0, List.of(), reason))
                            .toList();
        }
        if (rule == Rule.THREAD) {
            return thread(move);
        }
        if (rule == Rule.MAX_PER_NODE || rule == Rule.MAX_PER_RACK) {
            return spread(rule, move, rule == Rule.MAX_PER_RACK);
        }
        if (rule == Rule.APART || rule == Rule.APART_RACKS) {
            return apart(rule, move, rule == Rule.APART_RACKS);
        }
        if (rule.kind == Rule.Kind.CAPACITY && rule != Rule.LINK) {
            return Arrays.stream(graph.dimensions.all)
                    .filter(row -> row.rule == rule)
                    .flatMap(row -> (row.remote ? IntStream.of(move.to, move.from) : IntStream.of(move.to))
                            .mapToObj(node -> overflow(row, move, node)))
                    .flatMap(Optional::stream)
                    .toList();
        }
        if (after.excess[rule.rank] == present.excess[rule.rank]) {
            return List.of();
        }
        return rule == Rule.MAX_LATENCY
                ? delays(move)
                : worsened(rule, move, Tolerance.exceeds(after.excess[rule.rank], present.excess[rule.rank]));
    }

    /** Every condition of an operator that a node fails. */
    static List<String> whyIneligible(Graph graph, int operator, int node) {
        Operator declared = graph.operators.declaration[operator];
        Node host = graph.nodes.declaration[node];
        List<String> reasons = new ArrayList<>();
        if (host.draining()) {
            reasons.add("is draining");
        }
        if (host.cordoned()) {
            reasons.add("is cordoned");
        }
        declared.requires().stream()
                .filter(label -> !host.labels().contains(label))
                .forEach(label -> reasons.add("lacks the label " + quote(label)));
        if (declared.nodes().isPresent()
                && !isNamed(graph, node, declared.nodes().get())) {
            reasons.add("is not among the operator's nodes");
        }
        if (declared.hasOnlyCosts() && !isNamed(graph, node, declared.costs().keySet())) {
            reasons.add("has no entry in the operator's costs");
        }
        return reasons;
    }

    private static boolean isNamed(Graph graph, int node, Collection<String> ids) {
        return ids.stream().anyMatch(id -> Arrays.binarySearch(graph.nodes.resolve(id), node) >= 0);
    }

    private List<Obstacle> thread(Trial move) {
        double fill = graph.fill(move.vertex, loads.serviceOn(move.vertex, move.to));
        double limit = graph.threadLimit(move.vertex);
        if (!Tolerance.exceeds(fill, Math.max(limit, graph.fill(move.vertex, loads.service[move.vertex])))) {
            return List.of();
        }
        Shortfall percent = Shortfall.of(100 * fill, 100 * limit);
        String message = "is too slow: the thread would be " + percent.needed() + "% full and may be "
                + percent.available() + "%";
        return List.of(new Obstacle(Rule.THREAD, fill, limit, List.of(), message));
    }

    private List<Obstacle> delays(Trial move) {
        List<Obstacle> found = new ArrayList<>();
        evaluation.move(move.vertex, move.to);
        for (int application = 0; application < graph.applicationCount; application++) {
            double latency = evaluation.timeline.latency(application);
            double limit = graph.maxLatency[application];
            if (Tolerance.exceeds(latency, Math.max(limit, presentLatencies[application]))) {
                Shortfall seconds = Shortfall.of(latency, limit);
                String message = quote(graph.applicationId(application)) + " would take " + seconds.needed()
                        + " s and may take " + seconds.available() + " s";
                found.add(new Obstacle(Rule.MAX_LATENCY, latency, limit, List.of(), message));
            }
        }
        evaluation.undo();
        return found;
    }

    private List<Obstacle> spread(Rule rule, Trial move, boolean byRack) {
        int most = (byRack ? graph.rules.maxPerRack : graph.rules.maxPerNode)[move.operator];
        int held = count(move.operator, move, byRack);
        if (held < most || (byRack && staysInRack(move))) {
            return List.of();
        }
        String message =
                (byRack ? "its rack " : "") + "holds " + held + " of the operator's instances and may hold " + most;
        return List.of(new Obstacle(
                rule, held + 1, most, held == 0 ? List.of() : List.of(holder(move.operator, held)), message));
    }

    private List<Obstacle> apart(Rule rule, Trial move, boolean byRack) {
        int[][] groups = byRack ? graph.rules.apartRacks : graph.rules.apart;
        List<Holder> rivals = Arrays.stream(
                        (byRack ? graph.rules.apartRacksGroupsOf : graph.rules.apartGroupsOf)[move.operator])
                .flatMap(group -> Arrays.stream(groups[group]))
                .distinct()
                .filter(other -> other != move.operator && count(other, move, byRack) > 0)
                .mapToObj(other -> holder(other, count(other, move, byRack)))
                .sorted(Comparator.comparingDouble(rival -> -rival.amount()))
                .toList();
        if (rivals.isEmpty() || (byRack && staysInRack(move))) {
            return List.of();
        }
        String message = (byRack ? "its rack " : "") + "holds "
                + rivals.stream().map(Holder::toString).collect(Collectors.joining(", "))
                + ", which must be apart from it";
        return List.of(new Obstacle(rule, rivals.size() + 1, 1, rivals, message));
    }

    private boolean staysInRack(Trial move) {
        return graph.network.rackOf[move.from] == graph.network.rackOf[move.to];
    }

    private int count(int operator, Trial move, boolean byRack) {
        return (int) (byRack ? loads.affinity.inRack(operator, move.to) : loads.affinity.onNode(operator, move.to));
    }

    /** The node that an instance leaves can overflow too, since its local streams become remote. */
    private Optional<Obstacle> overflow(Dimension row, Trial move, int node) {
        if (row.source == Dimension.Source.DEMAND && graph.dimensions.demand(move.operator, row) == 0) {
            return Optional.empty();
        }
        double before = loads.used(row, node);
        evaluation.move(move.vertex, move.to);
        double needed = loads.used(row, node);
        evaluation.undo();
        if (!Tolerance.exceeds(needed, Math.max(before, row.capacity[node]))) {
            return Optional.empty();
        }
        IntPredicate sharing = other -> row.placeOf[other] == row.placeOf[node];
        List<Holder> holders = switch (row.source) {
            case DEMAND -> holders(move, sharing, vertex -> graph.dimensions.demand(graph.operatorOf[vertex], row));
            case BUSY -> holders(move, sharing, loads::busy);
            case TRAFFIC -> List.of();
        };
        double background = row == graph.dimensions.cpu ? graph.nodes.background[node] : 0;
        String unit = switch (row.source) {
            case DEMAND -> "of " + quote(row.name);
            case BUSY -> "usable cores";
            case TRAFFIC -> "bytes a second to " + row.name;
        };
        String subject = node == move.from
                ? "the node that it leaves "
                : row.scope == Dimension.Scope.GROUP ? Breaches.placeOf(graph, row.rule, node) + " " : "";
        Shortfall amounts = Shortfall.of(needed, row.capacity[node]);
        String message = subject + "would need " + amounts.needed() + " " + unit + " and has " + amounts.available()
                + heldBy(holders, background);
        Optional<String> resource = row.source == Dimension.Source.DEMAND ? Optional.of(row.name) : Optional.empty();
        return Optional.of(new Obstacle(row.rule, resource, needed, row.capacity[node], background, holders, message));
    }

    private List<Holder> holders(Trial move, IntPredicate nodes, IntToDoubleFunction amountOf) {
        Map<Integer, Double> byOperator = new TreeMap<>();
        IntStream.range(0, graph.nodes.count)
                .filter(nodes)
                .flatMap(node -> IntStream.range(0, loads.residents.count(node)).map(k -> loads.residents.at(node, k)))
                .filter(vertex -> vertex != move.vertex && amountOf.applyAsDouble(vertex) > 0)
                .forEach(vertex ->
                        byOperator.merge(graph.operatorOf[vertex], amountOf.applyAsDouble(vertex), Double::sum));
        return byOperator.entrySet().stream()
                .map(held -> holder(held.getKey(), held.getValue()))
                .sorted(Comparator.comparingDouble(holder -> -holder.amount()))
                .toList();
    }

    private Holder holder(int operator, double amount) {
        return new Holder(
                graph.applicationId(graph.operators.applicationOf[operator]),
                graph.operators.declaration[operator].id(),
                amount);
    }

    private static String heldBy(List<Holder> holders, double background) {
        List<String> parts = new ArrayList<>();
        if (background > 0) {
            parts.add(number(background) + " by background load");
        }
        int named = holders.size() <= MOST_HOLDERS_NAMED ? holders.size() : MOST_HOLDERS_NAMED - 1;
        holders.subList(0, named).forEach(holder -> parts.add(number(holder.amount()) + " by " + holder));
        if (named < holders.size()) {
            double rest =
                    holders.stream().skip(named).mapToDouble(Holder::amount).sum();
            parts.add(number(rest) + " by " + (holders.size() - named) + " other operators");
        }
        return parts.isEmpty() ? "" : " (held: " + String.join(", ", parts) + ")";
    }

    /**
     * The violations of a rule that are new or greater after the move, in their own words. A rule's excess can rise while its
     * violations read the same, as that of {@code together} does; the instance's own application then has the obstacle.
     */
    private List<Obstacle> worsened(Rule rule, Trial move, boolean excessRises) {
        evaluation.move(move.vertex, move.to);
        List<ViolationRecord> all = Terms.violations(evaluation, rule);
        evaluation.undo();
        List<ViolationRecord> worse = all.stream()
                .filter(found -> Tolerance.exceeds(found.ratio(), presentRatios.getOrDefault(found.subject(), 0.0)))
                .toList();
        if (worse.isEmpty() && excessRises) {
            worse = all.stream()
                    .filter(found -> found.application() == ViolationRecord.NONE
                            || found.application() == graph.applicationOf[move.vertex])
                    .toList();
        }
        return worse.stream()
                .map(found -> new Obstacle(
                        rule, found.needed(), found.available(), List.of(), "after the move: " + found.message()))
                .toList();
    }
}
