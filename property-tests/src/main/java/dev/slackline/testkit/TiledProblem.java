package dev.slackline.testkit;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.generator.Generated;
import dev.slackline.datasets.generator.Tiling;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.OptionalInt;

/**
 * A large problem with a good known answer, which shows what a search is blind to. It consists of copies of a few tiles: some
 * jobs with nodes and racks of their own, small enough to be placed well. Immutable.
 */
public final class TiledProblem {
    private static final Options FOR_A_TILE = Options.iterations(3).withThreads(1);

    private final Tiling tiling;

    TiledProblem(int instances, long seed) {
        tiling = new Tiling(instances, OptionalInt.empty(), true, seed);
    }

    /** The whole problem, which is one of the generator's family {@code tiled}. */
    public Problem problem() {
        return tiling.problem();
    }

    /**
     * Places each kind of tile for an objective, and returns those placements side by side. That is feasible, and need not be
     * optimal: jobs of different tiles could share nodes.
     */
    public Placement witness(Objective objective) {
        return tiling.placement(tile -> place(tile, objective));
    }

    private static Placement place(Generated tile, Objective objective) {
        Result found = Slackline.place(tile.problem(), FOR_A_TILE.withObjective(objective));
        Result known = Slackline.evaluate(tile.problem(), tile.placement());
        String figure = objective.figures().get(0);
        return (found.feasible() && found.value(figure) <= known.value(figure) ? found : known).placement();
    }

    @Override
    public String toString() {
        return problem().description();
    }
}
