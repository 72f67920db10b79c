package dev.slackline.internal.search.admission;

import static dev.slackline.internal.term.Wording.number;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * What each application needs of the cores and the resources, against what the nodes have. Sums rule a set out without placing
 * it. A <em>pool</em> is one dimension on all usable nodes, or on the eligible nodes of some operators.
 */
public final class Supply {
    private final Graph graph;
    private final BestCase best;
    private final List<Pool> pools = new ArrayList<>();
    private final Map<List<Object>, Integer> poolNumbers = new HashMap<>();

    /** By application, and then by pool. */
    private final Int2DoubleMap[] demands;

    /** Something that an application lacks, and those words. */
    public record Shortage(Optional<String> resource, double needed, double available, String words) {}

    private record Pool(Dimension row, double capacity, String where) {}

    public Supply(BestCase best) {
        this.best = best;
        graph = best.graph;
        demands = new Int2DoubleMap[graph.applicationCount];
        Arrays.setAll(demands, application -> new Int2DoubleLinkedOpenHashMap());
        for (int operator = 0; operator < graph.operators.count; operator++) {
            for (Dimension row : graph.dimensions.demanded[operator]) {
                add(operator, row, graph.operators.parallelism(operator) * graph.dimensions.demand(operator, row));
            }
            add(
                    operator,
                    graph.dimensions.cpu,
                    best.demand(graph.operators.firstVertex[operator], graph.operators.firstVertex[operator + 1]));
        }
    }

    /** All that an application lacks beside some others, by the sums and by itself. */
    public List<Shortage> shortages(int application, BitSet others) {
        List<Shortage> shortages = obstacles(application);
        double[] free = free(others);
        for (Int2DoubleMap.Entry demand : demands[application].int2DoubleEntrySet()) {
            Pool pool = pools.get(demand.getIntKey());
            double needed = demand.getDoubleValue();
            double available = Math.max(0, free[demand.getIntKey()]);
            if (Tolerance.exceeds(needed, available)) {
                shortages.add(new Shortage(
                        resource(pool.row),
                        needed,
                        available,
                        "it needs " + number(needed) + unit(pool.row) + pool.where + ", where " + number(available)
                                + " are free, and so lacks " + number(needed - available)));
            }
        }
        return shortages;
    }

    /** What keeps an application from running even on empty nodes. */
    List<Shortage> obstacles(int application) {
        List<Shortage> found = new ArrayList<>();
        int[] first = graph.operators.firstOfApplication;
        for (int operator = first[application]; operator < first[application + 1]; operator++) {
            int[] eligible = graph.rules.eligibleNodes[operator];
            int instances = graph.operators.parallelism(operator);
            long places = (long) eligible.length * graph.rules.maxPerNode[operator];
            if (places < instances) {
                String words = eligible.length == 0
                        ? "no node is eligible for " + name(operator)
                        : name(operator) + " has " + instances + " instances, and its maxPerNode allows " + places;
                found.add(new Shortage(Optional.empty(), instances, (double) places, words));
            }
            for (Dimension row : graph.dimensions.demanded[operator]) {
                double needed = graph.dimensions.demand(operator, row);
                double most = 0;
                for (int k = 0; k < eligible.length && most < needed; k++) {
                    most = Math.max(most, row.capacity[eligible[k]]);
                }
                if (eligible.length > 0 && Tolerance.exceeds(needed, most)) {
                    found.add(new Shortage(
                            resource(row),
                            needed,
                            most,
                            "an instance of " + name(operator) + " needs " + number(needed) + unit(row)
                                    + ", and no eligible node has more than " + number(most)));
                }
            }
        }
        return found;
    }

    /** Whether the sums let some applications join a trial without a greater overload than it has. */
    boolean admits(Trial base, List<Integer> added) {
        return fits(room(base), added);
    }

