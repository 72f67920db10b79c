package dev.slackline.internal.search.fleet.start;

import dev.slackline.internal.search.fleet.move.Snugness;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Finds the racks with most room for a job during a first placement. It looks at a window of racks that moves on with each
 * job, and further only while none has room. Room on the nodes that were chosen to be paid for counts first.
 */
final class RackRanking {
    private static final int WINDOW = 16;
    private static final int MOST_LOOKED_AT = 256;
    private static final int RANKED = 3;

    private final Units units;
    private final int[] rackOf;
    private final int rackCount;
    private final int columns;

    /** By rack and column. */
    private final double[] chosenRoom;

    private final double[] room;
    private final double[] demand;
    private final int[] best;
    private final double[] merit;
    private int first;
    private double largest;

    RackRanking(Units units) {
        this.units = units;
        rackOf = units.graph.network.rackOf;
        rackCount = units.graph.network.rackCount;
        columns = units.columns.firstTraffic;
        chosenRoom = new double[rackCount * columns];
        room = new double[chosenRoom.length];
        demand = new double[columns];
        best = new int[Math.min(RANKED, rackCount)];
        merit = new double[best.length];
    }

    void add(int node, NodeRows rows, boolean chosen) {
        double scarcest = Double.POSITIVE_INFINITY;
        for (int column = 0; column < columns; column++) {
            double capacity = rows.capacity[node * units.columns.count + column];
            room[rackOf[node] * columns + column] += capacity;
            chosenRoom[rackOf[node] * columns + column] += chosen ? capacity : 0;
            scarcest = Math.min(scarcest, room[rackOf[node] * columns + column]);
        }
        largest = Math.max(largest, scarcest);
    }

    void take(int unit, int node) {
        for (int column = 0; column < columns; column++) {
            double amount = units.amount[unit * units.columns.count + column];
            room[rackOf[node] * columns + column] -= amount;
            chosenRoom[rackOf[node] * columns + column] -= amount;
        }
    }

    void rank(IntArrayList lanes) {
        begin(lanes);
        for (int k = 0; k < Math.min(rackCount, merit[0] >= 1 ? WINDOW : MOST_LOOKED_AT); k++) {
            int rack = (first + k) % rackCount;
            double onChosen = timesItFits(chosenRoom, rack);
            double onAny = timesItFits(room, rack);
            // From 2 on it fits the chosen nodes, and from 1 on it fits at all.
            enter(rack, onChosen >= 1 ? 1 + onChosen : onAny >= 1 ? 1 + Math.max(0, onChosen) : onAny);
        }
        first = (first + 1) % rackCount;
    }

    /** Ranks all racks by how little the job would waste there. Linear in the nodes. */
    void rankBySnugness(IntArrayList lanes, Snugness snugness, OpenNodes open) {
        begin(lanes);
        for (int rack = 0; rack < rackCount; rack++) {
            enter(rack, snugness.ofRack(open, rack, demand));
        }
    }

    private void begin(IntArrayList lanes) {
        Arrays.fill(demand, 0);
        for (int at = 0; at < lanes.size(); at++) {
            for (int column = 0; column < columns; column++) {
                demand[column] += units.amount[lanes.getInt(at) * units.columns.count + column];
            }
        }
        Arrays.fill(merit, Double.NEGATIVE_INFINITY);
    }

    /** The most room, in mean nodes, that an empty rack has in its scarcest column. */
    double largest() {
        return largest;
    }

    /** The rack of a place in the ranking, which starts again after its last. */
    int get(int place) {
        return best[place % best.length];
    }

    private double timesItFits(double[] rooms, int rack) {
        double times = Double.MAX_VALUE;
        for (int column = 0; column < columns; column++) {
            times = demand[column] > 0 ? Math.min(times, rooms[rack * columns + column] / demand[column]) : times;
        }
        return times;
    }

    private void enter(int rack, double value) {
        for (int at = best.length - 1; at >= 0 && value > merit[at]; at--) {
            if (at + 1 < best.length) {
                best[at + 1] = best[at];
                merit[at + 1] = merit[at];
            }
            best[at] = rack;
            merit[at] = value;
        }
    }
}
