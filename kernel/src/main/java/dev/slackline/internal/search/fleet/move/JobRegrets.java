package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.state.SearchState;
import java.util.Arrays;

/**
 * What each job could still gain: its part of the objective, less the least that any move has given it, kept or not. Most jobs
 * soon have nothing to gain, and the search turns to the others.
 */
final class JobRegrets {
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

    /** Whether the objective is the sum of the jobs' own parts. */
    boolean apply() {
        if (weights != state.assignment.rows.weights) {
            weights = state.assignment.rows.weights;
            Arrays.fill(least, Double.POSITIVE_INFINITY);
        }
        return (weights.perSecond > 0 || weights.perRemoteByte > 0)
                && !weights.chargesNodes
                && !weights.tallied
                && state.units.migrations == null;
    }

    /** Takes in a job that has just been inserted, and returns its part of the objective. */
    double note(int job) {
        state.refresh(job);
        least[job] = Math.min(least[job], state.objectiveOf(job));
        return state.objectiveOf(job);
    }

    /** A move takes time in the job's size. Under 0 if the job has had no move yet. */
    double forItsSize(int job) {
        return (state.objectiveOf(job) - least[job]) / (weights.size[job] + 1e-9);
    }
}
