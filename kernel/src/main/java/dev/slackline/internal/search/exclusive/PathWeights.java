package dev.slackline.internal.search.exclusive;

/** The factors by which vertices and arcs multiply the weight of a path, where a path of length x weighs exp(x / smoothing). */
final class PathWeights {
    /** The weight of an empty path. So small a unit lets the product of two weights use the whole range of a double. */
    static final double UNIT = 0x1p-500;

    /** Sums of weights are taken from as well as added to, which a larger factor would leave without precision. */
    private static final double LARGEST_PENALTY_EXPONENT = 28;

    private final TaskGraph tasks;
    private final int[] kindOf;
    private final int kindCount;
    /** By vertex and kind of node. */
    private final double[] factors;

    private final double[] parentPenalties;
    private final double[] childPenalties;

    PathWeights(TaskGraph tasks) {
        this.tasks = tasks;
        kindOf = tasks.kindOf;
        kindCount = tasks.nodeOfKind.length;
        factors = new double[tasks.count * kindCount];
        parentPenalties = new double[tasks.arcCount()];
        childPenalties = new double[tasks.arcCount()];
    }

    /** Fills the tables for a smoothing in seconds. */
    void setSmoothing(double smoothing) {
        for (int cell = 0; cell < factors.length; cell++) {
            factors[cell] =
                    Math.exp(tasks.graph.service(cell / kindCount, tasks.nodeOfKind[cell % kindCount]) / smoothing);
        }
        for (int arc = 0; arc < parentPenalties.length; arc++) {
            parentPenalties[arc] = penalty(tasks.inputs(true).delay[arc] / smoothing);
            childPenalties[arc] = penalty(tasks.outputs(true).delay[arc] / smoothing);
        }
    }

    double factor(int vertex, int node) {
        return factors[vertex * kindCount + kindOf[node]];
    }

    /** By arc of {@link TaskGraph#inputs}: exp(mean transfer time / smoothing) - 1. A transfer multiplies a weight by 1 + this. */
    double[] inputPenalties(boolean forward) {
        return forward ? parentPenalties : childPenalties;
    }

    private static double penalty(double exponent) {
        return Math.exp(Math.min(exponent, LARGEST_PENALTY_EXPONENT)) - 1;
    }
}
