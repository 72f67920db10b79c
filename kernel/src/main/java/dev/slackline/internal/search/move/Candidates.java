package dev.slackline.internal.search.move;

import dev.slackline.internal.search.problem.Columns;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.JobLatencies;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The nodes that an {@link Insertion} tries for one job. They are gathered from a centre outwards, a batch at a time and only as
 * needed, and each batch is ranked once by what the job as a whole would cost there. A unit then tries the first few.
 */
final class Candidates {
    /** Bounds the work where nothing has room. */
    private static final int MOST_GATHERED = 384;

    /** The most kinds of unit with {@code costs} that count in a node's rank. */
    private static final int MOST_KINDS = 8;

    /** A batch that has this many nodes does not widen to the next tier. */
    private static final int ENOUGH = 4;

    /** Estimate of what a unit adds to the tallies in another rack, as a multiple of its typical share. */
    private static final double ACROSS_RACKS = 4;

    /** The nodes that have room for some unit, in their order, and the others. */
    final IntArrayList ranked = new IntArrayList();

    final IntArrayList full = new IntArrayList();

    private final InsertionRule rule;
    private final Assignment assignment;
    private final JobLatencies latencies;
    private final Units units;
    private final IndexedSet open;
    private final NearNodes near;
    private final Rng rng;
    private final boolean hasLinksOrTallies;
    private final int width;
    private final int batch;

    /** Whether the open nodes cost nothing more, as in a first placement. */
    private final boolean prepaid;

    private final IndexedSet gathered;

    /** By node: the rule's preference, for each unit of size, and the key of the ranking. */
    private final IndexedSet biased;

    private final double[] bias;
    private final double[] key;

    /** By node: the detour from the centre, where it has been measured. */
    private final IndexedSet measured;

    private final double[] detour;

    /** By column: the job's demand, and its least unit's. */
    private final double[] demand;

    private final double[] least;

    private final IntArrayList irregular = new IntArrayList();

    private int job;

    /** The unit that stands for the others in users' sums. */
    private int sample;

    private int centre;
    private double reach;
    private double size;
    private double weightedService;
    private double perDelay;
    private double costScale;
    private boolean nearnessCounts;

    Candidates(SearchState state, InsertionRule rule, Rng rng, boolean prepaid) {
        this.rule = rule;
        this.prepaid = prepaid;
        this.rng = rng;
        assignment = state.assignment;
        latencies = state.latencies;
        hasLinksOrTallies = state.sideRules.length > (state.spending == null ? 1 : 2);
        units = state.units;
        open = state.territory.open;
        near = new NearNodes(assignment, open, rng);
        width = units.columns.count;
        batch = (int) state.parameters.get(Parameters.Name.WINDOW);
        int nodes = units.graph.nodes.count;
        gathered = new IndexedSet(nodes);
        biased = new IndexedSet(nodes);
        bias = new double[nodes];
        key = new double[nodes];
        measured = new IndexedSet(nodes);
        detour = new double[nodes];
        demand = new double[units.columns.firstTraffic];
        least = new double[demand.length];
    }

    /** Sums up a stretch of a list of units. Those before {@code urgent} are to have the best nodes. */
    void describe(IntArrayList list, int first, int end, int urgent, double weightOfDelay) {
        job = units.job(list.getInt(0));
        sample = list.getInt(first);
        perDelay = weightOfDelay;
        nearnessCounts = latencies.counts(job) || hasLinksOrTallies;
        Arrays.fill(demand, 0);
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        irregular.clear();
        Weights weights = assignment.rows.weights;
        size = 1e-9;
        weightedService = 0;
        double cost = 0;
        for (int at = first; at < end; at++) {
            int unit = list.getInt(at);
            for (int column = 0; column < demand.length; column++) {
                demand[column] += at < urgent ? units.amount[unit * width + column] : 0;
                boolean varies = column == Columns.CPU && units.costed[unit];
                least[column] = Math.min(least[column], varies ? 0 : units.localAmount(unit, column));
            }
            double influence = weights.influence[units.first(unit)];
            size += units.size[unit];
            cost += weights.perRemoteByte * units.partners.sent[unit]
                    + perDelay * influence * (units.service[unit] + units.shortHop);
            if (!units.irregular[unit]) {
                weightedService += influence * units.service[unit];
            } else if (irregular.size() < MOST_KINDS && units.isFirstOfKind(unit)) {
                irregular.add(unit);
            }
        }
        costScale = cost / size + 0.01;
    }

    /** Begins again around a centre, with some nodes that are gathered in any case. */
    void start(int around, IndexedSet hints) {
        centre = around;
        measured.clear();
        reach = nearnessCounts ? units.neighbourhoods.reach(centre, rule.spread * units.jobSize[job]) : 0;
        for (int at = hints.size() - 1; at >= 0; at--) {
            if (priceOfDistance(hints.get(at), 0, size) > 0) {
                hints.remove(hints.get(at));
            }
        }
        ranked.clear();
        full.clear();
        gathered.clear();
        biased.clear();
        if (nearnessCounts && reach < Double.POSITIVE_INFINITY) {
            near.start(centre);
        } else {
            near.startAnywhere();
        }
        for (int at = 0; at < hints.size(); at++) {
            add(hints.get(at), 0);
        }
        gather(0);
    }

