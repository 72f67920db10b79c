package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.construct.ColocationGroups;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** The random changes that annealing tries: one {@link Change} to nodes or order, and then one {@link Ruin}. */
final class RuinAndRecreate {
    /** What is done to a vertex, which is critical more often than by chance. */
    enum Change {
        /** It goes to another node. */
        MOVE,
        /** It swaps node and position with another vertex. */
        SWAP,
        /** It takes another place in the order, with the ancestors or descendants that it would pass. */
        REINSERT,
        /** It goes to another node with some vertices that it is joined to on its own. */
        CLUSTER,
        /** Its node and another swap all that they run from it on, or for a while. */
        CROSS,
        /** Its whole application goes ahead of, or behind, the others from some place in the order on. */
        APPLICATION
    }

    /** Which of the unchanged vertices then choose their nodes anew. */
    enum Ruin {
        NONE,
        /** Some that come next in the order. */
        WINDOW,
        /** All that come later. */
        REST
    }

    private static final Change[] CHANGES = Change.values();
    private static final Ruin[] RUINS = Ruin.values();
    /** How often the vertex is drawn from a critical path. */
    private static final double CRITICAL = 0.75;

    private final TaskGraph tasks;
    private final Rng rng;
    private final ColocationGroups colocation;
    private final Schedule trial;
    private final int[] scratch;
    /** A vertex is marked when its entry equals {@link #mark}. */
    private final long[] marks;

    private long mark;
    private final int[] criticalPath;
    private int criticalCount;
    /** The first position in the order that the change has touched. */
    private int from;

    RuinAndRecreate(TaskGraph tasks, Rng rng, Schedule trial) {
        this.tasks = tasks;
        this.rng = rng;
        this.trial = trial;
        colocation = tasks.colocation;
        scratch = new int[tasks.count];
        marks = new long[tasks.count];
        criticalPath = new int[tasks.count];
    }

    /** How many pairs of a change and a ruin there are. The last change needs several applications. */
    int kinds() {
        return RUINS.length * (CHANGES.length - (tasks.graph.applicationCount > 1 ? 0 : 1));
    }

    /** Makes the trial a new schedule that serves the application with the least work first, as suits a sum of latencies. */
    void serveShortestFirst(Schedule present) {
        int[] applicationOf = tasks.graph.applicationOf;
        double[] work = new double[tasks.graph.applicationCount];
        for (int vertex = 0; vertex < tasks.count; vertex++) {
            work[applicationOf[vertex]] += tasks.leastTime[vertex];
        }
        trial.planAs(present);
        IntArrays.mergeSort(trial.order, (a, b) -> {
            int byWork = Double.compare(work[applicationOf[a]], work[applicationOf[b]]);
            return byWork != 0 ? byWork : Integer.compare(applicationOf[a], applicationOf[b]);
        });
        from = 0;
        release(present, tasks.count);
    }

    /** Call when the present schedule has changed. */
    void forgetPath() {
        criticalCount = 0;
    }

    /** Makes the trial a variation of the present schedule, whose order must be that of its starts. */
    void vary(Schedule present, int kind) {
        trial.planAs(present);
        int at = rng.fraction() < CRITICAL ? criticalPosition(present) : rng.below(tasks.count);
        int vertex = trial.order[at];
        from = at;
        switch (CHANGES[kind / RUINS.length]) {
            case MOVE -> move(vertex, at);
            case SWAP -> swap(vertex, at);
            case REINSERT -> reinsert(at, near(at));
            case CLUSTER -> moveCluster(vertex);
            case CROSS -> cross(vertex, at);
            case APPLICATION -> reinsertApplication(tasks.graph.applicationOf[vertex], near(at), at);
        }
        switch (RUINS[kind % RUINS.length]) {
            case NONE -> {}
            case WINDOW -> release(present, Math.min(tasks.count, from + 1 + span()));
            case REST -> release(present, tasks.count);
        }
    }

    private void move(int vertex, int at) {
        assign(vertex, otherNode(vertex));
        if (rng.below(2) == 0) {
            reinsert(at, near(at));
        }
    }

    private void swap(int vertex, int at) {
        int node = trial.nodeOf[vertex];
        int there = near(at);
        for (int tries = 0; tries < 3 && trial.nodeOf[trial.order[there]] == node; tries++) {
            there = near(at);
        }
        int partner = trial.order[there];
        assign(vertex, trial.nodeOf[partner]);
        assign(partner, node);
        int early = Math.min(at, there);
        int late = Math.max(at, there);
        int first = trial.order[early];
        reinsert(late, early);
        reinsert(positionOf(first, early), late);
    }

    private void moveCluster(int vertex) {
        int home = trial.nodeOf[vertex];
        int node = otherNode(vertex);
        int most = 1 + span();
        int sides = 1 + rng.below(3);
        int end = 0;
        scratch[end++] = vertex;
        assign(vertex, node);
        for (int next = 0; next < end && node != home; next++) {
            for (int side = 0; side < 2; side++) {
                Arcs arcs = tasks.inputs(side == 0);
                int member = scratch[next];
                for (int arc = arcs.first[member]; arc < arcs.first[member + 1] && (sides >> side & 1) == 1; arc++) {
                    int other = arcs.other[arc];
                    if (end < most && trial.nodeOf[other] == home && rng.below(4) > 0) {
                        assign(other, node);
                        scratch[end++] = other;
                    }
                }
            }
        }
    }

