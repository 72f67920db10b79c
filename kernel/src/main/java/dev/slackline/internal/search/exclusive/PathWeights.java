package dev.slackline.internal.search.exclusive;

/** The factors by which vertices and arcs multiply the weight of a path, where one of length x weighs exp(x / softness). */
final class PathWeights {
    /** The weight of an empty path. So small a unit lets the product of two weights use the whole range of a double. */
    static final double UNIT = 0x1p-500;

    /** Sums of weights are taken from as well as added to, which a larger factor would leave without precision. */
    private static final double LARGEST_TOLL_EXPONENT = 28;

    private final TaskGraph tasks;
    private final int[] kindOf;
    private final int kindCount;
    /** By vertex and kind of node. */
    private final double[] factors;

    private final double[] parentTolls;
    private final double[] childTolls;

    PathWeights(TaskGraph tasks) {
        this.tasks = tasks;
        kindOf = tasks.kindOf;
        kindCount = tasks.nodeOfKind.length;
        factors = new double[tasks.count * kindCount];
        parentTolls = new double[tasks.arcCount()];
        childTolls = new double[tasks.arcCount()];
    }

    /** Fills the tables for a softness in seconds. */
    void soften(double softness) {
        for (int cell = 0; cell < factors.length; cell++) {
            factors[cell] =
                    Math.exp(tasks.graph.service(cell / kindCount, tasks.nodeOfKind[cell % kindCount]) / softness);
        }
        for (int arc = 0; arc < parentTolls.length; arc++) {
            parentTolls[arc] = toll(tasks.inputs(true).delay[arc] / softness);
            childTolls[arc] = toll(tasks.outputs(true).delay[arc] / softness);
        }
    }

    double factor(int vertex, int node) {
        return factors[vertex * kindCount + kindOf[node]];
    }

    /** By arc of {@link TaskGraph#inputs}: a transfer, taken at its mean time, multiplies a weight by 1 plus this. */
    double[] inputTolls(boolean forward) {
        return forward ? parentTolls : childTolls;
    }

    private static double toll(double exponent) {
        return Math.exp(Math.min(exponent, LARGEST_TOLL_EXPONENT)) - 1;
    }
}
