package dev.slackline.internal.graph;

/** What an objective can minimise. Those of a problem are {@link Dimensions#figures}. */
public final class Figure {
    public static final Figure LATENCY = new Figure("latency", Kind.LONGEST_PATH, -1);
    public static final Figure MEAN_LATENCY = new Figure("meanLatency", Kind.MEAN_PATH, -1);

    /** An objective in exclusive timing reads the energy instead. */
    public static final Figure POWER = sum(0, "power");

    public static final Figure TRAFFIC = sum(1, "traffic");
    public static final Figure NODES_USED = sum(2, "nodesUsed");

    /** How many of the constants are sums. A problem's own sums take the indices from here on. */
    public static final int BUILT_IN_SUMS = 3;

    public enum Kind {
        LONGEST_PATH,
        MEAN_PATH,
        /** The sum of its {@link NodeCost}s over the nodes, and of its {@link Dimensions#perRemoteByte}. */
        SUM
    }

    public final String label;
    public final Kind kind;

    /** A sum's index in arrays by sum; -1 for the other kinds. */
    public final int index;

    private Figure(String label, Kind kind, int index) {
        this.label = label;
        this.kind = kind;
        this.index = index;
    }

    public static Figure sum(int index, String label) {
        return new Figure(label, Kind.SUM, index);
    }

    @Override
    public String toString() {
        return label;
    }
}
