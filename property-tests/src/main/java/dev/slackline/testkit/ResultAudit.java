package dev.slackline.testkit;

import dev.slackline.ApplicationResult;
import dev.slackline.Bottleneck;
import dev.slackline.InstanceResult;
import dev.slackline.Move;
import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.Violation;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares all that a result states with what the reference makes of its placement. */
final class ResultAudit {
    /** An imbalance is a root, so near 0 it is exact to 1e-7 of the mean share and not to 1e-9 of itself. */
    private static final double IMBALANCE_SCALE = 100;

    private final Result result;
    private final Expansion graph;
    private final Outcome truth;

    private ResultAudit(Problem problem, Result result) {
        this.result = result;
        graph = new Expansion(problem.without(result.waiting()), runningBefore(result));
        truth = new Outcome(new Layout(graph, result.placement()));
    }

    /** What ran, as far as a result tells: nothing before a fresh placement, and an evaluated one itself. */
    private static Placement runningBefore(Result result) {
        Map<Instance, String> nodes = new HashMap<>();
        if (result.moves().isPresent() || result.algorithm().equals("evaluate")) {
            nodes.putAll(result.placement().assignments());
        }
        for (Move move : result.moves().orElse(List.of())) {
            nodes.compute(move.instance(), (instance, node) -> move.from().orElse(null));
        }
        Placement.Builder running = Placement.builder();
        nodes.forEach(running::assign);
        return running.build();
    }

    /** Returns the reference's figures. */
    static Outcome check(Problem problem, Result result) {
        ResultAudit audit = new ResultAudit(problem, result);
        Expect.that(audit.truth.schedule.possible, () -> "the order on the nodes contradicts the graph");
        audit.checkFigures();
        audit.checkInstances();
        audit.checkApplications();
        audit.checkNodes();
        audit.checkViolations();
        return audit.truth;
    }

    private void checkFigures() {
        Expect.close("latency", truth.figure("latency"), result.latency());
        Expect.close("meanLatency", truth.figure("meanLatency"), result.meanLatency());
        Expect.close("power", truth.power(), result.power());
        Expect.close("energy", truth.energy(), result.energy());
        Expect.close("traffic", truth.figure("traffic"), result.traffic());
        Expect.close("nodesUsed", truth.figure("nodesUsed"), result.nodesUsed());
        double bytes = graph.edges.stream()
                .mapToDouble(edge -> edge.rate() * edge.size())
                .sum();
        Expect.close("crossRackTraffic", truth.figure("crossRackTraffic"), result.crossRackTraffic(), bytes);
        Expect.close("cost", truth.figure("cost"), result.cost());
        Expect.close("strain", truth.figure("throughput"), result.strain());
        Expect.close("imbalance", truth.figure("imbalance"), result.imbalance(), IMBALANCE_SCALE);
        result.resourceImbalances()
                .forEach((name, value) -> Expect.close(name, truth.figure(name), value, IMBALANCE_SCALE));
        result.userFigures().forEach((name, value) -> Expect.close(name, truth.figure(name), value));
        double bound = result.lowerBound();
        Expect.that(
                bound >= 0 && bound <= (result.keepsLimits() ? result.latency() : Double.MAX_VALUE),
                () -> "lowerBound is " + bound + " at a latency of " + result.latency());
    }

    private void checkInstances() {
        Schedule schedule = truth.schedule;
        double[] latest = schedule.latestStarts();
        List<InstanceResult> rows = result.instances();
        Expect.same(
                "the list of instances",
                List.copyOf(result.placement().assignments().keySet()),
                rows.stream().map(InstanceResult::instance).toList());
        for (InstanceResult row : rows) {
            Vertex vertex = graph.vertex(row.instance());
            double start = schedule.start[vertex.index];
            Expect.same("the node of " + vertex.name, truth.layout.host(vertex).id(), row.node());
            Expect.close("the start of " + vertex.name, start, row.start());
            Expect.close("the rate of " + vertex.name, vertex.rate, row.rate());
            Expect.close("the busy of " + vertex.name, truth.layout.busy(vertex), row.busy());
            Expect.close("the finish of " + vertex.name, start + schedule.time[vertex.index], row.finish());
            Expect.close("the slack of " + vertex.name, latest[vertex.index] - start, row.slack(), result.latency());
        }
    }

