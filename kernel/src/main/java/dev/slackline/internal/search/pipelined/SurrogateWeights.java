package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import java.util.Arrays;

/**
 * The objective as a weighted sum: so much per second of each vertex's time and each edge's transfer, per byte a second
 * between nodes, and per unit of each cost of a node. Latency enters through the running mean of {@link Criticality}.
 */
final class SurrogateWeights {
    /** What each figure is worth beside the one before it. */
    private static final double LATER_FIGURE = 0.02;

    /** Keeps a weight that only decays from becoming a subnormal number, which is slow. */
    private static final double TINY = 1e-200;

    /** The part of a mean share that every edge has, so that one with slack still prefers to be local. */
    private static final double EDGE_FLOOR = 0.01;

    private static final double SIBLING_RATE = 0.05;

    final double[] ofVertex;

    /** By edge; the feedback edges follow the others, and weigh nothing. */
    final double[] ofEdge;

    final double[][] ofSender;
    final double[][] ofReceiver;
    /** By {@link Figure#index}. */
    final double[] ofSum;

    /** By row of {@link Dimensions#tallies}. */
    final double[] ofTally;

    /** The costs of the figures that have a weight. */
    NodeCost[] costs = {};

    double perByte;

    private final Graph graph;
    private final Goal goal;
    private double perLatency;
    private double perMeanLatency;

    /** By application: what a second of latency costs beyond {@link #perLatency}, to keep its maxLatency. */
    private final double[] urgency;

    SurrogateWeights(Graph graph, Goal goal) {
        this.graph = graph;
        this.goal = goal;
        ofVertex = new double[graph.vertexCount];
        ofEdge = new double[graph.edges.count + graph.feedback.count];
        ofSender = perSender(graph);
        ofReceiver = perReceiver(graph);
        ofSum = new double[graph.dimensions.perRemoteByte.length];
        urgency = new double[graph.applicationCount];
        ofTally = new double[graph.dimensions.tallies.length];
    }

    static double[][] perSender(Graph graph) {
        return Arrays.stream(graph.bundles)
                .map(bundle -> new double[bundle.endSender - bundle.firstSender])
                .toArray(double[][]::new);
    }

    static double[][] perReceiver(Graph graph) {
        return Arrays.stream(graph.bundles)
                .map(bundle -> new double[bundle.endReceiver - bundle.firstReceiver])
                .toArray(double[][]::new);
    }

    /** Scales the figures so that the objective's first is worth 1 at this score. */
    void calibrate(Score score) {
        perByte = 0;
        for (Figure figure : graph.dimensions.figures) {
            double worth = worth(figure, score);
            switch (figure.kind) {
                case LONGEST_PATH -> perLatency = worth;
                case MEAN_PATH -> perMeanLatency = worth;
                case STRAIN, IMBALANCE -> {
                    // What is no sum over nodes has no weights; the final descent lowers it.
                }
                case SUM -> {
                    ofSum[figure.index] = worth;
                    perByte += worth * graph.dimensions.perRemoteByte[figure.index];
                }
            }
        }
        costs = Arrays.stream(graph.dimensions.costs)
                .filter(cost -> ofSum[cost.figure.index] > 0)
                .toArray(NodeCost[]::new);
        Arrays.setAll(ofTally, row -> graph.dimensions.tallies[row].weightIn(ofSum));
        Arrays.fill(urgency, 0);
    }

    /** Moves the weights a part of the way towards what the present criticality asks for. */
    void follow(Criticality criticality, double part) {
        Edges edges = graph.edges;
        for (int application = 0; application < urgency.length; application++) {
            int first = graph.firstVertexOf[application];
            int end = graph.firstVertexOf[application + 1];
            double perShare = perLatency + adjustUrgency(application, criticality.latency[application]);

            for (int vertex = first; vertex < end; vertex++) {

                ofVertex[vertex] += part
                        * (perShare * criticality.ofVertex[vertex]
                                + perMeanLatency * graph.meanWeight[vertex]
                                + TINY
                                - ofVertex[vertex]);
            }
            double floor =
                    EDGE_FLOOR * criticality.hops[application] / Math.max(1, edges.firstIn[end] - edges.firstIn[first])
                            + TINY;
            for (int edge = edges.firstIn[first]; edge < edges.firstIn[end]; edge++) {
                ofEdge[edge] += part
                        * (perShare * (criticality.ofEdge[edge] + floor)
                                + perMeanLatency * edges.meanWeight[edge]
                                - ofEdge[edge]);
            }
        }
        for (Bundle bundle : graph.bundles) {
            follow(bundle, criticality, part);
            evenOut(ofVertex, bundle.firstSender, bundle.endSender, SIBLING_RATE);
            evenOut(ofVertex, bundle.firstReceiver, bundle.endReceiver, SIBLING_RATE);
            evenOut(ofEdge, edges.firstIn[bundle.firstSender], edges.firstIn[bundle.endSender], SIBLING_RATE);
        }
    }

