package dev.slackline.simulator;

import dev.slackline.datasets.text.Lines;
import dev.slackline.model.Application;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what the names in a trace mean in a problem. Letter case matters only where it tells two names apart. */
final class NameResolver {
    private final Map<String, Set<String>> operatorsByApplication = new LinkedHashMap<>();
    private final Map<String, List<String>> applicationsByOperator = new LinkedHashMap<>();
    private final Map<String, List<String>> membersByNode = new LinkedHashMap<>();

    private final Problem problem;

    private NameResolver(Problem problem) {
        this.problem = problem;
        for (Application application : problem.applications()) {
            Set<String> operators = new LinkedHashSet<>();
            operatorsByApplication.put(application.id(), operators);
            for (Operator operator : application.operators()) {
                operators.add(operator.id());
                applicationsByOperator
                        .computeIfAbsent(operator.id(), unused -> new ArrayList<>())
                        .add(application.id());
            }
        }
        for (Node declared : problem.cluster().nodes()) {
            List<String> members = declared.members().stream().map(Node::id).toList();
            membersByNode.put(declared.id(), members);
            members.forEach(member -> membersByNode.put(member, List.of(member)));
        }
    }

    /** The changes of a trace in the problem's own spelling, each with its application, or for a single node. */
    static List<Change> resolve(Trace trace, Problem problem) {
        NameResolver names = new NameResolver(problem);
        List<Change> resolved = new ArrayList<>();
        for (Change change : trace.changes()) {
            if (change instanceof Change.Rate total && total.operator().isEmpty()) {
                resolved.addAll(names.split(total));
            } else if (change instanceof Change.Rate rate) {
                resolved.add(names.resolve(rate));
            } else if (change instanceof Change.Outage outage) {
                String node = find("node", outage.node(), names.membersByNode.keySet(), outage);
                for (String member : names.membersByNode.getOrDefault(node, List.of())) {
                    resolved.add(new Change.Outage(outage.time(), outage.place(), member, outage.down()));
                }
            }
        }
        return resolved;
    }

    private Change resolve(Change.Rate rate) {
        String application = rate.application().isEmpty()
                ? onlyApplicationOf(rate)
                : find("application", rate.application(), operatorsByApplication.keySet(), rate);
        String operator =
                find("operator", rate.operator(), operatorsByApplication.getOrDefault(application, Set.of()), rate);
        return new Change.Rate(rate.time(), rate.place(), application, operator, rate.rate());
    }

    /** Divides a rate among the sources of its application, or of all, in proportion to their declared rates. */
    private List<Change> split(Change.Rate total) {
        String only = total.application().isEmpty()
                ? ""
                : find("application", total.application(), operatorsByApplication.keySet(), total);
        List<Application> applications = problem.applications().stream()
                .filter(application -> only.isEmpty() || application.id().equals(only))
                .toList();
        double declared = applications.stream()
                .flatMap(application -> application.operators().stream())
                .mapToDouble(Operator::rate)
                .sum();
        if (declared == 0) {
            throw new InvalidInputException(
                    total.place(),
                    "no operator has a rate to scale to this value; give the sources one, or add a column \"operator\"");
        }
        return applications.stream()
                .flatMap(application -> application.operators().stream()
                        .filter(source -> source.rate() > 0)
                        .<Change>map(source -> new Change.Rate(
                                total.time(),
                                total.place(),
                                application.id(),
                                source.id(),
                                source.rate() / declared * total.rate())))
                .toList();
    }

    private String onlyApplicationOf(Change.Rate rate) {
        String operator = find("operator", rate.operator(), applicationsByOperator.keySet(), rate);
        List<String> owners = applicationsByOperator.getOrDefault(operator, List.of());
        if (owners.size() > 1) {
            throw new InvalidInputException(
                    rate.place(),
                    "name the application: an operator " + Lines.quote(operator) + " is in both "
                            + Lines.quote(owners.get(0)) + " and " + Lines.quote(owners.get(1)));
        }
        return owners.get(0);
    }

    private static String find(String kind, String name, Set<String> known, Change change) {
        if (known.contains(name)) {
            return name;
        }
        List<String> alike = known.stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() == 1) {
            return alike.get(0);
        }
        throw InvalidInputException.unknown(change.place(), kind, name, known);
    }
}
