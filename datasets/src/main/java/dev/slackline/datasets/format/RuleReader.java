package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the {@code rules} of a problem file. Each name in them is checked against the rest of the problem. */
final class RuleReader {
    static final Keys RULE = Keys.only(
            "rule",
            "name kind? weight? measure select? others? scope? limit? amount? costs? costsByInstance? resource?");

    private static final String DEMAND = "demand:";
    private static final double LARGEST = 1e100;

    /** By measure: the fields that it takes beyond those of every rule. */
    private static final Map<String, List<String>> FIELDS = new TreeMap<>(Map.of(
            "cost", List.of("select", "costs", "costsByInstance"),
            "sumOver", List.of("select", "scope", "limit", "amount"),
            "nodesOver", List.of("select", "limit"),
            "spread", List.of("select", "scope", "limit"),
            "together", List.of("select", "others", "scope"),
            "apart", List.of("select", "others", "scope"),
            "near", List.of("select", "others", "scope"),
            "heldDuringMoves", List.of("resource")));

    private final Problem problem;
    private final Map<String, Application> applications = new LinkedHashMap<>();

    private final Map<String, String> groupOf;

    private final Set<String> places;
    private final Set<String> labels = new LinkedHashSet<>();
    private final Set<String> resources = new LinkedHashSet<>();

    /** An amount that follows the operator, whatever its parallelism: {@code instances}, {@code state} or {@code demand:NAME}. */
    record NamedAmount(String name) implements ToDoubleFunction<Operator> {
        static List<String> namesFor(List<Operator> operators) {
            Stream<String> demands =
                    operators.stream().flatMap(operator -> operator.instanceDemands().keySet().stream());
            return Stream.concat(
                            Stream.of("instances", "state"), demands.distinct().map(DEMAND::concat))
                    .toList();
        }

        @Override
        public double applyAsDouble(Operator operator) {
            if (name.startsWith(DEMAND)) {
                return operator.instanceDemands().getOrDefault(name.substring(DEMAND.length()), 0.0);
            }
            return name.equals("state") ? operator.instanceState() : 1;
        }
    }

    private RuleReader(Problem problem) {
        this.problem = problem;
        problem.applications().forEach(application -> applications.put(application.id(), application));
        groupOf = CostsByPlace.groupsOf(problem.cluster());
        places = CostsByPlace.placesOf(problem.cluster());
        for (Node entry : problem.cluster().nodes()) {

            labels.addAll(entry.labels());
            resources.addAll(entry.resources().keySet());
        }
    }

    /** Returns the problem with the rules. */
    static Problem withRules(Problem problem, List<Fields> rules) {
        if (rules.isEmpty()) {
            return problem;
        }
        RuleReader reader = new RuleReader(problem);
        Problem.Builder ruled = problem.toBuilder();
        Set<String> names = new HashSet<>();
        for (Fields fields : rules) {
            String name = fields.get("name").string();
            try {
                if (!names.add(name)) {
                    throw fields.get("name").refuse("an earlier rule has this name too");
                }
                ruled.rule(reader.rule(name, fields));
            } catch (InvalidInputException refusal) {
                String line = Lines.hasLine(refusal)
                        ? refusal.place()
                        : Lines.refuse(fields.line(), "").place();
                throw new InvalidInputException(line + ", rule " + Lines.quote(name), refusal.reason());
            }
        }
        return ruled.build();
    }

    private UserRule rule(String name, Fields fields) {
        String kind = fields.find("kind")
                .map(value -> value.choice(new String[] {"hard", "soft", "figure"}))
                .orElse("hard");
        Optional<Value> weight = fields.find("weight");
        if (weight.isPresent() && !kind.equals("soft")) {
            throw weight.get().refuse("only a rule of the kind \"soft\" has a weight");
        }
        Measure measure = measure(fields);
        return switch (kind) {
            case "soft" -> UserRule.soft(name, weight.map(RuleReader::amount).orElse(1.0), measure);
            case "figure" -> UserRule.figure(name, measure);
            default -> UserRule.hard(name, measure);
        };
    }

    private Measure measure(Fields fields) {
        String measure = fields.get("measure").choice(FIELDS.keySet().toArray(String[]::new));
        List<String> taken = FIELDS.getOrDefault(measure, List.of());
        for (String key :
                RULE.names().subList(RULE.positionOf("select"), RULE.names().size())) {
            if (!taken.contains(key) && fields.find(key).isPresent()) {
                throw fields.get(key).refuse(measure + " has no " + key + "; it takes " + String.join(", ", taken));
            }
        }
        Selection selection = fields.find("select").map(this::selection).orElse(Selection.all());
        Scope scope = fields.find("scope").map(this::scope).orElse(Scope.NODE);
        return switch (measure) {
            case "cost" -> Measures.cost(selection, costs(fields));
            case "sumOver" ->
                Measures.sumOver(
                        amount(fields.get("limit")),
                        scope,
                        selection,
                        fields.find("amount").map(this::amounts).orElse(new NamedAmount("instances")));
            case "nodesOver" -> Measures.nodesOver(fields.get("limit").integer(), selection);
            case "spread" -> Measures.spread(fields.get("limit").integer(), scope, selection);
            case "together" -> Measures.together(scope, selection, selection(fields.get("others")));
            case "apart" -> Measures.apart(scope, selection, selection(fields.get("others")));
            case "near" -> Measures.near(scope, selection, selection(fields.get("others")));
            default ->
                Measures.heldDuringMoves(known(
                        fields.get("resource"),
                        "resource",
                        fields.get("resource").string(),
                        resources));
        };
    }

