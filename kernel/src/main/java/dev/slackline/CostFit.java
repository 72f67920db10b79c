package dev.slackline;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Turns counters into a problem: each application's flow first, then the costs per tuple, and then a check of the whole. */
final class CostFit {
    /** A busiest instance that the model misses by more than this fraction is named. */
    private static final double TOLERANCE = 0.02;

    private final Problem declared;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, String> groupOf = new HashMap<>();
    private final Map<String, Map<String, OperatorCounters>> applications = new LinkedHashMap<>();
    private final Map<String, Double> background = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    private CostFit(Problem declared) {
        this.declared = declared;
        for (Node group : declared.cluster().nodes()) {
            for (Node node : group.members()) {
                nodes.put(node.id(), node);
                groupOf.put(node.id(), group.id());
            }
        }
        for (Application application : declared.applications()) {
            Map<String, OperatorCounters> operators = new LinkedHashMap<>();
            application.operators().forEach(o -> operators.put(o.id(), new OperatorCounters(application, o, notes)));
            applications.put(application.id(), operators);
        }
    }

    static MeasuredProblem measure(Problem problem, List<Counters> counters) {
        if (problem.timing() == Timing.EXCLUSIVE) {
            throw new InvalidInputException(
                    "problem", "counters measure a steady flow, so its timing must be pipelined");
        }
        if (counters.isEmpty()) {
            throw new InvalidInputException("counters", "there are none; give a row for each instance");
        }
        return new CostFit(problem).fit(counters);
    }

    private MeasuredProblem fit(List<Counters> rows) {
        for (Counters row : rows) {
            find(nodes, "node", row.node(), row.instance());
            countersOf(row.instance()).add(row);
        }
        Problem problem = withBackground(declared.toBuilder()
                .applications(declared.applications().stream().map(this::fit).toList())
                .build());
        Placement.Builder placement = Placement.builder();
        boolean whole = true;
        for (Application application : declared.applications()) {
            for (Operator operator : application.operators()) {
                for (int index = 0; index < operator.parallelism(); index++) {
                    Instance instance = Instance.of(application.id(), operator.id(), index);
                    Counters row = countersOf(instance).row(index);
                    // Any node will do for the check, since no instance's CPU time depends on where another is.
                    placement.assign(instance, row == null ? rows.get(0).node() : row.node());
                    whole &= row != null;
                }
            }
        }
        Result running = Slackline.evaluate(problem, placement.build());
        checkBusiest(running);
        return new MeasuredProblem(problem, whole ? Optional.of(running) : Optional.empty(), notes);
    }

    private Application fit(Application application) {
        Map<String, OperatorCounters> operators = find(applications, "application", application.id(), application);
        Set<String> fed = application.streams().stream()
                .filter(s -> !s.feedback())
                .map(Stream::to)
                .collect(Collectors.toSet());
        operators.forEach((id, measured) -> measured.validate(!fed.contains(id)));
        Application flowing =
                new FlowFit(id -> find(operators, "operator", id, application), this::node).fit(application);
        UnaryOperator<Operator> costed = o -> withCosts(o, find(operators, "operator", o.id(), application));
        return flowing.toBuilder()
                .operators(flowing.operators().stream().map(costed).toList())
                .build();
    }

    private Operator withCosts(Operator operator, OperatorCounters measured) {
        List<Counters> rows = measured.usable();
        if (rows.isEmpty()) {
            return operator;
        }
        Operator.Builder fitted = operator.toBuilder();
        double state = rows.stream().mapToDouble(Counters::stateBytes).sum();
        if (state >= 0 && rows.size() == operator.parallelism()) {
            fitted.state(0).totalState(state);
        }
        double cpu = measured.perSecond(measured::cpuSeconds);
        if (!(measured.tupleRate() > 0)) {
            if (cpu > 0) {
                rows.forEach(
                        row -> background.merge(row.node(), measured.cpuSeconds(row) / row.seconds(), Double::sum));
            }
            measured.note("it saw no tuples; its rate and costs are kept"
                    + (cpu > 0
                            ? String.format(
                                    Locale.ROOT,
                                    ", and its %.3g cores are added to the backgroundLoad of its nodes",
                                    cpu)
                            : ""));
        } else if (Double.isNaN(cpu)) {
            measured.note("its busy time is not known; its costs are kept");
        } else {
            setWork(fitted, measured);
            double waiting = measured.perSecond(row -> row.busySeconds() - row.cpuSeconds());
            if (operator.concurrency() > 1) {
                measured.note("busy time does not show the wait of concurrent tuples; its wait is kept");
            } else if (!Double.isNaN(waiting)) {
                fitted.wait(Math.max(0, waiting) / measured.tupleRate());
            }
        }
        return fitted.build();
    }

    /** Instances on a node that {@code costs} names measure that cost, and the others measure {@code work}. */
    private void setWork(Operator.Builder fitted, OperatorCounters measured) {
        Map<String, Double> costs = measured.operator.costs();
        Map<Optional<String>, List<Counters>> byCost = new LinkedHashMap<>();
        for (Counters row : measured.usable()) {
            Optional<String> key = Optional.of(row.node())
                    .filter(costs::containsKey)
                    .or(() -> Optional.ofNullable(groupOf.get(row.node())).filter(costs::containsKey));
            byCost.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
        }
        byCost.forEach((key, rows) -> {
            double tuples = 0;
            double cost = 0;
            for (Counters row : rows) {
                tuples += measured.tuples(row) / row.seconds();
                cost += measured.cpuSeconds(row)
                        / row.seconds()
                        * (key.isPresent() ? 1 : node(row.node()).speed());
            }
            if (tuples > 0 && key.isPresent()) {
                fitted.cost(key.get(), cost / tuples);
            } else if (tuples > 0) {
                fitted.work(cost / tuples);
            }
        });
    }

    private Problem withBackground(Problem problem) {
        Map<String, Consumer<Node.Builder>> changes = new LinkedHashMap<>();
        background.forEach((id, cores) -> {
            if (cores > 0) {
                changes.put(id, builder -> builder.backgroundLoad(node(id).backgroundLoad() + cores));
            }
        });
        return problem.withNodes(changes);
    }

    /** Skew that no field can express, as behind a {@code forward} stream, shows here. */
    private void checkBusiest(Result running) {
        Map<OperatorCounters, Double> modelled = new LinkedHashMap<>();
        running.instances().forEach(row -> modelled.merge(countersOf(row.instance()), row.busy(), Math::max));
        modelled.forEach((measured, cores) -> {
            double busiest = measured.usable().stream()
                    .mapToDouble(row -> measured.cpuSeconds(row) / row.seconds())
                    .max()
                    .orElse(0);
            if (measured.hasRate() && Math.abs(cores - busiest) > TOLERANCE * busiest) {
                measured.note(String.format(
                        Locale.ROOT,
                        "its busiest instance used %.3g cores, but has %.3g in the model, whose groupings cannot give that skew",
                        busiest,
                        cores));
            }
        });
    }

    private OperatorCounters countersOf(Instance instance) {
        return find(
                find(applications, "application", instance.application(), instance),
                "operator",
                instance.operator(),
                instance);
    }

    private Node node(String id) {
        return find(nodes, "node", id, "cluster");
    }

    private static <T> T find(Map<String, T> known, String kind, String id, Object place) {
        T found = known.get(id);
        if (found == null) {
            throw InvalidInputException.unknown(place.toString(), kind, id, known.keySet());
        }
        return found;
    }
}
