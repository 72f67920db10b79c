package dev.slackline.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Copies of a problem with one part changed. */
final class Edits {
    private Edits() {}

    static Problem changeOperator(
            Problem problem, String applicationId, String operatorId, Consumer<Operator.Builder> change) {
        return changeApplication(problem, applicationId, application -> {
            List<Operator> operators = new ArrayList<>(application.operators());
            List<String> ids = operators.stream().map(Operator::id).toList();
            int index = ids.indexOf(operatorId);
            if (index < 0) {
                throw InvalidInputException.unknown(application.toString(), "operator", operatorId, ids);
            }
            operators.set(
                    index,
                    Checks.filled(operators.get(index).toBuilder(), change).build());
            return application.toBuilder().operators(operators).build();
        });
    }

    static Problem changeStreams(
            Problem problem, String applicationId, String from, String to, Consumer<Stream.Builder> change) {
        Predicate<Stream> joins =
                stream -> stream.from().equals(from) && stream.to().equals(to);
        return changeApplication(problem, applicationId, application -> {
            if (application.streams().stream().noneMatch(joins)) {
                throw Checks.refuse(
                        application, "there is no stream " + Checks.quote(from) + " -> " + Checks.quote(to));
            }
            List<Stream> streams = new ArrayList<>(application.streams());
            streams.replaceAll(stream -> joins.test(stream)
                    ? Checks.filled(stream.toBuilder(), change).build()
                    : stream);
            return application.toBuilder().streams(streams).build();
        });
    }

    private static Problem changeApplication(Problem problem, String id, UnaryOperator<Application> change) {
        List<Application> applications = new ArrayList<>(problem.applications());
        List<String> ids = applications.stream().map(Application::id).toList();
        int at = ids.indexOf(id);
        if (at < 0) {
            throw InvalidInputException.unknown("problem", "application", id, ids);
        }
        applications.set(at, change.apply(applications.get(at)));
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
