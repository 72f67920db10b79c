package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Columns;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.Partners;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Assigns units of one job, each to the cheapest of a few nodes: those of its partners and siblings, and the first {@link
 * Candidates} with room. The cost is the rise in objective and penalties, an estimate of the latency, and the rule's preferences.
 *
 * <p>A job's latency is a maximum over siblings, so a unit pays only for the time by which it is slower, or farther, than any
 * sibling so far. A unit that can follow its sibling for less than the second-best node cost then does so without a look at the
 * others, which makes a wide operator cost a few scans and not one for each instance.
 */
public final class Insertion {
    private static final int NONE = Assignment.NOWHERE;

    private static final int LONG_LIST = 1024;
    private static final int UNITS_PER_BATCH = 8;

    /** How many nodes of each sort are tried at most. */
    private static final int MOST_RECENT = 12;

    private static final int MOST_PARTNERS = 6;
    private static final int MOST_OVERFULL = 8;
    private static final int MOST_PREFERRED = 128;
    private static final int MOST_PEERS = 16;

    /** No move of another job can mend a job's own rule, so breaking one is the last resort. */
    private static final double OWN_RULE_FACTOR = 1e3;

    public final InsertionRule rule = new InsertionRule();

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final IndexedSet open;
    private final Rng rng;
    private final UnitOrder order;
    private final Candidates candidates;
    private final int width;
    private final int choices;

    /** The nodes that it may open where no open one has room, if it may. */
    private final @Nullable NearNodes reserve;

    /** Nodes that the next insertion is to try, and those that this one has used last. */
    private final IndexedSet hints;

    private final IndexedSet recent;

    /** By kind of unit. */
    private final int[] waiting;

    private final double[] slowest;
    private final double[] farthest;
    private final int[] lastNode;
    private final double[] secondCost;

    private int centre;
    private double perDelay;

    /** Whether the units that are still to be inserted are expected to join the present one. */
    private boolean expectsPartners;

    private int bestNode;
    private double bestCost;
    private double bestTimeCost;
    private double nextCost;

    /** The part of the best node's cost that is for broken limits, and that for its distance. */
    private double bestPenalty;

    private double bestDistance;

    public Insertion(SearchState state, Rng rng, boolean opensNodes) {
        this.state = state;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        open = state.territory.open;
        width = units.columns.count;
        choices = (int) state.parameters.get(Parameters.Name.CHOICES);
        reserve = opensNodes ? new NearNodes(assignment, state.territory.nodes, rng) : null;
        order = new UnitOrder(units, rng);
        candidates = new Candidates(state, rule, rng, opensNodes);
        hints = new IndexedSet(graph.nodes.count);
        recent = new IndexedSet(graph.nodes.count);
        waiting = new int[graph.operators.count];
        slowest = new double[waiting.length];
        farthest = new double[waiting.length];
        lastNode = new int[waiting.length];
        secondCost = new double[waiting.length];
    }

    /** Has the next insertion try a node too. */
    void hint(int node) {
        if (hints.size() < MOST_RECENT) {
            hints.add(node);
        }
    }

    /** Assigns units of one job that have no node, near a centre if they fit there. Reorders the list. */
    public void insert(IntArrayList list, int around) {
        int urgent = begin(list, around);
        // A very long list takes its nodes a few units at a time, which keeps their proportions in view.
        int batch = list.size() > LONG_LIST ? UNITS_PER_BATCH : LONG_LIST;
        for (int at = 0; at < list.size(); at++) {
            if (at % batch == 0) {
                candidates.describe(
                        list, at, Math.min(list.size(), at + batch), at < urgent ? urgent : list.size(), perDelay);
                candidates.start(centre, hints);
                hints.clear();
            }
            expectsPartners = rule.cohesion > 1 && at + 1 < list.size();
            place(list.getInt(at));
        }
    }

    /** Returns how many units are to have the best nodes. */
    private int begin(IntArrayList list, int around) {
        centre = around;
        int job = units.job(list.getInt(0));
        int urgent = order.sort(list, rule);
        for (int at = 0; at < list.size(); at++) {
            int kind = units.kind(list.getInt(at));
            waiting[kind]++;
            slowest[kind] = 0;
            farthest[kind] = 0;
            lastNode[kind] = NONE;
        }
        Weights weights = assignment.rows.weights;
        double ofLimit = rule.urgency * state.latencies.lateness.penalty(job, 1) / graph.maxLatency[job];
        perDelay = weights.perDelay + (ofLimit < Double.POSITIVE_INFINITY ? ofLimit : 0);

        recent.clear();

        assignment.steps += 30 + 10L * list.size();
        return urgent;
    }

