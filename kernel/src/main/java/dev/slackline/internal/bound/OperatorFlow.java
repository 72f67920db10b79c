package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.model.Grouping;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The bytes a second from one operator to another, of which at least one has several instances. */
final class OperatorFlow {
    final int sender;
    final int receiver;
    final double bytes;

    /** Whether all senders divide their bytes alike among the receivers. If not, it runs in lanes. */
    final boolean allToAll;

    /** The total variation distance between the receivers' shares of these bytes and their shares of the operator's rate. */
    final double skew;

    /** The bytes that no part of a bound has counted yet. */
    double uncounted;

    private OperatorFlow(int sender, int receiver, boolean allToAll, double[] received, double[] share, int first) {
        this.sender = sender;
        this.receiver = receiver;
        this.allToAll = allToAll;
        double sum = 0;
        for (double part : received) {
            sum += part;
        }
        double distance = 0;
        for (int j = 0; j < received.length; j++) {
            distance += Math.max(0, received[j] / sum - share[first + j]);
        }
        bytes = sum;
        uncounted = sum;
        skew = distance;
    }

    /**
     * All that carry bytes, feedback included, the heaviest first.
     *
     * @param share by vertex, of its operator's rate
     */
    static List<OperatorFlow> of(Graph graph, double[] share) {
        Operators operators = graph.operators;
        Set<IntIntPair> inLanes = new HashSet<>();
        for (Operators.Connection each : operators.connections) {
            if (each.stream().grouping() == Grouping.FORWARD
                    && Math.min(operators.parallelism(each.sender()), operators.parallelism(each.receiver())) > 1) {
                inLanes.add(IntIntPair.of(each.sender(), each.receiver()));
            }
        }
        List<OperatorFlow> flows = new ArrayList<>();
        for (int receiver = 0; receiver < operators.count; receiver++) {
            int first = operators.firstVertex[receiver];
            Int2ObjectMap<double[]> bySender = new Int2ObjectLinkedOpenHashMap<>(2);
            addReceived(graph, graph.edges, receiver, bySender);
            addReceived(graph, graph.feedback, receiver, bySender);
            for (Int2ObjectMap.Entry<double[]> from : bySender.int2ObjectEntrySet()) {
                boolean allToAll = !inLanes.contains(IntIntPair.of(from.getIntKey(), receiver));
                flows.add(new OperatorFlow(from.getIntKey(), receiver, allToAll, from.getValue(), share, first));
            }
            for (Bundle bundle : graph.bundlesInto(first)) {
                double[] received = new double[operators.parallelism(receiver)];
                Arrays.setAll(received, j -> bundle.bytes(bundle.allSenders, bundle.receiverMass(first + j)));
                flows.add(
                        new OperatorFlow(graph.operatorOf[bundle.firstSender], receiver, true, received, share, first));
            }
        }
        flows.removeIf(flow -> flow.bytes == 0 || flow.sender == flow.receiver);
        flows.sort((a, b) -> Double.compare(b.bytes, a.bytes));
        return flows;
    }

    private static void addReceived(Graph graph, Edges edges, int receiver, Int2ObjectMap<double[]> bySender) {
        int first = graph.operators.firstVertex[receiver];
        int width = graph.operators.parallelism(receiver);
        for (int edge = edges.firstIn[first]; edge < edges.firstIn[first + width]; edge++) {
            int sender = graph.operatorOf[edges.source[edge]];
            if (width > 1 || graph.operators.parallelism(sender) > 1) {
                double[] received = bySender.get(sender);
                if (received == null) {
                    received = new double[width];
                    bySender.put(sender, received);
                }
                received[edges.target[edge] - first] += edges.bytes[edge];
            }
        }
    }

    int otherEnd(int operator) {
        return operator == sender ? receiver : sender;
    }
}
