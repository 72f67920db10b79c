package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.spi.NeighbourConsumer;
import dev.slackline.spi.PlacementView;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * A whole placement that can be priced, changed and changed back, for heuristics of one's own. Not thread-safe: give each
 * thread its own.
 *
 * <p>Instances are <em>vertices</em> numbered from 0 in topological order, and nodes are numbered from 0 in the order of
 * the cluster. A number out of range throws {@link IndexOutOfBoundsException} and changes nothing. Times are in seconds.
 *
 * <p>A change is cheap, and the next reading repairs only the starts and slacks that it reached. Prices are exact unless
 * called estimates. In pipelined timing a price changes nothing. It takes time in the vertex's degree and, under
 * contention, in what the two nodes hold and in the nearly longest paths through that. In exclusive timing it applies the
 * change and undoes it. Pricing and changing allocate nothing, beyond the list of steps to undo.
 */
public final class Evaluator {
    private final Graph graph;
    private final Evaluation evaluation;
    private final PlacementView view;
    private final Figures present;
    private final Figures price;

    Evaluator(Graph graph, Solution start) {
        this.graph = graph;
        present = new Figures(graph, new Score());
        price = new Figures(graph, new Score());
        evaluation = new Evaluation(graph).reset(start);
        view = new GraphView(graph, evaluation.loads.nodeOf, evaluation.loads.residents);
    }

    /** The number of vertices. */
    public int vertexCount() {
        return graph.vertexCount;
    }

    /** The number of single nodes. */
    public int nodeCount() {
        return graph.nodes.count;
    }

    /** The instance that a vertex stands for. */
    public Instance instance(int vertex) {
        return graph.instance(vertex);
    }

    /** The node that a number stands for. */
    public Node node(int node) {
        return graph.nodes.declaration[node];
    }

