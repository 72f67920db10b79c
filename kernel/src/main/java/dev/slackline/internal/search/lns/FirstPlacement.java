package dev.slackline.internal.search.lns;

import dev.slackline.internal.search.move.Insertion;
import dev.slackline.internal.search.move.InsertionRule;
import dev.slackline.internal.search.move.InsertionRule.Order;
import dev.slackline.internal.search.move.NearNodes;
import dev.slackline.internal.search.move.NodeSelection;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A first placement: job by job into the neighbourhood with most room, and lane by lane onto its nodes. A job that breaks a
 * limit there gets a few more tries, elsewhere and with more regard for its latency. Each lane looks at a bounded number of
 * nodes, so the time is nearly linear.
 */
final class FirstPlacement {
    private static final int MOST_TRIES_TO_FIT = 6;

    /** After the deadline, further tries get one part in so many of the work. One broken limit spoils the whole answer. */
    private static final int HURRIED_RETRY_PART = 4;

    /**
     * The share of the chosen nodes' capacity that is expected to stay unused: without streams, and with them.
     */
    private static final double PACKING_MARGIN = 0.003;

    private static final double MARGIN = 0.04;

    /** The choice of a job's centre looks at FEW_NODES nodes, or at up to MOST_NODES until one has room. */
    private static final int FEW_NODES = 400;

    private static final int MOST_NODES = 4000;
    private static final int NODES_PER_CENTRE = 160;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final IndexedSet open;
    private final Construction how;
    private final Rng rng;
    private final Insertion insertion;
    private final NearNodes near;
    private final IntArrayList lanes = new IntArrayList();

    /** By column: the job's demand, and the room around one centre, on all nodes and on the open ones. */
    private double[] demand;

    private final double[] room;
    private final double[] openRoom;

    /** The best first. */
    private final IntArrayList centres = new IntArrayList();

    /** By node, for those among the centres. */
    private final double[] merit;

    /** The best try so far, as pairs of a unit and its node. */
    private final IntArrayList bestTry = new IntArrayList();

    private int zone;
    private int seen;
    private boolean fitsSomewhere;
    private double leastCost;

    FirstPlacement(SearchState state, Construction how, Rng rng) {
        this.state = state;
        this.how = how;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        open = state.territory.open;
        insertion = new Insertion(state, rng, true);
        near = new NearNodes(assignment, state.territory.nodes, rng);
        demand = new double[units.total.length];
        room = new double[demand.length];
        openRoom = new double[demand.length];
        merit = new double[units.graph.nodes.count];
    }

    /** Fills the state. Once the deadline has passed, a job's first try is in the next zone, and few jobs get more. */
    void build(NodeRows rows, Deadline deadline) {
        state.clear(rows);
        state.latencies.suspendObjective();
        state.territory.reopen(true);
        if (rows.weights.chargesNodes) {
            new NodeSelection(state, rng).cover(units.graph.flows ? MARGIN : PACKING_MARGIN);
        }

        long start = assignment.steps;
        long onRetries = 0;
        for (int job : JobOrder.of(units, rows, how == Construction.BY_DENSITY)) {
            boolean hurried = deadline.passed();
            if (listLanes(job).isEmpty()) {
                continue;
            }
            rankCentres(hurried);
            double violation = state.violation();
            int opened = open.size();
            insert(0);
            state.refresh();
            long before = assignment.steps;
            if (state.violation() > violation && (!hurried || onRetries <= (before - start) / HURRIED_RETRY_PART)) {
                retry(violation, opened, hurried);
                onRetries += hurried ? assignment.steps - before : 0;
            }
            state.commit();
        }
        state.latencies.resumeObjective();
        state.commit();
    }

    /** Looks at the zones in turn. A centre is good if the job fits many times within a short distance of it. */
    private void rankCentres(boolean hurried) {
        demand = units.jobDemand[units.job(lanes.getInt(0))];
        centres.clear();
        Buckets zones = units.graph.network.nodesByZone;
        int count = hurried ? 1 : units.graph.network.zoneCount;
        seen = 0;
        fitsSomewhere = false;
        for (int k = 0; k < count && seen < (fitsSomewhere ? FEW_NODES : MOST_NODES); k++) {
            zone = (zone + 1) % units.graph.network.zoneCount;
            int centre = zones.items[zones.first[zone] + rng.below(zones.size(zone))];
            centres.add(centre);
            merit[centre] = count > 1 ? merit(centre) : 0;
        }
        centres.sort((a, b) -> Double.compare(merit[b], merit[a]));
    }

