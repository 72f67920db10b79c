package dev.slackline.internal.util;

/** The progress of one flight: by its own length in steps, or faster where the search's budget would run out first. */
public final class CoolingProgress {
    private double length = 1;
    private double steps;
    private double spentAtStart = -1;
    private double progress;

    /** Begins a flight that would like to take so many steps. */
    public void restart(double wantedSteps) {
        length = wantedSteps;
        steps = 0;
        spentAtStart = -1;
        progress = 0;
    }

    /** Books steps on the flight and on the shift, and says whether both go on. */
    public boolean goesOn(WorkSlice shift, long stepsDone) {
        if (spentAtStart < 0) {
            spentAtStart = shift.budgetSpent();
        }
        boolean shiftGoesOn = shift.goesOn(stepsDone);
        steps += (double) stepsDone;
        double ofBudget = spentAtStart >= 1 ? 1 : (shift.budgetSpent() - spentAtStart) / (1 - spentAtStart);
        progress = Math.min(1, Math.max(steps / length, ofBudget));
        return shiftGoesOn && progress < 1;
    }

    /** From 0 at departure to 1 on landing. */
    public double progress() {
        return progress;
    }

    public boolean isOver() {
        return progress >= 1;
    }

    /** The value on the way from {@code hot} to {@code cold}, falling by equal factors. */
    public double between(double hot, double cold) {
        return hot * Math.pow(cold / hot, progress);
    }
}