    /** Adds at least one node to the ranking. Returns false if none is left. */
    boolean gatherMore() {
        return gather(ranked.size());
    }

    private boolean gather(int firstOfBatch) {
        for (int added = 0; gathered.size() < MOST_GATHERED && (added < batch || ranked.size() == firstOfBatch); ) {
            int node = near.next();
            if (node != NearNodes.END) {
                add(node, firstOfBatch);
                added++;
            } else if (ranked.size() - firstOfBatch >= ENOUGH || !near.widen()) {
                break;
            }
        }
        return ranked.size() > firstOfBatch;
    }

    private void add(int node, int firstOfBatch) {
        if (!open.contains(node) || !gathered.add(node)) {
            return;
        }
        assignment.steps += demand.length;
        for (int column = 0; column < least.length; column++) {
            if (assignment.used[node * width + column] + least[column] > assignment.limit[node * width + column]) {
                full.add(node);
                return;
            }
        }
        key[node] = bias(node) + (costOfJob(node) + priceOfDistance(node, 0, size) - alignment(demand, 0, node)) / size;
        int at = ranked.size();
        ranked.add(node);
        int[] order = ranked.elements();
        for (; at > firstOfBatch && key[order[at - 1]] > key[node]; at--) {
            order[at] = order[at - 1];
        }
        order[at] = node;
        assignment.steps += 8;
    }

    /** By how much a node is farther from the centre than its closest neighbour, if that matters. */
    double detour(int node) {
        if (!nearnessCounts) {
            return 0;
        }
        if (measured.add(node)) {
            detour[node] = units.neighbourhoods.detour(centre, node);
        }
        return detour[node];
    }

    /**
     * The cost of a node's detour beyond {@code paid}, counted twice: there and back. Tallies such as the bytes between
     * racks are estimated here, since their exact price shows only once the unit's partners are placed.
     */
    double priceOfDistance(int node, double paid, double ofUnit) {
        if (!nearnessCounts) {
            return 0;
        }
        double detour = detour(node) - Math.max(paid, reach);
        int[] rackOf = units.graph.network.rackOf;
        return (detour > 0 ? latencies.priceOfDelay(job, 2 * detour) : 0)
                + (rackOf[node] == rackOf[centre] ? 0 : ACROSS_RACKS * assignment.rows.weights.ofTallies * ofUnit);
    }

    /** About what the job would add to the objective if all its nodes were like this one. */
    private double costOfJob(int node) {
        NodeRows rows = assignment.rows;
        double cost = assignment.residents[node].isEmpty() && !prepaid ? rows.fixedCost[node] : 0;
        for (int column = 0; column < demand.length; column++) {
            cost += rows.unitCost[node * width + column] * demand[column];
            cost += rows.weights.weighsImbalance ? assignment.balance.slope(node, column, 0) * demand[column] : 0;
        }
        if (assignment.places.any) {
            cost += assignment.places.rise(node, Assignment.NOWHERE, sample, units.count)
                    * size
                    / (units.size[sample] + 1e-9);
        }
        double seconds = weightedService / rows.speed[node];
        for (int at = 0; at < irregular.size(); at++) {
            int unit = irregular.getInt(at);
            seconds += units.siblings(unit) * rows.weights.influence[units.first(unit)] * rows.unitService(unit, node);
            cost += rule.roomPrice * units.siblings(unit) * rows.extraWork(unit, node);
        }
        return perDelay > 0 ? cost + perDelay * seconds * assignment.crowding(node, 0) : cost;
    }

    /** The rule's preference for a node by some amounts, each weighted by its column's share of the node's free room. */
    double alignment(double[] amounts, int first, int node) {
        if (rule.alignment == 0) {
            return 0;
        }
        double product = 0;
        double room = 1e-9;
        for (int column = 0; column < demand.length; column++) {
            double free = units.total[column] > 0 ? Math.min(1e3, assignment.free(node, column)) : 0;
            product += free * amounts[first + column];
            room += free;
        }
        return rule.alignment * product / room;
    }

    /** The rule's preference against a node, as it was when first asked for. */
    double bias(int node) {
        if (biased.add(node)) {
            double times = assignment.timesItHolds(node, demand);
            double waste = rule.bestFit > 0 ? assignment.waste(node, demand) : 0;
            bias[node] = rule.speedPrice * Math.max(0, 1 - rule.ordinarySpeed / assignment.rows.effectiveSpeed[node])
                    + costScale
                            * (rule.noise * rng.fraction() - rule.worstFit * Math.min(1, times) + rule.bestFit * waste);
        }
        return bias[node];
    }
}
