package dev.slackline;

/** An operator's parallelism before and after {@link Slackline#size}. Immutable and thread-safe. */
public final class SizedOperator {
    private final String application;
    private final String operator;
    private final int before;
    private final int after;
    private final double fill;

    SizedOperator(String application, String operator, int before, int after, double fill) {
        this.application = application;
        this.operator = operator;
        this.before = before;
        this.after = after;
        this.fill = fill;
    }

    /** The id of its application. */
    public String application() {
        return application;
    }

    /** Its id. */
    public String operator() {
        return operator;
    }

    /** The instances that run: those of the running placement if that lists any, and else its {@code parallelism}. */
    public int before() {
        return before;
    }

    /** The parallelism of the plan. */
    public int after() {
        return after;
    }

    /** The greatest {@link InstanceResult#fill()} of its instances in the plan. */
    public double fill() {
        return fill;
    }
}
