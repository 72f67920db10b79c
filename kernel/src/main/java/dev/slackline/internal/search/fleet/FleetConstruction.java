package dev.slackline.internal.search.fleet;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;

/**
 * A first placement: job by job into the rack with most room, and lane by lane onto its nodes. A job that breaks a limit
 * there gets a few more tries, in other racks and with more regard for its latency. Each lane looks at a bounded number of
 * nodes, so the time is nearly linear.
 */
final class FleetConstruction {
    private static final int MOST_TRIES = 6;

    /** The share of the chosen nodes' room that is expected to stay unused. */
    private static final double MARGIN = 0.02;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Territory territory;
    private final Rng rng;
    private final GreedyInsertion insertion;
    private final IntArrayList lanes = new IntArrayList();
    private final IntArrayList bestPlaces = new IntArrayList();

    private final RackRanking racks;

    FleetConstruction(SearchState state, Territory territory, Rng rng) {
        this.state = state;
        this.territory = territory;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        insertion = new GreedyInsertion(state, territory.open, rng, true);
        racks = new RackRanking(units);
    }

    /** Fills an empty state. Once the deadline has passed, each job gets one try. */
    void build(NodeRows rows, boolean byStake, Deadline deadline) {
        boolean[] chosen = chooseNodes(rows);
        state.clear(rows.prepaid(chosen));
        openInOrder(rows, chosen);
        long nextReading = 0;
        boolean hurried = false;
        for (int job : JobOrder.of(units, rows, byStake)) {
            if (assignment.steps >= nextReading) {
                nextReading = assignment.steps + 20_000;
                hurried = deadline.passed();
            }
            place(job, hurried ? 1 : MOST_TRIES);
        }
    }

    private boolean[] chooseNodes(NodeRows rows) {
        state.clear(rows);
        territory.reopen(assignment, true);
        if (rows.weights.chargesNodes) {
            new NodeSelection(assignment, territory, rng).cover(MARGIN);
        }
        boolean[] chosen = new boolean[graph.nodes.count];
        for (int node = 0; node < chosen.length; node++) {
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
        }
    }

    private void place(int job, int tries) {
        Buckets byJob = units.lanesByJob;
        lanes.clear();
        lanes.addElements(0, byJob.items, byJob.first[job], byJob.size(job));
        if (lanes.isEmpty()) {
            return;
        }
        racks.rank(lanes);
        double violation = state.violation();
        double least = Double.POSITIVE_INFINITY;
        for (int attempt = 0; attempt < tries; attempt++) {
            chooseRule(attempt);
            insertion.insert(lanes, racks.get(attempt / 2));
            state.refresh();
            if (state.violation() <= violation || tries == 1) {
                commit();
                return;
            }
            if (attempt == 0 || state.cost() < least) {
                least = state.cost();
                bestPlaces.clear();
                for (int at = 0; at < lanes.size(); at++) {
                    bestPlaces.add(lanes.getInt(at));
                    bestPlaces.add(assignment.nodeOfUnit(lanes.getInt(at)));
                }
            }
            state.rollback();
        }
        for (int at = 0; at < bestPlaces.size(); at += 2) {
            state.assign(bestPlaces.getInt(at), bestPlaces.getInt(at + 1));
        }
        commit();
    }

    private void chooseRule(int attempt) {
        InsertionRule rule = insertion.rule;
        boolean packs = assignment.rows.weights.chargesNodes;
        rule.order = packs || attempt >= 3 ? InsertionRule.Order.LARGEST_FIRST : InsertionRule.Order.NARROW_FIRST;
        rule.urgency = attempt == 0 ? 0 : 1;
        rule.roominess = attempt == 0 && packs ? 0.3 : 1;
        rule.cohesion = attempt == 0 ? 1 : 3;
        rule.speedPrice = 0.1;
        rule.ordinarySpeed = 1;
        rule.alignment = packs ? 0.3 : 0;
        rule.noise = 0;
        rule.spills = attempt % 2 == 0;
    }

    private void commit() {
        state.commit();
        for (int at = 0; at < lanes.size(); at++) {
            racks.take(lanes.getInt(at), assignment.nodeOfUnit(lanes.getInt(at)));
        }
    }
}
