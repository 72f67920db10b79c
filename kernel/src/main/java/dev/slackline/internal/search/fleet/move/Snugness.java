package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;

/**
 * How well a job's proportions match a node's free room: the share of that room that the job could fill before one column
 * runs out. Columns count by their scarcity in the cluster, since leaving room unused in the others loses nothing.
 */
public final class Snugness {
    private final Assignment assignment;
    private final int width;
    private final double[] scarcity;
    private double[] waste = {};
    private double[] share = {};

    public Snugness(Assignment assignment) {
        this.assignment = assignment;
        Units units = assignment.units;
        width = units.columns.count;
        scarcity = new double[units.columns.firstTraffic];
        Arrays.setAll(scarcity, column -> {
            double fill = Math.min(1, units.total[column] / assignment.graph.nodes.count);
            return fill * fill * fill * fill;
        });
    }

    /** How many times a node's free room holds a demand; infinite if the demand is 0. */
    double timesItHolds(int node, double[] demand) {
        double times = Double.POSITIVE_INFINITY;
        for (int column = 0; column < demand.length; column++) {
            times = demand[column] > 0 ? Math.min(times, free(node, column) / demand[column]) : times;
        }
        return times;
    }

    /** From 0 to 1. */
    double of(int node, double[] demand) {
        double filled = 0;
        double room = 0;
        for (int column = 0; column < demand.length; column++) {
            filled += scarcity[column] * demand[column];
            room += scarcity[column] * free(node, column);
        }
        return filled > 0 && room > 0 ? Math.min(1, timesItHolds(node, demand) * filled / room) : 0;
    }

    /** The mean over the snuggest nodes of a rack that together hold the demand; what they cannot hold counts as 0. */
    public double ofRack(OpenNodes open, int rack, double[] demand) {
        int size = open.sizeOf(rack);
        waste = DoubleArrays.grow(waste, size, 0);
        share = DoubleArrays.grow(share, size, 0);
        for (int at = 0; at < size; at++) {
            waste[at] = 1 - of(open.get(rack, at), demand);
            share[at] = timesItHolds(open.get(rack, at), demand);
        }
        DoubleArrays.quickSort(waste, share, 0, size);
        double mean = 0;
        double missing = 1;
        for (int at = 0; at < size && missing > 0; at++) {
            mean += Math.min(missing, share[at]) * (1 - waste[at]);
            missing -= share[at];
        }
        assignment.steps += 20L * size;
        return mean;
    }

    private double free(int node, int column) {
        int cell = node * width + column;
        return Math.max(0, Math.min(1e6, assignment.limit[cell] - assignment.used[cell]));
    }
}