    private double merit(int centre) {
        Arrays.fill(room, 0);
        Arrays.fill(openRoom, 0);
        near.start(centre);
        double times;
        double distance = 0;

        double waste = 1;
        boolean runs = false;
        int pickiest = lanes.getInt(0);
        for (int at = 1; at < lanes.size() && !units.restricted[pickiest]; at++) {
            pickiest = lanes.getInt(at);
        }
        int end = seen + NODES_PER_CENTRE;
        do {
            int last = centre;
            for (int node = near.next(); node != NearNodes.END && seen++ < end; node = near.next()) {
                for (int column = 0; column < room.length; column++) {
                    double free = assignment.free(node, column) * assignment.rows.efficiency(node, column);
                    room[column] += free;
                    openRoom[column] += open.contains(node) ? free : 0;
                }
                runs = runs || !units.restricted[pickiest] || assignment.rows.misfits(pickiest, node) == 0;
                waste = how == Construction.BEST_FIT ? Math.min(waste, assignment.waste(node, demand)) : 1;
                last = node;
            }
            distance = Math.max(distance, units.neighbourhoods.detour(centre, last));
            times = runs ? timesItFits(room) : 0;
            fitsSomewhere |= times >= 1 && distance == 0;
        } while (times < 1 && seen++ < end && near.widen() && near.isInNeighbourhood());
        double onOpen = timesItFits(openRoom);
        if (times < 1) {
            return times - 1;
        }
        double fit =
                how == Construction.BEST_FIT ? 1 / (waste + 1e-3) : 1 + (distance > 0 ? Math.min(1, onOpen) : onOpen);
        return fit / (1e-9 + distance + units.neighbourhoods.of(centre).gap());
    }

    private double timesItFits(double[] free) {
        double times = 1e9;
        for (int column = 0; column < free.length; column++) {
            times = demand[column] > 0 ? Math.min(times, free[column] / demand[column]) : times;
        }
        return times;
    }

    /** Follows a first try that breaks a limit. Keeps the first that fits, or else the cheapest. */
    private void retry(double violation, int opened, boolean unranked) {
        bestTry.clear();
        keepIfBest(opened);
        if (unranked) {
            rankCentres(false);
        }
        for (int attempt = 1; attempt < MOST_TRIES_TO_FIT; attempt++) {
            insert(attempt);
            state.refresh();
            if (state.violation() <= violation) {
                return;
            }
            keepIfBest(opened);
        }
        for (int at = 0; at < bestTry.size(); at += 2) {
            state.assign(bestTry.getInt(at), bestTry.getInt(at + 1));
            open.set(bestTry.getInt(at + 1), state.territory.nodes.contains(bestTry.getInt(at + 1)));
        }
    }

    /** Takes the try back, and closes the nodes that it has opened. */
    private void keepIfBest(int openBefore) {
        double cost = state.cost();
        if (bestTry.isEmpty() || cost < leastCost) {
            leastCost = cost;
            bestTry.clear();
            for (int at = 0; at < lanes.size(); at++) {
                bestTry.add(lanes.getInt(at));
                bestTry.add(assignment.nodeOfUnit(lanes.getInt(at)));
            }
        }
        state.rollback();
        while (open.size() > openBefore) {
            open.remove(open.get(open.size() - 1));
        }
    }

    private IntArrayList listLanes(int job) {
        Buckets byJob = units.lanesByJob;
        lanes.clear();
        lanes.addElements(0, byJob.items, byJob.first[job], byJob.size(job));
        return lanes;
    }

    /** Later attempts go to the next centre, and have more regard for the latency. */
    private void insert(int attempt) {
        NodeRows rows = assignment.rows;
        InsertionRule rule = insertion.rule;
        boolean packs = how == Construction.PACKED
                || (rows.weights.chargesNodes && (how != Construction.BY_SIZE || units.graph.nodes.scalable));
        rule.order = packs || attempt >= 3
                ? Order.LARGEST_FIRST
                : how == Construction.BY_SIZE || attempt == 1 ? Order.NARROW_FIRST : Order.IN_PROPORTION;
        if (rows.speedPrice.price() > 0 && !rows.weights.isMean() && lanes.size() > units.lanesByJob.items.length / 2) {
            // The fast nodes cannot hold all of this job, and they shorten a path only for an operator that is wholly
            // on them.
            rule.order = Order.DOWNSTREAM;
        }
        rule.spread = 0.5;
        rule.deferral = attempt == 0 && rows.weights.perRemoteByte > 0 ? 0.5 : 0;
        rule.urgency = attempt == 0 ? 0 : 1;
        rule.worstFit = attempt == 0 && packs ? 0.3 : 0.6;
        rule.alignment = packs ? 8 : 0;
        rule.cohesion = attempt == 0 ? 1 : 3;
        rule.speedPrice = rows.speedPrice.price() * 0.5;
        rule.ordinarySpeed = rows.speedPrice.ordinarySpeed();
        rule.caution = attempt % 2 == 0 ? 100 : 1;
        if (how == Construction.BEST_FIT) {
            rule.order = attempt % 2 == 0 ? Order.IN_PROPORTION : Order.LARGEST_FIRST;
            rule.worstFit = 0;
            rule.bestFit = 30;
            rule.caution = 1;
        }

        insertion.insert(lanes, centres.getInt(attempt / 2 % centres.size()));
    }
}
