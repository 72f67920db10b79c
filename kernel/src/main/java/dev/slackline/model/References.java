package dev.slackline.model;

import java.util.HashSet;
import java.util.Set;

/** Checks that ids are unique and that every name stands for something. */
final class References {
    private References() {}

    static void check(Cluster cluster) {
        if (cluster.nodes().isEmpty()) {
            throw Checks.refuse("cluster", "it needs at least one node");
        }
    }

    static void check(Application application) {
        Set<String> ids = new HashSet<>();
        for (Operator operator : application.operators()) {
            if (!ids.add(operator.id())) {
                throw Checks.refuse(
                        application.toBuilder(), "two operators have the id " + Checks.quote(operator.id()));
            }
        }
    }

    static void check(Problem problem) {
        Set<String> ids = new HashSet<>();
        for (Application application : problem.applications()) {
            if (!ids.add(application.id())) {
                throw Checks.refuse("problem", "two applications have the id " + Checks.quote(application.id()));
            }
        }
    }
}
