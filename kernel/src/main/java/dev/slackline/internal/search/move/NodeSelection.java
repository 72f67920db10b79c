package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.search.state.Spending;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which nodes to pay for, by their totals alone: a covering problem in which the open nodes must have as much of
 * each column as is asked for. A proposal closes some nodes and opens some, for a lower cost. Totals also count room that
 * no instance can use, so a <em>replacement</em> goes by what the closed nodes hold, and relies on no other room.
 */
public final class NodeSelection {
    private static final int MOST_EXCHANGED = 3;

    /** The most nodes that a large proposal closes, or opens. Each one to open is the best of CANDIDATES. */
    private static final int MOST_IN_A_LARGE_ONE = 10;

    private static final int CANDIDATES = 6;

    private static final int LARGE_ONE_IN = 4;
    private static final int REPLACEMENTS_SAMPLED = 8;

    /** A packing is found half of the time with SPARE + SPARE_PER_NODE × open nodes of spare room, in mean nodes. */
    private static final double SPARE = 0.3;

    private static final double SPARE_PER_NODE = 0.003;

    /** The nodes that the last proposal closes, and opens. */
    final IntArrayList closing = new IntArrayList();

    final IntArrayList opening = new IntArrayList();

    private final Assignment assignment;
    private final @Nullable Spending spending;
    private final Territory territory;
    private final IndexedSet open;
    private final Rng rng;
    private final int width;
    private final Neighbourhoods neighbourhoods;

    /** By column: what is asked for, what the open nodes have, and that times their unit costs. */
    private final double[] demand;

    private final double[] supply;
    private final double[] supplyCost;

    /** By column, while a large proposal or a replacement is drawn. */
    private final double[] missing;

    private final IntArrayList out = new IntArrayList();
    private final IntArrayList in = new IntArrayList();

    /** Set by {@link #measure}: the cost less the present fixed costs, and the least spare room of a column. */
    private double cost;

    private double spare;
    private int moves;

    public NodeSelection(SearchState state, Rng rng) {
        assignment = state.assignment;
        territory = state.territory;
        spending = state.spending;
        this.rng = rng;
        open = territory.open;
        width = assignment.units.columns.count;
        neighbourhoods = state.units.neighbourhoods;
        demand = new double[assignment.units.columns.firstTraffic];
        supply = new double[demand.length];
        supplyCost = new double[demand.length];
        missing = new double[demand.length];
    }

    /** Closes and opens nodes until little is to be gained, so that they cover all vertices with a margin to spare. */
    public void cover(double margin) {
        sumOpenNodes();
        for (int column = 0; column < demand.length; column++) {
            demand[column] = assignment.units.total[column] * (1 + margin);
        }
        for (int failures = 0; failures < 20; failures++) {
            if (choose(24, 0, failures % LARGE_ONE_IN == LARGE_ONE_IN - 1)) {
                apply();
                failures = 0;
            }
        }
    }

    /** Carries out the last proposal. */
    void apply() {
        for (int at = 0; at < closing.size(); at++) {
            open.remove(closing.getInt(at));
            add(closing.getInt(at), -1);
        }
        for (int at = 0; at < opening.size(); at++) {
            open.add(opening.getInt(at));
            add(opening.getInt(at), 1);
        }
    }

    /** Looks for a cheaper set of nodes that could hold what the open ones do. Returns whether it has found one. */
    boolean propose(int halvings) {
        sumOpenNodes();
        double comfortable = SPARE + SPARE_PER_NODE * open.size();
        return (rng.below(LARGE_ONE_IN) > 0 && choose(200 >> halvings, comfortable, false))
                || choose(40 >> halvings, comfortable, true);
    }

    /** Looks for closed nodes that could hold what a few nodes of one job do, for less. Returns whether it has found some. */
    boolean proposeReplacement() {
        double best = 1e-9;
        for (int sample = 0; sample < REPLACEMENTS_SAMPLED; sample++) {
            double merit = drawReplacement() * rng.fraction();
            if (merit > best) {
                best = merit;
                keepProposal();
            }
        }
        assignment.steps += REPLACEMENTS_SAMPLED * (200 + 40L * demand.length);
        return best > 1e-9;
    }

