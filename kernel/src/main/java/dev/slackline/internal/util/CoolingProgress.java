package dev.slackline.internal.util;

/** The progress of one cooling: max(steps made / steps wanted, share spent of the budget that was left at its start). */
public final class CoolingProgress {
    private double length = 1;
    private double steps;
    private double spentAtStart = -1;
    private double progress;

    /** Begins a cooling of so many steps. */
    public void restart(double wantedSteps) {
        length = wantedSteps;
        steps = 0;
        spentAtStart = -1;
        progress = 0;
    }

    /** Counts steps for the cooling and for the slice, and says whether both go on. */
    public boolean goesOn(WorkSlice slice, long stepsDone) {
        if (spentAtStart < 0) {
            spentAtStart = slice.budgetSpent();
        }
        boolean sliceGoesOn = slice.goesOn(stepsDone);
        steps += (double) stepsDone;
        double ofBudget = spentAtStart >= 1 ? 1 : (slice.budgetSpent() - spentAtStart) / (1 - spentAtStart);
        progress = Math.min(1, Math.max(steps / length, ofBudget));
        return sliceGoesOn && progress < 1;
    }

    /** From 0 to 1. */
    public double progress() {
        return progress;
    }

    public boolean isOver() {
        return progress >= 1;
    }

    /** Whether it has made all the steps wanted, and was not hastened by the budget. */
    public boolean hasRunItsLength() {
        return steps >= length;
    }

    /** Geometric cooling: hot * (cold / hot)^progress. */
    public double between(double hot, double cold) {
        return hot * Math.pow(cold / hot, progress);
    }
}
