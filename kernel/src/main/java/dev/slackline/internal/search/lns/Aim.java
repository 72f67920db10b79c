package dev.slackline.internal.search.lns;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.search.problem.StrainLimit;
import dev.slackline.internal.state.Goal;
import java.util.Arrays;

/**
 * What a search lowers: the goal's figure of a rank, while those before it keep under their ceilings.
 *
 * @param priceOfEarlier what a share of an earlier figure weighs, beside the same share of this one
 *
 * @param forcedOnly whether a re-placement moves only the vertices that have no home
 */
public record Aim(Goal goal, int rank, double priceOfEarlier, boolean forcedOnly) {
    public static Aim first(Goal goal) {
        return of(goal, 0, false);
    }

    /** Without prices. */
    public static Aim of(Goal goal, int rank, boolean forcedOnly) {
        return new Aim(goal, rank, 0, forcedOnly);
    }

    Figure figure() {
        return goal.figures.get(rank);
    }

    double[] importance() {
        double[] importance = new double[rank + 1];
        Arrays.fill(importance, priceOfEarlier);
        importance[rank] = 1;
        return importance;
    }

    /** The strain is no sum, so its ceiling is a limit on every thread, node and line. */
    StrainLimit strainLimit() {
        int ofStrain = goal.figures.indexOf(Figure.THROUGHPUT);
        return ofStrain >= 0 && ofStrain < rank ? new StrainLimit(goal.ceiling(ofStrain), false) : StrainLimit.NONE;
    }
}
