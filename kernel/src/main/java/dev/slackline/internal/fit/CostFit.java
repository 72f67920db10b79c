package dev.slackline.internal.fit;

import dev.slackline.internal.graph.Flows;
import dev.slackline.model.Application;
import dev.slackline.model.Counters;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Turns counters into a problem: each application's flow first, then the costs per tuple, and then a check of the whole. */
public final class CostFit {
    /** A busiest instance that the model misses by more than this fraction is named. */
    private static final double TOLERANCE = 0.02;

    private final Problem declared;
    private final Map<String, Double> speeds = new LinkedHashMap<>();
    private final Map<String, String> groupOf = new HashMap<>();
    private final Map<String, Map<String, OperatorCounters>> applications = new LinkedHashMap<>();
    private final IdleLoad idle = new IdleLoad();
    private final List<String> notes = new ArrayList<>();

    /** {@code whole} says that every instance has a row. */
    public record Answer(Problem problem, boolean whole, List<String> notes) {}

    private CostFit(Problem declared) {
        this.declared = declared;
        for (Node group : declared.cluster().nodes()) {
            for (Node node : group.members()) {
                speeds.put(node.id(), node.speed());
                groupOf.put(node.id(), group.id());
            }
        }
        for (Application application : declared.applications()) {
            Map<String, OperatorCounters> operators = new LinkedHashMap<>();
            application.operators().forEach(o -> operators.put(o.id(), new OperatorCounters(application, o, notes)));
            applications.put(application.id(), operators);
        }
    }

    public static Answer fit(Problem problem, List<Counters> counters) {
        if (problem.timing() == Timing.EXCLUSIVE) {
            throw new InvalidInputException(
                    "problem", "counters measure a steady flow, so its timing must be pipelined");
        }
        if (counters.isEmpty()) {
            throw new InvalidInputException("counters", "there are none; give a row for each instance");
        }
        return new CostFit(problem).fit(counters);
    }

    private Answer fit(List<Counters> rows) {
        for (Counters row : rows) {
            countersOf(row.instance()).add(row, find(speeds, "node", row.node(), row.instance()));
        }
        Problem fitted = declared.toBuilder()
                .applications(declared.applications().stream().map(this::fit).toList())
                .build();
        List<OperatorCounters> operators = applications.values().stream()
                .flatMap(application -> application.values().stream())
                .toList();
        Problem problem = idle.appliedTo(fitted, operators.stream().allMatch(OperatorCounters::isComplete));
        int instances =
                operators.stream().mapToInt(each -> each.operator.parallelism()).sum();
        return new Answer(problem, rows.size() == instances, List.copyOf(notes));
    }

    private Application fit(Application application) {
        Map<String, OperatorCounters> operators = find(applications, "application", application.id(), application);
        Set<String> fed = application.streams().stream()
                .filter(s -> !s.feedback())
                .map(Stream::to)
                .collect(Collectors.toSet());
        operators.forEach((id, measured) -> measured.validate(!fed.contains(id)));
        Application flowing = new FlowFit(id -> find(operators, "operator", id, application)).fit(application);
        UnaryOperator<Operator> costed = o -> withCosts(o, find(operators, "operator", o.id(), application));
        Application fitted = flowing.toBuilder()
                .operators(flowing.operators().stream().map(costed).toList())
                .build();
        Map<String, double[]> rates = Flows.ratesOf(fitted);
        for (Operator operator : fitted.operators()) {
            checkBusiest(
                    operator,
                    Objects.requireNonNull(rates.get(operator.id())),
                    find(operators, "operator", operator.id(), application));
        }
        return fitted;
    }

