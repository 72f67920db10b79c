package dev.slackline.internal.term;

import static dev.slackline.internal.term.Wording.number;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Reference2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Proves that some vertices need more of a dimension than the nodes open to them have. */
final class ShortageProof {
    /** How many sizes of instance are tried in counting the places for instances at least so large. */
    private static final int SIZES_TRIED = 8;

    private final Graph graph;
    private final IntToDoubleFunction ofVertex;
    private final IntToDoubleFunction ofNode;
    private final String what;

    private ShortageProof(Graph graph, IntToDoubleFunction ofVertex, IntToDoubleFunction ofNode, String what) {
        this.graph = graph;
        this.ofVertex = ofVertex;
        this.ofNode = ofNode;
        this.what = what;
    }

    /** Tries all vertices on all nodes, and then those that compete for one set of eligible nodes. */
    static Optional<String> of(BestCase best, IntToDoubleFunction ofVertex, IntToDoubleFunction ofNode, String what) {
        Graph graph = best.graph;
        ShortageProof proof = new ShortageProof(graph, ofVertex, ofNode, what);
        Map<int[], IntArrayList> confined = new Reference2ObjectLinkedOpenHashMap<>();
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int[] eligible = graph.rules.eligibleNodes[operator];
            if (eligible.length < best.usableNodes.length) {
                confined.computeIfAbsent(eligible, nodes -> new IntArrayList()).add(operator);
            }
        }
        Optional<String> found = proof.shortage(graph.vertices, best.usableNodes, "the instances");
        for (Map.Entry<int[], IntArrayList> entry : confined.entrySet()) {
            int[] operators = entry.getValue().toIntArray();
            String subject = "the instances confined to the nodes of " + Wording.operators(graph, operators[0]);
            found = found.or(
                    () -> proof.shortage(graph.operators.instances(operators).toArray(), entry.getKey(), subject));
        }
        return found;
    }

    /** The subject names the vertices in a message, in the plural. */
    private Optional<String> shortage(int[] vertices, int[] nodes, String subject) {
        double[] needs = Arrays.stream(vertices).mapToDouble(ofVertex).toArray();
        double[] supplies = Arrays.stream(nodes).mapToDouble(ofNode).toArray();
        double needed = Arrays.stream(needs).sum();
        double available = Arrays.stream(supplies).sum();
        int largest = 0;
        for (int k = 0; k < supplies.length; k++) {
            largest = supplies[k] > supplies[largest] ? k : largest;
        }
        if (needed == 0 || available == 0) {
            return Optional.empty(); // With no supply at all, the proof for a single instance says it better.
        }
        String alike = " like " + Wording.node(graph, nodes[largest]);
        if (needed > available) {
            Shortfall amounts = Shortfall.of(needed, available / BestCase.LENIENCE);
            return Optional.of(subject + " need " + amounts.needed() + " " + what + " and their nodes have "
                    + amounts.available() + "; it takes at least " + amounts.missing() + " more, or "
                    + Wording.more((needed - available) / supplies[largest], "node") + alike + ".");
        }
        double size = Double.POSITIVE_INFINITY;
        for (int tried = 0; tried < SIZES_TRIED && (size = largestUnder(needs, size)) > 0; tried++) {
            long count = 0;
            for (double need : needs) {
                count += need >= size ? 1 : 0;
            }
            double places = 0;
            for (double supply : supplies) {
                places += Math.floor(supply / size);
            }
            if (places > 0 && (double) count > places) {
                double missing = ((double) count - places) / Math.floor(supplies[largest] / size);
                return Optional.of("of " + subject + ", " + count + " need at least " + number(size) + " " + what
                        + " each, and their nodes have room for " + Wording.whole(places) + " of that size; it takes "
                        + Wording.more(missing, "node") + alike + ".");
            }
        }
        return Optional.empty();
    }

    private static double largestUnder(double[] values, double limit) {
        double largest = 0;
        for (double value : values) {
            largest = value < limit && value > largest ? value : largest;
        }
        return largest;
    }
}
