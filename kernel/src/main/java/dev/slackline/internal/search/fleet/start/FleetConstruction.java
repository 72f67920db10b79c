package dev.slackline.internal.search.fleet.start;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.move.GreedyInsertion;
import dev.slackline.internal.search.fleet.move.InsertionRule;
import dev.slackline.internal.search.fleet.move.InsertionRule.Order;
import dev.slackline.internal.search.fleet.move.NodeSelection;
import dev.slackline.internal.search.fleet.move.Snugness;
import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.SpeedPrice;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;

/**
 * A first placement: job by job into the rack with most room, and lane by lane onto its nodes. A job that breaks a limit
 * there gets a few more tries, in other racks and with more regard for its latency, and so does one of high cost density. Each
 * lane looks at a bounded number of nodes, so the time is nearly linear.
 */
public final class FleetConstruction {
    private static final int MOST_TRIES_TO_FIT = 6;

    /** A job gets so many tries by random rules for each mean density beyond {@link JobOrder#HIGH_DENSITY}, up to a limit. */
    private static final double TRIES_PER_DENSITY = 2;

    private static final int MOST_RANDOM_TRIES = 24;

    /** Random tries end after this share of a limit in time, so that the other jobs and the search get theirs. */
    private static final double SHARE_FOR_RANDOM_TRIES = 0.25;

    /** The share of the chosen nodes' room that is expected to stay unused. */
    private static final double MARGIN = 0.06;

    /** With more vertices left when the time is up, even one try for each job would take long. */
    private static final int MOST_VERTICES_PLACED_LATE = 10_000;

    private static final long STEPS_BETWEEN_READINGS = 20_000;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Territory territory;
    private final Construction how;
    private final Rng rng;
    private final RackRanking racks;
    private final Snugness snugness;
    private final GreedyInsertion insertion;

    /** All nodes as one rack, and an insertion into it. */
    private final OpenNodes allNodes;

    private final GreedyInsertion acrossRacks;
    private final IntArrayList lanes = new IntArrayList();

    /** Each unit of the best try so far, beside its node. */
    private final IntArrayList bestTry = new IntArrayList();

    private boolean triesAtRandom;
    private boolean nextFit;
    private double leastCost;
    private boolean bestFits;

    public FleetConstruction(SearchState state, Territory territory, Construction how, Rng rng) {
        this.state = state;
        this.territory = territory;
        this.how = how;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        racks = new RackRanking(units);
        snugness = new Snugness(assignment);
        triesAtRandom = how == Construction.BY_DENSITY;
        insertion = new GreedyInsertion(state, territory.open, rng, true);
        allNodes = new OpenNodes(new int[graph.nodes.count], 1);
        acrossRacks = new GreedyInsertion(state, allNodes, rng, true);
    }

    /** Fills the state. Once the deadline has passed, each job gets one try. */
    public void build(NodeRows rows, Deadline deadline) {
        boolean[] chosen = chooseNodes(rows);
        state.clear(rows.prepaid(chosen));
        openInOrder(rows, chosen);
        long nextReading = 0;
        Deadline forRandomTries = deadline.share(SHARE_FOR_RANDOM_TRIES);
        boolean hurried = false;
        int left = graph.vertexCount;
        for (int job : JobOrder.of(units, rows, how == Construction.BY_DENSITY)) {
            if (assignment.steps >= nextReading) {
                nextReading = assignment.steps + STEPS_BETWEEN_READINGS;
                hurried = deadline.passed();
                triesAtRandom &= !forRandomTries.passed();
            }
            nextFit |= hurried && left > MOST_VERTICES_PLACED_LATE;
            if (units.lanesByJob.size(job) > 0) {
                place(job, hurried);
            }
            left -= graph.firstVertexOf[job + 1] - graph.firstVertexOf[job];
        }
        if (nextFit) {
            state.commit();
        }
    }

    private boolean[] chooseNodes(NodeRows rows) {
        state.clear(rows);
        territory.reopen(assignment, true);
        if (rows.weights.chargesNodes) {
            new NodeSelection(assignment, territory, rng).cover(MARGIN);
        }
        boolean[] chosen = new boolean[graph.nodes.count];
        for (int at = 0; at < territory.nodes.size(); at++) {
            int node = territory.nodes.get(at);
            chosen[node] = territory.open.contains(node);
            racks.add(node, rows, chosen[node]);
        }
        return chosen;
    }

    /** The chosen nodes come first, and of those the fastest. */
    private void openInOrder(NodeRows rows, boolean[] chosen) {
        int[] nodes = IntStream.range(0, territory.nodes.size())
                .map(territory.nodes::get)
                .toArray();
        IntArrays.mergeSort(
                nodes,
                (a, b) -> chosen[a] != chosen[b] ? (chosen[a] ? -1 : 1) : Double.compare(rows.speed[b], rows.speed[a]));
        territory.open.closeAll();
        for (int at = nodes.length - 1; at >= 0; at--) {
            territory.open.open(nodes[at]);
            allNodes.open(nodes[at]);
        }
    }