    private Operator withCosts(Operator operator, OperatorCounters measured) {
        List<Counters> rows = measured.usable();
        if (rows.isEmpty()) {
            return operator;
        }
        Operator.Builder fitted = operator.toBuilder();
        long withState = rows.stream().filter(row -> row.stateBytes() >= 0).count();
        if (withState == operator.parallelism()) {
            fitted.state(0)
                    .totalState(rows.stream().mapToDouble(Counters::stateBytes).sum());
        } else if (withState > 0) {
            measured.noteOn(row -> !(row.stateBytes() >= 0), "no size of the state", "its state is kept");
        }
        double cpu = measured.perSecond(measured::cpuSeconds);
        if (!(measured.tupleRate() > 0)) {
            if (cpu > 0) {
                rows.forEach(row -> idle.add(row.node(), measured.cpuSeconds(row) / row.seconds()));
            }
            measured.note("it saw no tuples; its rate and costs are kept"
                    + (cpu > 0
                            ? String.format(
                                    Locale.ROOT, ", and its %.3g cores count as backgroundLoad of its nodes", cpu)
                            : ""));
        } else if (Double.isNaN(cpu)) {
            measured.note("its busy time is not known; its costs are kept");
        } else {
            setWork(fitted, measured);
            double waiting = measured.perSecond(row -> row.busySeconds() - measured.cpuSeconds(row));
            if (operator.concurrency() > 1) {
                measured.note("busy time does not show the wait of concurrent tuples; its wait is kept");
            } else if (Double.isNaN(waiting)) {
                measured.noteOn(row -> Double.isNaN(row.busySeconds()), "no busy time", "its wait is kept");
            } else if (rows.stream().anyMatch(row -> row.cpuSeconds() >= 0)) {
                fitted.wait(Math.max(0, waiting) / measured.tupleRate());
            }
        }
        return fitted.build();
    }

    /** Instances on a node that {@code costs} names measure that cost, and the others measure {@code work}. */
    private void setWork(Operator.Builder fitted, OperatorCounters measured) {
        Map<Optional<String>, List<Counters>> byCost = measured.usable().stream()
                .collect(Collectors.groupingBy(
                        row -> costKey(measured.operator, row), LinkedHashMap::new, Collectors.toList()));
        byCost.forEach((key, rows) -> {
            double tuples = 0;
            double cost = 0;
            for (Counters row : rows) {
                tuples += measured.tuples(row) / row.seconds();
                cost += (key.isPresent() ? measured.cpuSeconds(row) : measured.work(row)) / row.seconds();
            }
            if (tuples > 0 && key.isPresent()) {
                fitted.cost(key.get(), cost / tuples);
            } else if (tuples > 0) {
                fitted.work(cost / tuples);
            }
        });
    }

    /** The entry of {@code costs} that holds on an instance's node: its own, or else its group's. */
    private Optional<String> costKey(Operator operator, Counters row) {
        Map<String, Double> costs = operator.costs();
        return costs.isEmpty()
                ? Optional.empty()
                : Optional.of(row.node())
                        .filter(costs::containsKey)
                        .or(() -> Optional.ofNullable(groupOf.get(row.node())).filter(costs::containsKey));
    }

    /** Skew that no field can express, as behind a {@code forward} stream, shows here. */
    private void checkBusiest(Operator fitted, double[] rates, OperatorCounters measured) {
        double busiest = 0;
        double modelled = 0;
        for (Counters row : measured.usable()) {
            Double cost = costKey(fitted, row).map(fitted.costs()::get).orElse(null);
            double service = cost == null ? fitted.work() / measured.speed(row) : cost;
            busiest = Math.max(busiest, measured.cpuSeconds(row) / row.seconds());
            modelled = Math.max(modelled, rates[row.instance().index()] * service);
        }
        if (measured.hasRate() && Math.abs(modelled - busiest) > TOLERANCE * busiest) {
            measured.note(String.format(
                    Locale.ROOT,
                    "its busiest instance used %.3g cores, but has %.3g in the model, whose groupings cannot give that skew",
                    busiest,
                    modelled));
        }
    }

    private OperatorCounters countersOf(Instance instance) {
        return find(
                find(applications, "application", instance.application(), instance),
                "operator",
                instance.operator(),
                instance);
    }

    private static <T> T find(Map<String, T> known, String kind, String id, Object place) {
        T found = known.get(id);
        if (found == null) {
            throw InvalidInputException.unknown(place.toString(), kind, id, known.keySet());
        }
        return found;
    }
}
