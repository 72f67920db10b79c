package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyIndex;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.tally.CountedSum;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.Worklist;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Tally tallies} of one placement, which may be partial. Most problems have none. Each is listed under its vertices or
 * under its nodes, so a move costs only those that it changes, and so does the next reading.
 */
public final class Tallies {
    public final boolean any;
    public final TallyRow[] rows;

    /** Present if a link between racks can limit anything. */
    public final @Nullable RackLinkLoads rackLinks;

    private final Tally[] tallies;
    private final TallyIndex index;
    private final int[] nodeOf;

    /** By row: its value when it was last read. */
    private final double[] values;

    /** The rows that have changed since. Users' functions are slow, and are kept apart. */
    private final Worklist stale;

    private final Worklist staleFunctions;

    /** Of those values: by rank, by {@link Figure#index}, over the rules that are no functions, and over users' rules. */
    private final double[] excess;

    private final CountedSum[] counted;
    private final double[] sums;
    private final CountedSum declaredExcess = new CountedSum();
    private final CountedSum usersExcess = new CountedSum();

    Tallies(Graph graph) {
        rows = graph.dimensions.tallies;
        any = rows.length > 0;
        tallies = Arrays.stream(rows).map(row -> row.factory().get()).toArray(Tally[]::new);
        rackLinks = Arrays.stream(tallies)
                .filter(RackLinkLoads.class::isInstance)
                .map(RackLinkLoads.class::cast)
                .findAny()
                .orElse(null);
        index = graph.dimensions.tallyIndex;
        nodeOf = new int[any ? graph.vertexCount : 0];
        values = new double[rows.length];
        stale = new Worklist(rows.length);
        staleFunctions = new Worklist(rows.length);
        excess = new double[graph.dimensions.rules.size()];
        sums = new double[graph.dimensions.perRemoteByte.length];
        counted = new CountedSum[sums.length];
        Arrays.setAll(counted, sum -> new CountedSum());
    }

    public boolean concerns(int vertex) {
        return any && index.concerns(vertex);
    }

    /** Puts a vertex on a node, or on {@link Loads#NOWHERE}, from wherever it is. */
    public void put(int vertex, int node) {
        if (any) {
            update(vertex, nodeOf[vertex], -1);
            update(vertex, node, 1);
            nodeOf[vertex] = node;
        }
    }

    void clear() {
        Arrays.fill(nodeOf, Loads.NOWHERE);
        for (int row = 0; row < rows.length; row++) {
            tallies[row].clear();
            markStale(row);
        }
    }

    /** The value of one of the {@link #rows}. */
    public double value(int row) {
        readAll();
        return values[row];
    }

    /** The excess of a rule; 0 unless it is a tally's. */
    public double excess(int rank) {
        readAll();
        return excess[rank];
    }

    /** Their part in the sum of a {@link Figure#index}. */
    public double sum(int index) {
        readAll();
        return sums[index];
    }

    /** Whether a vertex would break a rule further on a node than on none. Users' functions are not asked. */
    public boolean harms(int vertex, int node) {
        if (!concerns(vertex)) {
            return false;
        }
        int from = nodeOf[vertex];
        put(vertex, Loads.NOWHERE);
        double before = declaredExcess();
        put(vertex, node);
        double after = declaredExcess();
        put(vertex, from);
        return Tolerance.exceeds(after, before);
    }

    /** The summed excess of the rules, but for users' functions. */
    public double declaredExcess() {
        read(stale);
        return declaredExcess.value();
    }

    double usersExcess() {
        readAll();
        return usersExcess.value();
    }

    /** The values times a weight for each row, but for users' functions. */
    public double declaredCost(double[] weights) {
        read(stale);
        double cost = 0;
        for (int row = 0; row < rows.length; row++) {
            cost += weights[row] == 0 || rows[row].opaque() ? 0 : weights[row] * values[row];
        }
        return cost;
    }

    /** Adds their parts to the sums of a score (sign 1) or takes them away (sign -1), and writes their rules' excess. */
    public void addTo(Score score, int sign) {
        if (!any) {
            return;
        }
        readAll();
        for (int sum = 0; sum < sums.length; sum++) {
            score.sums[sum] += sign * sums[sum];
        }
        for (int rank : index.ranks) {
            score.excess[rank] = excess[rank];
        }
    }

    private void update(int vertex, int node, int sign) {
        if (node == Loads.NOWHERE) {
            return;
        }
        for (int row : index.byVertex[vertex]) {
            tallies[row].update(vertex, node, sign);
            markStale(row);
        }
        for (int row : index.byNode[node]) {
            if (rows[row].concerns().test(vertex)) {
                tallies[row].update(vertex, node, sign);
                markStale(row);
            }
        }
    }

    private void markStale(int row) {
        (rows[row].opaque() ? staleFunctions : stale).add(row);
    }

    private void readAll() {
        read(stale);
        read(staleFunctions);
    }

    private void read(Worklist changed) {
        for (int row = changed.pollFirst(); row >= 0; row = changed.pollFirst()) {
            count(row, -1);
            values[row] = tallies[row].value();
            count(row, 1);
        }
    }

    private void count(int row, int sign) {
        Rule rule = rows[row].rule();
        if (rule != null) {
            excess[rule.rank] = values[row];
            usersExcess.add(sign, rule == Rule.RACK_LINK ? 0 : values[row]);
            declaredExcess.add(sign, rows[row].opaque() ? 0 : values[row]);
        }
        List<Figure> figures = rows[row].figures();
        for (int at = 0; at < figures.size(); at++) {
            int sum = figures.get(at).index;
            counted[sum].add(sign, rows[row].weight() * values[row]);
            sums[sum] = counted[sum].value();
        }
    }
}
