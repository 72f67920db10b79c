package dev.slackline.bench.peer;

import com.google.ortools.Loader;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverSolutionCallback;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import dev.slackline.Sizing;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Sizing as cutting stock, for operators of a fixed parallelism that have only demands. For each loss it chooses how many nodes
 * are filled in each way, so alike nodes are never told apart.
 */
public final class CpSatSizing {
    private final CpModel model = new CpModel();
    private final List<Operator> operators;
    private final Map<Node, IntVar> rented = new LinkedHashMap<>();

    /** By the resources of a node. */
    private final Map<Map<String, Double>, List<int[]>> patterns = new LinkedHashMap<>();

    /** A proved optimum, and each cost on the way. The clock includes stating the model. */
    public record Optimum(double cost, Trajectory costs) {}

    private CpSatSizing(Problem problem, Sizing.Loss loss) {
        operators = problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .toList();
        LinearExprBuilder cents = LinearExpr.newBuilder();
        for (Node entry : problem.cluster().nodes()) {
            IntVar count = model.newIntVar(0, entry.members().size(), entry.id());
            rented.put(entry, count);
            cents.addTerm(count, Math.round(100 * entry.pricePerHour()));
            patterns.computeIfAbsent(entry.resources(), room -> {
                List<int[]> found = new ArrayList<>();
                fill(room, new int[operators.size()], 0, found);
                return found;
            });
        }
        model.minimize(cents);
        switch (loss) {
            case NOTHING -> requireRoom(entry -> true, Map.of());
            case NODE -> patterns.keySet().forEach(kind -> requireRoom(entry -> true, kind));
            case RACK ->
                rented.keySet().stream()
                        .map(Node::rack)
                        .distinct()
                        .forEach(rack -> requireRoom(entry -> !entry.rack().equals(rack), Map.of()));
        }
    }

    /** Empty unless it proves an optimum in the time. Prices count in hundredths. */
    public static Optional<Optimum> solve(Problem problem, Sizing.Loss loss, Duration limit) {
        Loader.loadNativeLibraries();
        long began = System.nanoTime();
        CpModel model = new CpSatSizing(problem, loss).model;
        CpSolver solver = new CpSolver();
        solver.getParameters().setMaxTimeInSeconds(limit.toNanos() / 1e9);
        Trajectory costs = new Trajectory();
        CpSolverStatus status = solver.solve(model, new CpSolverSolutionCallback() {
            @Override
            public void onSolutionCallback() {
                costs.add((System.nanoTime() - began) / 1e9, objectiveValue() / 100);
            }
        });
        return status == CpSolverStatus.OPTIMAL
                ? Optional.of(new Optimum(solver.objectiveValue() / 100, costs))
                : Optional.empty();
    }

    /** All instances fit on the entries that are left, less one node with the given resources if any is rented. */
    private void requireRoom(Predicate<Node> isLeft, Map<String, Double> lostKind) {
        List<LinearExprBuilder> placed =
                operators.stream().map(operator -> LinearExpr.newBuilder()).toList();
        patterns.forEach((kind, ways) -> {
            LinearExprBuilder left = LinearExpr.newBuilder();
            int most = 0;
            for (Map.Entry<Node, IntVar> entry : rented.entrySet()) {
                if (entry.getKey().resources().equals(kind) && isLeft.test(entry.getKey())) {
                    left.add(entry.getValue());
                    most += entry.getKey().members().size();
                }
            }
            if (kind.equals(lostKind)) {
                IntVar lost = model.newBoolVar("");
                model.addLessOrEqual(left.build(), LinearExpr.term(lost, most));
                left.addTerm(lost, -1);
            }
            for (int[] pattern : ways) {
                IntVar filled = model.newIntVar(0, most, "");
                left.addTerm(filled, -1);
                for (int k = 0; k < pattern.length; k++) {
                    placed.get(k).addTerm(filled, pattern[k]);
                }
            }
            model.addGreaterOrEqual(left, 0);
        });
        for (int k = 0; k < operators.size(); k++) {
            model.addGreaterOrEqual(placed.get(k), operators.get(k).parallelism());
        }
    }

    /** Lists the patterns to which no instance can be added. */
    private void fill(Map<String, Double> room, int[] pattern, int from, List<int[]> found) {
        boolean full = true;
        for (int k = 0; k < pattern.length; k++) {
            Map<String, Double> left = new HashMap<>(room);
            operators.get(k).demands().forEach((resource, amount) -> left.merge(resource, -amount, Double::sum));
            if (left.values().stream().allMatch(amount -> amount >= 0)) {
                full = false;
                if (k >= from) {
                    pattern[k]++;
                    fill(left, pattern, k, found);
                    pattern[k]--;
                }
            }
        }
        if (full) {
            found.add(pattern.clone());
        }
    }
}
