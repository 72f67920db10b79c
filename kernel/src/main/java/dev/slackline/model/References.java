package dev.slackline.model;

import dev.slackline.spi.UserRule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that ids are unique and that every name stands for something. */
final class References {
    private References() {}

    /** Returns the position of each operator by its id. */
    static Map<String, Integer> checkOperators(Application application) {
        Map<String, Integer> positions = new HashMap<>();
        for (Operator operator : application.operators()) {
            if (positions.put(operator.id(), positions.size()) != null) {
                throw Checks.refuse(application, "two operators have the id " + Checks.quote(operator.id()))
                        .about(operator);
            }
        }
        for (Stream stream : application.streams()) {
            checkEnd(application, stream, stream.from(), positions);
            Operator receiver = checkEnd(application, stream, stream.to(), positions);
            int weights = stream.weights().size();
            if (weights > 0 && weights != receiver.parallelism()) {
                throw Checks.refuse(
                        application,
                        stream,
                        "weights needs one number for each of the " + receiver.parallelism() + " instances of "
                                + Checks.quote(receiver.id()) + ", but has " + weights);
            }
            if (weights > 0 && receiver.hasRange()) {
                throw Checks.refuse(
                        application,
                        stream,
                        "weights fix the parallelism of " + Checks.quote(receiver.id())
                                + ", which has a range; use hotShare, or drop the range");
            }
        }
        checkGroups(application, "together", application.together(), positions.keySet());
        checkGroups(application, "apart", application.apart(), positions.keySet());
        checkGroups(application, "apartRacks", application.apartRacks(), positions.keySet());
        return positions;
    }

    private static Operator checkEnd(
            Application application, Stream stream, String id, Map<String, Integer> positions) {
        Integer position = positions.get(id);
        if (position == null) {
            throw Checks.refuse(application, stream, Hints.unknown("operator", id, positions.keySet()));
        }
        return application.operators().get(position);
    }

    private static void checkGroups(Application application, String rule, List<List<String>> groups, Set<String> ids) {
        for (List<String> group : groups) {
            Set<String> seen = new HashSet<>();
            for (String id : group) {
                if (!ids.contains(id) || !seen.add(id)) {
                    String reason = ids.contains(id)
                            ? "a group names " + Checks.quote(id) + " twice"
                            : Hints.unknown("operator", id, ids);
                    throw Checks.refuse(application + ", " + rule, reason).about(group);
                }
            }
        }
    }

    /** Returns every name that stands for a node or a counted group. */
    static Set<String> checkNodes(Cluster cluster) {
        if (cluster.nodes().isEmpty()) {
            throw Checks.refuse("cluster", "it needs at least one node");
        }
        Set<String> names = new LinkedHashSet<>();
        Set<String> groups = new HashSet<>();
        for (Node node : cluster.nodes()) {
            if (!names.add(node.id())) {
                throw Checks.refuse("cluster", "two nodes have the id " + Checks.quote(node.id()))
                        .about(node);
            }
        }
        for (Node node : cluster.nodes()) {
            if (node.count().isPresent()) {
                groups.add(node.id());
                addMembers(node, names);
            }
        }
        checkLinks(cluster.links(), "node", names, groups);
        Set<String> racks = new LinkedHashSet<>();
        cluster.nodes().forEach(node -> node.rack().ifPresent(racks::add));
        checkLinks(cluster.rackLinks(), "rack", racks, Set.of());
        return names;
    }

    private static void addMembers(Node group, Set<String> names) {
        for (Node member : group.members()) {
            if (!names.add(member.id())) {
                throw Checks.refuse(
                        group, "its count makes a node " + Checks.quote(member.id()) + ", and another has that id");
            }
        }
    }

    private static void checkLinks(List<Link> links, String kind, Set<String> names, Set<String> groups) {
        Set<List<String>> pairs = new HashSet<>();
        for (Link link : links) {
            List<String> ends = link.from().compareTo(link.to()) < 0
                    ? List.of(link.from(), link.to())
                    : List.of(link.to(), link.from());
            for (String end : ends) {
                if (!names.contains(end)) {
                    throw Checks.refuse(link, Hints.unknown(kind, end, names));
                }
                if (groups.contains(end)) {
                    throw Checks.refuse(
                            link,
                            Checks.quote(end) + " is a counted group; name one of its nodes, such as "
                                    + Checks.quote(end + "-0"));
                }
            }
            if (!pairs.add(ends)) {
                throw Checks.refuse(link, "this pair is linked twice; one link serves both directions");
            }
        }
    }

    static void checkApplications(Problem problem) {
        Set<String> ids = new HashSet<>();
        Set<String> nodes = problem.cluster().names();
        for (Application application : problem.applications()) {
            if (!ids.add(application.id())) {
                throw Checks.refuse("problem", "two applications have the id " + Checks.quote(application.id()))
                        .about(application);
            }
            for (Operator operator : application.operators()) {
                checkNamedNodes(application, operator, "costs", operator.costs().keySet(), nodes);
                checkNamedNodes(application, operator, "nodes", operator.nodes().orElse(List.of()), nodes);
            }
        }
    }

    private static void checkNamedNodes(
            Application application, Operator operator, String field, Iterable<String> named, Set<String> nodes) {
        for (String node : named) {
            if (!nodes.contains(node)) {
                throw Checks.refuse(application, operator, "in " + field + ", " + Hints.unknown("node", node, nodes));
            }
        }
    }

    static void checkRules(Problem problem) {
        Set<String> names = new HashSet<>();
        for (UserRule rule : problem.rules()) {
            if (!names.add(rule.name())) {
                throw Checks.refuse("problem", "two rules have the name " + Checks.quote(rule.name()));
            }
        }
    }
}
