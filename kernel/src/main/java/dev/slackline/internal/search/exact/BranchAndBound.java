package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The depth-first search, a round at a time, so that it can pause anywhere.
 *
 * <p>A branch puts a vertex on a slot. Once that is refuted the slot is struck out, also for the vertex's twins and, if
 * it is empty, with the other empty slots of its kind. The vertex to branch on is the one with the fewest slots for the
 * dead ends it has been part of; the search restarts at growing intervals to put what it has learnt at the top.
 */
final class BranchAndBound {
    private static final long DEAD_ENDS_BEFORE_FIRST_RESTART = 100;

    /** The {@link #size} of a vertex without work, where the largest has 1 more. */
    private static final double LEAST_SIZE = 0.1;

    private final ExpandedProblem board;
    private final Graph graph;
    private final Domains position;
    private final Propagation deductions;
    private final Evaluation evaluation;
    private final CostBound power;
    private final Deque<Branch> branches = new ArrayDeque<>();

    /** By vertex: how large it is beside the others, and the dead ends that it has been part of. */
    private final double[] size;

    private final double[] blame;

    private int lastBranched;
    private long patience;
    private long deadEnds;
    private boolean exhausted;

    private sealed interface Branch {
        /** The trail just before the branch was taken. */
        int mark();
    }

    private record Placing(int mark, int vertex, int slot, int state) implements Branch {}

    private record Ordering(int mark, int earlier, int later) implements Branch {}

    BranchAndBound(ExpandedProblem board) {
        this.board = board;
        graph = board.graph;
        position = new Domains(board);
        deductions = new Propagation(position);
        evaluation = new Evaluation(graph);
        power = new CostBound(board.best, graph.dimensions.power);
        blame = new double[board.vertexCount];
        size = new double[board.vertexCount];
        Arrays.setAll(size, v -> board.graph.exclusive ? board.best.time[v] : board.best.demand(v));
        double largest = Arrays.stream(size).max().orElse(0);
        Arrays.setAll(size, v -> LEAST_SIZE + (largest > 0 ? size[v] / largest : 0));
    }

    /** Forgets all that was deduced, as is needed when a ceiling rises. */
    void reset() {
        branches.clear();
        position.undoTo(0);
        patience = DEAD_ENDS_BEFORE_FIRST_RESTART;
        deadEnds = 0;
        exhausted = false;
    }

    /** Whether no placement is left within the ceilings. */
    boolean isExhausted() {
        return exhausted;
    }

    long stepsOfNextRound() {
        return deductions.steps();
    }

    /** Makes one round of deductions and acts on it. Returns the placement that it arrived at, if any. */
    @Nullable
    Solution advance(ObjectiveCutoffs ceilings) {
        Propagation.Verdict verdict = deductions.round(ceilings);
        if (verdict == Propagation.Verdict.DEAD_END) {
            blame[lastBranched]++;
            blame[position.stranded]++;
            position.stranded = lastBranched;
            backtrack(ceilings);
        } else if (position.placed < board.vertexCount) {
            if (!placeForced(ceilings) && verdict == Propagation.Verdict.STABLE) {
                int vertex = chooseVertex();
                take(new Placing(position.mark(), vertex, chooseSlot(vertex, ceilings), 0));
            }
        } else if (verdict == Propagation.Verdict.STABLE) {
            DisjunctivePropagator turns = deductions.turns;
            if (turns != null && turns.findClash()) {
                branches.push(new Ordering(position.mark(), turns.earlier, turns.later));
                position.order(turns.earlier, turns.later);
            } else {
                Solution leaf = leaf();
                backtrack(ceilings);
                return leaf;
            }
        }
        return null;
    }

    /** Goes back to the root, and keeps what was deduced there. */
    private void restart() {
        if (!branches.isEmpty()) {
            position.undoTo(branches.getLast().mark());
            branches.clear();
        }
    }

    private void take(Placing branch) {
        branches.push(branch);
        position.place(branch.vertex, branch.slot, branch.state);
        lastBranched = branch.vertex;
    }

    private void backtrack(ObjectiveCutoffs ceilings) {
        while (!branches.isEmpty()) {
            Branch branch = branches.pop();
            position.undoTo(branch.mark());
            if (refute(branch, ceilings)) {
                if (++deadEnds >= patience) {
                    deadEnds = 0;
                    patience *= 2;
                    restart();
                }
                return;
            }
        }
        exhausted = true;
    }

