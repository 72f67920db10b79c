package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;

/**
 * What would change on one node if some vertices joined or left it. A caller keeps one for each node of a move and
 * refills it: {@link #reset}, {@link #add} for each vertex, {@link #addTraffic}. {@link Loads#usedAfter} then gives the
 * new value of any dimension, and {@link ScoreDelta} the new score. Nothing allocates, and the time does not depend on
 * the resources that the vertices leave alone.
 */
public final class NodeChange {
    public int node;
    public int residents;

    /** Of the residents' busy, and of its squares. */
    public double busy;

    public double squares;

    /** Of the bytes a second to and from other nodes, and of the tuples a second both ways. */
    public double sent;

    public double received;
    public double tuples;

    /** The first {@link #touchedCount} are the resources whose use may change. */
    public final Dimension[] touched;

    public int touchedCount;

    private final Graph graph;
    private final Dimensions dimensions;

    /** By {@link Dimension#index}. */
    private final double[] demand;

    private final boolean[] isTouched;

    public NodeChange(Graph graph) {
        this.graph = graph;
        dimensions = graph.dimensions;
        touched = dimensions.resources.clone();
        demand = new double[dimensions.all.length];
        isTouched = new boolean[dimensions.all.length];
    }

    /** Starts again with no change, on this node. */
    public void reset(int newNode) {
        node = newNode;
        residents = 0;
        busy = 0;
        squares = 0;
        sent = 0;
        received = 0;
        tuples = 0;
        for (int k = 0; k < touchedCount; k++) {
            demand[touched[k].index] = 0;
            isTouched[touched[k].index] = false;
        }
        touchedCount = 0;
    }

    /** A vertex with this service on the node joins it (sign 1) or leaves it (sign -1). Leaves out its traffic. */
    public void add(int vertex, double service, int sign) {
        double own = graph.busy(vertex, service);
        residents += sign;
        busy += sign * own;
        squares += sign * own * own;
        if (touched.length > 0) {
            addDemands(graph.operatorOf[vertex], sign);
        }
    }

    /** Adds the demands of so many instances of an operator, which may be negative. */
    public void addDemands(int operator, int instances) {
        Dimension[] demanded = dimensions.demanded[operator];
        for (int k = 0; k < demanded.length; k++) {
            addDemand(demanded[k], instances * dimensions.demand[operator][k]);
        }
    }

    public void addDemand(Dimension resource, double amount) {
        if (!isTouched[resource.index]) {
            isTouched[resource.index] = true;
            touched[touchedCount++] = resource;
        }
        demand[resource.index] += amount;
    }

    /** The tuples may be left at 0 unless {@link Dimensions#countsTuples}. */
    public void addTraffic(double sentBytes, double receivedBytes, double remoteTuples) {
        sent += sentBytes;
        received += receivedBytes;
        tuples += remoteTuples;
    }

    public boolean touches(Dimension resource) {
        return isTouched[resource.index];
    }

    /** The change in the use of a resource. */
    public double demand(Dimension resource) {
        return demand[resource.index];
    }
}