    /** Returns the fixed costs that it saves, or 0 if the new nodes are too small. */
    private double drawReplacement() {
        out.clear();
        in.clear();
        Arrays.fill(missing, 0);
        NodeRows rows = assignment.rows;
        int vertex = territory.anyVertex(rng);
        double saving = 0;
        for (int left = 1 + rng.below(1 + MOST_EXCHANGED); left > 0; left--) {
            int node = assignment.nodeOf[vertex];
            if (open.contains(node) && !out.contains(node)) {
                out.add(node);
                saving += rows.fixedCost[node];
                for (int column = 0; column < missing.length; column++) {
                    missing[column] += assignment.used[node * width + column] * rows.efficiency(node, column);
                }
            }
            vertex = assignment.units.anyVertexOf(assignment.units.job(vertex), rng);
        }
        boolean near = rng.below(2) == 0;
        while (saving > 0
                && openForMissing(near ? out.getInt(0) : in.isEmpty() || rng.below(2) == 0 ? -1 : in.getInt(0))) {
            saving -= rows.fixedCost[in.getInt(in.size() - 1)];
        }
        for (double amount : missing) {
            saving = amount > 0 ? 0 : saving;
        }
        return in.isEmpty() ? 0 : saving;
    }

    private void keepProposal() {
        closing.clear();
        closing.addElements(0, out.elements(), 0, out.size());
        opening.clear();
        opening.addElements(0, in.elements(), 0, in.size());
    }

    /** Takes the proposal that saves most for the spare room that it uses up, and that leaves enough to pack into. */
    private boolean choose(int samples, double comfortable, boolean large) {
        out.clear();
        in.clear();
        measure();
        double costBefore = cost;
        double spareBefore = spare;
        double best = 0;
        for (int sample = 0; sample < samples && open.size() > 0; sample++) {
            if (large) {
                drawLarge();
            } else {
                draw();
            }
            measure();
            double saving = costBefore - cost - (spending == null ? 0 : spending.price * moves);
            if (spare >= 0 && saving > 1e-9) {
                double merit = saving
                        / (Math.max(0, spareBefore - spare) + 0.1)
                        * (spare + 1e-3)
                        / (spare + 1e-3 + comfortable)
                        / (spending == null ? 1 : 1 + moves)
                        / (comfortable == 0 ? 1 : 1 + load() * rng.fraction());
                if (merit > best) {
                    best = merit;
                    keepProposal();
                }
            }
        }
        assignment.steps += samples * (20L + 4L * demand.length) * (large ? 5 : 1);
        return best > 0;
    }

    private void draw() {
        out.clear();
        in.clear();
        int first = open.pick(rng);
        int closed = 1 + rng.below(1 + rng.below(MOST_EXCHANGED));
        for (int k = 0; k < closed; k++) {
            int node = k == 0 ? first : territory.openNear(first, rng);
            if (!out.contains(node) && out.size() + 1 < open.size()) {
                out.add(node);
            }
        }
        for (int wanted = rng.below(Math.min(closed + 1, MOST_EXCHANGED) + 1), tries = 0;
                in.size() < wanted && tries < 12;
                tries++) {
            int node = tries > 8 ? territory.nodes.pick(rng) : neighbourhoods.draw(first, rng);
            if (mayOpen(node)) {
                in.add(node);
            }
        }
    }

    /** Ruin and recreate: the best mix of kinds may be many exchanges away, with none on the way that gains. */
    private void drawLarge() {
        out.clear();
        in.clear();
        int first = open.pick(rng);
        boolean near = rng.below(2) == 0;
        double[] fixedCost = assignment.rows.fixedCost;
        for (int wanted = 2 + rng.below(MOST_IN_A_LARGE_ONE - 1), tries = 0;
                out.size() < Math.min(wanted, open.size() - 1) && tries < 4 * wanted;
                tries++) {
            int node = near ? territory.openNear(first, rng) : open.pick(rng);
            if (!out.contains(node) && (fixedCost[node] == fixedCost[first] || rng.below(4) == 0)) {
                out.add(node);
            }
        }
        for (int column = 0; column < demand.length; column++) {
            missing[column] = demand[column] - supply[column];
            for (int at = 0; at < out.size(); at++) {
                missing[column] += capacity(out.getInt(at), column);
            }
        }
        while (in.size() < MOST_IN_A_LARGE_ONE && openForMissing(near ? first : -1)) {}
    }

