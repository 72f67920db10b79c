package dev.slackline.internal.search.move;

import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;

/**
 * Aims an {@link Exchange} from full nodes to empty ones, where an imbalance has a weight. It begins with steepest descent on single
 * shifts, which spends a small budget best, and then draws its nodes by tournaments.
 */
public final class Levelling implements Move {
    /** The descent prices shifts from so many of the fullest nodes to as many of the emptiest. */
    private static final int EXTREMES = 4;

    /** It ends after so many shifts in a row that were taken back, as one is that makes its job late. */
    private static final int MOST_FAILURES = 50;

    /** A node is the fullest, or the emptiest, of 1, 2, 4, 8, 16 or 32. */
    private static final int LARGEST_TOURNAMENT_LOG = 6;

    /** The share of plain exchanges, which serve the other figures and take moves back. */
    private static final double PLAIN = 0.25;

    private final SearchState state;
    private final Assignment assignment;
    private final IndexedSet open;
    private final Exchange exchange;
    private final Rng rng;
    private final int[] fullest = new int[EXTREMES];
    private final int[] emptiest = new int[EXTREMES];

    /** The vertices that the descent has shifted, or tried to. Each gets one try. */
    private final IndexedSet tried;

    private boolean descending;
    private int failures;
    private double objectiveBefore;

    public Levelling(SearchState state, Exchange exchange, Rng rng) {
        this.state = state;
        this.exchange = exchange;
        this.rng = rng;
        assignment = state.assignment;
        open = state.territory.open;
        tried = new IndexedSet(assignment.nodeOf.length);
    }

    /** Starts the descent again. */
    public void restart() {
        descending = assignment.rows.weights.weighsImbalance;
        objectiveBefore = Double.POSITIVE_INFINITY;
        tried.clear();
    }

    /** Whether the descent goes on, so that no other move should be made. */
    public boolean isDescending() {
        return descending;
    }

    @Override
    public boolean make(double threshold) {
        if (descending) {
            failures = state.objective() < objectiveBefore ? 0 : failures + 1;
            objectiveBefore = state.objective();
            descending = failures < MOST_FAILURES
                    && open.size() > 1
                    && exchange.shiftBest(extremes(1, fullest), extremes(-1, emptiest), tried);
            return descending;
        }
        return (!assignment.rows.weights.weighsImbalance || rng.fraction() < PLAIN)
                ? exchange.make(threshold)
                : exchange.between(draw(1), draw(-1), threshold);
    }

    /** Fills a list with the open nodes of the greatest surplus × sign. In a small cluster some repeat. */
    private int[] extremes(int sign, int[] nodes) {
        for (int at = 0; at < Math.max(open.size(), nodes.length); at++) {
            int node = open.get(at % open.size());
            int place = Math.min(at, nodes.length);
            for (; place > 0 && isBeyond(node, nodes[place - 1], sign); place--) {
                if (place < nodes.length) {
                    nodes[place] = nodes[place - 1];
                }
            }
            if (place < nodes.length) {
                nodes[place] = node;
            }
        }
        assignment.steps += 2L * open.size();
        return nodes;
    }

    private int draw(int sign) {
        int node = open.pick(rng);
        for (int rivals = (1 << rng.below(LARGEST_TOURNAMENT_LOG)) - 1; rivals > 0; rivals--) {
            int rival = open.pick(rng);
            node = isBeyond(rival, node, sign) ? rival : node;
            assignment.steps += 2;
        }
        return node;
    }

    private boolean isBeyond(int node, int other, int sign) {
        return sign * assignment.balance.surplus(node) > sign * assignment.balance.surplus(other);
    }
}
