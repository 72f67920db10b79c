package dev.slackline.internal.bound;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.bound.Wording.number;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import java.util.Arrays;
import java.util.Optional;

/** Proofs that the lines between the nodes are too thin for the traffic that cannot be kept local. */
final class NetworkProofs {
    private final BestCase best;
    private final Graph graph;
    private final Network network;

    NetworkProofs(BestCase best) {
        this.best = best;
        graph = best.graph;
        network = graph.network;
    }

    /** An edge that no line can carry must be local, and then what such edges join must fit on one node. */
    Optional<String> heavyEdges() {
        double widest = widestLine();
        Edges edges = graph.edges;
        if (Arrays.stream(edges.bytes).allMatch(bytes -> bytes <= widest * LENIENCE)) {
            return Optional.empty();
        }
        ContractedSets groups = new ContractedSets(graph.vertexCount, new VertexSizes(best));
        for (int edge = 0; edge < edges.count; edge++) {
            int kept = groups.find(edges.source[edge]);
            int absorbed = groups.find(edges.target[edge]);
            if (edges.bytes[edge] > widest * LENIENCE && kept != absorbed) {
                groups.merge(kept, absorbed);
                if (groups.nodesNeeded(kept) > 1) {
                    return Optional.of("an instance of " + Wording.operator(graph, graph.operatorOf[edges.source[edge]])
                            + " sends " + number(edges.bytes[edge]) + " bytes a second to one of "
                            + Wording.operator(graph, graph.operatorOf[edges.target[edge]])
                            + ", no line carries more than " + number(widest)
                            + ", and no node holds all that such streams join; it takes that much bandwidth, a larger"
                            + " node or more parallelism.");
                }
            }
        }
        return Optional.empty();
    }

    Optional<String> totalTraffic() {
        double available = Arrays.stream(best.usableNodes)
                .mapToDouble(node -> network.bandwidth[node])
                .sum();
        double offered = Arrays.stream(graph.edges.bytes).sum()
                + Arrays.stream(graph.bundles)
                        .mapToDouble(bundle -> bundle.bytes(bundle.allSenders, bundle.allReceivers))
                        .sum();
        double needed = offered <= available ? 0 : new SumBounds(best).traffic();
        return needed <= available * LENIENCE
                ? Optional.empty()
                : Optional.of("at least " + number(needed) + " bytes a second must pass between nodes, which can send "
                        + number(available) + " in all; it takes " + number(needed / available)
                        + " times the bandwidth, or larger nodes.");
    }

    /** The most bytes a second that one node can send to another; links limit that only if every pair has one. */
    private double widestLine() {
        double ofNodes = Arrays.stream(network.bandwidth).max().orElseThrow();
        boolean allLinked = network.linkEnd.length == (long) graph.nodes.count * (graph.nodes.count - 1);
        return allLinked
                ? Math.min(ofNodes, Arrays.stream(network.linkBandwidth).max().orElse(ofNodes))
                : ofNodes;
    }
}