    private void checkApplications() {
        double[] mean = truth.meanLatencies();
        Expect.same(
                "the number of applications", mean.length, result.applications().size());
        for (int k = 0; k < mean.length; k++) {
            ApplicationResult row = result.applications().get(k);
            String id = graph.problem.applications().get(k).id();
            List<Vertex> path = row.criticalPath().stream().map(graph::vertex).toList();
            Expect.same("application " + k, id, row.id());
            Expect.close("the latency of " + id, truth.schedule.latency[k], row.latency());
            Expect.close(
                    "the length of the critical path of " + id, truth.schedule.latency[k], truth.schedule.length(path));
            Expect.close("the meanLatency of " + id, mean[k], row.meanLatency());
            Expect.close("the throughput of " + id, truth.offered(k) / Math.max(1, truth.strain(k)), row.throughput());
            Expect.close("the maxThroughput of " + id, truth.maxThroughput(k), row.maxThroughput());
            Expect.close(
                    "the share of the bottleneck of " + id,
                    truth.strain(k),
                    row.bottleneck().map(Bottleneck::share).orElse(0.0));
        }
    }

    private void checkNodes() {
        Expect.same(
                "the list of nodes that are on",
                graph.hosts.stream().filter(truth::isOn).map(Host::id).toList(),
                result.nodes().stream().map(NodeResult::id).toList());
        for (NodeResult row : result.nodes()) {
            Host host = graph.host(row.id());
            Expect.same("the state of " + row.id(), truth.layout.stateOf[host.index()], row.state());
            Expect.close("the utilization of " + row.id(), truth.utilization(host), row.utilization());
            Expect.close("the power of " + row.id(), truth.power(host), row.power());
            row.resources()
                    .forEach((name, used) ->
                            Expect.close("the " + name + " of " + row.id(), truth.used(host, name), used));
        }
    }

    private void checkViolations() {
        List<Limits.Broken> broken = Limits.brokenBy(truth);
        Expect.same("feasible", broken.isEmpty() && result.waiting().isEmpty(), result.feasible());
        Expect.same(
                "the applications that wait",
                result.waiting(),
                result.violations().stream()
                        .filter(violation -> violation.rule().equals("waiting"))
                        .map(violation -> violation.application().orElseThrow())
                        .toList());
        Expect.same(
                "the list of broken rules",
                Limits.rulesOf(graph.problem).stream()
                        .filter(rule ->
                                broken.stream().anyMatch(limit -> limit.rule().equals(rule)))
                        .toList(),
                result.violations().stream()
                        .filter(Violation::hard)
                        .map(Violation::rule)
                        .filter(rule -> !rule.equals("waiting"))
                        .distinct()
                        .toList());
        for (Limits.Broken limit : broken) {
            // These are reported once for each operator or for each rack, and a user's rule in the unit that suits its
            // kind.
            boolean summarised = List.of("thread", "maxPerRack", "apartRacks").contains(limit.rule())
                    || !Limits.RULES.contains(limit.rule());
            Expect.that(
                    summarised || result.violations().stream().anyMatch(violation -> matches(limit, violation)),
                    () -> limit + " is not among the violations");
        }
        for (Violation violation : result.violations()) {
            Expect.that(
                    !Limits.RULES.contains(violation.rule())
                            || broken.stream().anyMatch(limit -> matches(limit, violation)),
                    () -> "\"" + violation + "\" is none of " + broken);
        }
    }

    private static boolean matches(Limits.Broken limit, Violation violation) {
        return limit.rule().equals(violation.rule())
                && limit.place()
                        .equals(violation.node().or(violation::application).orElse(""))
                && Expect.isClose(limit.needed(), violation.needed(), limit.needed())
                && Expect.isClose(limit.available(), violation.available(), limit.available());
    }
}
