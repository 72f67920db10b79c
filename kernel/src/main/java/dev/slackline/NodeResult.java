package dev.slackline;

/** How one node that is on fares under a placement. Immutable and thread-safe. */
public final class NodeResult {
    private final String id;
    private final int state;
    private final double utilization;
    private final double power;

    NodeResult(String id, int state, double utilization, double power) {
        this.id = id;
        this.state = state;
        this.utilization = utilization;
        this.power = power;
    }

    /** The node's id. */
    public String id() {
        return id;
    }

    /** Its DVFS state; 0 is full speed. */
    public int state() {
        return state;
    }

    /** Its load, background load included, over its cores. Above 1 when overloaded. */
    public double utilization() {
        return utilization;
    }

    /** The watts that it draws. */
    public double power() {
        return power;
    }
}
