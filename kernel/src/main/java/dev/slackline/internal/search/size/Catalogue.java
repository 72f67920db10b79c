package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The problem to size, whose cluster is what may be rented. Makes the problems that a choice of widths and nodes gives. */
final class Catalogue {
    final Graph given;
    final Ranges ranges;

    /** The nodes that are not draining, in sets that are interchangeable. */
    final int[][] kinds;

    final BitSet alwaysOn;

    /** The last of {@link #whole}, which is often asked for again. */
    private @Nullable Design last;

    Catalogue(Problem problem, Objective objective, Placement running, Predicate<String> mayChange) {
        List<Dimensions.Contributor> terms = new ArrayList<>(Terms.of(problem, objective));
        // A node with only a background load may be left out, so it costs nothing until it is chosen.
        terms.add(
                0,
                (graph, table) -> IntStream.range(0, graph.nodes.count)
                        .forEach(node -> graph.nodes.staysOn[node] = graph.nodes.declaration[node].alwaysOn()));
        given = new Graph(SlotGroups.withDemands(problem), terms, running);
        ranges = new Ranges(given, mayChange);
        kinds = kinds(given, false);
        SlotGroups.raiseLeastWidths(given, kinds, ranges);
        alwaysOn = nodes(node -> given.nodes.declaration[node].alwaysOn());
    }

    /** The nodes that are not draining, by rack or by the kinds that are interchangeable within a rack. */
    static int[][] kinds(Graph graph, boolean wholeRacks) {
        int[] kindOf = wholeRacks ? graph.network.rackOf : Symmetry.nodeKinds(graph);
        Map<List<Integer>, IntArrayList> kinds = new LinkedHashMap<>();
        for (int node = 0; node < kindOf.length; node++) {
            if (!graph.nodes.declaration[node].draining()) {
                kinds.computeIfAbsent(List.of(kindOf[node], graph.network.rackOf[node]), key -> new IntArrayList())
                        .add(node);
            }
        }
        return kinds.values().stream().map(IntArrayList::toIntArray).toArray(int[][]::new);
    }

    /** The {@link #kinds} of the nodes that a design may use, by its own numbers. */
    int[][] kindsIn(Design design) {
        return Arrays.stream(kinds)
                .map(kind -> Arrays.stream(kind)
                        .filter(design.chosen()::get)
                        .map(node -> Arrays.binarySearch(design.nodes(), node))
                        .filter(node -> !design.graph().nodes.declaration[node].draining())
                        .toArray())
                .filter(kind -> kind.length > 0)
                .toArray(int[][]::new);
    }

    BitSet nodes(IntPredicate test) {
        return IntStream.range(0, given.nodes.count).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** All nodes, each paid for only if it is used. */
    Design whole(int[] widths) {
        if (last != null && Arrays.equals(last.widths(), widths)) {
            return last;
        }
        Problem problem = DerivedProblems.withParallelism(given, operator -> widths[ranges.stageOf[operator]]);
        int[] all = IntStream.range(0, given.nodes.count).toArray();
        last = new Design(widths.clone(), DerivedProblems.compile(given, problem), all, nodes(node -> true), null);
        return last;
    }

    /**
     * Only some nodes of the whole, always on. With {@code countsRacks}, each other rack that a {@code rackSkew} counts keeps one
     * node, which is too busy to take anything. A cluster needs one node, even for no instances.
     */
    Design part(Design whole, BitSet chosen, boolean countsRacks) {
        BitSet kept = (BitSet) chosen.clone();
        for (int operator = 0; countsRacks && operator < given.operators.count; operator++) {
            if (given.operators.declaration[operator].rackSkew().isPresent()) {
                BitSet racks = new BitSet();
                int[] eligible = given.rules.eligibleNodes[operator];
                Arrays.stream(eligible).filter(kept::get).forEach(node -> racks.set(given.network.rackOf[node]));
                for (int node : eligible) {
                    kept.set(node, kept.get(node) || !racks.get(given.network.rackOf[node]));
                    racks.set(given.network.rackOf[node]);
                }
            }
        }
        kept.set(0, kept.get(0) || kept.isEmpty());
        Problem problem = DerivedProblems.withNodes(whole.graph(), node -> {
            Node declared = given.nodes.declaration[node];
            boolean busy = countsRacks && !chosen.get(node);
            return !kept.get(node)
                    ? null
                    : declared.toBuilder()
                            .alwaysOn(chosen.get(node))
                            .backgroundLoad(busy ? 2.0 * declared.cores() : declared.backgroundLoad())
                            .build();
        });
        return new Design(
                whole.widths(),
                DerivedProblems.compile(given, problem),
                kept.stream().toArray(),
                chosen,
                null);
    }
}
