package dev.slackline.internal.search.exact;

import dev.slackline.internal.state.Loads;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Where the search stands: what is placed and ordered, the slots left to each vertex, and each cell's window in time.
 * Every change goes on a trail, from which {@link #undoTo} takes it back.
 */
final class Domains {
    static final int UNPLACED = -1;

    private static final int PRUNED = 0;
    private static final int PLACED = 1;
    private static final int ORDERED = 2;
    private static final int RAISED = 3;
    private static final int KIND_BITS = 2;

    final ExpandedProblem problem;
    final Loads loads;
    final int[] slotOf;

    /** The slots left to vertex v are {@code options[v * width]} and on, {@code optionCount[v]} of them. */
    final int[] options;

    final int[] optionCount;

    /**
     * By cell, the earliest start; from {@link #mirror} on, the latest finish negated. So both only rise, one code serves
     * both directions, and a cell is possible while the two and its time add up to at most 0.
     */
    final double[] lead;

    final int mirror;

    /** At {@code u * vertexCount + v}: whether u runs before v if they share a node. Exclusive timing only. */
    final boolean[] precedes;

    /** Scratch of the last round, by cell: the least time, how far it overshoots its window, and what it would cost. */
    final double[] time;

    final double[] overshoot;
    final double[] cost;

    int placed;

    /** Counts the slots pruned, to tell whether a round deduced anything. */
    long pruned;

    /** The last vertex whose domain became empty. */
    int wipedOut;

    private final int width;
    private final int[] indexOfOption;
    private final IntArrayList trail = new IntArrayList();
    private final DoubleArrayList formerLeads = new DoubleArrayList();

    Domains(ExpandedProblem problem) {
        this.problem = problem;
        width = problem.width;
        mirror = problem.service.length;
        loads = new Loads(problem.graph);
        slotOf = new int[problem.vertexCount];
        Arrays.fill(slotOf, UNPLACED);
        options = new int[mirror];
        Arrays.setAll(options, cell -> cell % problem.width);
        indexOfOption = options.clone();
        optionCount = new int[problem.vertexCount];
        Arrays.fill(optionCount, width);
        lead = new double[2 * mirror];
        Arrays.fill(lead, mirror, lead.length, Double.NEGATIVE_INFINITY);
        time = new double[mirror];
        Arrays.setAll(time, cell -> problem.graph.queued(cell / problem.width, problem.service[cell]));
        overshoot = new double[mirror];
        cost = new double[mirror];
        precedes = problem.graph.exclusive ? givenOrder(problem) : new boolean[0];
    }

    boolean allows(int vertex, int slot) {
        return indexOfOption[vertex * width + slot] < optionCount[vertex];
    }

    boolean isEmpty(int slot) {
        return loads.residents.count(problem.slots.node[slot]) == 0;
    }

    /** Takes a slot that is still allowed from a vertex, moving its last option into the gap. False if none is left. */
    boolean prune(int vertex, int slot) {
        int row = vertex * width;
        int index = indexOfOption[row + slot];
        int last = --optionCount[vertex];
        int moved = options[row + last];
        options[row + index] = moved;
        indexOfOption[row + moved] = index;
        options[row + last] = slot;
        indexOfOption[row + slot] = last;
        log(PRUNED, vertex);
        pruned++;
        wipedOut = last == 0 ? vertex : wipedOut;
        return last > 0;
    }

    /** The state counts only if the slot is empty. */
    void place(int vertex, int slot, int state) {
        for (int k = optionCount[vertex] - 1; k >= 0; k--) {
            if (options[vertex * width + k] != slot) {
                prune(vertex, options[vertex * width + k]);
            }
        }
        if (state != 0) {
            loads.setState(problem.slots.node[slot], state);
        }
        loads.place(vertex, problem.slots.node[slot]);
        slotOf[vertex] = slot;
        placed++;
        log(PLACED, vertex);
    }

    void order(int earlier, int later) {
        precedes[earlier * problem.vertexCount + later] = true;
        log(ORDERED, earlier * problem.vertexCount + later);
    }

    void raise(int index, double value) {
        formerLeads.add(lead[index]);
        lead[index] = value;
        log(RAISED, index);
    }

    int mark() {
        return trail.size();
    }

    void undoTo(int mark) {
        while (trail.size() > mark) {
            int entry = trail.popInt();
            int subject = entry >> KIND_BITS;
            switch (entry & ((1 << KIND_BITS) - 1)) {
                case PRUNED -> optionCount[subject]++;
                case PLACED -> unassign(subject);
                case ORDERED -> precedes[subject] = false;
                default -> lead[subject] = formerLeads.popDouble();
            }
        }
    }

    private void unassign(int vertex) {
        int node = loads.nodeOf[vertex];
        loads.unassign(vertex);
        if (loads.stateOf[node] != 0 && loads.residents.count(node) == 0) {
            loads.setState(node, 0);
        }
        slotOf[vertex] = UNPLACED;
        placed--;
    }

    private void log(int kind, int subject) {
        trail.add(subject << KIND_BITS | kind);
    }

    /** Ancestors come first, and of two twins on one node the earlier may as well. */
    private static boolean[] givenOrder(ExpandedProblem problem) {
        int count = problem.vertexCount;
        boolean[] order = new boolean[count * count];
        for (int vertex = count - 1; vertex >= 0; vertex--) {
            for (int arc = problem.children.first[vertex]; arc < problem.children.first[vertex + 1]; arc++) {
                int child = problem.children.partner[arc];
                if (!order[vertex * count + child]) {
                    order[vertex * count + child] = true;
                    for (int later = child + 1; later < count; later++) {
                        order[vertex * count + later] |= order[child * count + later];
                    }
                }
            }
        }
        for (int vertex = 0; vertex < count; vertex++) {
            for (int earlier = problem.twin[vertex]; earlier < vertex; earlier++) {
                order[earlier * count + vertex] |= problem.twin[earlier] == problem.twin[vertex];
            }
        }
        return order;
    }
}
