package dev.slackline.spi;

import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;

/**
 * A whole placement as a {@link Measure} reads it, valid during that call. Vertices and nodes are numbered as in an
 * evaluator. Only Slackline implements this interface, and later releases may add methods.
 */
public interface PlacementView {
    /** The problem that is being placed. */
    Problem problem();

    /** The number of instances. */
    int vertexCount();

    /** The number of single nodes. */
    int nodeCount();

    /** The instance that a vertex stands for. */
    Instance instance(int vertex);

    /** The operator of a vertex. */
    Operator operator(int vertex);

    /** The node that a number stands for. */
    Node node(int node);

    /** The node that a vertex is on. */
    int nodeOf(int vertex);

    /** The vertices on a node, ascending, in a new array. Takes time in their number. */
    int[] residents(int node);

    /** The node on which a vertex runs before a re-placement, or -1. A placement that is evaluated is taken to be what runs. */
    int origin(int vertex);

    /** Tuples a second into a vertex. */
    double rate(int vertex);

    /** The cores that a vertex keeps busy on its node at full frequency. */
    double busy(int vertex);

    /** The selected vertices, ascending, in a new array. The answer is remembered, so keep the selection in a field. */
    int[] vertices(Selection selection);

    /** Passes on each edge of a vertex, in both directions and feedback included. */
    void forEachNeighbour(int vertex, NeighbourConsumer action);

    /** This placement with one vertex on another node. Takes constant time, and changes nothing here. */
    PlacementView withMove(int vertex, int node);
}