    private void cross(int vertex, int at) {
        int home = trial.nodeOf[vertex];
        int node = otherNode(vertex);
        int end = rng.below(2) == 0 ? tasks.count : Math.min(tasks.count, at + 1 + span());
        for (int position = at; position < end; position++) {
            int other = trial.order[position];
            int its = trial.nodeOf[other];
            trial.nodeOf[other] = its == home ? node : its == node ? home : its;
        }
    }

    /** Moves the vertex at one position to another, with those between that must stay on that side of it. */
    private void reinsert(int at, int to) {
        int[] order = trial.order;
        int step = to < at ? -1 : 1;
        Arcs dependent = to < at ? tasks.inputs(trial.forward) : tasks.outputs(trial.forward);
        marks[order[at]] = ++mark;
        int moving = 0;
        int free = at;
        for (int position = at; position != to + step; position += step) {
            int vertex = order[position];
            if (marks[vertex] == mark) {
                scratch[moving++] = vertex;
                for (int arc = dependent.first[vertex]; arc < dependent.first[vertex + 1]; arc++) {
                    marks[dependent.other[arc]] = mark;
                }
            } else {
                order[free] = vertex;
                free += step;
            }
        }
        putBack(moving, free, step, to);
    }

    /** Gathers at position {@code to} the application's vertices that lie beyond it, as seen from there towards {@code at}. */
    private void reinsertApplication(int application, int to, int at) {
        int[] order = trial.order;
        int step = to < at ? -1 : 1;
        int moving = 0;
        int free = to < at ? tasks.count - 1 : 0;
        for (int position = free; position != to + step; position += step) {
            if (tasks.graph.applicationOf[order[position]] == application) {
                from = Math.min(from, position);
                scratch[moving++] = order[position];
            } else {
                order[free] = order[position];
                free += step;
            }
        }
        putBack(moving, free, step, to);
    }

    private void putBack(int moving, int free, int step, int to) {
        for (int k = 0; k < moving; k++) {
            trial.order[free + k * step] = scratch[k];
        }
        from = Math.min(from, to);
    }

    private void release(Schedule present, int end) {
        for (int position = from; position < end; position++) {
            int vertex = trial.order[position];
            if (trial.nodeOf[vertex] == present.nodeOf[vertex] && !colocation.isGrouped(vertex)) {
                trial.nodeOf[vertex] = ~trial.nodeOf[vertex];
            }
        }
    }

    private void assign(int vertex, int node) {
        trial.nodeOf[vertex] = node;
        if (colocation.isGrouped(vertex)) {
            for (int member : colocation.of(vertex)) {
                trial.nodeOf[member] = node;
            }
        }
    }

    /** A neighbour's node, which saves a transfer, or any that the vertex may run on. Its own only if four tries find no other. */
    private int otherNode(int vertex) {
        int home = trial.nodeOf[vertex];
        int node = home;
        for (int tries = 0; tries < 4 && node == home; tries++) {
            Arcs arcs = tasks.inputs(rng.below(2) == 0);
            node = arcs.degree(vertex) > 0 && tries < 2 && rng.below(2) == 0
                    ? trial.nodeOf[arcs.other[arcs.first[vertex] + rng.below(arcs.degree(vertex))]]
                    : rng.pick(tasks.eligible[vertex]);
        }
        return node;
    }

    /** From 1 to about the number of vertices, each order of magnitude as likely as the next. */
    private int span() {
        return 1 + rng.below(2 << rng.below(Integer.SIZE - Integer.numberOfLeadingZeros(tasks.count)));
    }

    private int near(int at) {
        boolean earlier = at == tasks.count - 1 || (at > 0 && rng.below(2) == 0);
        int room = earlier ? at : tasks.count - 1 - at;
        int distance = room == 0 ? 0 : 1 + (span() - 1) % room;
        return earlier ? at - distance : at + distance;
    }

    private int positionOf(int vertex, int searchFrom) {
        int at = searchFrom;
        while (trial.order[at] != vertex) {
            at++;
        }
        return at;
    }

    private int criticalPosition(Schedule present) {
        if (criticalCount == 0) {
            tracePath(present);
        }
        return criticalPath[rng.below(criticalCount)];
    }

    /** Walks back from the last vertex of one application, through whatever held each vertex up. */
    private void tracePath(Schedule present) {
        int[] firstVertexOf = tasks.graph.firstVertexOf;
        int application = tasks.graph.applicationOf[rng.below(tasks.count)];
        int wanted = firstVertexOf[application];
        for (int vertex = wanted; vertex < firstVertexOf[application + 1]; vertex++) {
            wanted = present.finish[vertex] > present.finish[wanted] ? vertex : wanted;
        }
        Arcs inputs = tasks.inputs(present.forward);
        int wantedNode = -1;
        for (int at = tasks.count - 1; at >= 0; at--) {
            int vertex = present.order[at];
            int node = present.nodeOf[vertex];
            if (vertex == wanted || node == wantedNode) {
                criticalPath[criticalCount++] = at;
                wantedNode = node;
                for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1] && wantedNode >= 0; arc++) {
                    int input = inputs.other[arc];
                    if (present.finish[input] + inputs.transfer(arc, present.nodeOf[input], node)
                            >= present.start[vertex]) {
                        wanted = input;
                        wantedNode = -1;
                    }
                }
            }
        }
    }
}
