package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.PlaceSums;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What must hold on the way between two placements, as capacities of the places that something arrives at: resources, {@code
 * maxPerNode}, {@code maxPerRack}, {@code apart} and {@code apartRacks}. Where the end passes a capacity, its use is the capacity.
 */
final class TransitLimits {
    private final Graph graph;
    private final int[] from;
    private final int[] to;
    private final Int2ObjectMap<List<Use>> arrivals = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<List<Use>> departures = new Int2ObjectOpenHashMap<>();

    static final class Limit {
        final List<Use> arrivals = new ArrayList<>();
        final List<Use> departures = new ArrayList<>();
        private double capacity;
        private double held;
        private double atTheEnd;

        /** What is still to leave, and how many instances that is. */
        private double leaving;

        private int leavers;

        /** Whether all that is still to come has room. Once true it stays true. */
        boolean isOpen() {
            return leavers == 0 || !Tolerance.exceeds(atTheEnd + leaving, capacity);
        }
    }

    /** One move's part in a limit. */
    record Use(Limit limit, int vertex, double amount) {
        boolean fits() {
            return limit.isOpen() || !Tolerance.exceeds(limit.held + amount, limit.capacity);
        }

        void arrive() {
            limit.held += amount;
        }

        void leave() {
            limit.held -= amount;
            limit.leaving -= amount;
            limit.leavers--;
        }
    }

    TransitLimits(Graph graph, int[] from, int[] to, int[] movers) {
        this.graph = graph;
        this.from = from;
        this.to = to;
        if (Arrays.stream(movers).allMatch(vertex -> from[vertex] == Loads.NOWHERE)) {
            return;
        }
        Map<Dimension, IntStream.Builder> users = new HashMap<>();
        for (int vertex : graph.vertices) {
            for (Dimension row : graph.dimensions.demanded[graph.operatorOf[vertex]]) {
                users.computeIfAbsent(row, unused -> IntStream.builder()).add(vertex);
            }
        }
        for (Dimension row : graph.dimensions.resources) {
            addSum(
                    users.getOrDefault(row, IntStream.builder()).build().toArray(),
                    row.placeOf,
                    node -> row.capacity[node],
                    vertex -> graph.dimensions.demand(graph.operatorOf[vertex], row));
        }
        for (TallyRow row : graph.dimensions.tallies) {
            PlaceSums form = row.form();
            if (row.rule() != null && form != null && form.functions.isEmpty() && form.exempt.length == 0) {
                addSum(
                        Arrays.stream(graph.vertices).filter(form::concerns).toArray(),
                        form.placeOf,
                        node -> form.placeOf[node] == PlaceSums.NONE
                                ? Double.POSITIVE_INFINITY
                                : form.limits[form.placeOf[node]],
                        vertex -> form.amounts[0][vertex]);
            }
        }
        Rules rules = graph.rules;
        int[] nodes = IntStream.range(0, graph.nodes.count).toArray();
        int[] operators = Arrays.stream(movers)
                .map(vertex -> graph.operatorOf[vertex])
                .distinct()
                .toArray();
        for (int operator : operators) {
            addCount(operator, nodes, rules.maxPerNode[operator]);
            addCount(operator, graph.network.rackOf, rules.maxPerRack[operator]);
            addRivals(operator, nodes, rules.apart, rules.apartGroupsOf[operator]);
            addRivals(operator, graph.network.rackOf, rules.apartRacks, rules.apartRacksGroupsOf[operator]);
        }
    }

    List<Use> arrivalsOf(int vertex) {
        return arrivals.getOrDefault(vertex, List.of());
    }

    List<Use> departuresOf(int vertex) {
        return departures.getOrDefault(vertex, List.of());
    }

    private void addCount(int operator, int[] placeOf, int most) {
        if (most != Rules.UNLIMITED) {
            addSum(graph.operators.instances(operator).toArray(), placeOf, node -> most, vertex -> 1);
        }
    }

    private void addSum(int[] vertices, int[] placeOf, IntToDoubleFunction capacityAt, IntToDoubleFunction amountOf) {
        Int2ObjectMap<Limit> byPlace = addArrivals(vertices, placeOf, amountOf);
        for (int vertex : vertices) {
            Limit limit = byPlace.get(placeOf[to[vertex]]);
            if (limit != null) {
                limit.atTheEnd += amountOf.applyAsDouble(vertex);
                limit.held += changesPlace(vertex, placeOf) ? 0 : amountOf.applyAsDouble(vertex);
                limit.capacity = Math.max(limit.atTheEnd, capacityAt.applyAsDouble(to[vertex]));
            }
            addDeparture(byPlace, vertex, placeOf, amountOf.applyAsDouble(vertex));
        }
    }

    /** A capacity of 0, which an operator's rivals pass until they leave, and to which its own arrivals add nothing. */
    private void addRivals(int operator, int[] placeOf, int[][] groups, int[] groupsOfOperator) {
        if (groupsOfOperator.length == 0) {
            return;
        }
        int[] own = graph.operators.instances(operator).toArray();
        Int2ObjectMap<Limit> byPlace = addArrivals(own, placeOf, vertex -> 0);
        int[] rivals = Arrays.stream(groupsOfOperator)
                .flatMap(group -> Arrays.stream(groups[group]))
                .filter(other -> other != operator)
                .distinct()
                .flatMap(graph.operators::instances)
                .toArray();
        Arrays.stream(rivals).forEach(rival -> addDeparture(byPlace, rival, placeOf, 1));
        // Where a rival is at the end, each instance of the operator that has yet to leave is one more pair too.
        Int2ObjectMap<Limit> shared = new Int2ObjectOpenHashMap<>();
        Arrays.stream(rivals)
                .map(rival -> placeOf[to[rival]])
                .filter(byPlace::containsKey)
                .forEach(place -> shared.put(place, byPlace.get(place)));
        Arrays.stream(own).forEach(vertex -> addDeparture(shared, vertex, placeOf, 1));
    }

    private Int2ObjectMap<Limit> addArrivals(int[] vertices, int[] placeOf, IntToDoubleFunction amountOf) {
        Int2ObjectMap<Limit> byPlace = new Int2ObjectOpenHashMap<>();
        for (int vertex : vertices) {
            if (changesPlace(vertex, placeOf)) {
                Limit limit = byPlace.computeIfAbsent(placeOf[to[vertex]], place -> new Limit());
                Use use = new Use(limit, vertex, amountOf.applyAsDouble(vertex));
                limit.arrivals.add(use);
                arrivals.computeIfAbsent(vertex, unused -> new ArrayList<>()).add(use);
            }
        }
        return byPlace;
    }

    private void addDeparture(Int2ObjectMap<Limit> byPlace, int vertex, int[] placeOf, double amount) {
        Limit limit = from[vertex] != Loads.NOWHERE && changesPlace(vertex, placeOf)
                ? byPlace.get(placeOf[from[vertex]])
                : null;
        if (limit != null) {
            Use use = new Use(limit, vertex, amount);
            limit.departures.add(use);
            limit.held += amount;
            limit.leaving += amount;
            limit.leavers++;
            departures.computeIfAbsent(vertex, unused -> new ArrayList<>()).add(use);
        }
    }

    private boolean changesPlace(int vertex, int[] placeOf) {
        return from[vertex] == Loads.NOWHERE || placeOf[from[vertex]] != placeOf[to[vertex]];
    }
}
