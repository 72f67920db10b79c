package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Columns;
import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Partners;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.IndexedSet;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Assigns units of one job, each to the cheapest node among a bounded number: those of its partners and those of one rack.
 * The cost is the rise in objective and penalties, plus an estimate of the job's latency and the rule's preferences.
 *
 * <p>A job's latency is a maximum over siblings, so a unit pays only for the time by which it is slower than the slowest
 * one so far, shared with those still to come. A unit that can follow its sibling for less than the second-best node cost
 * then does so without a look at the others, which makes a wide operator cost a few scans and not one for each instance.
 */
public final class GreedyInsertion {
    /** So many nodes are tried for one unit while none has room. */
    private static final int MOST_NODES = 384;

    /** While packing, a job's first unit tries so many, as the first open nodes have the least room left. */
    private static final int FIRST_WINDOW = 128;

    /** While packing, a node that has refused so many units in a row is closed. */
    private static final int REFUSALS = 48;

    private static final int QUICK_TRIES = 16;
    private static final int QUICK_TRIES_IN_RACK = 4;
    private static final int MOST_HINTS = 12;
    private static final int MOST_PARTNERS = 6;

    /** The nodes of so many vertices that share a tally with a unit are tried: if it has a node with room, and if not. */
    private static final int FEW_PEERS = 2;

    private static final int MOST_PEERS = 16;

    public final InsertionRule rule = new InsertionRule();

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final OpenNodes open;
    private final Rng rng;
    private final UnitOrder order;
    private final Snugness snugness;
    private final int width;
    private final int window;

    /** Whether racks are tried from their first open node on, and not from a random one. */
    private final boolean packing;

    private final int[] refusals;

    /** By rack: where {@link #considerFurtherNode} stands among its open nodes. */
    private final int[] rover;

    /** Nodes that are tried whatever their rack. */
    private final IndexedSet hints;

    /** By kind of unit. */
    private final int[] waiting;

    private final double[] slowest;
    private final int[] lastNode;
    private final double[] secondCost;

    /** By node: the job's preference, which is worked out when first needed. */
    private final IndexedSet biased;

    private final double[] bias;
    private final double[] demand;
    private boolean firstUnit;
    private int rack;
    private int offset;
    private double perSecond;

    /** The cost in which the job has a part, by size. */
    private double costScale;

    private int bestNode;
    private double bestCost;
    private double bestTimeCost;
    private double nextCost;
    private boolean bestFits;

    public GreedyInsertion(SearchState state, OpenNodes open, Rng rng, boolean packing) {
        this.state = state;
        this.open = open;
        this.rng = rng;
        this.packing = packing;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        width = units.columns.count;
        window = (int) state.parameters.get(Parameters.Name.WINDOW);
        order = new UnitOrder(units, rng);
        snugness = new Snugness(assignment);
        refusals = new int[graph.nodes.count];
        rover = new int[open.rackCount()];
        hints = new IndexedSet(graph.nodes.count);
        waiting = new int[graph.operators.count];
        slowest = new double[graph.operators.count];
        lastNode = new int[graph.operators.count];
        secondCost = new double[graph.operators.count];
        biased = new IndexedSet(graph.nodes.count);
        bias = new double[graph.nodes.count];
        demand = new double[units.columns.firstTraffic];
    }

    /** Has the next insertion try a node too. */
    void hint(int node) {
        if (hints.size() < MOST_HINTS && open.contains(node)) {
            hints.add(node);
        }
    }

    /** Assigns units of one job that have no node, in the rack if they fit there. Reorders the list. */
    public void insert(IntArrayList list, int firstRack) {
        begin(list, firstRack);
        for (int at = 0; at < list.size(); at++) {
            firstUnit = at == 0;
            place(list.getInt(at));
        }
        hints.clear();
    }

