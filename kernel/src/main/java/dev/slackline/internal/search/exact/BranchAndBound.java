package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The depth-first search, a round at a time, so that it can pause anywhere.
 *
 * <p>A branch puts a vertex on a slot. Once that is refuted the slot is pruned, also for the vertex's twins and, if
 * it is empty, with the other empty slots of its kind. The vertex to branch on is the one with the fewest slots for the
 * dead ends it has been part of; the search restarts at growing intervals to put what it has learnt at the top.
 */
final class BranchAndBound {
    private static final long DEAD_ENDS_BEFORE_FIRST_RESTART = 100;

    /** The {@link #size} of a vertex without work, where the largest has 1 more. */
    private static final double LEAST_SIZE = 0.1;

    private final ExpandedProblem problem;
    private final Graph graph;
    private final Domains domains;
    private final Propagation propagation;
    private final Evaluation evaluation;
    private final CostBound power;
    private final Deque<Branch> branches = new ArrayDeque<>();

    /** By vertex: how large it is beside the others, and the dead ends that it has been part of. */
    private final double[] size;

    private final double[] failures;

    private int lastBranched;
    private long restartLimit;
    private long deadEnds;
    private boolean exhausted;

    private sealed interface Branch {
        /** The trail just before the branch was taken. */
        int mark();
    }

    private record Placing(int mark, int vertex, int slot, int state) implements Branch {}

    private record Ordering(int mark, int earlier, int later) implements Branch {}

    BranchAndBound(ExpandedProblem problem) {
        this.problem = problem;
        graph = problem.graph;
        domains = new Domains(problem);
        propagation = new Propagation(domains);
        evaluation = new Evaluation(graph);
        power = new CostBound(problem.best, graph.dimensions.power);
        failures = new double[problem.vertexCount];
        size = new double[problem.vertexCount];
        Arrays.setAll(size, v -> problem.graph.exclusive ? problem.best.time[v] : problem.best.demand(v));
        double largest = Arrays.stream(size).max().orElse(0);
        Arrays.setAll(size, v -> LEAST_SIZE + (largest > 0 ? size[v] / largest : 0));
    }

    /** Forgets all that was deduced, as is needed when a cutoff rises. */
    void reset() {
        branches.clear();
        domains.undoTo(0);
        restartLimit = DEAD_ENDS_BEFORE_FIRST_RESTART;
        deadEnds = 0;
        exhausted = false;
    }

    /** Whether no placement is left within the cutoffs. */
    boolean isExhausted() {
        return exhausted;
    }

    long stepsOfNextRound() {
        return propagation.steps();
    }

    /** Makes one round of propagation and acts on it. Returns the placement that it arrived at, if any. */
    @Nullable
    Solution advance(ObjectiveCutoffs cutoffs) {
        Propagation.Verdict verdict = propagation.round(cutoffs);
        if (verdict == Propagation.Verdict.DEAD_END) {
            failures[lastBranched]++;
            failures[domains.wipedOut]++;
            domains.wipedOut = lastBranched;
            backtrack(cutoffs);
        } else if (domains.placed < problem.vertexCount) {
            if (!placeForced(cutoffs) && verdict == Propagation.Verdict.STABLE) {
                int vertex = chooseVertex();
                take(new Placing(domains.mark(), vertex, chooseSlot(vertex, cutoffs), 0));
            }
        } else if (verdict == Propagation.Verdict.STABLE) {
            DisjunctivePropagator disjunctive = propagation.disjunctive;
            if (disjunctive != null && disjunctive.findOverlap()) {
                branches.push(new Ordering(domains.mark(), disjunctive.earlier, disjunctive.later));
                domains.order(disjunctive.earlier, disjunctive.later);
            } else {
                Solution leaf = leaf();
                backtrack(cutoffs);
                return leaf;
            }
        }
        return null;
    }

    /** Goes back to the root, and keeps what was deduced there. */
    private void restart() {
        if (!branches.isEmpty()) {
            domains.undoTo(branches.getLast().mark());
            branches.clear();
        }
    }

    private void take(Placing branch) {
        branches.push(branch);
        domains.place(branch.vertex, branch.slot, branch.state);
        lastBranched = branch.vertex;
    }

    private void backtrack(ObjectiveCutoffs cutoffs) {
        while (!branches.isEmpty()) {
            Branch branch = branches.pop();
            domains.undoTo(branch.mark());
            if (refute(branch, cutoffs)) {
                if (++deadEnds >= restartLimit) {
                    deadEnds = 0;
                    restartLimit *= 2;
                    restart();
                }
                return;
            }
        }
        exhausted = true;
    }

