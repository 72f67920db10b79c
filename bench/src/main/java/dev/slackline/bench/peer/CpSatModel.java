package dev.slackline.bench.peer;

import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import dev.slackline.internal.graph.Graph;

/** A problem stated for CP-SAT, whose objective is the figure times {@link #SCALE}. */
abstract class CpSatModel {
    /** Units to a second, a watt, and the whole of a limit. */
    static final double SCALE = 1e7;

    final Graph graph;
    final CpModel model = new CpModel();

    CpSatModel(Graph graph) {
        this.graph = graph;
    }

    /** Takes the node of each vertex. */
    abstract void hint(int[] start);

    /** The node of each vertex in the solver's solution. */
    abstract int[] nodes(CpSolver solver);

    static long roundedUp(double value) {
        return (long) Math.ceil(SCALE * value);
    }
}