    /** Whether the sums let every application run. */
    boolean admitsAll() {
        BitSet all = new BitSet();
        all.set(0, graph.applicationCount);
        double[] free = free(all);
        for (int pool = 0; pool < free.length; pool++) {
            if (isShort(pool, free[pool])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Many of some applications that the sums let join a trial. It drops the one that takes most of what is short, until
     * dropping one is enough: of those it drops the first in an order.
     */
    List<Integer> trim(Trial base, List<Integer> added, Comparator<Integer> cheapestToDrop) {
        List<Integer> kept = new ArrayList<>(added);
        double[] left = room(base);
        kept.forEach(application -> take(left, application, 1));
        while (true) {
            List<Integer> involved = kept.stream()
                    .filter(application -> share(application, pool -> isShort(pool, left[pool]) ? 1 : 0) > 0)
                    .toList();
            if (involved.isEmpty()) {
                return kept;
            }
            Integer dropped = involved.stream()
                    .filter(application -> suffices(left, application))
                    .min(cheapestToDrop)
                    .orElseGet(() -> involved.stream()
                            .max(Comparator.comparingDouble(application ->
                                    share(application, pool -> isShort(pool, left[pool]) ? 1 : 0)))
                            .orElseThrow());
            kept.remove(dropped);
            take(left, dropped, -1);
        }
    }

    /** The sum of an application's shares of the pools. */
    double size(int application) {
        return share(application, pool -> 1);
    }

    private double share(int application, IntToDoubleFunction weightOfPool) {
        double share = 0;
        for (Int2DoubleMap.Entry demand : demands[application].int2DoubleEntrySet()) {
            double amount = demand.getDoubleValue();
            share += weightOfPool.applyAsDouble(demand.getIntKey())
                    * amount
                    / Math.max(amount, pools.get(demand.getIntKey()).capacity);
        }
        return share;
    }

    private boolean suffices(double[] left, int dropped) {
        for (int pool = 0; pool < left.length; pool++) {
            if (isShort(pool, left[pool] + demands[dropped].get(pool))) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(double[] room, List<Integer> added) {
        added.forEach(application -> take(room, application, 1));
        return added.stream()
                .allMatch(application -> share(application, pool -> isShort(pool, room[pool]) ? 1 : 0) == 0);
    }

    private boolean isShort(int pool, double left) {
        double capacity = pools.get(pool).capacity;
        return Tolerance.exceeds(capacity - left, capacity);
    }

    /** What a trial's nodes hold beyond their capacity takes no room on the others. */
    private double[] room(Trial base) {
        double[] room = free(base.applications);
        for (Trial.Breach breach : base.breaches) {
            ViolationRecord violation = breach.violation();
            for (int pool = 0; pool < room.length; pool++) {
                Dimension row = pools.get(pool).row;
                if (row.rule.label.equals(violation.rule().label)
                        && resource(row).equals(violation.resource())) {
                    double speed = row == graph.dimensions.cpu ? graph.nodes.speed[violation.node()] : 1;
                    room[pool] += speed * (violation.needed() - violation.available());
                }
            }
        }
        return room;
    }

    private double[] free(BitSet applications) {
        double[] free = pools.stream().mapToDouble(Pool::capacity).toArray();
        applications.stream().forEach(application -> take(free, application, 1));
        return free;
    }

    private void take(double[] room, int application, int sign) {
        for (Int2DoubleMap.Entry demand : demands[application].int2DoubleEntrySet()) {
            room[demand.getIntKey()] -= sign * demand.getDoubleValue();
        }
    }

    private void add(int operator, Dimension row, double amount) {
        int[] eligible = graph.rules.eligibleNodes[operator];
        if (amount > 0 && row.scope == Dimension.Scope.NODE && eligible.length > 0) {
            Int2DoubleMap demand = demands[graph.operators.applicationOf[operator]];
            demand.mergeDouble(pool(row, best.usableNodes), amount, Double::sum);
            if (eligible.length < best.usableNodes.length) {
                demand.mergeDouble(pool(row, eligible), amount, Double::sum);
            }
        }
    }

    /** Equal lists of nodes are one array, so its identity stands for its content. */
    private int pool(Dimension row, int[] nodes) {
        return poolNumbers.computeIfAbsent(List.of(row, nodes), key -> {
            double capacity = Arrays.stream(nodes)
                    .mapToDouble(node -> row == graph.dimensions.cpu ? best.room(node) : row.capacity[node])
                    .sum();
            String where = nodes.length == best.usableNodes.length
                    ? " in the cluster"
                    : " on " + quote(graph.nodes.id(nodes[0]))
                            + (nodes.length == 1 ? "" : " and the other nodes of an eligible set of " + nodes.length);
            pools.add(new Pool(row, capacity, where));
            return pools.size() - 1;
        });
    }

    private Optional<String> resource(Dimension row) {
        return row == graph.dimensions.cpu ? Optional.empty() : Optional.of(row.name);
    }

    private String unit(Dimension row) {
        return row == graph.dimensions.cpu ? " cores of speed 1" : " of " + quote(row.name);
    }

    private String name(int operator) {
        return quote(graph.operators.declaration[operator].id());
    }
}
