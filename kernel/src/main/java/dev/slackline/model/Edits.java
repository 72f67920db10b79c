package dev.slackline.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Copies of a problem with one part changed. */
final class Edits {
    private Edits() {}

    static Problem changeOperator(
            Problem problem, String applicationId, String operatorId, Consumer<Operator.Builder> change) {
        List<Application> applications = new ArrayList<>(problem.applications());
        List<String> applicationIds = applications.stream().map(Application::id).toList();
        int at = applicationIds.indexOf(applicationId);
        if (at < 0) {
            throw InvalidInputException.unknown("problem", "application", applicationId, applicationIds);
        }
        Application.Builder application = applications.get(at).toBuilder();
        List<Operator> operators = new ArrayList<>(applications.get(at).operators());
        List<String> operatorIds = operators.stream().map(Operator::id).toList();
        int index = operatorIds.indexOf(operatorId);
        if (index < 0) {
            throw InvalidInputException.unknown(application.toString(), "operator", operatorId, operatorIds);
        }
        operators.set(
                index, Checks.filled(operators.get(index).toBuilder(), change).build());
        applications.set(at, application.operators(operators).build());
        return problem.toBuilder().applications(applications).build();
    }

    static Problem changeNode(Problem problem, String id, Consumer<Node.Builder> change) {
        List<Node> nodes = new ArrayList<>(problem.cluster().nodes());
        int at = nodes.stream().map(Node::id).toList().indexOf(id);
        if (at >= 0) {
            nodes.set(at, Checks.filled(nodes.get(at).toBuilder(), change).build());
            return problem.toBuilder().cluster(cluster -> cluster.nodes(nodes)).build();
        }
        for (Node group : nodes) {
            if (group.members().stream().anyMatch(member -> member.id().equals(id))) {
                return changeNode(spellOut(problem, group), id, change);
            }
        }
        throw InvalidInputException.unknown(
                "cluster", "node", id, problem.cluster().names());
    }

    /** Replaces a counted group by its members, also where operators name it. */
    private static Problem spellOut(Problem problem, Node group) {
        List<Node> members = group.members();
        List<String> memberIds = members.stream().map(Node::id).toList();
        List<Node> nodes = new ArrayList<>();
        problem.cluster().nodes().forEach(node -> nodes.addAll(node.id().equals(group.id()) ? members : List.of(node)));
        List<Application> applications = problem.applications().stream()
                .map(application -> application.toBuilder()
                        .operators(application.operators().stream()
                                .map(operator -> spellOut(operator, group.id(), memberIds))
                                .toList())
                        .build())
                .toList();
        return problem.toBuilder()
                .applications(applications)
                .cluster(cluster -> cluster.nodes(nodes))
                .build();
    }

    private static Operator spellOut(Operator operator, String group, List<String> members) {
        Map<String, Double> costs = new LinkedHashMap<>(operator.costs());
        Double groupCost = costs.remove(group);
        if (groupCost != null) {
            members.forEach(member -> costs.putIfAbsent(member, groupCost));
        }
        Operator.Builder builder = operator.toBuilder().costs(costs);
        operator.nodes()
                .ifPresent(allowed -> builder.nodes(allowed.stream()
                        .flatMap(id -> (id.equals(group) ? members : List.of(id)).stream())
                        .distinct()
                        .toList()));
        return builder.build();
    }
}
