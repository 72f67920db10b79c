package dev.slackline.internal.search.fleet;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.StrainBound;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.fleet.problem.StrainLimit;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the strain, a maximum that no single move changes, as a series of searches for feasibility: it sets a {@link
 * StrainLimit} between the source's strain and the bound, and repairs what that breaks. A success makes the next step longer,
 * and a failure shorter and more patient.
 */
final class StrainForager implements Forager {
    private static final double SHORTEST_STEP = 0.02;
    private static final double FIRST_PATIENCE_PER_VERTEX = 150;
    private static final double PATIENCE_GROWTH = 1.3;

    private final Fleet fleet;
    private final int bee;
    private final Forager forFeasibility;
    private final double bound;

    /** The share of the way to the bound. */
    private double step = 0.5;

    /** The steps without a new least violation after which it gives up, and those that are left. */
    private double patience;

    private double stepsLeft;
    private double leastViolation;
    private @Nullable Solution source;
    private int visits;
    private boolean seeksFeasibility;
    private boolean done;

    StrainForager(Fleet fleet, int bee) {
        this.fleet = fleet;
        this.bee = bee;
        forFeasibility = new FleetForager(fleet, bee);
        bound = StrainBound.of(new BestCase(fleet.graph()));
        patience = FIRST_PATIENCE_PER_VERTEX * (100 + fleet.graph().vertexCount);
    }

    /** An overloaded source may or may not have a feasible neighbour, so visits to one take turns at both aims. */
    @Override
    public void begin(Solution from, boolean scouting) {
        Score score = from.score;
        boolean hopeless = bound > fleet.graph().rules.maxUtilization;
        seeksFeasibility = !score.feasible() && !hopeless && (!Goal.isOverloaded(score) || (bee + visits++) % 2 == 0);
        source = from;
        done = false;
        if (seeksFeasibility) {
            forFeasibility.begin(from, scouting);
        }
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        if (seeksFeasibility) {
            Solution find = forFeasibility.work(slice);
            done = forFeasibility.isDone() || (find != null && find.score.feasible());
            return find;
        }
        FleetSearch search = fleet.searchOf(bee);
        if (source != null) {
            start(search, source);
            source = null;
        }
        Solution find = null;
        while (!done && slice.goesOn(search.takeSteps())) {
            if (search.state.isFeasible()) {
                find = search.best.score(search.presentNodes());
                step = Math.min(1, 1.5 * step);
                done = !Tolerance.exceeds(find.score.strain, bound)
                        || find.score.strain > search.state.assignment.rows.strain.share() * BestCase.LENIENCE;
                start(search, find);
            } else {
                repair(search);
            }
        }
        return find;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    private void start(FleetSearch search, Solution from) {
        double strain = from.score.strain;
        StrainLimit limit = new StrainLimit(strain - step * Math.max(0, strain - bound), !from.score.feasible());
        search.start(fleet.rowsWithin(limit), from.nodeOf);
        leastViolation = Double.POSITIVE_INFINITY;
    }

    private void repair(FleetSearch search) {
        if (search.state.violation() < 0.99 * leastViolation) {
            leastViolation = search.state.violation();
            stepsLeft = patience;
        }
        stepsLeft -= (double) search.repairBriefly();
        if (stepsLeft < 0 && !search.state.isFeasible()) {
            step = Math.max(SHORTEST_STEP, step / 2);
            patience *= PATIENCE_GROWTH;
            done = true;
        }
    }
}