    /** What a second of an application's latency costs. */
    double perSecond(int application) {
        return perLatency + urgency[application];
    }

    /** The cost that a typical vertex has a part in: the unit of temperatures and penalties. */
    double costScale(Criticality criticality, Loads loads) {
        Edges edges = graph.edges;
        double costScale = loads.tallies.declaredCost(ofTally);
        for (Figure figure : graph.dimensions.figures) {
            costScale += figure.kind == Figure.Kind.SUM ? ofSum[figure.index] * loads.sums.ofNodes(figure) : 0;
        }
        for (int edge = 0; edge < edges.count; edge++) {
            costScale += ofEdge[edge] * graph.network.typicalTransfer(edges.size[edge]) + perByte * edges.bytes[edge];
        }
        for (double bytes : graph.feedback.bytes) {
            costScale += perByte * bytes;
        }
        for (Bundle bundle : graph.bundles) {
            costScale += perByte * bundle.bytes(bundle.allSenders, bundle.allReceivers);
        }
        for (int vertex = 0; vertex < ofVertex.length; vertex++) {
            costScale += ofVertex[vertex] * criticality.time[vertex];
        }
        return Math.max(costScale, 1e-9) / ofVertex.length;
    }

    private void follow(Bundle bundle, Criticality criticality, double part) {
        double perShare = perLatency + urgency[graph.applicationOf[bundle.firstSender]];
        double[] receivers = ofReceiver[bundle.index];
        long meanMass = 0;
        for (int j = 0; j < receivers.length; j++) {
            long mass = bundle.meanMass(bundle.firstReceiver + j);
            meanMass += mass;
            receivers[j] += part
                    * (perShare * criticality.ofReceiver[bundle.index][j]
                            + perMeanLatency * Bundle.meanWeight(bundle.allSenders, mass)
                            + TINY
                            - receivers[j]);
        }
        double[] senders = ofSender[bundle.index];
        for (int i = 0; i < senders.length; i++) {
            senders[i] += part
                    * (perShare * criticality.ofSender[bundle.index][i]
                            + perMeanLatency * Bundle.meanWeight(bundle.senderMass(bundle.firstSender + i), meanMass)
                            + TINY
                            - senders[i]);
        }
    }

    /** The instances of a wide operator are alike, so each learns from its siblings rather than wait for its own turn. */
    private static void evenOut(double[] weights, int first, int end, double part) {
        double mean = 0;
        for (int at = first; at < end; at++) {
            mean += weights[at] / (end - first);
        }
        for (int at = first; at < end; at++) {
            weights[at] += part * (mean - weights[at]);
        }
    }

    /** Raises an application's weight while it misses its maxLatency, and lets it sink while it does not. */
    private double adjustUrgency(int application, double latency) {
        if (latency > graph.maxLatency[application]) {
            double least = 0.01 / (graph.applicationCount * latency);
            urgency[application] = Math.min(1e6 * least, Math.max(least, urgency[application] * 1.05));
        } else {
            urgency[application] *= urgency[application] < TINY ? 0 : 0.98;
        }
        return urgency[application];
    }

    private double worth(Figure figure, Score score) {
        int rank = goal.figures.indexOf(figure);
        double value = goal.value(score, figure);
        return rank < 0 || rank > Math.max(1, goal.named - 1)
                ? 0
                : Math.pow(LATER_FIGURE, rank) / (value > 1e-100 ? value : 1);
    }
}
