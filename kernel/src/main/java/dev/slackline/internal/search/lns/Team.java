package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some bees improve one placement at once. In each round the nodes are dealt into parts anew, and a bee moves only what
 * is on its own nodes, and only among them. So no two bees fill the same room, and their changes add up. What the placement
 * breaks at the start may stay broken.
 *
 * <p>They can still make a job late together, each by a change to its own share of it. The first bee's search therefore
 * takes in all changes and repairs them, and the others' are dropped if that fails.
 */
public final class Team {
    /** The least length of a round. Merging costs about ten steps per vertex, and must be a small part of it. */
    private static final double ROUND_STEPS_PER_VERTEX = 600;

    /** A trial that is under way at the end of a round is lost, so a round has room for a few of the longest. */
    private static final int TRIALS_PER_ROUND = 3;

    private static final long REPAIR_STEPS_PER_VERTEX = 20;

    private static final int STUCK_AFTER = 4;

    private final Fleet fleet;
    private final Aim aim;
    private final NodeRows rows;
    private final Parts parts;

    /** Whether each bee has the whole placement to itself. A walk that is seldom feasible has no changes to merge. */
    private final boolean rivals;

    /** By bee: whether it has begun this round, and its cooling once it has begun any. */
    private final boolean[] inRound;

    private final @Nullable CoolingProgress[] coolings;

    private int[] shared;
    private @Nullable Solution find;
    private double roundSteps;
    private int rounds;
    private int lastGainIn;
    private double least = Double.POSITIVE_INFINITY;

    /** The aim's figure must not be the strain. */
    public Team(Fleet fleet, Aim aim, Solution source, int size, Rng rng) {
        this.fleet = fleet;
        this.aim = aim;
        rows = fleet.rowsFor(aim, source, aim.strainLimit());
        rivals = fleet.oscillates(aim);
        parts = new Parts(fleet.graph, size, rng);
        inRound = new boolean[size];
        coolings = new CoolingProgress[size];
        shared = source.nodeOf;
        parts.deal(shared);
    }

    public int size() {
        return inRound.length;
    }

    /** One bee's slice. The bees may work at once. */
    public void work(int bee, WorkSlice slice) {
        Lns search = fleet.searchOf(bee);
        CoolingProgress cooling = coolings[bee];
        if (cooling == null) {
            cooling = new CoolingProgress();
            cooling.restart(Double.POSITIVE_INFINITY);
            coolings[bee] = cooling;
            search.start(aim, rows, shared);
            if (!search.state.isFeasible()) {
                search.tolerateViolations();
            }
        }
        if (!inRound[bee] && size() > 1 && !rivals) {
            search.follow(shared);
            parts.grant(bee, search.territory);
            search.shareCeilings(aim, size());
            search.resume();
        }

        inRound[bee] = true;
        if (bee == 0 && !rivals) {
            // Scored here, the others need not wait for it.
            find = search.best.report(false);
        }
        long steps = search.anneal(cooling, slice);
        if (bee == 0) {
            roundSteps += (double) steps;
        }
    }

    /** Merges the parts if a round is over. Returns a new best placement if one is due, as it is in the last cycle. */
    public @Nullable Solution endCycle(boolean last) {
        if (!inRound[0]) {
            return null;
        }

        if (rivals && last) {
            return IntStream.range(0, size())
                    .filter(bee -> inRound[bee])
                    .mapToObj(bee -> fleet.searchOf(bee).best)
                    .map(best -> best.score(best.nodes()))
                    .min(Comparator.comparing(find -> find.score, aim.goal()))
                    .orElseThrow();
        }
        if (size() > 1
                && !rivals
                && (last
                        || roundSteps
                                >= Math.max(
                                        ROUND_STEPS_PER_VERTEX * shared.length,
                                        TRIALS_PER_ROUND * fleet.searchOf(0).longestTrial()))) {
            merge();
        }
        Solution latest = last ? fleet.searchOf(0).best.report(true) : null;
        return latest != null ? latest : find;
    }

    /** Whether it has long failed to close a node. The spare room of all parts together may yet allow that. */
    public boolean isStuck() {
        return rows.weights.chargesNodes && rounds - lastGainIn > Math.max(STUCK_AFTER, lastGainIn / 2);
    }

    private void merge() {
        Lns first = fleet.searchOf(0);
        int[] own = first.presentNodes();
        int[] merged = own.clone();
        for (int bee = 1; bee < size(); bee++) {
            if (inRound[bee]) {
                parts.copy(bee, fleet.searchOf(bee).presentNodes(), merged);
            }
        }
        first.follow(merged);
        first.territory.takeAll();
        first.shareCeilings(aim, 1);
        first.resume();
        if (!first.repairWithin(REPAIR_STEPS_PER_VERTEX * shared.length) || !first.isUnderCeilings()) {
            first.follow(own);
        }
        first.best.keepIfBetter();
        rounds++;
        if (first.state.objective() < least - 1e-9) {
            least = first.state.objective();
            lastGainIn = rounds;
        }
        shared = first.presentNodes();
        roundSteps = 0;
        Arrays.fill(inRound, false);
        parts.deal(shared);
    }
}
