package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Why a placement performs as it does, and why an instance is where it is. Thread-safe. */
public final class Explanation {
    private final Run run;
    private final Evaluation evaluation;
    private final Result result;
    private final List<Limit> limits;
    private final Map<String, LatencyParts> latencyParts = new LinkedHashMap<>();

    /** Takes a run that has been offered the placement. */
    Explanation(Run run) {
        this.run = run;
        result = new Result(run, "evaluate");
        evaluation = new Evaluation(run.graph).reset(run.best());
        limits = BindingLimits.of(evaluation);
        for (int application = 0; application < run.graph.applicationCount; application++) {
            latencyParts.put(run.graph.applicationId(application), new LatencyParts(evaluation, application));
        }
    }

    /** The placement's figures, with each application's {@link ApplicationResult#bottleneck() bottleneck}. */
    public Result result() {
        return result;
    }

    /**
     * Where an application's latency goes.
     *
     * @throws InvalidInputException if the problem has no such application
     */
    public LatencyParts latencyParts(String application) {
        LatencyParts parts = latencyParts.get(application);
        if (parts == null) {
            throw InvalidInputException.unknown("problem", "application", application, latencyParts.keySet());
        }
        return parts;
    }

    /** The limits that bind: those on an amount that are at least 90% used, the fullest first. */
    public List<Limit> limits() {
        return limits;
    }

    /** The names of the figures that decide between placements, in their order. */
    public List<String> figures() {
        return run.goal.figures.stream().map(figure -> figure.label).toList();
    }

    /**
     * Every other node for an instance: those that are allowed and then those that are not, each the best first by the figures.
     *
     * @throws InvalidInputException if the problem has no such instance
     */
    public synchronized List<Alternative> alternatives(Instance instance) {
        Graph graph = run.graph;
        int vertex = Placements.vertex(graph, instance);
        Score present = evaluation.score(new Score());
        List<Alternative> alternatives = new ArrayList<>();
        for (int node = 0; node < graph.nodes.count; node++) {
            if (node != evaluation.nodeOf(vertex)) {
                Score after = evaluation.priceMove(vertex, node, new Score());
                List<String> broken = graph.dimensions.rules.stream()
                        .filter(rule -> Tolerance.exceeds(after.excess[rule.rank], present.excess[rule.rank]))
                        .map(rule -> rule.label)
                        .toList();
                alternatives.add(new Alternative(graph.nodes.id(node), new Figures(graph, after), broken));
            }
        }
        // As floats, so that round-off breaks no tie and the order is still strict.
        Comparator<Alternative> order =
                Comparator.comparing(alternative -> !alternative.forbiddenBy().isEmpty());
        order = order.thenComparingDouble(
                alternative -> alternative.forbiddenBy().isEmpty()
                        ? (float) alternative.figures().excess()
                        : 0);
        Shortlist<Score> allowed = new Shortlist<>(run.goal, score -> score);
        allowed.add(present);
        alternatives.stream()
                .filter(alternative -> alternative.forbiddenBy().isEmpty())
                .forEach(alternative -> allowed.add(alternative.figures().score));
        Goal relaxed = allowed.goalFor(run.goal.named);
        for (int rank : IntStream.range(0, relaxed.named).toArray()) {
            order = order.thenComparingDouble(
                    alternative -> (float) relaxed.countedValue(alternative.figures().score, rank));
        }
        for (Figure figure : run.goal.figures) {
            order = order.thenComparingDouble(
                    alternative -> (float) run.goal.value(alternative.figures().score, figure));
        }
        return alternatives.stream().sorted(order).toList();
    }
}
