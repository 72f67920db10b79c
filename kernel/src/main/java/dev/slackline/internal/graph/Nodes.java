package dev.slackline.internal.graph;

import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.PowerState;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The single nodes of a cluster, numbered in the order of their declaration. */
public final class Nodes {
    public final int count;
    public final Node[] declaration;
    public final double[] speed;
    public final double[] cores;

    /** The cores that can be counted on. */
    public final double[] reliableCores;

    /** The most load that the {@code cpu} rule allows, background load included. */
    public final double[] capacity;

    public final double[] background;

    /** Whether a node draws power even when it holds nothing. */
    public final boolean[] staysOn;

    /** By node and DVFS state; state 0 is the node at full speed. */
    public final double[][] frequency;

    public final double[][] idlePower;

    /** What full load adds to {@link #idlePower}. */
    public final double[][] loadPower;

    /** Whether any node has a lower state. */
    public final boolean scalable;

    private final Object2IntMap<String> numbers = new Object2IntOpenHashMap<>();
    private final Map<String, int[]> groups = new HashMap<>();

    Nodes(Cluster cluster) {
        declaration = cluster.members().toArray(new Node[0]);
        count = declaration.length;
        speed = new double[count];
        cores = new double[count];
        reliableCores = new double[count];
        capacity = new double[count];
        background = new double[count];
        staysOn = new boolean[count];
        frequency = new double[count][];
        idlePower = new double[count][];
        loadPower = new double[count][];
        numbers.defaultReturnValue(-1);
        boolean anyLowerState = false;
        for (int n = 0; n < count; n++) {
            Node node = declaration[n];
            numbers.put(node.id(), n);
            speed[n] = node.speed();
            cores[n] = node.cores();
            reliableCores[n] = node.cores() * (1 - node.failureProbability());
            capacity[n] = reliableCores[n] * cluster.maxUtilization();
            background[n] = node.backgroundLoad();
            staysOn[n] = node.alwaysOn() || node.backgroundLoad() > 0;
            tabulateStates(n, node);
            anyLowerState |= !node.lowerStates().isEmpty();
        }
        scalable = anyLowerState;
        int first = 0;
        for (Node entry : cluster.nodes()) {
            int end = first + entry.count().orElse(1);
            if (entry.count().isPresent()) {
                groups.put(entry.id(), IntStream.range(first, end).toArray());
            }
            first = end;
        }
    }

    public String id(int node) {
        return declaration[node].id();
    }

    /** The number of a single node, or -1 if there is none of that name. */
    public int find(String id) {
        return numbers.getInt(id);
    }

    /** The nodes that the id of a single node or of a counted group stands for. */
    public int[] resolve(String id) {
        int[] group = groups.get(id);
        return group == null ? new int[] {find(id)} : group;
    }

    public int stateCount(int node) {
        return frequency[node].length;
    }

    /** A table by node and state of a value that the state does not change. */
    public double[][] inEveryState(IntToDoubleFunction ofNode) {
        double[][] table = new double[count][];
        for (int node = 0; node < count; node++) {
            table[node] = new double[stateCount(node)];
            Arrays.fill(table[node], ofNode.applyAsDouble(node));
        }
        return table;
    }

    private void tabulateStates(int n, Node node) {
        int states = 1 + node.lowerStates().size();
        frequency[n] = new double[states];
        idlePower[n] = new double[states];
        loadPower[n] = new double[states];
        frequency[n][0] = 1;
        idlePower[n][0] = node.idlePower();
        loadPower[n][0] = node.maxPower() - node.idlePower();
        for (int k = 1; k < states; k++) {
            PowerState state = node.lowerStates().get(k - 1);
            frequency[n][k] = state.frequency();
            idlePower[n][k] = state.idlePower();
            loadPower[n][k] = state.maxPower() - state.idlePower();
        }
    }
}