    /** Takes the alternative of a branch that has failed. False if there is none. */
    private boolean refute(Branch branch, ObjectiveCutoffs cutoffs) {
        if (branch instanceof Ordering ordering) {
            domains.order(/* earlier= */ ordering.later, /* later= */ ordering.earlier);
            return true;
        }
        Placing placing = (Placing) branch;
        if (placing.state + 1 < statesToTry(placing.slot, cutoffs)) {
            take(new Placing(placing.mark, placing.vertex, placing.slot, placing.state + 1));
            return true;
        }
        lastBranched = placing.vertex;
        for (int vertex = problem.twin[placing.vertex]; vertex < problem.vertexCount; vertex++) {
            boolean isTwin = problem.twin[vertex] == problem.twin[placing.vertex];
            for (int slot = 0; isTwin && domains.slotOf[vertex] == Domains.UNPLACED && slot < problem.width; slot++) {
                if (areInterchangeable(slot, placing.slot)
                        && domains.allows(vertex, slot)
                        && !domains.prune(vertex, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean areInterchangeable(int a, int b) {
        return a == b || (problem.slots.kind[a] == problem.slots.kind[b] && domains.isEmpty(a) && domains.isEmpty(b));
    }

    private int statesToTry(int slot, ObjectiveCutoffs cutoffs) {
        return cutoffs.statesMatter && domains.isEmpty(slot) ? graph.nodes.stateCount(problem.slots.node[slot]) : 1;
    }

    /** Places the vertices that have no choice left, and says whether there were any. */
    private boolean placeForced(ObjectiveCutoffs cutoffs) {
        int before = domains.placed;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            if (domains.optionCount[vertex] == 1 && domains.slotOf[vertex] == Domains.UNPLACED) {
                int slot = domains.options[vertex * problem.width];
                if (statesToTry(slot, cutoffs) == 1) {
                    domains.place(vertex, slot, 0);
                }
            }
        }
        return domains.placed > before;
    }

    private int chooseVertex() {
        int chosen = 0;
        double mostUrgent = -1;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            double urgency = size[vertex] * (1 + failures[vertex]) / domains.optionCount[vertex];
            if (domains.slotOf[vertex] == Domains.UNPLACED && urgency > mostUrgent) {
                mostUrgent = urgency;
                chosen = vertex;
            }
        }
        return chosen;
    }

    /** The slot that costs least in the lowered figure, then the one with the most slack, then the first. */
    private int chooseSlot(int vertex, ObjectiveCutoffs cutoffs) {
        boolean priced = cutoffs.lowered != Figure.LATENCY && cutoffs.lowered != Figure.NODES_USED;
        int row = vertex * problem.width;
        int chosen = -1;
        for (int slot = 0; slot < problem.width; slot++) {
            if (domains.allows(vertex, slot)) {
                boolean byCost = chosen >= 0 && priced && domains.cost[row + slot] != domains.cost[row + chosen];
                double[] measure = byCost ? domains.cost : domains.overshoot;
                chosen = chosen < 0 || measure[row + slot] < measure[row + chosen] ? slot : chosen;
            }
        }
        // The slots of a kind come into use in order, whatever round-off says: a cutoff on nodes counts on that.
        int first = 0;
        while (!areInterchangeable(first, chosen) || !domains.allows(vertex, first)) {
            first++;
        }
        return first;
    }

    private Solution leaf() {
        int[] stateOf = domains.loads.stateOf.clone();
        for (int node = 0; node < stateOf.length; node++) {
            stateOf[node] = domains.loads.residents.count(node) == 0 ? power.restingState(node) : stateOf[node];
        }
        int[] order = graph.vertices.clone();
        if (graph.exclusive) {
            // Stable, and by finish among equal starts, so that a vertex of no length stays before its children.
            IntArrays.mergeSort(order, (a, b) -> {
                int byStart = Double.compare(domains.lead[cellOf(a)], domains.lead[cellOf(b)]);
                return byStart != 0 ? byStart : Double.compare(finishOf(a), finishOf(b));
            });
        }
        return evaluation.reset(domains.loads.nodeOf, stateOf, order).solution();
    }

    private double finishOf(int vertex) {
        return domains.lead[cellOf(vertex)] + domains.time[cellOf(vertex)];
    }

    private int cellOf(int vertex) {
        return vertex * problem.width + domains.slotOf[vertex];
    }
}