    private void place(int job, boolean hurried) {
        listLanes(job);
        if (how == Construction.SNUGGEST_NODES && !hurried) {
            racks.rankBySnugness(lanes, snugness, territory.open);
        } else {
            racks.rank(lanes);
        }
        if (nextFit) {
            setRule(insertion.rule, 0);
            insertion.insertQuickly(lanes, racks.get(0));
        } else if (spansRacks(job)) {
            // Its busiest operators take the fastest nodes, wherever they are.
            setRule(acrossRacks.rule, 0);
            acrossRacks.rule.order = Order.LARGEST_FIRST;
            acrossRacks.rule.roominess = 0;
            acrossRacks.rule.speedPrice = 0;
            acrossRacks.insert(lanes, 0);
        } else if (hurried) {
            setRule(insertion.rule, 0);
            insertion.insert(lanes, racks.get(0));
        } else {
            placeByBestTry(job);
        }
        // A commit times every job on the changed nodes again, and next fit reads no times.
        if (!nextFit) {
            state.commit();
        }
        for (int vertex = graph.firstVertexOf[job]; vertex < graph.firstVertexOf[job + 1]; vertex++) {
            racks.take(vertex, assignment.nodeOf[vertex]);
        }
    }

    /** Whether a job whose latency counts is so large that it crosses racks in any case. */
    private boolean spansRacks(int job) {
        FigureWeights weights = assignment.rows.weights;
        return weights.perSecond > 0 && weights.size[job] > 2.0 * racks.largest();
    }

    private void placeByBestTry(int job) {
        FigureWeights weights = assignment.rows.weights;
        double extra = triesAtRandom
                ? TRIES_PER_DENSITY * (weights.density[job] / weights.meanDensity - JobOrder.HIGH_DENSITY)
                : 0;
        int randomTries = extra > 0 ? (int) Math.min(MOST_RANDOM_TRIES, extra) : 0;
        double violation = state.violation();
        bestTry.clear();
        bestFits = false;
        for (int attempt = 0; attempt < MOST_TRIES_TO_FIT && !bestFits; attempt++) {
            setRule(insertion.rule, attempt);
            insertion.insert(lanes, racks.get(attempt / 2));
            state.refresh();
            if (state.violation() <= violation && randomTries == 0) {
                return;
            }
            keepIfBest(violation);
        }
        for (int attempt = 0; attempt < randomTries; attempt++) {
            NodeRows rows = assignment.rows;
            insertion.rule.draw(rng, state.parameters, rows.speedPrice, rows.speedPrice.ordinarySpeed());
            insertion.insert(lanes, racks.get(attempt % 2));
            state.refresh();
            keepIfBest(violation);
            listLanes(job);
        }
        for (int at = 0; at < bestTry.size(); at += 2) {
            state.assign(bestTry.getInt(at), bestTry.getInt(at + 1));
        }
    }

    /** Takes the try back. It pays for the fast nodes that it would keep from later jobs. */
    private void keepIfBest(double violationBefore) {
        boolean fits = state.violation() <= violationBefore;
        double cost = state.cost();
        SpeedPrice price = assignment.rows.speedPrice;
        for (int at = 0; at < lanes.size(); at++) {
            int unit = lanes.getInt(at);
            double speed = assignment.rows.speed[assignment.nodeOfUnit(unit)];
            cost += price.price() * units.size[unit] * Math.max(0, 1 - price.ordinarySpeed() / speed);
        }
        if (bestTry.isEmpty() || (fits == bestFits ? cost < leastCost : fits)) {
            leastCost = cost;
            bestFits = fits;
            bestTry.clear();
            for (int at = 0; at < lanes.size(); at++) {
                bestTry.add(lanes.getInt(at));
                bestTry.add(assignment.nodeOfUnit(lanes.getInt(at)));
            }
        }
        state.rollback();
    }

    private void listLanes(int job) {
        Buckets byJob = units.lanesByJob;
        lanes.clear();
        lanes.addElements(0, byJob.items, byJob.first[job], byJob.size(job));
    }

    private void setRule(InsertionRule rule, int attempt) {
        boolean packs = how == Construction.PACKED
                || (assignment.rows.weights.chargesNodes && (how != Construction.BY_SIZE || graph.nodes.scalable));
        rule.order = packs || attempt >= 3 ? Order.LARGEST_FIRST : Order.NARROW_FIRST;
        rule.splits = false;
        rule.urgency = attempt == 0 ? 0 : 1;
        rule.roominess = attempt == 0 && packs ? 0.3 : 1;
        rule.cohesion = attempt == 0 ? 1 : 3;
        rule.speedPrice = assignment.rows.speedPrice.price() / 2;
        rule.ordinarySpeed = assignment.rows.speedPrice.ordinarySpeed();
        rule.alignment = packs ? 3 : 0;
        rule.snugness = 0;
        rule.noise = 0;
        rule.spills = attempt % 2 == 0;
        if (how == Construction.SNUGGEST_NODES) {
            rule.order = attempt % 2 == 0 ? Order.IN_PROPORTION : Order.LARGEST_FIRST;
            rule.snugness = 30;
            rule.roominess = 0;
            rule.spills = false;
        }
    }
}
