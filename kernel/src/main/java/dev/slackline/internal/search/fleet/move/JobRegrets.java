package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.state.SearchState;
import java.util.Arrays;

/**
 * What each job could still gain: its part of the objective, less the least that any move has given it, kept or not. Most jobs
 * soon have nothing to gain, and the search turns to the others.
 */
final class JobRegrets {
    /** The least relative fall in a job's part that counts as a gain. The jobs that it displaces usually lose more than this. */
    private static final double LEAST_GAIN = 0.002;

    private final SearchState state;
    private final double[] least;

    /** The weights that {@link #least} is in. */
    private FigureWeights weights;

    JobRegrets(SearchState state) {
        this.state = state;
        weights = state.assignment.rows.weights;
        least = new double[state.units.graph.applicationCount];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
    }

    /** Forgets all if the objective has new weights. */
    void followWeights() {
        if (weights != state.assignment.rows.weights) {
            weights = state.assignment.rows.weights;
            Arrays.fill(least, Double.POSITIVE_INFINITY);
        }
    }

    /** Whether the objective is the sum of the jobs' own parts. */
    boolean areKnown() {
        return (weights.perSecond > 0 || weights.perRemoteByte > 0)
                && !weights.chargesNodes
                && !weights.tallied
                && state.units.migrations == null;
    }

    /** Takes in a job that has just been inserted, and returns whether its part of the objective has fallen. */
    boolean noteGain(int job, double before) {
        state.refresh(job);
        least[job] = Math.min(least[job], state.objectiveOf(job));
        // A figure that breaks ties weighs far less than the least gain.
        boolean breaksTies = weights.perSecond > 0 && weights.perRemoteByte > 0;
        return state.objectiveOf(job) < before * (breaksTies ? 1 : 1 - LEAST_GAIN);
    }

    /** regret / size, since a move takes time in proportion to the job's size. Negative if the job has had no move yet. */
    double perSize(int job) {
        return (state.objectiveOf(job) - least[job]) / (weights.size[job] + 1e-9);
    }
}
