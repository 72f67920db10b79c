package dev.slackline.internal.bound;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.bound.Wording.number;

import dev.slackline.internal.graph.Graph;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Proofs that some vertices need more of a resource, or of the processors, than the nodes open to them have. */
final class SupplyProofs {
    /** How many sizes of instance are tried in counting the places for instances at least so large. */
    private static final int SIZES_TRIED = 8;

    private final BestCase best;
    private final Graph graph;
    private final int[] vertices;
    private final int[] nodes;
    private final String subject;

    /** The subject names the vertices in a message, in the plural. */
    SupplyProofs(BestCase best, int[] vertices, int[] nodes, String subject) {
        this.best = best;
        this.vertices = vertices;
        this.nodes = nodes;
        this.subject = subject;
        graph = best.graph;
    }

    Optional<String> resource(int resource) {
        return shortage(
                vertex -> best.amount(graph.operatorOf[vertex], resource),
                node -> graph.rules.supply[resource][node] * LENIENCE,
                "of " + Wording.quote(graph.rules.resourceNames.get(resource)));
    }

    Optional<String> cpu() {
        return shortage(best::demand, best::room, "usable cores of speed 1");
    }

    private Optional<String> shortage(IntToDoubleFunction ofVertex, IntToDoubleFunction ofNode, String what) {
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
        String alike = " like " + Wording.quote(graph.nodes.id(nodes[largest]));
        if (needed > available) {
            return Optional.of(subject + " need " + number(needed) + " " + what + " and their nodes have "
                    + number(available) + "; it takes at least " + number(needed - available) + " more, or "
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
