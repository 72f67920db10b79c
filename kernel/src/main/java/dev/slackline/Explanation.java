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
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Why a placement performs as it does, and why an instance is where it is. Thread-safe. */
public final class Explanation {
    private final Run run;
    private final Evaluation evaluation;
    private final Score present;
    private final Result result;
    private final List<Limit> limits;
    private final Map<String, LatencyParts> latencyParts = new LinkedHashMap<>();

    /** Made when first needed. */
    private @Nullable Likeness likeness;

    private @Nullable Obstacles obstacles;

    /** Takes a run that has been offered the placement. */
    Explanation(Run run, Waiting waiting) {
        this.run = run;
        result = new Result(run, "evaluate", waiting);
        evaluation = new Evaluation(run.graph).reset(run.best());
        present = evaluation.score(new Score());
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
        int vertex = Placements.vertex(run.graph, instance);
        return ranked(IntStream.range(0, run.graph.nodes.count)
                .filter(node -> node != evaluation.nodeOf(vertex))
                .mapToObj(node -> alternative(vertex, node, 1))
                .toList());
    }

    /**
     * As {@link #alternatives}, but the first of some {@link #alikeNodes()} stands for them all.
     *
     * @throws InvalidInputException if the problem has no such instance
     */
    public synchronized List<Alternative> distinctAlternatives(Instance instance) {
        int vertex = Placements.vertex(run.graph, instance);
        int home = evaluation.nodeOf(vertex);
        int[] classOf = likeness().classOfNode;
        BitSet seen = new BitSet();
        List<Alternative> alternatives = new ArrayList<>();
        for (int node = 0; node < classOf.length; node++) {
            if (node != home && !seen.get(classOf[node])) {
                seen.set(classOf[node]);
                int count = alikeNodes().get(classOf[node]).size() - (classOf[node] == classOf[home] ? 1 : 0);
                alternatives.add(alternative(vertex, node, count));
            }
        }
        return ranked(alternatives);
    }

    /** The ids of all nodes, in groups of those that are interchangeable and hold interchangeable instances. */
    public List<List<String>> alikeNodes() {
        return likeness().nodes;
    }

    /**
     * Sorts instances into groups of those that are interchangeable and on nodes that are alike. Those of a group have the same
     * alternatives, but for each other's nodes.
     *
     * @throws InvalidInputException if the problem lacks one of them
     */
    public List<List<Instance>> alike(List<Instance> instances) {
        int[] classOf = likeness().classOfVertex;
        return List.copyOf(instances.stream()
                .collect(Collectors.groupingBy(
                        instance -> classOf[Placements.vertex(run.graph, instance)],
                        LinkedHashMap::new,
                        Collectors.toUnmodifiableList()))
                .values());
    }

    private synchronized Likeness likeness() {
        if (likeness == null) {
            likeness = new Likeness(evaluation.loads);
        }
        return likeness;
    }

    private synchronized List<Obstacle> obstaclesOf(int vertex, int node, Score after) {
        return obstacles().of(vertex, node, after);
    }

    private Obstacles obstacles() {
        if (obstacles == null) {
            obstacles = new Obstacles(evaluation);
        }
        return obstacles;
    }

    private Alternative alternative(int vertex, int node, int count) {
        Graph graph = run.graph;
        Score after = evaluation.priceMove(vertex, node, new Score());
        // The price alone decides, unless the move may relieve one limit of a rule while it breaks another.
        List<String> rules = graph.dimensions.rules.stream()
                .filter(rule -> after.excess[rule.rank] > 0
                        && (Tolerance.exceeds(after.excess[rule.rank], present.excess[rule.rank])
                                || obstacles().forbids(rule, vertex, node, after)))
                .map(rule -> rule.label)
                .toList();
        return new Alternative(
                graph.nodes.id(node), count, new Figures(graph, after), rules, () -> obstaclesOf(vertex, node, after));
    }

    private List<Alternative> ranked(List<Alternative> alternatives) {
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
