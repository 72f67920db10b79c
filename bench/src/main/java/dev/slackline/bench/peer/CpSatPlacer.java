package dev.slackline.bench.peer;

import com.google.ortools.Loader;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverSolutionCallback;
import com.google.ortools.sat.CpSolverStatus;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CP-SAT on what it can state: latency without contention, or power without latency. It has every processor. */
public record CpSatPlacer(Graph graph, boolean forPower) implements Placer {
    public CpSatPlacer {
        Coverage coverage = new Coverage("CP-SAT", graph);
        if (forPower) {
            coverage.onlyRules(
                            Rule.ELIGIBILITY,
                            Rule.RESOURCE,
                            Rule.THREAD,
                            Rule.CPU,
                            Rule.MAX_PER_NODE,
                            Rule.MAX_PER_RACK,
                            Rule.APART)
                    .without(graph.nodes.scalable, "lower power states");
        } else {
            coverage.without(graph.contention, "contention")
                    .without(!graph.network.uniform, "links, or nodes of different bandwidths")
                    .without(!Arc.feedbackOf(graph).isEmpty(), "feedback")
                    .onlyRules(Rule.THREAD, Rule.CPU, Rule.BANDWIDTH);
        }
    }

    @Override
    public Optional<int[]> place(int @Nullable [] start, Duration limit, long seed, Listener onImprovement) {
        Loader.loadNativeLibraries();
        CpSatModel stated = forPower ? new CpSatPacking(graph) : new CpSatLatency(graph, horizon(start));
        if (start != null) {
            stated.hint(start);
        }
        CpSolver solver = new CpSolver();
        solver.getParameters().setMaxTimeInSeconds(limit.toNanos() / 1e9).setRandomSeed((int) seed);
        // In seconds, these do better than the defaults, whose presolve and probing take most of that time.
        solver.getParameters()
                .setMaxPresolveIterations(1)
                .setCpModelProbingLevel(0)
                .setSymmetryLevel(0);
        if (!forPower) {
            // The linear relaxation guides a packing, and says little about paths.
            solver.getParameters()
                    .setLinearizationLevel(0)
                    .setNumWorkers(Math.max(4, Runtime.getRuntime().availableProcessors()));
        }
        CpSolverStatus status = solver.solve(stated.model, new CpSolverSolutionCallback() {
            @Override
            public void onSolutionCallback() {
                onImprovement.improved(wallTime(), objectiveValue() / CpSatModel.SCALE);
            }
        });
        return status == CpSolverStatus.OPTIMAL || status == CpSolverStatus.FEASIBLE
                ? Optional.of(stated.nodes(solver))
                : Optional.empty();
    }

    /** The latency of a feasible start; without one, the longest path if every vertex and hop were at its slowest. */
    private double horizon(int @Nullable [] start) {
        Score known = start == null ? null : Solution.of(graph, start, graph.vertices).score;
        if (known != null && known.feasible()) {
            return known.latency;
        }
        Network network = graph.network;
        Arc[][] into = Arc.grouped(Arc.of(graph), graph.vertexCount, Arc::target);
        double[] finish = new double[graph.vertexCount];
        Arrays.setAll(
                finish,
                vertex -> Arrays.stream(into[vertex])
                                .mapToDouble(arc -> finish[arc.source()]
                                        + Math.max(network.rackLatency, network.crossRackLatency)
                                        + arc.size() / network.bandwidth[0])
                                .max()
                                .orElse(0)
                        + IntStream.range(0, graph.nodes.count)
                                .mapToDouble(node -> graph.queued(vertex, graph.service(vertex, node)))
                                .max()
                                .orElse(0));
        return Arrays.stream(finish).max().orElse(0);
    }
}
