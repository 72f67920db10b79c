package dev.slackline.internal.search.move;

import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.Rng;
import java.util.List;

/**
 * Follows up a ruin in which one job has gained, and those that made way for it have lost more. The losers get ruins of their
 * own, and may displace others in turn. On a full cluster one ruin is seldom enough to get a job the nodes that suit it.
 */
public final class EjectionChain {
    /** A chain begins if the net loss is under this multiple of the first job's gain. */
    private static final double MOST_LOSS_PER_GAIN = 2;

    /** It ends after so many ruins in a row that each win back less than this share of that gain. */
    private static final int PATIENCE = 24;

    private static final double PROGRESS = 0.05;
    private static final int TOURNAMENT = 4;

    private final SearchState state;
    private final List<Ruin> ruins;
    private final Focus focus;
    private final Rng rng;

    private int winner;
    private double gain;
    private int triesLeft;

    public EjectionChain(SearchState state, List<Ruin> ruins, Focus focus, Rng rng) {
        this.state = state;
        this.ruins = ruins;
        this.focus = focus;
        this.rng = rng;
    }

    /** Returns whether the move just made, which is uncommitted, begins a chain. */
    public boolean begin(double threshold) {
        winner = focus.lastJob;
        gain = focus.lastGain;
        triesLeft = PATIENCE;
        // In a re-placement the loss is mostly the price of the moves, which more moves cannot win back.
        return gain > 0 && state.spending == null && state.isUnder(threshold + MOST_LOSS_PER_GAIN * gain, 1);
    }

    /** Tries one more ruin, unless the chain is over or the cost is under the threshold. Returns whether it has. */
    public boolean step(double threshold) {
        if (triesLeft == 0 || state.cost() < threshold) {
            return false;
        }
        triesLeft--;
        double before = state.cost();
        if (ruins.get(rng.below(ruins.size())).makeFor(loser()) && state.isUnder(before - 1e-10, 1)) {
            state.commit();
            triesLeft = state.cost() < before - PROGRESS * gain ? PATIENCE : triesLeft;
        } else {
            state.rollback();
        }
        return true;
    }

    /** Of some vertices that the trial has moved, the one whose job has the greatest regret. */
    private int loser() {
        int loser = -1;
        double most = Double.NEGATIVE_INFINITY;
        for (int left = TOURNAMENT; left > 0; left--) {
            int vertex = state.trialStart.anyMoved(rng);
            int job = state.units.job(vertex);
            double loss = job == winner ? -1 : Math.max(0, focus.regret(job)) + state.latencies.lateness.penalty(job);
            if (loss > most) {
                most = loss;
                loser = vertex;
            }
        }
        return loser;
    }
}
