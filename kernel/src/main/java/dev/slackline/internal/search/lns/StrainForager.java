package dev.slackline.internal.search.lns;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.StrainBound;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.problem.StrainLimit;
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
    private static final double LONGEST_STEP = 0.7;
    private static final double FIRST_PATIENCE = 40;
    private static final double PATIENCE_GROWTH = 1.3;

    private final Fleet fleet;
    private final int bee;
    private final Aim aim;
    private final Forager forFeasibility;
    private final double bound;

    /** The share of the way to the bound. */
    private double step = 0.5;

    /** A repair ends after this many moves without a new least violation. */
    private double patience;

    private double stepsLeft;
    private double leastViolation;
    private @Nullable Solution source;

    /** Where the last attempt failed. Most of its repairs still count under a higher limit. */
    private int @Nullable [] unfinished;

    private int visits;
    private boolean seeksFeasibility;
    private boolean done;

    StrainForager(Fleet fleet, int bee, Aim aim) {
        this.aim = aim;
        this.fleet = fleet;
        this.bee = bee;
        forFeasibility = new LnsForager(fleet, bee, aim);
        bound = StrainBound.of(new BestCase(fleet.graph));
        patience = FIRST_PATIENCE;
    }

    /** From an overloaded source, visits alternate between seeking feasibility and lowering the strain. */
    @Override
    public void begin(Solution from, boolean scouting) {
        Score score = from.score;
        boolean hopeless = bound > fleet.graph.rules.maxUtilization;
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
        Lns search = fleet.searchOf(bee);
        if (source != null) {
            start(search, source);
            source = null;
        }
        Solution find = null;
        while (!done && slice.goesOn(search.takeSteps())) {
            if (search.state.isFeasible() && !search.isUnderCeilings()) {
                fail();
            } else if (search.state.isFeasible()) {
                find = search.best.score(search.presentNodes());
                step = Math.min(LONGEST_STEP, 1.5 * step);
                done = !Tolerance.exceeds(find.score.strain, bound)
                        || find.score.strain > search.state.assignment.rows.strain.share() * BestCase.LENIENCE;
                start(search, find);
            } else {
                find = repair(search) || find != null || !search.state.isWithinBudget()
                        ? find
                        : search.best.score(search.presentNodes());
            }
        }
        return find;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    private void start(Lns search, Solution from) {
        double strain = from.score.strain;
        StrainLimit limit = new StrainLimit(strain - step * Math.max(0, strain - bound), !from.score.feasible());
        search.start(aim, fleet.rowsFor(aim, from, limit), unfinished != null ? unfinished : from.nodeOf);
        unfinished = null;
        leastViolation = Double.POSITIVE_INFINITY;
    }

    /** Returns whether it goes on. If not, the placement may still be less strained than the source. */
    private boolean repair(Lns search) {
        if (search.state.violation() < 0.9 * leastViolation) {
            leastViolation = search.state.violation();
            stepsLeft = patience;
        }
        if (!search.repairWithin(1) && --stepsLeft < 0) {
            unfinished = search.state.units.migrations == null ? search.presentNodes() : null;
            fail();
        }
        return !done;
    }

    private void fail() {
        step = Math.max(SHORTEST_STEP, step / 2);
        patience *= PATIENCE_GROWTH;
        done = true;
    }
}
