package dev.slackline.internal.search.fleet;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Several bees improve one feasible placement at once. In each round the jobs and nodes are dealt into parts anew, and a bee
 * moves only its own jobs, and only onto its own nodes. So no two bees fill the same room, and their changes add up.
 *
 * <p>They can still make a job late together, by loading different nodes that it runs on. The first bee's search therefore
 * takes in all changes and repairs them, and the others' are dropped if that fails.
 */
public final class FleetTeam {
    /** A part needs about so many jobs and nodes for most moves to find what they need in it. */
    private static final int LEAST_PER_PART = 8;

    /** Taking in a round costs about ten steps a vertex, so a round lasts for many more. */
    private static final long ROUND_STEPS_PER_VERTEX = 120;

    private static final long REPAIR_STEPS_PER_VERTEX = 20;

    private final Fleet fleet;
    private final Graph graph;
    private final Parts parts;

    /** By bee: whether it has begun this round, and whether it has begun any at all. */
    private final boolean[] inRound;

    private final boolean[] started;
    private final NodeRows rows;
    private int[] shared;
    private long roundSteps;
    private double progress;
    private double spentAtStart = -1;
    private double spentAtEnd;

    public FleetTeam(Fleet fleet, Solution source, Rng rng) {
        this.fleet = fleet;
        graph = fleet.graph();
        parts = new Parts(graph, fleet.parts(), rng);
        inRound = new boolean[fleet.parts()];
        started = new boolean[inRound.length];
        rows = fleet.rowsFor(source);
        shared = source.nodeOf;
        parts.deal(shared);
    }

    static int mostParts(Graph graph) {
        return Math.max(1, Math.min(graph.applicationCount, graph.nodes.count) / LEAST_PER_PART);
    }

    public int size() {
        return inRound.length;
    }

    /** One bee's slice. The bees may work at once. */
    public void work(int bee, WorkSlice slice) {
        FleetSearch search = fleet.searchOf(bee);
        if (!inRound[bee]) {
            if (started[bee]) {
                search.follow(shared);
            } else {
                search.start(rows, shared);
            }
            parts.grant(bee, search.territory);
            search.resume();
            started[bee] = true;
            inRound[bee] = true;
        }
        search.cool(progress);
        long steps = search.work(slice);
        if (bee == 0) {
            roundSteps += steps;
            spentAtEnd = slice.budgetSpent();
        }
    }

    /** Called between cycles. Returns the best placement if it is new, and either this is the last cycle or it is time. */
    public @Nullable Solution endCycle(boolean last) {
        if (!inRound[0]) {
            return null;
        }
        spentAtStart = spentAtStart < 0 ? spentAtEnd : spentAtStart;
        progress = spentAtStart < 1 ? (spentAtEnd - spentAtStart) / (1 - spentAtStart) : 1;
        if (!last && roundSteps < ROUND_STEPS_PER_VERTEX * graph.vertexCount) {
            return null;
        }
        FleetSearch first = fleet.searchOf(0);
        int[] own = first.presentNodes();
        int[] merged = own.clone();
        for (int bee = 1; bee < inRound.length; bee++) {
            if (inRound[bee]) {
                parts.copyJobs(bee, fleet.searchOf(bee).presentNodes(), merged);
            }
        }
        first.follow(merged);
        first.territory.takeAll();
        if (!first.repairWithin(REPAIR_STEPS_PER_VERTEX * graph.vertexCount)) {
            first.follow(own);
        }
        shared = first.presentNodes();
        roundSteps = 0;
        Arrays.fill(inRound, false);
        parts.deal(shared);
        return first.best.report(last);
    }
}