    /** Next fit: each unit follows the one before, or takes the next node with room. It tries few nodes, and ignores latency. */
    public void insertQuickly(IntArrayList list, int firstRack) {
        begin(list, firstRack);
        perSecond = 0;
        int last = Assignment.NOWHERE;
        for (int at = 0; at < list.size(); at++) {
            int unit = list.getInt(at);
            forgetBest();
            if (last != Assignment.NOWHERE) {
                consider(unit, last);
            }
            for (int tried = 1; !bestFits && tried <= QUICK_TRIES; tried++) {
                int size = open.sizeOf(rack);
                if (size > 0) {
                    rover[rack] = (rover[rack] + 1) % size;
                    consider(unit, open.get(rack, rover[rack]));
                }
                rack = !bestFits && tried % QUICK_TRIES_IN_RACK == 0 ? (rack + 1) % open.rackCount() : rack;
            }
            if (!bestFits && units.restricted[unit]) {
                scanEligible(unit);
            }
            last = bestNode == Assignment.NOWHERE ? rng.below(graph.nodes.count) : bestNode;
            waiting[units.kind(unit)]--;
            state.assign(unit, last);
        }
    }

    private void forgetBest() {
        bestNode = Assignment.NOWHERE;
        bestCost = Double.POSITIVE_INFINITY;
        nextCost = Double.POSITIVE_INFINITY;
        bestFits = false;
    }

    private void begin(IntArrayList list, int firstRack) {
        if (rule.splits) {
            split(list);
        }
        int urgent = order.sort(list, rule);
        rack = firstRack;
        offset = packing ? 0 : rng.below(graph.nodes.count);
        biased.clear();
        Arrays.fill(demand, 0);
        int job = units.job(list.getInt(0));
        FigureWeights weights = assignment.rows.weights;
        double weighed = weights.perSecond > 0 ? weights.perSecondIfFirst : 0;
        perSecond = weighed + rule.urgency * state.latencies.penaltyWeight[job] / graph.maxLatency[job];
        perSecond = perSecond < Double.POSITIVE_INFINITY ? perSecond : weighed;
        double size = 1e-9;
        double cost = 0;
        for (int at = 0; at < list.size(); at++) {
            int unit = list.getInt(at);
            int kind = units.kind(unit);
            waiting[kind]++;
            slowest[kind] = 0;
            lastNode[kind] = Assignment.NOWHERE;
            for (int column = 0; at < urgent && column < demand.length; column++) {
                demand[column] += units.amount[unit * width + column];
            }
            size += units.size[unit];
            cost += weights.perRemoteByte * units.partners.sent[unit]
                    + perSecond * (units.service[unit] + graph.network.rackLatency) / units.siblings(unit);
        }
        costScale = cost / size + 0.01;
        assignment.steps += 30 + 10L * list.size();
    }

    /** A lane that a rule keeps together stays whole. */
    private void split(IntArrayList list) {
        for (int at = list.size() - 1; at >= 0; at--) {
            int unit = list.getInt(at);
            if (graph.rules.togetherGroupsOf[units.kind(unit)].length == 0) {
                list.set(at, units.first(unit));
                list.addElements(list.size(), units.member, units.firstMember[unit] + 1, units.length(unit) - 1);
            }
        }
    }

    private void place(int unit) {
        int kind = units.kind(unit);
        forgetBest();
        if (lastNode[kind] != Assignment.NOWHERE) {
            consider(unit, lastNode[kind]);
        }
        Migrations migrations = units.migrations;
        int home = migrations == null ? Assignment.NOWHERE : migrations.home[units.first(unit)];
        if (home != Assignment.NOWHERE && open.contains(home)) {
            consider(unit, home);
        }
        Partners partners = units.partners;
        int endEdge = Math.min(partners.firstEdge[unit + 1], partners.firstEdge[unit] + MOST_PARTNERS);
        for (int edge = partners.firstEdge[unit]; edge < endEdge; edge++) {
            int node = assignment.nodeOf[partners.other[edge]];
            if (node != Assignment.NOWHERE && node != lastNode[kind] && open.contains(node)) {
                consider(unit, node);
            }
        }
        if (!bestFits || lastNode[kind] == Assignment.NOWHERE || bestCost > secondCost[kind] * units.size[unit]) {
            scan(unit);
            secondCost[kind] =
                    (nextCost - (lastNode[kind] == Assignment.NOWHERE ? bestTimeCost : 0)) / units.size[unit];
        }
        slowest[kind] = Math.max(slowest[kind], time(unit, bestNode));
        lastNode[kind] = bestNode;
        waiting[kind]--;
        refusals[bestNode] = 0;
        if (hints.size() == MOST_HINTS && !hints.contains(bestNode)) {
            hints.remove(hints.get(rng.below(MOST_HINTS)));
        }
        hint(bestNode);
        state.assign(unit, bestNode);
    }

