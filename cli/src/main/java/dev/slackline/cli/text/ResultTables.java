package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.InstanceResult;
import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.Violation;
import dev.slackline.datasets.format.ListedMove;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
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
    private final ServiceLevels levels;

    public ResultTables(Problem problem, Result result) {
        this.problem = problem;
        this.result = result;
        levels = new ServiceLevels(problem);
        double lastFinish = Double.MIN_NORMAL;
        for (ApplicationResult application : result.applications()) {

            lastFinish = Math.max(lastFinish, application.latency());
        }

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
        return FigureTable.of(problem, result);
    }

    /** Whether a node's load is the share of one pass in which it works, rather than its utilization. */
    public boolean isOnePass() {
        return problem.timing() == Timing.EXCLUSIVE && FigureTable.throughput(result) == 0;
    }

    public double load(NodeResult node) {
        return isOnePass() ? busyShare.getOrDefault(node.id(), 0.0) : node.utilization();
    }
    /** The applications, the nearest to its limit first. */
    public List<ApplicationResult> worstFirst() {
        return levels.worstFirst(result);
    }

    /** The worst first. */
    public Table applications() {
        Table table = new Table(
                "lrrrrl", "application", "latency", "of its limit", "throughput", "saturates at", "bottleneck");
        for (ApplicationResult application : levels.worstFirst(result)) {
            OptionalDouble most = application.maxThroughput();
            table.add(
                    application.id(),
                    Units.seconds(application.latency()),
                    levels.standing(application),
                    Units.rate(application.throughput()),
                    most.isPresent() ? Units.rate(most.getAsDouble()) : "-",
                    bottleneck(application));
        }
        return table;
    }

    static String bottleneck(ApplicationResult application) {
        return application
                .bottleneck()
                .map(found -> found + " at " + Units.percent(found.share()))
                .orElse("-");
    }

    /** The critical path of the worst application. */
    public Table criticalPath() {
        Optional<ApplicationResult> worst = levels.worstFirst(result).stream().findFirst();
        Map<Instance, InstanceResult> steps = new LinkedHashMap<>();
        List<Instance> path = worst.isPresent() ? worst.get().criticalPath() : List.of();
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
        Map<String, Node> declared = new HashMap<>();
        problem.cluster().members().forEach(node -> declared.put(node.id(), node));
        boolean draws = result.power() > 0;
        Table table = new Table("lrrl", "node", isOnePass() ? "busy" : "load", draws ? "power" : "", "holds");
        for (NodeResult node : result.nodes()) {
            table.add(
                    node.state() == 0 ? node.id() : node.id() + " (state " + node.state() + ")",
                    Units.percent(load(node)),
                    draws ? Units.scaled(node.power(), "W") : "",
                    background(Objects.requireNonNull(declared.get(node.id())))
                            + list(held.getOrDefault(node.id(), Map.of()), width));
        }
        return table;
    }

    private static String background(Node node) {
        return node.backgroundLoad() > 0
                ? "(" + Units.percent(node.backgroundLoad() / node.cores()) + " is background) "
                : "";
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
        return violations(result.violations());
    }

    public static Table violations(List<Violation> violations) {
        Table table = new Table("ll", "violation", "");
        for (Violation violation : violations) {
            table.add(violation.rule() + (violation.hard() ? "" : " (soft)"), violation.message());
        }
        return table;
    }

    /** One line about a result that is not feasible. */
    public static String firstViolation(Result result) {
        return "the placement has " + Units.count(result.violations().size(), "violation") + "; the gravest: "
                + result.violations().get(0).message();
    }

    public Table moves(List<ListedMove> moves) {
        Table table = new Table("llll", "move", "from", "to", "for");
        for (ListedMove move : moves) {
            String remark = move.stopFirst() ? "; stop it before the first move" : "";
            table.add(
                    name(move.instance()),
                    move.from().orElse("(new)"),
                    move.to().orElse("(stops)"),
                    move.purpose() + remark);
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