    /** Passes on the source of each edge into a vertex, feedback aside. */
    public void forEachParent(int vertex, IntConsumer action) {
        for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
            action.accept(graph.edges.source[edge]);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            for (int parent = bundle.firstSender; parent < bundle.endSender && !bundle.feedback; parent++) {
                action.accept(parent);
            }
        }
    }

    /** Passes on the target of each edge out of a vertex, feedback aside. */
    public void forEachChild(int vertex, IntConsumer action) {
        for (int arc = graph.edges.firstOut[vertex]; arc < graph.edges.firstOut[vertex + 1]; arc++) {
            action.accept(graph.edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            for (int child = bundle.firstReceiver; child < bundle.endReceiver && !bundle.feedback; child++) {
                action.accept(child);
            }
        }
    }

    /** Whether the {@code eligibility} rule lets a vertex run on a node. */
    public boolean isEligible(int vertex, int node) {
        return graph.isEligible(vertex, checked(node));
    }

    /** The node that a vertex is on. */
    public int nodeOf(int vertex) {
        return evaluation.nodeOf(vertex);
    }

    /** The tuples a second that a vertex takes in. */
    public double rate(int vertex) {
        return graph.rate[vertex];
    }

    /** The cores that a vertex keeps busy on its node. */
    public double busy(int vertex) {
        return evaluation.loads.busy(vertex);
    }

    /** Passes on each edge of a vertex with its bytes, in both directions and feedback included. */
    public void forEachNeighbour(int vertex, NeighbourConsumer action) {
        view.forEachNeighbour(checkedVertex(vertex), action);
    }

    /** The cores in use on a node, with background load and remote work. */
    public double load(int node) {
        return evaluation.loads.load(checked(node));
    }

    /** How much of a resource the vertices on a node demand. */
    public double used(int node, String resource) {
        for (Dimension row : graph.dimensions.resources) {
            if (row.rule == Rule.RESOURCE && row.name.equals(resource)) {
                return evaluation.loads.used(row, checked(node));
            }
        }
        Objects.checkIndex(node, graph.nodes.count);
        return 0;
    }

    /** The placement as a measure of one's own reads it. The view follows every change. */
    public PlacementView view() {
        return view;
    }

    /** A node's DVFS state; 0 is full speed. */
    public int stateOf(int node) {
        return evaluation.loads.stateOf[node];
    }

    /** The sum of the applications' latencies. */
    public double latency() {
        return evaluation.timeline.latency();
    }

    /** A vertex's earliest start (EST). */
    public double earliestStart(int vertex) {
        return evaluation.timeline.earliestStart(vertex);
    }

    /** A vertex's latest start (LST) that delays no application. */
    public double latestStart(int vertex) {
        return evaluation.timeline.latestStart(vertex);
    }

    /** LST less EST. */
    public double slack(int vertex) {
        return evaluation.timeline.slack(vertex);
    }

    /** Whether a vertex has no slack. */
    public boolean isCritical(int vertex) {
        return evaluation.timeline.isCritical(vertex);
    }

    /** The vertices of one longest path of the application at this index in the problem, first to last, in a new array. */
    public int[] criticalPath(int application) {
        IntArrayList path = new IntArrayList();
        evaluation.timeline.criticalPath(application, path);
        return path.toIntArray();
    }

    /** Every figure and limit as things stand, in a view that the next call of this method overwrites. */
    public Figures figures() {
        evaluation.score(present.score);
        return present;
    }

    /** The latency that a move would give: the cheapest of the exact prices. */
    public double latencyAfterMove(int vertex, int node) {
        return evaluation.latencyAfterMove(vertex, checked(node));
    }

    /**
     * An estimate of {@link #latencyAfterMove} in time linear in the vertex's degree, as if no other vertex's time or turn
     * on a node changed. It is exact in pipelined timing without contention.
     */
    public double estimateLatencyAfterMove(int vertex, int node) {
        return evaluation.estimateLatencyAfterMove(vertex, checked(node));
    }

    /**
     * Fills an array of {@link #nodeCount()} with {@link #latencyAfterMove} to each node. In pipelined timing without
     * contention that is several times faster than asking node by node.
     */
    public void latencyAfterMoves(int vertex, double[] byNode) {
        requireLength("prices", byNode.length, graph.nodes.count, "nodes");
        evaluation.latencyAfterMoves(checkedVertex(vertex), byNode);
    }

    /** The latency of a wholly different placement, in the present states and order. Changes nothing here. */
    public double latencyOf(int[] nodeOfVertex) {
        return evaluation.latencyOf(checkedNodes(nodeOfVertex));
    }

    /** Every figure and limit after a move, in a view that the next price overwrites. */
    public Figures priceMove(int vertex, int node) {
        evaluation.priceMove(vertex, checked(node), price.score);
        return price;
    }

    /** Every figure and limit after two vertices exchange nodes, in a view that the next price overwrites. */
    public Figures priceSwap(int a, int b) {
        evaluation.priceSwap(checkedVertex(a), checkedVertex(b), price.score);
        return price;
    }

    /** Moves a vertex to a node, whatever limits that breaks. In exclusive timing it keeps its {@link #positionOf position}. */
    public void move(int vertex, int node) {
        evaluation.move(vertex, checked(node));
    }

    /** Exchanges the nodes of two vertices, as one step. */
    public void swap(int a, int b) {
        evaluation.swap(checkedVertex(a), checkedVertex(b));
    }

    /** Sets a node's DVFS state: 0, or k for the k-th of {@link Node#lowerStates()}. */
    public void setState(int node, int state) {
        evaluation.setState(node, Objects.checkIndex(state, graph.nodes.stateCount(node)));
    }

    /** Where a vertex stands in the one topological list by which, in exclusive timing, each node orders its vertices. */
    public int positionOf(int vertex) {
        return evaluation.positionOf(checkedVertex(vertex));
    }

    /** Moves a vertex as near to a position in that list as its parents and children allow. No effect in pipelined timing. */
    public void reorder(int vertex, int position) {
        evaluation.reorder(
                vertex,
                Math.max(evaluation.firstPosition(vertex), Math.min(position, evaluation.lastPosition(vertex))));
    }

    /** Takes back the last move, swap, change of state or reordering since the last commit. Returns false if there is none. */
    public boolean undo() {
        if (evaluation.steps() == 0) {
            return false;
        }
        evaluation.undo();
        return true;
    }

    /** Forgets the steps so far, which can then not be undone. Each step holds 12 bytes until then. */
    public void commit() {
        evaluation.commit();
    }

    /** Starts afresh from the node of each vertex, keeping the states and the order, with nothing to undo. */
    public void reset(int[] nodeOfVertex) {
        evaluation.reset(checkedNodes(nodeOfVertex));
    }

    /** The placement as it stands, by name. */
    public Placement placement() {
        return Placements.named(graph, evaluation.solution(), node -> true);
    }

    Evaluation evaluation() {
        return evaluation;
    }

    Solution snapshot() {
        return evaluation.solution();
    }

    private int checked(int node) {
        return Objects.checkIndex(node, graph.nodes.count);
    }

    private int[] checkedNodes(int[] nodeOfVertex) {
        requireLength("placement", nodeOfVertex.length, graph.vertexCount, "vertices");
        for (int node : nodeOfVertex) {
            Objects.checkIndex(node, graph.nodes.count);
        }
        return nodeOfVertex;
    }

    private static void requireLength(String what, int length, int wanted, String things) {
        if (length != wanted) {
            throw new InvalidInputException(what, "the array has " + length + " entries for " + wanted + " " + things);
        }
    }

    private int checkedVertex(int vertex) {
        return Objects.checkIndex(vertex, graph.vertexCount);
    }
}
