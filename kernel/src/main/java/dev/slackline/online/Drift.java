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
import java.util.function.BiFunction;
import java.util.function.Function;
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
                .or(() -> firstChange(
                        before.applications(), now.applications(), Application::id, this::changedApplication))
                .or(() -> changedStream(before, now))
                .or(() ->
                        firstChange(before.cluster().members(), now.cluster().members(), Node::id, this::changedNode));
    }

    /** Compares each item with its namesake before, if it had one. */
    private static <T> Optional<String> firstChange(
            List<T> before, List<T> now, Function<T, String> id, BiFunction<T, T, Optional<String>> compare) {
        Map<String, T> former = new HashMap<>();
        before.forEach(was -> former.put(id.apply(was), was));
        return now.stream()
                .flatMap(is -> compare.apply(former.getOrDefault(id.apply(is), is), is).stream())
                .findFirst();
    }

    private Optional<String> changedNode(Node was, Node is) {
        String name = "node \"" + is.id() + "\"";
        if (was.cordoned() && !is.cordoned()) {
            return Optional.of(name + " is no longer cordoned");
        }
        return change("speed", name, was.speed(), is.speed())
                .or(() -> change("free cores", name, freeCores(was), freeCores(is)))
                .or(() -> differs("resources", name, was.resources(), is.resources()))
                .or(() -> differs("labels", name, was.labels(), is.labels()))
                .or(() -> differs("bandwidth", name, was.bandwidth(), is.bandwidth()));
    }

    private static double freeCores(Node node) {
        return Math.max(0, node.cores() - node.backgroundLoad());
    }

    private Optional<String> changedApplication(Application was, Application is) {
        String name = "application \"" + is.id() + "\"";
        return firstChange(
                        was.operators(),
                        is.operators(),
                        Operator::id,
                        (before, now) -> changedOperator(is.id() + "/" + now.id(), before, now))
                .or(() -> differs("priority", name, was.priority(), is.priority()))
                .or(() -> differs("maxLatency", name, was.maxLatency(), is.maxLatency()));
    }

    private Optional<String> changedOperator(String name, Operator was, Operator is) {
        return change("rate", name, was.rate(), is.rate())
                .or(() -> change("work", name, was.work(), is.work()))
                .or(() -> change("wait", name, was.waitTime(), is.waitTime()))
                .or(() -> changedCost(name, was, is))
                .or(() -> change("selectivity", name, was.selectivity(), is.selectivity()))
                .or(() -> change("parallelism", name, was.parallelism(), is.parallelism()))
                .or(() -> changedDemand(name, was.instanceDemands(), is.instanceDemands()));
    }

    private Optional<String> changedDemand(String name, Map<String, Double> was, Map<String, Double> is) {
        return Stream.concat(is.keySet().stream(), was.keySet().stream())
                .flatMap(resource -> change(
                        "demand for \"" + resource + "\"",
                        name,
                        was.getOrDefault(resource, 0.0),
                        is.getOrDefault(resource, 0.0))
                        .stream())
                .findFirst();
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

    /** For what is declared and not measured, and so has no noise. */
    private static Optional<String> differs(String field, String subject, Object was, Object is) {
        return was.equals(is) ? Optional.empty() : Optional.of("the " + field + " of " + subject + " changed");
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
