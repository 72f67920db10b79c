package dev.slackline.internal.term;

import dev.slackline.internal.graph.Rule;

/**
 * One broken limit. The application, operator, vertex, node and resource are numbers in the graph, or {@link #NONE} where
 * they do not apply.
 */
public record ViolationRecord(
        Rule rule,
        double needed,
        double available,
        int application,
        int operator,
        int vertex,
        int node,
        int resource,
        String message) {
    public static final int NONE = -1;

    /** The same breach with more said about it. */
    public ViolationRecord withAdvice(String advice) {
        return new ViolationRecord(
                rule, needed, available, application, operator, vertex, node, resource, message + " " + advice);
    }
}
