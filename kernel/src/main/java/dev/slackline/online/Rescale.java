package dev.slackline.online;

import dev.slackline.internal.search.size.DerivedProblems;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A change of one operator's parallelism. All its instances restart, and those from {@link #after()} on end. Immutable and thread-safe. */
public final class Rescale {
    private final String application;
    private final String operator;
    private final int before;
    private final int after;

    private Rescale(String application, String operator, int before, int after) {
        this.application = application;
        this.operator = operator;
        this.before = before;
        this.after = after;
    }

    /** Of the operators that two problems share. */
    static List<Rescale> between(Problem was, Problem is) {
        Map<List<String>, Integer> former = new HashMap<>();
        for (Application application : was.applications()) {
            application
                    .operators()
                    .forEach(each -> former.put(List.of(application.id(), each.id()), each.parallelism()));
        }
        List<Rescale> rescales = new ArrayList<>();
        for (Application application : is.applications()) {
            for (Operator each : application.operators()) {
                int before = former.getOrDefault(List.of(application.id(), each.id()), each.parallelism());
                if (before != each.parallelism()) {
                    rescales.add(new Rescale(application.id(), each.id(), before, each.parallelism()));
                }
            }
        }
        return List.copyOf(rescales);
    }

    static Problem apply(List<Rescale> rescales, Problem problem) {
        if (rescales.isEmpty()) {
            return problem;
        }
        Map<List<String>, Integer> widths = new HashMap<>();
        rescales.forEach(each -> widths.put(List.of(each.application, each.operator), each.after));
        return DerivedProblems.withParallelism(
                problem,
                (application, each) -> widths.getOrDefault(List.of(application.id(), each.id()), each.parallelism()));
    }

    /** Half of the change, rounded towards none. */
    Rescale halved() {
        return new Rescale(application, operator, before, before + (after - before) / 2);
    }

    /** The id of its application. */
    public String application() {
        return application;
    }

    /** The id of the operator. */
    public String operator() {
        return operator;
    }

    /** The parallelism of the observed problem. */
    public int before() {
        return before;
    }

    /** The parallelism of the plan. */
    public int after() {
        return after;
    }

    @Override
    public String toString() {
        return application + "/" + operator + " from " + before + " to " + after;
    }
}
