package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Learns where moves should go. A job's <em>regret</em> is its part of the objective, less the least that any move has given it,
 * kept or not. Most jobs soon have none, and the search turns to the others. A job that no move has helped has none either, so some
 * moves go to the jobs in proportion to their parts.
 */
public final class Focus {
    /** The least relative fall in a job's part that counts as a gain. The jobs that it displaces usually lose more than this. */
    private static final double LEAST_GAIN = 0.002;

    /** The share of the moves that go by the jobs' parts, and how many jobs each looks at. The others go by regret or cost density. */
    private static final double BY_PART = 0.4;

    private static final int JOBS_SCANNED = 128;

    /** Jobs are drawn by tournaments of size 2^k, with k below this. */
    private static final int LARGEST_TOURNAMENT_LOG = 4;

    /** How often a draw is repeated if its vertex lies outside the territory. */
    private static final int RETRIES = 2;

    private final SearchState state;
    private final Assignment assignment;
    private final Graph graph;
    private final Rng rng;

    /** By job: its least part, and how often it has been drawn for its part. */
    private final double[] least;

    private final int[] draws;

    /** The weights that {@link #least} is in. */
    private @Nullable Weights weights;

    private boolean byJob;

    /** The job that the last move was made for, and what it has gained; 0 if that is nothing or unknown. */
    int lastJob;

    double lastGain;

    public Focus(SearchState state, Rng rng) {
        this.state = state;
        this.rng = rng;
        assignment = state.assignment;
        graph = assignment.graph;
        least = new double[graph.applicationCount];
        draws = new int[least.length];
    }

    /** Whether the objective is the sum of the jobs' own parts. */
    boolean knowsRegrets() {
        return byJob;
    }

    /** Takes in a job that has just been inserted. Returns whether its part has fallen. */
    boolean noteResult(int job, double before) {
        state.latencies.refresh(job);
        double now = state.objectiveOf(job);
        least[job] = Math.min(least[job], now);
        lastJob = job;
        lastGain = now < before * (1 - LEAST_GAIN / assignment.rows.weights.scale) ? before - now : 0;
        return lastGain > 0;
    }

    double regret(int job) {
        return state.objectiveOf(job) - least[job];
    }

    /**
     * A vertex of a promising job of the territory.
     *
     * @param singly whether it is to move with little else, so that it should be critical. Otherwise operators are drawn alike
     */
    int vertex(boolean singly) {
        lastGain = 0;
        // What has moved already may move on for nothing, or return.
        int vertex = singly && state.spending != null && rng.fraction() < 0.2 ? state.spending.offender(0, rng) : -1;
        vertex = vertex < 0 ? anyVertex(singly) : vertex;
        for (int tried = 0; !state.territory.owns(vertex); tried++) {
            vertex = tried < RETRIES ? anyVertex(singly) : state.territory.anyVertex(rng);
        }
        return vertex;
    }

    private int anyVertex(boolean singly) {
        if (weights != assignment.rows.weights) {
            weights = assignment.rows.weights;
            byJob = weights.perDelay + weights.perRemoteByte + weights.ofTallies > 0
                    && !weights.chargesNodes
                    && !weights.weighsPlaces
                    && !state.tallies.weighsFunctions();
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            Arrays.fill(draws, 0);
        }
        boolean byPart = byJob && rng.fraction() < BY_PART;
        boolean byRegret = byJob && !byPart && rng.below(2) == 0;
        int job = byPart ? mostNeglectedJob() : winnerOfTournament(byRegret);
        if (singly && !byPart && !byRegret && rng.below(2) == 0) {
            IntArrayList held = assignment.residents[state.territory.open.pick(rng)];
            if (!held.isEmpty()) {
                return held.getInt(rng.below(held.size()));
            }
        }
        if (singly && assignment.rows.weights.perSecond > 0 && rng.below(16) > 0) {
            return state.latencies.criticalVertex(job, rng.fraction());
        }
        int first = graph.operators.firstOfApplication[job];
        int operator = first + rng.below(graph.operators.firstOfApplication[job + 1] - first);
        return graph.operators.firstVertex[operator] + rng.below(graph.operators.parallelism(operator));
    }

    /** The job with the greatest part for the work that it has had. */
    private int mostNeglectedJob() {
        IndexedSet jobs = state.territory.jobs;
        int at = rng.below(jobs.size());
        int job = jobs.get(at);
        double most = 0;
        for (int left = Math.min(jobs.size(), JOBS_SCANNED); left > 0; left--) {
            at = at + 1 == jobs.size() ? 0 : at + 1;
            int rival = jobs.get(at);
            double claim = state.objectiveOf(rival) / ((state.units.jobSize[rival] + 1e-9) * (1 + draws[rival]));
            if (claim > most) {
                most = claim;
                job = rival;
            }
        }
        assignment.steps += Math.min(jobs.size(), JOBS_SCANNED) / 2;
        draws[job]++;
        return job;
    }

    private int winnerOfTournament(boolean byRegret) {
        int job = state.territory.jobs.pick(rng);
        for (int rivals = (1 << rng.below(LARGEST_TOURNAMENT_LOG)) - 1; rivals > 0; rivals--) {
            int rival = state.territory.jobs.pick(rng);
            job = promise(rival, byRegret) > promise(job, byRegret) ? rival : job;
        }
        return job;
    }

    /** Divided by the job's size, since a move takes time in proportion to that. */
    private double promise(int job, boolean byRegret) {
        return byRegret ? regret(job) / (state.units.jobSize[job] + 1e-9) : assignment.rows.weights.density[job];
    }
}
