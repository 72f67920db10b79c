package dev.slackline.internal.search.move;

import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.util.Rng;

/** Closes some nodes and opens some, as a {@link NodeSelection} proposes, and inserts what the closed ones held. */
public final class Closing implements Move {

    private static final int MOST_HALVINGS = 7;

    private final Territory territory;
    private final Reinsertion removed;
    private final NodeSelection selection;
    private final Rng rng;
    private int failures;

    public Closing(SearchState state, Reinsertion removed, Rng rng) {
        this.removed = removed;
        this.rng = rng;
        territory = state.territory;
        selection = new NodeSelection(state, rng);
    }

    /** Totals leave out many rules. So after failures in a row, proposals are chosen among fewer, and vary more. */
    public void noteResult(boolean success) {
        failures = success ? 0 : failures + 1;
    }

    @Override
    public boolean make(double threshold) {
        return selection.propose(rng.below(1 + Math.min(MOST_HALVINGS, failures))) && carryOut(false);
    }

    /** The move that replaces a few nodes by cheaper ones. */
    public Move replacement() {
        return threshold -> selection.proposeReplacement() && carryOut(true);
    }

    private boolean carryOut(boolean ontoNewNodes) {
        selection.apply();
        for (int at = 0; at < selection.opening.size(); at++) {
            removed.offer(selection.opening.getInt(at));
        }
        for (int at = 0; at < selection.closing.size(); at++) {
            int near = ontoNewNodes ? selection.opening.getInt(0) : territory.open.pick(rng);
            removed.takeNode(selection.closing.getInt(at), near);
        }
        removed.insertAll();
        return true;
    }
}
