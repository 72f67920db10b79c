package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.ExclusiveTimeline;
import dev.slackline.internal.timing.LatencyPass;
import dev.slackline.internal.timing.PipelinedTimeline;
import dev.slackline.internal.timing.Timeline;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A whole placement that can be changed, priced and changed back. Call {@link #reset} first.
 *
 * <p>Every price is exact unless its name says otherwise. In pipelined timing a price changes nothing: see {@link Pricer}.
 * In exclusive timing, or where the strain counts, it applies the change, repairs the starts that it reaches, and undoes it.
 */
public final class Evaluation {
    private static final int MOVE = 0;
    private static final int SWAP = 1;
    private static final int STATE = 2;
    private static final int POSITION = 3;
    private static final int STEP_INTS = 3;

    public final Graph graph;

    /** For reading: changes go through this class, which keeps the paths in step. */
    public final Loads loads;

    public final Timeline timeline;

    private final MeanLatency mean;

    private final ServiceLevels levels;

    /** Whether a move changes no other vertex's time or turn: pipelined timing without contention. */
    private final boolean separable;

    /** Whether a move can change the score far from its two nodes, so that its price is to apply it and undo it. */
    private final boolean pricesByApplying;

    private final @Nullable GreatestStrain strain;

    /** The score of the placement as it stands, if {@link #presentFresh}. */
    private final Score present = new Score();

    private boolean presentFresh;

    /** Kind, subject and former value of each step since the last commit. */
    private final IntArrayList journal = new IntArrayList();

    /** Made when first needed. */
    private @Nullable MoveLatency moveLatency;

    private @Nullable Pricer pricer;
    private @Nullable RowPricer rowPricer;

    private @Nullable LatencyPass pass;
    private @Nullable Evaluation scratch;
    private boolean passFitsStates;

    public Evaluation(Graph graph) {
        this.graph = graph;
        loads = new Loads(graph);
        timeline = graph.exclusive ? new ExclusiveTimeline(loads) : new PipelinedTimeline(loads);
        mean = new MeanLatency(loads);

        separable = !graph.exclusive && !graph.contention;
        levels = new ServiceLevels(timeline);
        strain = graph.dimensions.figures.contains(Figure.THROUGHPUT) ? new GreatestStrain(loads) : null;
        pricesByApplying = graph.exclusive
                || strain != null
                || (loads.tallies.rackLinks != null && levels.throughput.applications.length > 0);
    }

    public Evaluation reset(Solution solution) {
        return reset(solution.nodeOf, solution.stateOf, solution.order);
    }

    /** Starts afresh from a copy of these nodes, in the present states and order. */
    public Evaluation reset(int[] nodeOf) {
        return reset(nodeOf, loads.stateOf.clone(), order());
    }

    /** Starts afresh from copies of these arrays; see {@link Solution}. The order matters in exclusive timing only. */
    public Evaluation reset(int[] nodeOf, int[] stateOf, int[] order) {
        passFitsStates &= !graph.nodes.scalable;
        loads.clear();
        for (int node = 0; node < stateOf.length; node++) {
            if (stateOf[node] != 0) {
                loads.setState(node, stateOf[node]);
            }
        }
        loads.placeAll(nodeOf);
        if (timeline instanceof ExclusiveTimeline list) {
            list.setOrder(order);
        }
        timeline.reset();
        mean.reset(timeline);
        changedAnywhere();
        commit();
        return this;
    }

    /** A copy of the placement as it stands, with its score. */
    public Solution solution() {
        int[] order = timeline instanceof ExclusiveTimeline list ? list.order.clone() : graph.vertices;
        return new Solution(loads.nodeOf.clone(), loads.stateOf.clone(), order, score(new Score()));
    }

    public int nodeOf(int vertex) {
        return loads.nodeOf[vertex];
    }

    /** Where a vertex stands in the order of running. */
    public int positionOf(int vertex) {
        return timeline instanceof ExclusiveTimeline list ? list.position[vertex] : vertex;
    }

    /** The first position that is after all of a vertex's parents. */
    public int firstPosition(int vertex) {
        int first = 0;
        for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
            first = Math.max(first, positionOf(graph.edges.source[edge]) + 1);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            for (int parent = bundle.firstSender; parent < bundle.endSender && !bundle.feedback; parent++) {
                first = Math.max(first, positionOf(parent) + 1);
            }
        }
        return first;
    }

    /** The last position that is before all of a vertex's children. */
    public int lastPosition(int vertex) {
        int last = graph.vertexCount - 1;
        for (int arc = graph.edges.firstOut[vertex]; arc < graph.edges.firstOut[vertex + 1]; arc++) {
            last = Math.min(last, positionOf(graph.edges.arcTarget[arc]) - 1);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            for (int child = bundle.firstReceiver; child < bundle.endReceiver && !bundle.feedback; child++) {
                last = Math.min(last, positionOf(child) - 1);
            }
        }
        return last;
    }

    public void move(int vertex, int node) {
        log(MOVE, vertex, nodeOf(vertex));
        relocate(vertex, node);
    }

    /** Exchanges the nodes of two vertices, as one step. */
    public void swap(int a, int b) {
        log(SWAP, a, b);
        exchange(a, b);
    }

    public void setState(int node, int state) {
        log(STATE, node, loads.stateOf[node]);
        rescale(node, state);
    }

    /** Moves a vertex in the order of running, to between its first and last position. No effect in pipelined timing. */
    public void reorder(int vertex, int position) {
        log(POSITION, vertex, positionOf(vertex));
        reposition(vertex, position);
    }

    /** How many steps can be undone. */
    public int steps() {
        return journal.size() / STEP_INTS;
    }

    /** Takes back the last step. */
    public void undo() {
        int value = journal.popInt();
        int subject = journal.popInt();
        switch (journal.popInt()) {
            case MOVE -> relocate(subject, value);
            case SWAP -> exchange(subject, value);
            case STATE -> rescale(subject, value);
            default -> reposition(subject, value);
        }
    }

    /** Takes back steps until only so many are left. */
    public void undoTo(int steps) {
        while (steps() > steps) {
            undo();
        }
    }

    /** Forgets the steps made so far, which can then not be undone. */
    public void commit() {
        journal.clear();
    }

    /** Fills in, and returns, the score of the placement as it stands. */
    public Score score(Score score) {
        score.copyFrom(present());
        return score;
    }

    /** Fills in, and returns, the score that the placement would have after a move. */
    public Score priceMove(int vertex, int node, Score score) {
        if (nodeOf(vertex) == node) {
            return score(score);
        }
        if (pricesByApplying) {
            move(vertex, node);
            return scoreAndUndo(score);
        }
        return pricer().priceMove(vertex, node, present(), score);
    }

    /** Fills in, and returns, the score that the placement would have after a swap. */
    public Score priceSwap(int a, int b, Score score) {
        if (nodeOf(a) == nodeOf(b)) {
            return score(score);
        }
        if (pricesByApplying) {
            swap(a, b);
            return scoreAndUndo(score);
        }
        return pricer().priceSwap(a, b, present(), score);
    }

    public double latencyAfterMove(int vertex, int node) {
        if (separable) {
            return estimateLatencyAfterMove(vertex, node);
        }
        if (nodeOf(vertex) == node) {
            return timeline.latency();
        }
        if (!graph.exclusive) {
            return pricer().latencyAfterMove(vertex, node);
        }
        move(vertex, node);
        double latency = timeline.latency();
        undo();
        return latency;
    }

    /** Fills a row, as long as there are nodes, with {@link #latencyAfterMove} to each. */
    public void latencyAfterMoves(int vertex, double[] row) {
        if (!separable || !RowPricer.suits(graph)) {
            for (int node = 0; node < row.length; node++) {
                row[node] = latencyAfterMove(vertex, node);
            }
            return;
        }
        if (rowPricer == null) {
            rowPricer = new RowPricer(timeline);
        }
        double avoiding = moveLatency().avoiding(vertex);
        rowPricer.price(vertex, avoiding, latencyOfOthers(vertex), row);
    }

    /** The latency of another placement in the present states and order. Leaves this one as it is. */
    public double latencyOf(int[] nodeOf) {
        if (!passFitsStates) {
            pass = LatencyPass.forStatesOf(loads);
            passFitsStates = true;
        }
        if (pass != null) {
            return pass.latency(nodeOf);
        }
        if (scratch == null) {
            scratch = new Evaluation(graph);
        }
        return scratch.reset(nodeOf, loads.stateOf, order()).timeline.latency();
    }

    /** The latency after a move if no other vertex's time or turn changed; exact when pipelined without contention. */
    public double estimateLatencyAfterMove(int vertex, int node) {
        double ofApplication = applicationLatencyAfter(vertex, node);
        return latencyOfOthers(vertex) + ofApplication;
    }

    /** The sum of the applications' mean latencies, which needs no paths and so repairs none. */
    public double meanLatency() {
        return mean.total();
    }

    /** Linear in the application's vertices. */
    public double meanLatency(int application) {
        return mean.of(application);
    }

    private double applicationLatencyAfter(int vertex, int node) {
        if (!graph.exclusive) {
            return moveLatency().after(vertex, node, loads.timeOn(vertex, node));
        }
        double through = timeline.through(vertex, node);
        return timeline.isCritical(vertex)
                ? through
                : Math.max(through, timeline.latencyOf(graph.applicationOf[vertex]));
    }

    /** The summed latency of the other applications than a vertex's. The starts must be repaired. */
    private double latencyOfOthers(int vertex) {
        return graph.applicationCount == 1
                ? 0
                : timeline.totalLatency - timeline.latencyOf(graph.applicationOf[vertex]);
    }

    private MoveLatency moveLatency() {
        if (moveLatency == null) {
            moveLatency = new MoveLatency(timeline);
        }
        return moveLatency;
    }

    private Score scoreAndUndo(Score score) {
        score(score);
        undo();
        return score;
    }

    private int[] order() {
        return timeline instanceof ExclusiveTimeline list ? list.order : graph.vertices;
    }

    private Pricer pricer() {
        if (pricer == null) {
            pricer = new Pricer(timeline, mean, levels, separable ? moveLatency() : null);
        }
        return pricer;
    }

    private Score present() {
        if (!presentFresh) {
            present.latency = timeline.latency();
            present.meanLatency = mean.total();
            present.energy = graph.exclusive ? loads.energy(lastFinish()) : 0;
            present.strain = strain == null ? 0 : strain.value();
            loads.fill(present);
            levels.update(present);
            presentFresh = true;
        }
        return present;
    }

    private double lastFinish() {
        double last = 0;
        for (int application = 0; application < graph.applicationCount; application++) {
            last = Math.max(last, timeline.latencyOf(application));
        }
        return last;
    }

    private void log(int kind, int subject, int value) {
        journal.add(kind);
        journal.add(subject);
        journal.add(value);
    }

    private void exchange(int a, int b) {
        int nodeOfA = nodeOf(a);
        relocate(a, nodeOf(b));
        relocate(b, nodeOfA);
    }

    private void relocate(int vertex, int node) {
        int from = nodeOf(vertex);
        if (from != node) {
            mean.update(vertex, -1);
            loads.move(vertex, node);
            mean.update(vertex, 1);
            timeline.moved(vertex, from);
            if (pricer != null) {
                pricer.moved(vertex, from);
            }
            if (strain != null) {
                strain.invalidate(from);
                strain.invalidate(node);
            }
            changed();
        }
    }

    private void rescale(int node, int state) {
        mean.updateTimes(node, -1);
        loads.setState(node, state);
        mean.updateTimes(node, 1);
        timeline.retimed(node);
        passFitsStates = false;
        changedAnywhere();
    }

    private void reposition(int vertex, int position) {
        if (timeline instanceof ExclusiveTimeline list) {
            list.reorder(vertex, position);
            presentFresh = false;
        }
    }

    private void changedAnywhere() {
        changed();
        if (pricer != null) {
            pricer.invalidateAll();
        }
        if (strain != null) {
            strain.invalidateAll();
        }
    }

    private void changed() {
        presentFresh = false;
        if (moveLatency != null) {
            moveLatency.invalidate();
        }
    }
}