    /** By application: its operators, or none for all of them. */
    private Selection selection(Value value) {
        if (value.kind() == Value.Kind.TEXT && value.string().equals("all")) {
            return Selection.all();
        }
        Map<String, Set<String>> chosen = new HashMap<>();
        for (Value entry : value.entries()) {
            Set<String> operators = operatorsOf(entry);
            entry.items().forEach(item -> known(item, "operator", item.string(), operators));
            chosen.put(entry.name(), Set.copyOf(entry.strings()));
        }
        if (chosen.keySet().stream()
                .allMatch(id ->
                        Objects.requireNonNull(applications.get(id)).operators().isEmpty())) {
            throw value.refuse(value.name() + " selects no instance");
        }
        return Selection.where((application, operator) -> {
            Set<String> operators = chosen.get(application.id());
            return operators != null && (operators.isEmpty() || operators.contains(operator.id()));
        });
    }

    /** Of the application that an entry is named after. */
    private Set<String> operatorsOf(Value entry) {
        Application application = applications.get(known(entry, "application", entry.name(), applications.keySet()));
        return Objects.requireNonNull(application).operators().stream()
                .map(Operator::id)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Scope scope(Value value) {
        String[] parts = value.string().split(":", 2);
        String[] forms = parts.length == 1 ? new String[] {"node", "rack"} : new String[] {"label", "labelPrefix"};
        String form = Arrays.stream(forms)
                .filter(parts[0].strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> value.mustBe("node, rack, label:LABEL or labelPrefix:PREFIX"));
        if (form.equals("labelPrefix") && labels.stream().noneMatch(label -> label.startsWith(parts[1]))) {
            throw value.refuse("no node has a label that starts with " + Lines.quote(parts[1]));
        }
        return switch (form) {
            case "node" -> Scope.NODE;
            case "rack" -> Scope.RACK;
            case "label" -> Scope.labelled(known(value, "label", parts[1], labels));
            default -> Scope.byLabelPrefix(parts[1]);
        };
    }

    /** A name, or a table by operator id. */
    private ToDoubleFunction<Operator> amounts(Value value) {
        if (value.kind() != Value.Kind.OBJECT) {
            return new NamedAmount(known(
                    value,
                    "amount",
                    value.string(),
                    NamedAmount.namesFor(operators().toList())));
        }
        Map<String, Double> table =
                numbers(value, "operator", operators().map(Operator::id).collect(Collectors.toSet()));
        return operator -> table.getOrDefault(operator.id(), 0.0);
    }

    private Stream<Operator> operators() {
        return problem.applications().stream().flatMap(application -> application.operators().stream());
    }

    private ToDoubleBiFunction<Instance, Node> costs(Fields fields) {
        Optional<Value> table = fields.find("costsByInstance");
        if (table.isEmpty()) {
            return costsByPlace(fields.get("costs"));
        }
        CostsByPlace usual = fields.find("costs").map(this::costsByPlace).orElse(new CostsByPlace(Map.of(), groupOf));
        Map<List<String>, List<CostsByPlace>> own = new HashMap<>();
        for (Value application : table.get().entries()) {
            Set<String> operators = operatorsOf(application);
            for (Value operator : application.entries()) {
                if (operator.items().isEmpty()) {
                    throw operator.mustBe("a list that is not empty");
                }
                own.put(
                        List.of(application.name(), known(operator, "operator", operator.name(), operators)),
                        operator.items().stream().map(this::costsByPlace).toList());
            }
        }
        return (instance, node) -> {
            List<CostsByPlace> rows =
                    own.getOrDefault(List.of(instance.application(), instance.operator()), List.of(usual));
            return rows.get(instance.index() % rows.size()).applyAsDouble(instance, node);
        };
    }

    private CostsByPlace costsByPlace(Value value) {
        return new CostsByPlace(numbers(value, "node, group or rack", places), groupOf);
    }

    private static Map<String, Double> numbers(Value object, String kind, Collection<String> names) {
        Map<String, Double> numbers = new LinkedHashMap<>();
        object.entries().forEach(entry -> numbers.put(known(entry, kind, entry.name(), names), amount(entry)));
        return numbers;
    }

    private static double amount(Value value) {
        if (value.number() < 0 || value.number() > LARGEST) {
            throw value.mustBe("from 0 to 1e100");
        }
        return value.number();
    }

    private static String known(Value where, String kind, String name, Collection<String> names) {
        if (!names.contains(name)) {
            throw Lines.unknown(where.line(), kind, name, names);
        }
        return name;
    }
}
