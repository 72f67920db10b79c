package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some {@link Tally tallies} of one placement, which may be partial. Most problems have none. */
public final class Tallies {
    private static final Tally[] NONE = {};

    public final boolean any;
    public final TallyRow[] rows;

    /** Present if a link between racks can limit anything. */
    public final @Nullable RackLinkLoads rackLinks;

    private final Tally[] tallies;

    /** By vertex: the tallies that concern it, and its node. */
    private final Tally[][] ofVertex;

    private final int[] nodeOf;

    /** By rank. */
    private final @Nullable Tally[] ofRule;

    public Tallies(Graph graph, TallyRow[] rows) {
        this.rows = rows;
        any = rows.length > 0;
        tallies = Arrays.stream(rows).map(row -> row.factory().get()).toArray(Tally[]::new);
        ofRule = new Tally[graph.dimensions.rules.size()];
        for (int k = 0; k < rows.length; k++) {
            Rule rule = rows[k].rule();
            if (rule != null && rule.rank >= 0) {
                ofRule[rule.rank] = tallies[k];
            }
        }
        rackLinks = ofRule[Rule.RACK_LINK.rank] instanceof RackLinkLoads links ? links : null;
        nodeOf = new int[any ? graph.vertexCount : 0];
        Arrays.fill(nodeOf, Loads.NOWHERE);
        ofVertex = new Tally[nodeOf.length][];
        List<Tally> concerned = new ArrayList<>();
        for (int vertex = 0; vertex < ofVertex.length; vertex++) {
            concerned.clear();
            for (int k = 0; k < rows.length; k++) {
                if (rows[k].concerns().test(vertex)) {
                    concerned.add(tallies[k]);
                }
            }
            boolean asBefore = vertex > 0 && concerned.equals(Arrays.asList(ofVertex[vertex - 1]));
            ofVertex[vertex] = asBefore ? ofVertex[vertex - 1] : concerned.toArray(NONE);
        }
    }

    public boolean concerns(int vertex) {
        return any && ofVertex[vertex].length > 0;
    }

    /** Puts a vertex on a node, or on {@link Loads#NOWHERE}, from wherever it is. */
    public void put(int vertex, int node) {
        if (!any) {
            return;
        }
        int from = nodeOf[vertex];
        nodeOf[vertex] = node;
        for (Tally tally : ofVertex[vertex]) {
            if (from != Loads.NOWHERE) {
                tally.update(vertex, from, -1);
            }
            if (node != Loads.NOWHERE) {
                tally.update(vertex, node, 1);
            }
        }
    }

    public void clear() {
        Arrays.fill(nodeOf, Loads.NOWHERE);
        for (Tally tally : tallies) {
            tally.clear();
        }
    }

    /** The value of one of the {@link #rows}. */
    public double value(int row) {
        return tallies[row].value();
    }

    /** The excess of a rule; 0 unless it is a tally's. */
    public double excess(int rank) {
        Tally tally = ofRule[rank];
        return tally == null ? 0 : tally.value();
    }

    /** Their part in the sum of a {@link Figure#index}. */
    public double sum(int index) {
        double sum = 0;
        for (int k = 0; k < rows.length; k++) {
            List<Figure> figures = rows[k].figures();
            for (int at = 0; at < figures.size(); at++) {
                sum += figures.get(at).index == index ? rows[k].weight() * value(k) : 0;
            }
        }
        return sum;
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
        double excess = 0;
        for (int k = 0; k < rows.length; k++) {
            excess += rows[k].rule() == null || rows[k].opaque() ? 0 : value(k);
        }
        return excess;
    }

    /** The values times a weight for each row, but for users' functions. */
    public double declaredCost(double[] weights) {
        double cost = 0;
        for (int k = 0; k < rows.length; k++) {
            cost += weights[k] == 0 || rows[k].opaque() ? 0 : weights[k] * value(k);
        }
        return cost;
    }

    /** Adds their parts to the sums of a score (sign 1) or takes them away (sign -1), and writes their rules' excess. */
    public void addTo(Score score, int sign) {
        for (int k = 0; k < rows.length; k++) {
            Rule rule = rows[k].rule();
            List<Figure> figures = rows[k].figures();
            if (rule != null && sign > 0) {
                score.excess[rule.rank] = value(k);
            }
            for (int at = 0; at < figures.size(); at++) {
                score.sums[figures.get(at).index] += sign * rows[k].weight() * value(k);
            }
        }
    }
}
