package dev.slackline.internal.graph;

import java.util.List;

/** What an objective can minimise. Those of a problem are {@link Dimensions#figures}. */
public final class Figure {
    public static final Figure LATENCY = new Figure("latency", Kind.LONGEST_PATH, -1);
    public static final Figure MEAN_LATENCY = new Figure("meanLatency", Kind.MEAN_PATH, -1);

    /** An objective in exclusive timing reads the energy instead. */
    public static final Figure POWER = sum(0, "power");

    public static final Figure TRAFFIC = sum(1, "traffic");
    public static final Figure NODES_USED = sum(2, "nodesUsed");

    public static final Figure COST = sum(3, "cost");
    public static final Figure CROSS_RACK_TRAFFIC = sum(4, "crossRackTraffic");

    /** Its value is the strain, so less is better here too. */
    public static final Figure THROUGHPUT = new Figure("throughput", Kind.STRAIN, -1);

    /** Those that break the ties of any objective, in their order. All others count only when named. */
    public static final List<Figure> DEFAULT_ORDER = List.of(LATENCY, MEAN_LATENCY, POWER, TRAFFIC, NODES_USED);

    /** How many of the constants are sums. A problem's own sums take the indices from here on. */
    public static final int BUILT_IN_SUMS = 5;

    public enum Kind {
        LONGEST_PATH,
        MEAN_PATH,
        /** The greatest used share of any thread, node or line. */
        STRAIN,
        /** The value of its {@link Imbalance}, or 0 if it has none. It may fall as more is placed. */
        IMBALANCE,
        /** The sum of its {@link NodeCost}s, its {@link Dimensions#perRemoteByte} and its {@link TallyRow}s. */
        SUM
    }

    public final String label;
    public final Kind kind;

    /** The index of a sum or an imbalance in arrays by sum; -1 for the other kinds. */
    public final int index;

    private Figure(String label, Kind kind, int index) {
        this.label = label;
        this.kind = kind;
        this.index = index;
    }

    public static Figure sum(int index, String label) {
        return new Figure(label, Kind.SUM, index);
    }

    public static Figure imbalance(int index, String label) {
        return new Figure(label, Kind.IMBALANCE, index);
    }

    public boolean isLatency() {
        return kind == Kind.LONGEST_PATH || kind == Kind.MEAN_PATH;
    }

    @Override
    public String toString() {
        return label;
    }
}
