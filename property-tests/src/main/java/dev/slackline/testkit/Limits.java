package dev.slackline.testkit;

import dev.slackline.model.Application;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.spi.UserRule;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The reference's limits: every one that a placement exceeds. */
final class Limits {
    /** Gravest first. */
    static final List<String> RULES = List.of(
            "eligibility",
            "resource",
            "thread",
            "cpu",
            "bandwidth",
            "link",
            "rackLink",
            "maxPerNode",
            "maxPerRack",
            "rackSkew",
            "together",
            "apart",
            "apartRacks",
            "maxLatency",
            "minThroughput");

    private final Outcome outcome;
    private final Layout layout;
    private final Expansion graph;
    private final double maxUtilization;
    private final List<Broken> broken = new ArrayList<>();

    /** One exceeded limit; {@code place} is its node's id, or its application's if no single node is to blame. */
    record Broken(String rule, String place, double needed, double available) {}

    private Limits(Outcome outcome) {
        this.outcome = outcome;
        layout = outcome.layout;
        graph = outcome.graph;
        maxUtilization = graph.problem.cluster().maxUtilization();
    }

    static List<Broken> brokenBy(Outcome outcome) {
        Limits limits = new Limits(outcome);
        outcome.graph.vertices.forEach(limits::checkVertex);
        outcome.graph.hosts.stream().filter(outcome::isUsed).forEach(limits::checkHost);
        outcome.graph.problem.cluster().links().forEach(limits::checkLink);
        outcome.graph.problem.cluster().rackLinks().forEach(limits::checkRackLink);
        for (UserRule rule : outcome.graph.problem.rules()) {
            if (rule.kind() == UserRule.Kind.HARD) {
                limits.check(rule.name(), "", outcome.measure(rule), 0);
            }
        }
        for (int application = 0; application < outcome.schedule.latency.length; application++) {
            limits.checkApplication(application);
        }
        return limits.broken;
    }

    /** {@link #RULES}, with a problem's own hard ones before the two service levels. */
    static List<String> rulesOf(Problem problem) {
        List<String> rules = new ArrayList<>(RULES);
        problem.rules().stream()
                .filter(rule -> rule.kind() == UserRule.Kind.HARD)
                .forEach(rule -> rules.add(rules.size() - 2, rule.name()));
        return rules;
    }

    static boolean exceeds(double value, double limit) {
        return value > limit * (1 + 1e-9);
    }

    private void checkVertex(Vertex vertex) {
        Host host = layout.host(vertex);
        Operator operator = vertex.operator;
        check("eligibility", host.id(), 1, graph.isEligible(vertex, host) ? 1 : 0);
        boolean promised = graph.problem.timing() == Timing.PIPELINED
                && graph.problem.variability() > 0
                && graph.problem
                        .applications()
                        .get(vertex.application)
                        .maxLatency()
                        .isPresent();
        check("thread", host.id(), layout.fill(vertex), promised ? Math.min(maxUtilization, 0.99) : maxUtilization);
        operator.maxPerNode().ifPresent(most -> check("maxPerNode", host.id(), siblings(vertex, host::equals), most));
        operator.maxPerRack()
                .ifPresent(most -> check(
                        "maxPerRack",
                        host.id(),
                        siblings(
                                vertex,
                                other ->
                                        other.entry().rack().equals(host.entry().rack())),
                        most));
        if (vertex.name.index() == 0) {
            operator.rackSkew().ifPresent(most -> check("rackSkew", vertex.name.application(), rackSkew(vertex), most));
        }
    }

    private double rackSkew(Vertex first) {
        List<Vertex> instances = graph.vertices.subList(first.index, first.index + first.operator.parallelism());
        DoubleSummaryStatistics counts = graph.hosts.stream()
                .filter(host -> instances.stream().anyMatch(vertex -> graph.isEligible(vertex, host)))
                .mapToDouble(host -> siblings(
                        first, other -> other.entry().rack().equals(host.entry().rack())))
                .summaryStatistics();
        return counts.getCount() == 0 ? 0 : counts.getMax() - counts.getMin();
    }

    /** The instances of a vertex's operator, itself included, on some of the nodes. */
    private double siblings(Vertex vertex, Predicate<Host> among) {
        return (double) graph.vertices.stream()
                .filter(other -> other.application == vertex.application
                        && other.name.operator().equals(vertex.name.operator()))
                .map(layout::host)
                .filter(among)
                .count();
    }

    private void checkHost(Host host) {
        Node node = host.entry();
        Set<String> demanded = new HashSet<>();
        for (Vertex vertex : outcome.residents.get(host.index())) {
            demanded.addAll(vertex.operator.demands().keySet());
            demanded.addAll(vertex.operator.totalDemands().keySet());
        }
        demanded.forEach(resource -> check(
                "resource",
                host.id(),
                outcome.used(host, resource),
                node.resources().getOrDefault(resource, 0.0)));
        check(
                "cpu",
                host.id(),
                outcome.load[host.index()],
                node.cores() * (1 - node.failureProbability()) * maxUtilization);
        check("bandwidth", host.id(), outcome.sent[host.index()], Expansion.orUnlimited(node.bandwidth()));
        check("bandwidth", host.id(), outcome.received[host.index()], Expansion.orUnlimited(node.bandwidth()));
    }

    private void checkLink(Link link) {
        link.bandwidth().ifPresent(bandwidth -> {
            check("link", link.from(), outcome.bytes(link.from(), link.to()), bandwidth);
            check("link", link.to(), outcome.bytes(link.to(), link.from()), bandwidth);
        });
    }

    private void checkRackLink(Link link) {
        link.bandwidth().ifPresent(bandwidth -> {
            check("rackLink", "", outcome.rackBytes(link.from(), link.to()), bandwidth);
            check("rackLink", "", outcome.rackBytes(link.to(), link.from()), bandwidth);
        });
    }

    private void checkApplication(int number) {
        Application application = graph.problem.applications().get(number);
        for (List<String> group : application.together()) {
            long hosts = graph.hosts.stream()
                    .filter(host -> operatorsOn(host::equals, number, group) > 0)
                    .count();
            check("together", application.id(), (double) hosts, 1);
        }
        for (List<String> group : application.apart()) {
            graph.hosts.forEach(host -> check("apart", host.id(), operatorsOn(host::equals, number, group), 1));
        }
        for (List<String> group : application.apartRacks()) {
            for (Host host : graph.hosts) {
                check(
                        "apartRacks",
                        host.id(),
                        operatorsOn(
                                other ->
                                        other.entry().rack().equals(host.entry().rack()),
                                number,
                                group),
                        1);
            }
        }
        application
                .maxLatency()
                .ifPresent(most -> check("maxLatency", application.id(), outcome.schedule.latency[number], most));
        application
                .minThroughput()
                .ifPresent(least -> check(
                        "minThroughput",
                        application.id(),
                        least,
                        Expansion.orUnlimited(outcome.maxThroughput(number))));
    }

    private double operatorsOn(Predicate<Host> among, int application, List<String> group) {
        return (double) graph.vertices.stream()
                .filter(vertex -> vertex.application == application && among.test(layout.host(vertex)))
                .map(vertex -> vertex.name.operator())
                .filter(group::contains)
                .distinct()
                .count();
    }

    private void check(String rule, String place, double needed, double available) {
        if (exceeds(needed, available)) {
            broken.add(new Broken(rule, place, needed, available));
        }
    }
}