    private void place(int unit) {
        int kind = units.kind(unit);
        bestNode = NONE;
        bestCost = Double.POSITIVE_INFINITY;
        nextCost = Double.POSITIVE_INFINITY;
        bestPenalty = Double.POSITIVE_INFINITY;
        bestDistance = 0;
        tryIfRoom(unit, lastNode[kind]);
        Migrations migrations = units.migrations;
        tryIfRoom(unit, migrations == null ? NONE : migrations.home[units.first(unit)]);
        Partners partners = units.partners;
        int endEdge = Math.min(partners.firstEdge[unit + 1], partners.firstEdge[unit] + MOST_PARTNERS);
        for (int edge = partners.firstEdge[unit]; edge < endEdge; edge++) {
            tryIfRoom(unit, assignment.nodeOf[partners.other[edge]]);
        }
        if (bestPenalty + bestDistance > 0
                || lastNode[kind] == NONE
                || bestCost > secondCost[kind] * units.size[unit]) {
            scan(unit);
            secondCost[kind] = (nextCost - (lastNode[kind] == NONE ? bestTimeCost : 0)) / units.size[unit];
        }
        if (--waiting[kind] > 0) {
            slowest[kind] = perDelay > 0 ? Math.max(slowest[kind], time(unit, bestNode)) : 0;
            farthest[kind] = Math.max(farthest[kind], candidates.detour(bestNode));
        }
        lastNode[kind] = bestNode;
        if (recent.size() == MOST_RECENT && !recent.contains(bestNode)) {
            recent.remove(recent.pick(rng));
        }
        recent.add(bestNode);
        if (reserve != null && state.territory.nodes.contains(bestNode)) {
            open.add(bestNode);
        }
        state.assign(unit, bestNode);
    }

    /** Tries the near nodes with room, then those without, and then farther ones for as long as they can cost less. */
    private void scan(int unit) {
        for (int at = 0; at < recent.size(); at++) {
            tryIfRoom(unit, recent.get(at));
        }
        int next = tryRanked(unit, 0, false);
        int[] preferred = units.preferredNodes(unit, rng);
        int first = preferred.length == 0 ? 0 : rng.below(preferred.length);
        for (int k = 0, found = 0; k < Math.min(preferred.length, MOST_PREFERRED) && found < choices; k++) {
            found += tryIfRoom(unit, preferred[(first + k) % preferred.length]) ? 1 : 0;
        }
        for (int k = 0; !state.tallies.isEmpty() && k < (bestPenalty == 0 ? 2 : MOST_PEERS); k++) {
            tryIfRoom(unit, state.tallies.nodeOfPeer(unit, rng));
        }
        if (bestPenalty + bestDistance > 0) {
            tryOverfilling(unit, preferred, first);
        }
        if (bestPenalty > 0) {
            tryRanked(unit, next, true);
        }
        if (bestPenalty + bestDistance > 0 && reserve != null && open.size() < state.territory.nodes.size()) {
            tryClosedNodes(unit, reserve);
        }
        if (bestNode == NONE) {
            bestNode = open.isEmpty() ? rng.below(graph.nodes.count) : open.pick(rng);
        }
    }

    /** Returns where it has stopped. */
    private int tryRanked(int unit, int from, boolean widens) {
        IntArrayList ranked = candidates.ranked;
        int at = from;
        for (int found = 0;
                found < choices && (at < ranked.size() || (widens && bestPenalty > 0 && candidates.gatherMore()));
                at++) {
            int node = ranked.getInt(at);
            if (widens && priceOfDistance(unit, node) > bestPenalty + bestDistance) {
                break;
            }
            found += !recent.contains(node) && tryIfRoom(unit, node) ? 1 : 0;
        }
        return at;
    }

    private void tryClosedNodes(int unit, NearNodes closed) {
        closed.start(centre);
        for (int k = 0, found = 0; k < MOST_PREFERRED && found < 2 * choices; k++) {
            int node = closed.nextOfAny();
            found += node != NONE && !open.contains(node) && hasRoom(unit, node) && consider(unit, node) ? 1 : 0;
        }
    }

    private void tryOverfilling(int unit, int[] preferred, int first) {
        int most = MOST_OVERFULL;
        for (int at = 0; at < recent.size(); at++) {
            tryIfFull(unit, recent.get(at));
        }
        for (int at = 0; at < Math.min(candidates.ranked.size(), most); at++) {
            tryIfFull(unit, candidates.ranked.getInt(at));
        }
        for (int at = 0; at < Math.min(candidates.full.size(), most - candidates.ranked.size()); at++) {
            tryIfFull(unit, candidates.full.getInt(at));
        }
        for (int k = 0; k < Math.min(preferred.length, most) && bestPenalty > 1; k++) {
            tryIfFull(unit, preferred[(first + k) % preferred.length]);
        }
    }

    private void tryIfFull(int unit, int node) {
        if (!hasRoom(unit, node) && (reserve != null || open.contains(node))) {
            consider(unit, node);
        }
    }

    private boolean tryIfRoom(int unit, int node) {
        return node != NONE && node != bestNode && hasRoom(unit, node) && open.contains(node) && consider(unit, node);
    }

