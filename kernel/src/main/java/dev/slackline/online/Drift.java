package dev.slackline.online;

import dev.slackline.internal.term.Wording;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a problem has moved away from the one that was last planned for: the test of Re-Stream's Algorithm 4. */
final class Drift {
    private final double threshold;
    private @Nullable Problem planned;

    Drift(double threshold) {
        this.threshold = threshold;
    }

    void restart(Problem problem) {
        planned = problem;
    }

    /** Returns what undoes all restarts from now on. */
    Runnable checkpoint() {
        Problem kept = planned;
        return () -> planned = kept;
    }

    /** The first difference that matters, in words. */
    Optional<String> since(Problem now) {
        Problem before = planned;
        if (before == null) {
            return Optional.of("this is the first observation");
        }
        return cameOrWent("node", nodesUp(before), nodesUp(now))
                .or(() -> cameOrWent("application", applications(before), applications(now)))
                .or(() -> changedOperator(before, now))
                .or(() -> changedStream(before, now))
                .or(() -> changedNode(before, now));
    }

    private Optional<String> changedNode(Problem before, Problem now) {
        Map<String, Node> former = new HashMap<>();
        before.cluster().members().forEach(node -> former.put(node.id(), node));
        return now.cluster().members().stream()
                .flatMap(node -> changedNode(former.getOrDefault(node.id(), node), node).stream())
                .findFirst();
    }

    private Optional<String> changedNode(Node was, Node is) {
        String name = "node \"" + is.id() + "\"";
        return change("speed", name, was.speed(), is.speed())
                .or(() -> change("free cores", name, freeCores(was), freeCores(is)));
    }

    private static double freeCores(Node node) {
        return Math.max(0, node.cores() - node.backgroundLoad());
    }

    private Optional<String> changedOperator(Problem before, Problem now) {
        Map<List<String>, Operator> former = new HashMap<>();
        for (Application application : before.applications()) {
            application.operators().forEach(operator -> former.put(List.of(application.id(), operator.id()), operator));
        }
        for (Application application : now.applications()) {
            for (Operator operator : application.operators()) {
                Operator was = former.getOrDefault(List.of(application.id(), operator.id()), operator);
                String name = application.id() + "/" + operator.id();
                Optional<String> change = change("rate", name, was.rate(), operator.rate())
                        .or(() -> change("work", name, was.work(), operator.work()))
                        .or(() -> change("wait", name, was.waitTime(), operator.waitTime()))
                        .or(() -> changedCost(name, was, operator))
                        .or(() -> change("selectivity", name, was.selectivity(), operator.selectivity()))
                        .or(() -> change("parallelism", name, was.parallelism(), operator.parallelism()));
                if (change.isPresent()) {
                    return change;
                }
            }
        }
        return Optional.empty();
    }

    /** A measured input of an operator shows in the shares of its streams. */
    private Optional<String> changedStream(Problem before, Problem now) {
        Map<String, Double> former = shares(before);
        return shares(now).entrySet().stream()
                .flatMap(is ->
                        change("share", is.getKey(), former.getOrDefault(is.getKey(), is.getValue()), is.getValue())
                                .stream())
                .findFirst();
    }

    private static Map<String, Double> shares(Problem problem) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (Application application : problem.applications()) {
            application
                    .streams()
                    .forEach(stream -> shares.merge(
                            application.id() + "/" + stream.from() + " -> " + stream.to(),
                            stream.share(),
                            Double::sum));
        }
        return shares;
    }

    /** Where only one of the two has a cost for a node, the other's work stands in. */
    private Optional<String> changedCost(String name, Operator was, Operator is) {
        return Stream.concat(is.costs().keySet().stream(), was.costs().keySet().stream())
                .flatMap(node -> change(
                        "cost",
                        name + " on \"" + node + "\"",
                        was.costs().getOrDefault(node, was.work()),
                        is.costs().getOrDefault(node, is.work()))
                        .stream())
                .findFirst();
    }

    private Optional<String> change(String figure, String subject, double was, double is) {
        return Math.abs(is - was) > threshold * was
                ? Optional.of("the " + figure + " of " + subject + " went from " + Wording.number(was) + " to "
                        + Wording.number(is))
                : Optional.empty();
    }

    private static Optional<String> cameOrWent(String kind, Set<String> before, Set<String> now) {
        return firstNotIn(now, before)
                .map(id -> kind + " \"" + id + "\" came")
                .or(() -> firstNotIn(before, now).map(id -> kind + " \"" + id + "\" went"));
    }

    private static Optional<String> firstNotIn(Collection<String> some, Set<String> others) {
        return some.stream().filter(id -> !others.contains(id)).findFirst();
    }

    private static Set<String> nodesUp(Problem problem) {
        return new LinkedHashSet<>(problem.cluster().members().stream()
                .filter(node -> !node.draining())
                .map(Node::id)
                .toList());
    }

    private static Set<String> applications(Problem problem) {
        return new LinkedHashSet<>(
                problem.applications().stream().map(Application::id).toList());
    }
}
