package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Optional;

/**
 * One broken limit. The application, operator, vertex and node are numbers in the graph, or {@link #NONE}.
 *
 * @param site absent but for a breach of a user's declared rule
 */
public record ViolationRecord(
        Rule rule,
        double needed,
        double available,
        int application,
        int operator,
        int vertex,
        int node,
        Optional<String> resource,
        String message,
        Optional<Site> site) {
    public static final int NONE = -1;

    /**
     * Where a user's rule is broken, and the applications that have a part in that.
     *
     * @param place empty if the rule counts places, or the nodes are in none
     */
    public record Site(Optional<String> place, IntList applications) {}

    static ViolationRecord ofNode(Dimension row, double needed, double available, int node, String message) {
        Optional<String> resource = row.source == Dimension.Source.DEMAND ? Optional.of(row.name) : Optional.empty();
        return new ViolationRecord(
                row.rule, needed, available, NONE, NONE, NONE, node, resource, message, Optional.empty());
    }

    static ViolationRecord ofProblem(Rule rule, double needed, double available, String message) {
        return ofApplication(rule, needed, available, NONE, message);
    }

    static ViolationRecord ofApplication(Rule rule, double needed, double available, int application, String message) {
        return new ViolationRecord(
                rule, needed, available, application, NONE, NONE, NONE, Optional.empty(), message, Optional.empty());
    }

    static ViolationRecord ofOperator(
            Graph graph, Rule rule, double needed, double available, int operator, int node, String message) {
        int application = graph.operators.applicationOf[operator];
        return new ViolationRecord(
                rule,
                needed,
                available,
                application,
                operator,
                NONE,
                node,
                Optional.empty(),
                message,
                Optional.empty());
    }

    static ViolationRecord ofVertex(
            Loads loads, Rule rule, double needed, double available, int vertex, String message) {
        int application = loads.graph.applicationOf[vertex];
        int operator = loads.graph.operatorOf[vertex];
        int node = loads.nodeOf[vertex];
        return new ViolationRecord(
                rule,
                needed,
                available,
                application,
                operator,
                vertex,
                node,
                Optional.empty(),
                message,
                Optional.empty());
    }

    /** What tells it from the other violations of a placement, whichever instance of its operator is the worst. */
    public List<Object> subject() {
        return site.isPresent()
                ? List.of(rule, site.get().place())
                : List.of(rule, application, operator, rule == Rule.THREAD ? NONE : node, resource);
    }

    /** Above 1: needed over available, or 1 + needed where nothing is available. */
    public double ratio() {
        return available > 0 ? needed / available : 1 + needed;
    }

    public ViolationRecord withAdvice(String advice) {
        return new ViolationRecord(
                rule, needed, available, application, operator, vertex, node, resource, message + " " + advice, site);
    }
}
