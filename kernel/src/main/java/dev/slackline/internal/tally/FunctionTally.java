package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.measure.Amounts;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.Worklist;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.UserRule;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A user's own {@link Measure}. It is 0 while the placement is partial. Otherwise it is worked out when read: move by move
 * from the last reading if the measure can price a move and few vertices have moved, and else as a whole.
 */
public final class FunctionTally implements Tally {
    /** After so many prices in a row it starts afresh, so that round-off cannot build up. */
    private static final int MOST_PRICES = 256;

    private static final int MOST_MOVES_PRICED = 16;

    private final UserRule rule;
    private final boolean pricesMoves;
    private final int[] nodeOf;
    private final Worklist touched;
    private final IntArrayList moved = new IntArrayList();

    /** The placement of the last reading. */
    private final int[] measured;

    private final Residents residents;
    private final PlacementView view;
    /** The vertices that had moved at the last reading, each with its node before that, and the value then. */
    private final IntArrayList undone = new IntArrayList();

    private double valueBefore;
    private int placed;
    private double value;
    private int pricesLeft;
    private boolean known;

    public FunctionTally(Graph graph, UserRule rule) {
        this.rule = rule;
        pricesMoves = overridesAfterMove(rule.measure());
        nodeOf = new int[graph.vertexCount];
        measured = new int[graph.vertexCount];
        touched = new Worklist(graph.vertexCount);
        residents = Residents.of(measured, graph.nodes.count);
        view = new GraphView(graph, measured, residents);
    }

    @Override
    public void update(int vertex, int node, int sign) {
        nodeOf[vertex] = node;
        placed += sign;
        touched.add(vertex);
    }

    @Override
    public double value() {
        if (placed < nodeOf.length) {
            return 0;
        }
        moved.clear();
        for (int vertex = touched.pollFirst(); vertex >= 0; vertex = touched.pollFirst()) {
            if (nodeOf[vertex] != measured[vertex]) {
                moved.add(vertex);
            }
        }
        if (known && moved.isEmpty()) {
            return value;
        }
        boolean takenBack = known && isTakenBack();
        double last = value;
        undone.clear();
        for (int at = 0; known && at < moved.size(); at++) {
            undone.add(moved.getInt(at));
            undone.add(measured[moved.getInt(at)]);
        }
        if (takenBack) {
            followAll();
            value = valueBefore;
        } else if (!known || !price()) {
            followAll();
            value = Amounts.checked(rule, "its measure", rule.measure().of(view));
            pricesLeft = pricesMoves ? MOST_PRICES : 0;
            known = true;
        }
        valueBefore = last;
        return value;
    }

    @Override
    public void clear() {
        placed = 0;
        known = false;
    }

    /** Returns false if the value must be measured as a whole. */
    private boolean price() {
        if (moved.size() > Math.min(pricesLeft, MOST_MOVES_PRICED)) {
            return false;
        }
        double scale = value;
        for (int at = 0; at < moved.size(); at++) {
            int vertex = moved.getInt(at);
            value = rule.measure().afterMove(view, value, vertex, nodeOf[vertex]);
            follow(vertex);
            scale = Math.max(scale, value);
        }
        pricesLeft -= moved.size();
        // Whether a rule holds must not hang on the round-off of a difference.
        return Amounts.isValid(value) && (value == 0 || value > Tolerance.RELATIVE * scale);
    }

    /** Whether the placement is again that of the reading before the last, as after most trials. */
    private boolean isTakenBack() {
        boolean same = undone.size() == 2 * moved.size();
        for (int at = 0; same && at < undone.size(); at += 2) {
            same = nodeOf[undone.getInt(at)] == undone.getInt(at + 1);
        }
        return same;
    }

    private void followAll() {
        for (int at = 0; at < moved.size(); at++) {
            follow(moved.getInt(at));
        }
    }

    private void follow(int vertex) {
        residents.remove(vertex, measured[vertex]);
        measured[vertex] = nodeOf[vertex];
        residents.add(vertex, measured[vertex]);
    }

    private static boolean overridesAfterMove(Measure measure) {
        try {
            return !measure.getClass()
                    .getMethod("afterMove", PlacementView.class, double.class, int.class, int.class)
                    .getDeclaringClass()
                    .equals(Measure.class);
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError("Measure has no afterMove", impossible);
        }
    }
}
