package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.InstanceResult;
import dev.slackline.Move;
import dev.slackline.NodeResult;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** A result as tables, which the terminal and the HTML report share. */
public final class ResultTables {
    private final Problem problem;
    private final Result result;
    private final Set<List<String>> parallelOperators = new HashSet<>();
    private final Map<String, Double> busyShare = new HashMap<>();
    private final double throughput;

    public ResultTables(Problem problem, Result result) {
        this.problem = problem;
        this.result = result;
        double sum = 0;
        double lastFinish = Double.MIN_NORMAL;
        for (ApplicationResult application : result.applications()) {
            sum += application.throughput();
            lastFinish = Math.max(lastFinish, application.latency());
        }
        throughput = sum;
        if (isOnePass()) {
            for (InstanceResult task : result.instances()) {
                busyShare.merge(task.node(), (task.finish() - task.start()) / lastFinish, Double::sum);
            }
        }
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                if (operator.parallelism() > 1) {
                    parallelOperators.add(List.of(application.id(), operator.id()));
                }
            }
        }
    }

    /** Each figure's name, its value and what to compare it with. */
    public Table figures() {
        Result dealt = Slackline.place(problem, Options.iterations(0).withAlgorithm("round-robin"));
        Table table = new Table("lrl");
        table.add(
                "latency",
                Units.seconds(result.latency()),
                "lower bound " + Units.seconds(result.lowerBound()) + ", round-robin " + Units.seconds(dealt.latency())
                        + (dealt.feasible() ? "" : " (not feasible)"));
        if (hasRates()) {
            table.add("mean latency", Units.seconds(result.meanLatency()), "");
            table.add("throughput", Units.rate(throughput), saturation());
            table.add("traffic", Units.scaled(result.traffic(), "B/s"), besides(dealt.traffic(), "B/s"));
        }
        if (hasRates() || result.power() > 0) {
            table.add("power", Units.scaled(result.power(), "W"), besides(dealt.power(), "W"));
        }
        if (result.energy().orElse(0) > 0) {
            table.add(
                    "energy",
                    Units.scaled(result.energy().getAsDouble(), "J"),
                    besides(dealt.energy().orElse(0), "J"));
        }
        table.add(
                "nodes used",
                Units.number(result.nodesUsed()),
                "of " + Units.number(problem.cluster().members().size()));
        return table;
    }

    /** Without rates, as in a task graph, throughput, traffic and utilization are all 0. */
    private boolean hasRates() {
        return throughput > 0;
    }

    private String saturation() {
        List<ApplicationResult> applications = result.applications();
        OptionalDouble most = applications.size() == 1 ? applications.get(0).maxThroughput() : OptionalDouble.empty();
        return most.isPresent() ? "saturates at " + Units.rate(most.getAsDouble()) : "";
    }

    private static String besides(double roundRobin, String unit) {
        return roundRobin > 0 ? "round-robin " + Units.scaled(roundRobin, unit) : "";
    }

    /** Whether a node's load is the share of one pass in which it works, rather than its utilization. */
    public boolean isOnePass() {
        return problem.timing() == Timing.EXCLUSIVE && !hasRates();
    }

    public double load(NodeResult node) {
        return isOnePass() ? busyShare.getOrDefault(node.id(), 0.0) : node.utilization();
    }

    public Table applications() {
        Table table = new Table("lrrrr", "application", "latency", "mean latency", "throughput", "saturates at");
        for (ApplicationResult application : result.applications()) {
            OptionalDouble most = application.maxThroughput();
            table.add(
                    application.id(),
                    Units.seconds(application.latency()),
                    Units.seconds(application.meanLatency()),
                    Units.rate(application.throughput()),
                    most.isPresent() ? Units.rate(most.getAsDouble()) : "-");
        }
        return table;
    }

    /** The critical path of the application with the highest latency. */
    public Table criticalPath() {
        Optional<ApplicationResult> slowest =
                result.applications().stream().max(Comparator.comparingDouble(ApplicationResult::latency));
        Map<Instance, InstanceResult> steps = new LinkedHashMap<>();
        List<Instance> path = slowest.isPresent() ? slowest.get().criticalPath() : List.of();
        Set<Instance> onPath = new HashSet<>(path);
        for (InstanceResult instance : result.instances()) {
            if (onPath.contains(instance.instance())) {
                steps.put(instance.instance(), instance);
            }
        }
        Table table = new Table("llrr", "critical path", "node", "starts at", "takes");
        for (Instance instance : path) {
            InstanceResult step = Objects.requireNonNull(steps.get(instance));
            table.add(
                    name(instance),
                    step.node(),
                    Units.seconds(step.start()),
                    Units.seconds(step.finish() - step.start()));
        }
        return table;
    }

    /** The nodes that are on, with as many of their operators as fit in so many characters. */
    public Table nodes(int width) {
        Map<String, Map<String, Integer>> held = new HashMap<>();
        result.placement()
                .assignments()
                .forEach((instance, node) -> held.computeIfAbsent(node, unused -> new LinkedHashMap<>())
                        .merge(prefix(instance) + instance.operator(), 1, Integer::sum));
        Table table = new Table("lrrl", "node", isOnePass() ? "busy" : "load", "power", "holds");
        for (NodeResult node : result.nodes()) {
            table.add(
                    node.state() == 0 ? node.id() : node.id() + " (state " + node.state() + ")",
                    Units.percent(load(node)),
                    Units.scaled(node.power(), "W"),
                    list(held.getOrDefault(node.id(), Map.of()), width));
        }
        return table;
    }

    private static String list(Map<String, Integer> instancesByOperator, int width) {
        List<String> shown = new ArrayList<>();
        int length = 0;
        for (Map.Entry<String, Integer> operator : instancesByOperator.entrySet()) {
            String item = operator.getKey() + (operator.getValue() > 1 ? " ×" + operator.getValue() : "");
            length += item.length() + 2;
            if (length > width && !shown.isEmpty()) {
                return String.join(", ", shown) + " and " + (instancesByOperator.size() - shown.size()) + " more";
            }
            shown.add(item);
        }
        return shown.isEmpty() ? "nothing" : String.join(", ", shown);
    }

    public static Table violations(Result result) {
        Table table = new Table("ll", "violation", "");
        for (Violation violation : result.violations()) {
            table.add(violation.rule(), violation.message());
        }
        return table;
    }

    /** One line about a result that is not feasible. */
    public static String firstViolation(Result result) {
        return "the placement has " + Units.count(result.violations().size(), "violation") + "; the gravest: "
                + result.violations().get(0).message();
    }

    Table moves(List<Move> moves) {
        Table table = new Table("llll", "move", "from", "to", "");
        for (Move move : moves) {
            List<String> remarks = new ArrayList<>();
            if (move.forced()) {
                remarks.add("forced");
            }
            if (move.stopFirst()) {
                remarks.add("stop it before the first move");
            }
            table.add(name(move.instance()), move.from().orElse("(new)"), move.to(), String.join(", ", remarks));
        }
        return table;
    }

    /** The shortest name that tells an instance from the others: its application and number only where needed. */
    public String name(Instance instance) {
        return prefix(instance) + nameInApplication(instance);
    }

    public String nameInApplication(Instance instance) {
        boolean parallel = parallelOperators.contains(List.of(instance.application(), instance.operator()));
        return parallel ? instance.operator() + "#" + instance.index() : instance.operator();
    }

    private String prefix(Instance instance) {
        return problem.applications().size() > 1 ? instance.application() + "/" : "";
    }
}
