package dev.slackline.datasets.format;

import dev.slackline.datasets.format.RuleReader.NamedAmount;
import dev.slackline.internal.measure.HeldDuringMoves;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.Near;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives a rule the fields that it has in a problem file. What it reads from Java functions of operators and nodes is tabulated. */
final class RuleWriter {
    private final Problem problem;
    private final UserRule rule;
    private final Map<String, Object> fields = new LinkedHashMap<>();

    private RuleWriter(Problem problem, UserRule rule) {
        this.problem = problem;
        this.rule = rule;
    }

    /**
     * Leaves out a limit on nodes that the problem no longer has, as after sizing, since a file may not name those.
     *
     * @throws InvalidInputException if a rule has no form in a file
     */
    static List<Map<String, Object>> of(Problem problem) {
        return problem.rules().stream()
                .filter(rule -> !limitsNoNode(problem, rule.measure()))
                .map(rule -> fields(problem, rule))
                .toList();
    }

    private static boolean limitsNoNode(Problem problem, Measure measure) {
        if (measure instanceof HeldDuringMoves held) {
            return problem.cluster().nodes().stream()
                    .noneMatch(node -> node.resources().containsKey(held.resource()));
        }
        return (measure instanceof SumOver sum && isEmpty(problem, sum.scope()))
                || (measure instanceof Pairs pairs && pairs.sharing() && isEmpty(problem, pairs.scope()));
    }

    private static boolean isEmpty(Problem problem, Scope scope) {
        return problem.cluster().nodes().stream()
                .allMatch(node -> scope.placeOf(node).isEmpty());
    }

    static Map<String, Object> fields(Problem problem, UserRule rule) {
        RuleWriter writer = new RuleWriter(problem, rule);
        writer.fields.put("name", rule.name());
        if (rule.kind() != UserRule.Kind.HARD) {
            writer.fields.put("kind", rule.kind().name().toLowerCase(Locale.ROOT));
        }
        if (rule.weight() != 1) {
            writer.fields.put("weight", rule.weight());
        }
        writer.measure(rule.measure());
        return writer.fields;
    }

    private void measure(Measure measure) {
        if (measure instanceof InstanceCosts costs) {
            begin("cost", costs.selection(), Scope.NODE);
            costs(costs);
        } else if (measure instanceof SumOver sum) {
            begin("sumOver", sum.selection(), sum.scope());
            fields.put("limit", sum.limit());
            fields.put("amount", sum.amount() instanceof NamedAmount named ? named.name() : amounts(sum));
        } else if (measure instanceof NodesOver nodes) {
            begin("nodesOver", nodes.selection(), Scope.NODE);
            fields.put("limit", nodes.limit());
        } else if (measure instanceof Spread spread) {
            begin("spread", spread.selection(), spread.scope());
            fields.put("limit", spread.least());
        } else if (measure instanceof Pairs pairs) {
            begin(pairs.sharing() ? "apart" : "together", pairs.some(), pairs.scope());
            fields.put("others", selection(pairs.others()));
        } else if (measure instanceof Near near) {
            begin("near", near.some(), near.scope());
            fields.put("others", selection(near.others()));
        } else if (measure instanceof HeldDuringMoves held) {
            begin("heldDuringMoves", Selection.all(), Scope.NODE);
            fields.put("resource", held.resource());
        } else {
            throw refusal("that is a Java function");
        }
    }

    private void begin(String measure, Selection selection, Scope scope) {
        if (isEmpty(problem, scope)) {
            throw refusal("whose scope has no node");
        }
        fields.put("measure", measure);
        if (!selection.equals(Selection.all())) {
            fields.put("select", selection(selection));
        }
        if (!scope.equals(Scope.NODE)) {
            fields.put("scope", scope.toString());
        }
    }

    private Object selection(Selection selection) {
        if (selection.equals(Selection.all())) {
            return "all";
        }
        Map<String, List<String>> chosen = new LinkedHashMap<>();
        for (Application application : problem.applications()) {
            List<String> ids =
                    selected(application, selection).stream().map(Operator::id).toList();
            if (!ids.isEmpty()) {
                chosen.put(
                        application.id(), ids.size() == application.operators().size() ? List.of() : ids);
            }
        }
        if (chosen.isEmpty()) {
            throw refusal("that selects nothing");
        }
        return chosen;
    }

    private static List<Operator> selected(Application application, Selection selection) {
        return application.operators().stream()
                .filter(operator -> selection.includes(application, operator))
                .toList();
    }

    /** The usual functions get their names, so that the amounts follow a change of parallelism. */
    private Object amounts(SumOver sum) {
        List<Operator> operators = problem.applications().stream()
                .flatMap(application -> selected(application, sum.selection()).stream())
                .toList();
        for (String name : NamedAmount.namesFor(operators)) {
            NamedAmount named = new NamedAmount(name);
            if (operators.stream()
                    .allMatch(each -> named.applyAsDouble(each) == sum.amount().applyAsDouble(each))) {
                return name;
            }
        }
        Map<String, Double> table = new LinkedHashMap<>();
        for (Operator operator : operators) {
            double amount = sum.amount().applyAsDouble(operator);
            if (table.computeIfAbsent(operator.id(), id -> amount) != amount) {
                throw refusal("whose Java function gives two operators of one id different amounts");
            }
        }
        return table;
    }

    private void costs(InstanceCosts costs) {
        if (costs.cost() instanceof CostsByPlace byPlace) {
            fields.put("costs", byPlace.restatedFor(problem.cluster()));
            return;
        }
        Map<String, Map<String, List<Map<String, Double>>>> table = new LinkedHashMap<>();
        for (Instance instance : costs.selection().instances(problem)) {
            Map<String, Double> row = new LinkedHashMap<>();
            for (Node node : problem.cluster().members()) {
                row.put(node.id(), costs.cost().applyAsDouble(instance, node));
            }
            table.computeIfAbsent(instance.application(), id -> new LinkedHashMap<>())
                    .computeIfAbsent(instance.operator(), id -> new ArrayList<>())
                    .add(row);
        }
        table.values()
                .forEach(operators -> operators.replaceAll(
                        (id, rows) -> rows.stream().distinct().count() == 1 ? rows.subList(0, 1) : rows));
        fields.put("costsByInstance", table);
    }

    private InvalidInputException refusal(String which) {
        return new InvalidInputException(
                rule.toString(), "a problem file cannot hold a rule " + which + "; write the problem without it");
    }
}
