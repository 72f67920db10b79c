package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The nodes worth considering, by kind. Nodes of one kind can trade places, so no more of them count than vertices. */
final class CandidateNodes {
    final int count;
    final int[] node;
    final int[] kind;

    /** How many slots of its kind come before each slot. */
    final int[] rank;

    /** Gives up, with a count above {@code most}, as soon as there are more than that. */
    CandidateNodes(Graph graph, int[] usableNodes, int most) {

        IntArrayList nodes = new IntArrayList();
        IntArrayList kinds = new IntArrayList();
        IntArrayList ranks = new IntArrayList();
        int[] kindOf = Symmetry.nodeKinds(graph);
        int[] ofKind = new int[kindOf.length];
        for (int k = 0; k < usableNodes.length && nodes.size() <= most; k++) {
            int found = kindOf[usableNodes[k]];
            if (ofKind[found] < graph.vertexCount) {
                nodes.add(usableNodes[k]);
                kinds.add(found);
                ranks.add(ofKind[found]++);
            }
        }
        count = nodes.size();
        node = nodes.toIntArray();
        kind = kinds.toIntArray();
        rank = ranks.toIntArray();
    }
}