    private void scan(int unit) {
        for (int at = 0; at < hints.size(); at++) {
            consider(unit, hints.get(at));
        }
        if (packing && perSecond > 0) {
            considerFurtherNode(unit);
        }
        int budget = MOST_NODES - scanRack(unit, rack, MOST_NODES);
        for (int tried = 0; units.tallied[unit] && tried < (bestFits ? FEW_PEERS : MOST_PEERS); tried++) {
            int node = state.sideRules.tallies.nodeOfPeer(unit, rng);
            if (node != Assignment.NOWHERE
                    && open.contains(node)
                    && (!bestFits || graph.network.rackOf[node] == rack)) {
                consider(unit, node);
            }
        }
        if (!bestFits && units.restricted[unit]) {
            scanEligible(unit);
        }
        int racks = open.rackCount();
        int other = packing ? rack : rng.below(racks);
        for (int tried = 0; tried < racks && budget > 0; tried++) {
            if (bestFits || (bestNode != Assignment.NOWHERE && !rule.spills)) {
                break;
            }
            other = other + 1 == racks ? 0 : other + 1;
            budget -= other == rack ? 0 : scanRack(unit, other, budget);
            rack = bestFits ? other : rack;
        }
        if (bestNode == Assignment.NOWHERE) {
            bestNode = open.size() > 0 ? open.pick(rng) : rng.below(graph.nodes.count);
        }
    }

    /**
     * The first open nodes fill up, and a unit that would wait for a core there may do better further on. So one more node is
     * tried: the next empty one, or else each in turn.
     */
    private void considerFurtherNode(int unit) {
        int size = open.sizeOf(rack);
        if (size > 0) {
            int at = rover[rack] % size;
            rover[rack] = assignment.residents[open.get(rack, at)].isEmpty() ? at : (at + 1) % size;
            consider(unit, open.get(rack, rover[rack]));
        }
    }

    /** Returns how many nodes it has tried. */
    private int scanRack(int unit, int inRack, int most) {
        int size = open.sizeOf(inRack);
        int tried = 0;
        for (int at = size == 0 ? 0 : offset % size; tried < Math.min(size, most); at = at + 1 == size ? 0 : at + 1) {
            if (tried++ >= (packing && firstUnit ? FIRST_WINDOW : window) && bestFits) {
                break;
            }
            int node = open.get(inRack, at);
            if (!hints.contains(node)) {
                consider(unit, node);
            }
        }
        while (packing
                && open.size() > MOST_NODES / 2
                && open.sizeOf(inRack) > 0
                && refusals[open.get(inRack, 0)] >= REFUSALS) {
            open.close(open.get(inRack, 0));
        }
        return tried;
    }

