package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A choice of parallelism, placed on the catalogue. Nodes that hold nothing are not part of it. */
public record Design(Graph graph, Solution solution) {
    int[] parallelism() {
        return IntStream.range(0, graph.operators.count)
                .map(graph.operators::parallelism)
                .toArray();
    }

    BitSet nodes() {
        BitSet used = new BitSet();
        Arrays.stream(solution.nodeOf).forEach(used::set);
        return used;
    }

    boolean feasible() {
        return solution.score.feasible();
    }

    /** Compiles a problem whose cluster is a catalogue, in which no node is on unless it is chosen. */
    static Graph catalogue(Problem problem, Objective objective) {
        List<Dimensions.Contributor> terms = new ArrayList<>(Terms.of(problem, objective));
        terms.add(0, (graph, table) -> Arrays.fill(graph.nodes.staysOn, false));
        return new Graph(problem, terms);
    }
}
