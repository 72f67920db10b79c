package dev.slackline;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.term.Wording;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A whole placement with its true figures, feasible or not. Immutable and thread-safe. */
public final class Result {
    private final String algorithm;
    private final long seed;
    private final double seconds;
    private final boolean proved;
    private final Stop stop;
    private final double lowerBound;
    private final OptionalDouble energy;
    private final List<ApplicationResult> applications;
    private final List<NodeResult> nodes;
    private final List<Violation> violations;
    private final @Nullable List<Move> moves;
    private final Graph graph;
    private final Solution solution;
    private final double[] start;
    private final double[] finish;
    private final double[] slack;

    /** Made when first asked for. A race makes it twice, which is harmless. */
    private volatile @Nullable Placement placement;

    /** Takes the run's verdict on its best solution, which {@code answer} must be or tie with for {@link #proved} to hold. */
    Result(Run run, String algorithm, Solution answer, @Nullable List<Move> moves) {
        this.algorithm = algorithm;
        this.moves = moves;
        graph = run.graph;
        Evaluation evaluation = new Evaluation(graph).reset(answer);
        solution = evaluation.solution();
        seed = run.settings.seed();
        stop = Stop.valueOf(run.ending().name());
        proved = run.isProved(solution.score);
        // A bound may lie a rounding error above the placement that reaches it.
        lowerBound = feasible() ? Math.min(run.bound(Figure.LATENCY), latency()) : run.bound(Figure.LATENCY);
        energy = graph.exclusive ? OptionalDouble.of(solution.score.energy) : OptionalDouble.empty();
        applications = IntStream.range(0, graph.applicationCount)
                .mapToObj(application -> new ApplicationResult(evaluation, application))
                .toList();
        Loads loads = evaluation.loads;
        nodes = IntStream.range(0, graph.nodes.count)
                .filter(loads::isOn)
                .mapToObj(node -> new NodeResult(
                        graph.nodes.id(node),
                        loads.stateOf[node],
                        loads.load(node) / graph.nodes.cores[node],
                        loads.powerOf(node)))
                .toList();
        List<ViolationRecord> found = Terms.violations(evaluation);
        if (!found.isEmpty()) {
            run.bounds()
                    .infeasibility()
                    .ifPresent(why -> found.set(0, found.get(0).withAdvice(why)));
        }
        violations =
                found.stream().map(violation -> new Violation(graph, violation)).toList();
        start = new double[graph.vertexCount];
        finish = new double[graph.vertexCount];
        slack = new double[graph.vertexCount];
        for (int vertex = 0; vertex < start.length; vertex++) {
            start[vertex] = evaluation.timeline.earliestStart(vertex);
            finish[vertex] = start[vertex] + evaluation.timeline.time(vertex);
            slack[vertex] = evaluation.timeline.slack(vertex);
        }
        seconds = run.deadline.elapsedNanos() / 1e9;
    }

    /** The node of every instance, and the state of every node. */
    public Placement placement() {
        Placement named = placement;
        if (named == null) {
            named = Placements.named(graph, solution);
            placement = named;
        }
        return named;
    }

    /** Whether no limit is exceeded. */
    public boolean feasible() {
        return solution.score.feasible();
    }

    /** The sum of the applications' latencies, in seconds. */
    public double latency() {
        return solution.score.latency;
    }

    /** The sum of the applications' mean latencies, in seconds. */
    public double meanLatency() {
        return solution.score.meanLatency;
    }

    /** Watts drawn by the nodes that are on. */
    public double power() {
        return solution.score.power();
    }

    /** Bytes a second between different nodes. */
    public double traffic() {
        return solution.score.traffic();
    }

    /** The number of nodes that hold something. */
    public int nodesUsed() {
        return solution.score.nodesUsed();
    }

    /** The name of the algorithm that made it. */
    public String algorithm() {
        return algorithm;
    }

    /** The seed that it was given. */
    public long seed() {
        return seed;
    }

    /** The seconds that the call took. */
    public double seconds() {
        return seconds;
    }

    /** If feasible: whether no placement is better in the objective's first figure. If not: whether no feasible one exists. */
    public boolean proved() {
        return proved;
    }

    /** Why the call returned. */
    public Stop stop() {
        return stop;
    }

    /** No feasible placement has a lower latency, in seconds. Always finite. */
    public double lowerBound() {
        return lowerBound;
    }

    /** Joules for one pass; present in exclusive timing only. */
    public OptionalDouble energy() {
        return energy;
    }

    /** Each application, in the order of the problem. */
    public List<ApplicationResult> applications() {
        return applications;
    }

    /** Each node that is on, in the order of the cluster. */
    public List<NodeResult> nodes() {
        return nodes;
    }

    /** The limits that are exceeded, gravest rule first; empty if feasible. */
    public List<Violation> violations() {
        return violations;
    }

    /** Every instance with its node, start and slack, in the order of {@link #placement()}. Makes a new list on each call. */
    public List<InstanceResult> instances() {
        return Arrays.stream(solution.order)
                .mapToObj(vertex -> new InstanceResult(
                        graph.instance(vertex),
                        graph.nodes.id(solution.nodeOf[vertex]),
                        start[vertex],
                        finish[vertex],
                        slack[vertex]))
                .toList();
    }

    /** After a re-placement, the moves in the order to carry them out; otherwise absent. A change of state is no move. */
    public Optional<List<Move>> moves() {
        return Optional.ofNullable(moves);
    }

    @Override
    public String toString() {
        return algorithm + ": latency " + Wording.number(latency()) + " s on " + nodesUsed() + " nodes"
                + (feasible() ? "" : ", " + violations);
    }
}
