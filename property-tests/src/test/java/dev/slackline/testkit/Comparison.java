package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Compares what an evaluator says with what the reference makes of the same placement. */
final class Comparison {
    private final Expansion graph;
    private final Problem problem;
    private final Evaluator fast;
    private final List<Vertex> byNumber;

    Comparison(Expansion graph, Evaluator fast) {
        this.graph = graph;
        this.fast = fast;
        problem = graph.problem;
        byNumber = IntStream.range(0, fast.vertexCount())
                .mapToObj(fast::instance)
                .map(graph::vertex)
                .toList();
    }

    Vertex vertex(int number) {
        return byNumber.get(number);
    }

    int number(Vertex vertex) {
        return byNumber.indexOf(vertex);
    }

    void checkState(Layout naive) {
        Schedule schedule = new Schedule(naive);
        double[] latest = schedule.latestStarts();
        double scale = Arrays.stream(schedule.latency).sum();
        for (int number = 0; number < byNumber.size(); number++) {
            Vertex vertex = vertex(number);
            double slack = latest[vertex.index] - schedule.start[vertex.index];
            Expect.close("the LST of " + vertex.name, latest[vertex.index], fast.latestStart(number), scale);
            Expect.close("the EST of " + vertex.name, schedule.start[vertex.index], fast.earliestStart(number));
            Expect.close("the slack of " + vertex.name, slack, fast.slack(number), scale);
            checkCriticality(number, slack, schedule.latency[vertex.application]);
            Expect.same("the node of " + vertex.name, naive.host(vertex).index(), fast.nodeOf(number));
            Expect.same("the position of " + vertex.name, naive.order.indexOf(vertex), fast.positionOf(number));
        }
        for (int application = 0; application < schedule.latency.length; application++) {
            List<Vertex> path = Arrays.stream(fast.criticalPath(application))
                    .mapToObj(this::vertex)
                    .toList();
            Expect.close("the critical path's length", schedule.latency[application], schedule.length(path));
        }
        graph.hosts.forEach(host ->
                Expect.same("the state of " + host.id(), naive.stateOf[host.index()], fast.stateOf(host.index())));
        Expect.same("the placement", naive.placement(), fast.placement());
        checkFigures("", naive, fast.figures());
        checkExcess(naive, fast.figures());
    }

    void checkFigures(String what, Layout naive, Figures figures) {
        Outcome truth = new Outcome(naive);
        Expect.close(what + "latency", truth.figure("latency"), figures.latency());
        Expect.close(what + "meanLatency", truth.figure("meanLatency"), figures.meanLatency());
        Expect.close(what + "power", truth.power(), figures.power());
        Expect.close(what + "energy", truth.energy().orElse(0), figures.energy());
        Expect.close(what + "traffic", truth.figure("traffic"), figures.traffic());
        Expect.close(what + "nodesUsed", truth.figure("nodesUsed"), figures.nodesUsed());
        List<String> broken =
                Limits.brokenBy(truth).stream().map(Limits.Broken::rule).toList();
        for (String rule : Limits.RULES) {
            Expect.same(what + "the breach of " + rule, broken.contains(rule), figures.excess(rule) != 0);
        }
        Expect.same(what + "feasible", broken.isEmpty(), figures.feasible());
    }

    void checkLatencyAfterMove(Layout before, int vertex, int node) {
        Layout after = before.copy();
        after.hostOf[vertex(vertex).index] = graph.hosts.get(node);
        double latency = Arrays.stream(new Schedule(after).latency).sum();
        String move = " after moving " + vertex(vertex).name + " to "
                + graph.hosts.get(node).id();
        double estimate = fast.estimateLatencyAfterMove(vertex, node);
        Expect.close("the latency" + move, latency, fast.latencyAfterMove(vertex, node));
        if (problem.timing() == Timing.PIPELINED && (!problem.contention() || node == fast.nodeOf(vertex))) {
            Expect.close("the estimate" + move, latency, estimate);
        }
    }

    private void checkCriticality(int vertex, double slack, double latency) {
        // Close to the threshold itself, round-off decides.
        if (slack <= 1e-11 * latency || slack > 1e-7 * latency + 1e-15) {
            Expect.same(
                    "whether " + vertex(vertex).name + " is critical",
                    slack <= 1e-9 * latency,
                    fast.isCritical(vertex));
        }
    }

    /** The model does not say how an excess is measured, but it must not depend on the way to the placement. */
    private void checkExcess(Layout naive, Figures figures) {
        Figures fresh = Slackline.evaluator(problem, naive.placement()).figures();
        for (String rule : Limits.RULES) {
            Expect.close("the excess of " + rule, fresh.excess(rule), figures.excess(rule));
        }
        Expect.close(
                "the excess", Limits.RULES.stream().mapToDouble(fresh::excess).sum(), figures.excess());
    }
}
