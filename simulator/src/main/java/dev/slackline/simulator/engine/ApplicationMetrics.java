package dev.slackline.simulator.engine;

/** Measures one application. */
public final class ApplicationMetrics {
    private double completed;
    private long delivered;
    private double summedAge;
    private Histogram ages = new Histogram();
    private FlowTotals atWindowStart = FlowTotals.NONE;

    ApplicationMetrics() {}

    void complete(double weight) {
        completed += weight;
    }

    void deliver(double age) {
        delivered++;
        summedAge += age;
        ages.add(age);
    }

    /** What has flowed since time 0. */
    public FlowTotals total() {
        return new FlowTotals(completed, delivered, summedAge);
    }

    /** Starts the window anew, as at the end of a warm-up. */
    public void restartWindow() {
        atWindowStart = total();
        ages = new Histogram();
    }

    /** What has flowed within the window. */
    public FlowTotals window() {
        return total().since(atWindowStart);
    }

    /** The age that a fraction of the window's tuples did not pass. */
    public double ageQuantile(double fraction) {
        return ages.quantile(fraction);
    }
}