    /** Adds the closed node that covers most of what is missing for its cost, of a few. Returns whether any covers some. */
    private boolean openForMissing(int centre) {
        int best = -1;
        double most = 0;
        for (int found = 0, tries = 0; found < CANDIDATES && tries < 4 * CANDIDATES; tries++) {
            int node = centre < 0 ? territory.nodes.pick(rng) : neighbourhoods.draw(centre, rng);
            if (!mayOpen(node)) {
                continue;
            }
            found++;
            double covered = 0;
            double price = assignment.rows.fixedCost[node] + 1e-9;
            for (int column = 0; column < demand.length; column++) {
                double part = Math.max(0, Math.min(missing[column], capacity(node, column)));
                covered += part;
                price += part * unitCost(node, column);
            }
            double merit = covered / price * (1 + 0.3 * rng.fraction());
            if (merit > most) {
                most = merit;
                best = node;
            }
        }
        if (best < 0) {
            return false;
        }
        in.add(best);
        for (int column = 0; column < demand.length; column++) {
            missing[column] -= capacity(best, column);
        }
        return true;
    }

    private boolean mayOpen(int node) {
        return !open.contains(node) && territory.nodes.contains(node) && !in.contains(node);
    }

    /** How much the nodes to be closed hold, in mean nodes summed over the columns. */
    private double load() {
        double load = 0;
        for (int at = 0; at < out.size(); at++) {
            for (int column = 0; column < demand.length; column++) {
                load += assignment.used[out.getInt(at) * width + column];
            }
        }
        return load;
    }

    /** The demand is taken to spread over the nodes by their capacities. */
    private void measure() {
        NodeRows rows = assignment.rows;
        cost = 0;
        moves = 0;
        spare = Double.POSITIVE_INFINITY;
        for (int column = -1; column < demand.length; column++) {
            double room = column < 0 ? 0 : supply[column];
            double charges = column < 0 ? 0 : supplyCost[column];
            for (int at = -out.size(); at < in.size(); at++) {
                int node = at < 0 ? out.getInt(~at) : in.getInt(at);
                int sign = at < 0 ? -1 : 1;
                if (column < 0) {
                    cost += sign * rows.fixedCost[node];
                    moves += assignment.residents[node].size();
                } else {
                    room += sign * capacity(node, column);
                    charges += sign * capacity(node, column) * unitCost(node, column);
                }
            }
            if (column >= 0 && demand[column] > 0) {
                cost += room > 0 ? demand[column] * charges / room : 0;
                spare = Math.min(spare, room - demand[column]);
            }
        }
        spare = Math.min(spare, open.size());
    }

    private void sumOpenNodes() {
        for (int column = 0; column < demand.length; column++) {
            demand[column] = 0;
            supply[column] = 0;
            supplyCost[column] = 0;
            for (int at = 0; at < open.size(); at++) {
                demand[column] += assignment.used[open.get(at) * width + column]
                        * assignment.rows.efficiency(open.get(at), column);
            }
        }
        for (int at = 0; at < open.size(); at++) {
            add(open.get(at), 1);
        }
        assignment.steps += (long) open.size() * demand.length;
    }

    private void add(int node, int sign) {
        for (int column = 0; column < demand.length; column++) {
            supply[column] += sign * capacity(node, column);
            supplyCost[column] += sign * capacity(node, column) * unitCost(node, column);
        }
    }

    private double unitCost(int node, int column) {
        return assignment.rows.unitCost[node * width + column] / assignment.rows.efficiency(node, column);
    }

    private double capacity(int node, int column) {
        return assignment.rows.usable(node, column);
    }
}
