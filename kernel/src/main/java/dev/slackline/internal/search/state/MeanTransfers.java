package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.util.IndexedSet;

/** The part of a job's mean latency that its transfers make up. A bundle's senders are summed by zone, so no pair is visited. */
final class MeanTransfers {
    private final Assignment assignment;
    private final Graph graph;
    private final Network network;

    /** The zones that hold senders of one bundle, and their shares of them. */
    private final IndexedSet zones;

    private final double[] share;

    MeanTransfers(Assignment assignment) {
        this.assignment = assignment;
        graph = assignment.graph;
        network = graph.network;
        zones = new IndexedSet(network.zoneCount);
        share = new double[network.zoneCount];
    }

    /** The job must be wholly assigned. */
    double of(int job) {
        Edges edges = graph.edges;
        int[] nodeOf = assignment.nodeOf;
        int first = graph.firstVertexOf[job];
        int end = graph.firstVertexOf[job + 1];
        double sum = 0;
        for (int edge = edges.firstIn[first]; edge < edges.firstIn[end]; edge++) {
            sum += edges.meanWeight[edge]
                    * network.transfer(edges.size[edge], nodeOf[edges.source[edge]], nodeOf[edges.target[edge]]);
        }
        for (int vertex = first; vertex < end; vertex += assignment.units.siblings(vertex)) {
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                sum += bundle.feedback || bundle.allSenders == 0 ? 0 : of(bundle);
            }
        }
        assignment.steps += 4L * (end - first);
        return sum;
    }

    private double of(Bundle bundle) {
        int[] nodeOf = assignment.nodeOf;
        zones.clear();
        for (int sender = bundle.firstSender; sender < bundle.endSender; sender++) {
            int zone = network.zoneOf[nodeOf[sender]];
            share[zone] = (zones.add(zone) ? 0 : share[zone])
                    + (double) bundle.senderMass(sender) / (double) bundle.allSenders;
        }
        double sum = 0;
        double seconds = 0;
        for (int receiver = bundle.firstReceiver; receiver < bundle.endReceiver; receiver++) {
            int node = nodeOf[receiver];
            seconds = receiver > bundle.firstReceiver && node == nodeOf[receiver - 1] ? seconds : into(bundle, node);
            sum += Bundle.meanWeight(bundle.allSenders, bundle.meanMass(receiver)) * seconds;
        }
        return sum;
    }

    /** The mean transfer from a bundle's senders to a node. */
    private double into(Bundle bundle, int node) {
        double local = assignment.masses.senders[assignment.masses.slot(bundle.index, node)];
        double seconds = 0;
        for (int at = 0; at < zones.size(); at++) {
            int zone = zones.get(at);
            double remote = share[zone] - (zone == network.zoneOf[node] ? local : 0);
            seconds += remote * network.transfer(bundle.size, network.otherNodeIn(zone, node), node);
        }
        return seconds;
    }
}