    /** DisjunctivePropagator to what is left when a branch has failed. False if nothing is. */
    private boolean refute(Branch branch, ObjectiveCutoffs ceilings) {
        if (branch instanceof Ordering ordering) {
            position.order(/* earlier= */ ordering.later, /* later= */ ordering.earlier);
            return true;
        }
        Placing placing = (Placing) branch;
        if (placing.state + 1 < statesToTry(placing.slot, ceilings)) {
            take(new Placing(placing.mark, placing.vertex, placing.slot, placing.state + 1));
            return true;
        }
        lastBranched = placing.vertex;
        for (int vertex = board.twin[placing.vertex]; vertex < board.vertexCount; vertex++) {
            boolean isTwin = board.twin[vertex] == board.twin[placing.vertex];
            for (int slot = 0; isTwin && position.slotOf[vertex] == Domains.UNPLACED && slot < board.width; slot++) {
                if (areInterchangeable(slot, placing.slot)
                        && position.allows(vertex, slot)
                        && !position.strike(vertex, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean areInterchangeable(int a, int b) {
        return a == b || (board.slots.kind[a] == board.slots.kind[b] && position.isEmpty(a) && position.isEmpty(b));
    }

    private int statesToTry(int slot, ObjectiveCutoffs ceilings) {
        return ceilings.statesMatter && position.isEmpty(slot) ? graph.nodes.stateCount(board.slots.node[slot]) : 1;
    }

    /** Places the vertices that have no choice left, and says whether there were any. */
    private boolean placeForced(ObjectiveCutoffs ceilings) {
        int before = position.placed;
        for (int vertex = 0; vertex < board.vertexCount; vertex++) {
            if (position.optionCount[vertex] == 1 && position.slotOf[vertex] == Domains.UNPLACED) {
                int slot = position.options[vertex * board.width];
                if (statesToTry(slot, ceilings) == 1) {
                    position.place(vertex, slot, 0);
                }
            }
        }
        return position.placed > before;
    }

    private int chooseVertex() {
        int chosen = 0;
        double mostUrgent = -1;
        for (int vertex = 0; vertex < board.vertexCount; vertex++) {
            double urgency = size[vertex] * (1 + blame[vertex]) / position.optionCount[vertex];
            if (position.slotOf[vertex] == Domains.UNPLACED && urgency > mostUrgent) {
                mostUrgent = urgency;
                chosen = vertex;
            }
        }
        return chosen;
    }

    /** The slot that costs least in the lowered figure, then the one with the most leeway, then the first. */
    private int chooseSlot(int vertex, ObjectiveCutoffs ceilings) {
        boolean priced = ceilings.lowered != Figure.LATENCY && ceilings.lowered != Figure.NODES_USED;
        int row = vertex * board.width;
        int chosen = -1;
        for (int slot = 0; slot < board.width; slot++) {
            if (position.allows(vertex, slot)) {
                boolean byCost = chosen >= 0 && priced && position.cost[row + slot] != position.cost[row + chosen];
                double[] measure = byCost ? position.cost : position.overshoot;
                chosen = chosen < 0 || measure[row + slot] < measure[row + chosen] ? slot : chosen;
            }
        }
        // The slots of a kind come into use in order, whatever round-off says: a ceiling on nodes counts on that.
        int first = 0;
        while (!areInterchangeable(first, chosen) || !position.allows(vertex, first)) {
            first++;
        }
        return first;
    }

    private Solution leaf() {
        int[] stateOf = position.loads.stateOf.clone();
        for (int node = 0; node < stateOf.length; node++) {
            stateOf[node] = position.loads.residents.count(node) == 0 ? power.restingState(node) : stateOf[node];
        }
        int[] order = graph.vertices.clone();
        if (graph.exclusive) {
            // Stable, and by finish among equal starts, so that a vertex of no length stays before its children.
            IntArrays.mergeSort(order, (a, b) -> {
                int byStart = Double.compare(position.lead[cellOf(a)], position.lead[cellOf(b)]);
                return byStart != 0 ? byStart : Double.compare(finishOf(a), finishOf(b));
            });
        }
        return evaluation.reset(position.loads.nodeOf, stateOf, order).solution();
    }

    private double finishOf(int vertex) {
        return position.lead[cellOf(vertex)] + position.time[cellOf(vertex)];
    }

    private int cellOf(int vertex) {
        return vertex * board.width + position.slotOf[vertex];
    }
}