    /** A quick test, which leaves out the traffic, and the remote work that residents would save. */
    private boolean hasRoom(int unit, int node) {
        assignment.steps++;
        for (int column = 0, cell = node * width; column < units.columns.firstTraffic; column++, cell++) {
            double extra = column == Columns.CPU ? assignment.rows.extraWork(unit, node) : 0;
            if (assignment.used[cell] + units.localAmount(unit, column) + extra > assignment.limit[cell]) {
                return false;
            }
        }
        return true;
    }

    /**
     * Adds the terms from the cheapest to work out, as long as the node can still be one of the two best. Returns false if the
     * unit is seen to break a rule of its own there.
     */
    private boolean consider(int unit, int node) {
        NodeRows rows = assignment.rows;
        if (rows.misfits(unit, node) > 0 && bestNode != NONE && rows.misfits(unit, bestNode) == 0) {
            return false;
        }
        assignment.measureLocal(unit, node, false);
        double penalty = 0;
        double cost = costOfOpening(node)
                - rows.weights.perRemoteByte * assignment.localBytes
                - rule.cohesion * perDelay * assignment.localSeconds;
        for (int column = 0, cell = node * width; column < width; column++, cell++) {
            double amount = assignment.amount(unit, node, column, assignment.localBytes, assignment.localTuples);
            double limit = assignment.limitWith(unit, node, column);
            // Partners without a node count as remote. That would bar a thin line even to a job that fits behind it
            // whole.
            boolean awaitsPartners = column >= units.columns.firstTraffic && amount > limit && expectsPartners;
            double over = assignment.used[cell] + (awaitsPartners ? 0 : amount) - limit;
            penalty += assignment.overflows.rise(cell, over);
            cost += rows.unitCost[cell] * amount + rule.roomPrice * (amount - units.amount[unit * width + column]);
            cost += rows.weights.weighsImbalance ? assignment.balance.rise(node, column, amount) : 0;
        }
        if (assignment.places.any) {
            cost += assignment.places.rise(node, NONE, unit, units.count) - assignment.places.penaltyRise;
            penalty += assignment.places.penaltyRise;
        }
        assignment.steps += 6 + width;
        penalty *= rule.caution;
        double distance = priceOfDistance(unit, node);
        cost += penalty
                + distance
                + state.priceOfMoves(unit, node)
                + units.size[unit] * candidates.bias(node)
                - candidates.alignment(units.amount, unit * width, node);
        double timeCost = perDelay > 0 && cost < nextCost ? timeCost(unit, node) : 0;
        cost += timeCost;
        boolean allowed = true;
        if (cost < bestCost) {
            allowed = state.probe(unit, node);
            double broken = (allowed ? rule.caution : OWN_RULE_FACTOR) * state.penaltyRise;
            penalty += broken;
            cost += broken + state.objectiveRise;
        }
        nextCost = Math.min(nextCost, Math.max(cost, bestCost));
        if (cost < bestCost) {
            bestCost = cost;
            bestTimeCost = timeCost;
            bestPenalty = Math.max(0, penalty);
            bestDistance = distance;
            bestNode = node;
        }
        return allowed;
    }

    /** In a first placement the open nodes are paid for already, and of the others the most efficient opens first. */
    private double costOfOpening(int node) {
        if (!assignment.residents[node].isEmpty() || (reserve != null && open.contains(node))) {
            return 0;
        }
        return assignment.rows.fixedCost[node] / (reserve == null ? 1 : assignment.rows.usableSize(node));
    }

    private double priceOfDistance(int unit, int node) {
        return candidates.priceOfDistance(node, farthest[units.kind(unit)], units.size[unit]);
    }

    /** What the unit adds to its own job's latency and, by taking cores, to that of the node's residents. */
    private double timeCost(int unit, int node) {
        int kind = units.kind(unit);
        Weights weights = assignment.rows.weights;
        double seconds = weights.isMean()
                ? weights.influence[units.first(unit)] * time(unit, node)
                : Math.max(0, time(unit, node) - slowest[kind]) / waiting[kind];
        if (graph.contention && assignment.weightedService[node] > 0) {
            double work = assignment.amount(unit, node, Columns.CPU, 0, 0);
            seconds += assignment.weightedService[node]
                    / assignment.rows.speed[node]
                    * Math.max(0, assignment.crowding(node, work) - assignment.crowding(node, 0));
        }
        assignment.steps += 12;
        return perDelay * seconds;
    }

    /** How long a tuple takes through a unit on a node that it joins. A regular lane queues as its busiest member does. */
    private double time(int unit, int node) {
        NodeRows rows = assignment.rows;
        double stretch = assignment.crowding(node, 0);
        if (!units.irregular[unit]) {
            return graph.queuedAtRate(units.meanRate[unit], stretch * units.service[unit] / rows.speed[node]);
        }
        double seconds = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            seconds += graph.queued(units.member[at], stretch * rows.service(units.member[at], node));
        }
        return seconds;
    }
}