    private void scanEligible(int unit) {
        int[] fewest = graph.rules.eligibleNodes[units.kind(unit)];
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int[] eligible = graph.rules.eligibleNodes[graph.operatorOf[units.member[at]]];
            fewest = fewest.length == 0 || (eligible.length > 0 && eligible.length < fewest.length) ? eligible : fewest;
        }
        if (bestNode != Assignment.NOWHERE && !rule.spills && assignment.rows.misfits(unit, bestNode) == 0) {
            return;
        }
        int first = rng.below(fewest.length);
        for (int tried = 0; tried < Math.min(fewest.length, MOST_NODES); tried++) {
            int node = fewest[(first + tried) % fewest.length];
            if (packing || open.contains(node)) {
                consider(unit, node);
            }
        }
    }

    /** The terms are added from the cheapest to work out, as long as the node can still be one of the two best. */
    private void consider(int unit, int node) {
        if (node == bestNode) {
            return;
        }
        assignment.measureLocal(unit, node, false);
        double penalty = assignment.penaltyRise(unit, node);
        refusals[node] += penalty > 0 ? 1 : 0;
        if (penalty > 0 && bestFits) {
            return;
        }
        double size = units.size[unit];
        double speed = assignment.rows.speed[node];
        double cost = penalty
                + assignment.objectiveRise(unit, node)
                - rule.cohesion * perSecond * assignment.localSeconds
                + size * (bias(node) + rule.speedPrice * Math.max(0, 1 - rule.ordinarySpeed / speed))
                - (rule.alignment > 0 ? rule.alignment * alignment(unit, node) : 0);
        assignment.steps += 6;
        if (cost >= nextCost && bestFits) {
            return;
        }
        double timeCost = perSecond > 0 ? timeCost(unit, node) : 0;
        cost += timeCost;
        if (cost < bestCost || (penalty <= 0 && !bestFits)) {
            double broken = state.sideRules.penaltyRise(unit, node);
            boolean fits = penalty <= 0 && broken <= 0;
            cost += broken + state.sideRules.objectiveRise;
            if (fits == bestFits ? cost < bestCost : fits) {
                nextCost = bestFits ? bestCost : Double.POSITIVE_INFINITY;
                bestCost = cost;
                bestTimeCost = timeCost;
                bestNode = node;
                bestFits = fits;
            }
        } else if (penalty <= 0) {
            nextCost = Math.min(nextCost, cost);
        }
    }

    private double bias(int node) {
        if (biased.add(node)) {
            double held = Math.min(1, snugness.timesItHolds(node, demand));
            double waste = rule.snugness > 0 ? 1 - snugness.of(node, demand) : 0;
            bias[node] = costScale * (rule.noise * rng.fraction() - rule.roominess * held + rule.snugness * waste);
        }
        return bias[node];
    }

    /** The unit's amounts, weighted by each column's share of the node's free room. */
    private double alignment(int unit, int node) {
        double product = 0;
        double room = 1e-9;
        for (int column = 0, cell = node * width; column < demand.length; column++, cell++) {
            double free = Math.max(0, Math.min(1e3, assignment.limit[cell] - assignment.used[cell]));
            product += demand[column] > 0 ? free * units.amount[unit * width + column] : 0;
            room += demand[column] > 0 ? free : 0;
        }
        return product / room;
    }

    /** What the unit adds to its own job's latency and, by taking cores, to that of the node's residents. */
    private double timeCost(int unit, int node) {
        int kind = units.kind(unit);
        double seconds = Math.max(0, time(unit, node) - slowest[kind]) / waiting[kind];
        if (graph.contention && assignment.exposure[node] > 0) {
            double speed = assignment.rows.speed[node];
            double load = state.latencies.load(node);
            double more = units.amount[unit * width + Columns.CPU] / (units.columns.scale[Columns.CPU] * speed);
            double squares = assignment.squares[node] / (speed * speed);
            seconds += assignment.exposure[node]
                    / speed
                    * Math.max(0, graph.crowding(node, load + more, squares) - graph.crowding(node, load, squares));
        }
        assignment.steps += 12;
        return perSecond * seconds;
    }

    /** About how long a tuple takes through a unit on a node that it joins. */
    private double time(int unit, int node) {
        if (perSecond == 0) {
            return 0;
        }
        double speed = assignment.rows.speed[node];
        double stretch = graph.crowding(node, state.latencies.load(node), assignment.squares[node] / (speed * speed));
        if (units.irregular[unit]) {
            double seconds = 0;
            for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
                seconds += graph.queued(units.member[at], stretch * assignment.rows.service(units.member[at], node));
            }
            return seconds;
        }
        return units.service[unit] * stretch / speed / Math.max(0.01, 1 - units.busiest[unit] * stretch / speed);
    }
}
