package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a set of nodes that stays feasible after the loss of any one failure domain, which is a node or a rack. It keeps a
 * placement for each loss as the proof: a domain that it cannot do without makes it buy nodes, and then it tries to give
 * nodes back, the dearest first.
 */
final class SurvivalSearch {
    private static final Objective COST = Objective.parse("cost");
    static final int MOST_NODES_FOR_ALL_SETS = 7;

    /** With more instances to move, a new placement by jobs is quicker and packs better than a repair. */
    private static final int MOST_DISPLACED = 200;

    /** Stands for no loss at all. */
    static final int NO_LOSS = -1;

    private final Graph graph;
    private final Prober prober;

    /** By node: its domain, and what having it costs. */
    private final int[] domainOf;

    private final double[] price;

    /** Whether the first figure is a cost of nodes. If not, no node that serves it is given up. */
    private final boolean economizes;

    private BitSet chosen = new BitSet();

    /** By lost domain: a feasible placement on the other chosen nodes. */
    private Map<Integer, Solution> proofs = new TreeMap<>();

    /** The least bad placement after a loss that could not be borne, and the problem that it is for. */
    @Nullable
    Design failure;

    SurvivalSearch(Graph graph, Figure first, boolean byRack, Prober prober) {
        this.graph = graph;
        this.prober = prober;
        domainOf = byRack
                ? graph.network.rackOf
                : IntStream.range(0, graph.nodes.count).toArray();
        price = new double[graph.nodes.count];
        economizes = graph.dimensions.costsOf(first).length > 0;
        Arrays.setAll(price, node -> economizes ? 0 : graph.nodes.declaration[node].pricePerHour());
        for (NodeCost cost : graph.dimensions.costsOf(first)) {
            Arrays.setAll(price, node -> price[node] + cost.fixed[node][0]);
        }
        // Among nodes that cost nothing, fewer are better.
        double least =
                1e-6 * Arrays.stream(price).filter(each -> each > 0).min().orElse(1);
        Arrays.setAll(price, node -> price[node] + least);
    }

    BitSet chosen() {
        return chosen;
    }

    Map<Integer, Solution> proofs() {
        return proofs;
    }

    int domainOf(int node) {
        return domainOf[node];
    }

    double price() {
        return price(chosen);
    }

    /** Starts from a feasible design. Returns whether every loss has its proof. */
    boolean search(Design design, double share) {
        double end = prober.shareLeft() - share;
        if (economizes && graph.nodes.count <= MOST_NODES_FOR_ALL_SETS) {
            return tryAllSets(design.solution(), share);
        }
        chosen = economizes && domainOf == graph.network.rackOf ? spreadOverRacks(design.nodes()) : design.nodes();
        if (!prove(NO_LOSS, design.solution(), true, share / 8) || !proveAll(true, share / 8)) {
            return false;
        }
        BitSet needed = new BitSet();
        proofs.values().forEach(proof -> Arrays.stream(proof.nodeOf).forEach(needed::set));
        chosen = needed;
        Set<Integer> hopeless = new HashSet<>();
        int[] kind = Symmetry.nodeKinds(graph);
        for (int node : dearestFirst(chosen)) {
            if (!economizes || prober.deadline.passed() || prober.hasLessLeftThan(end)) {
                break;
            }
            if (!hopeless.contains(kind[node]) && !giveBack(node, share / 40)) {
                hopeless.add(kind[node]);
            }
        }
        failure = null;
        return true;
    }

    private boolean tryAllSets(Solution start, double share) {
        List<BitSet> sets = LongStream.range(1, 1L << graph.nodes.count)
                .mapToObj(bits -> BitSet.valueOf(new long[] {bits}))
                .sorted(Comparator.comparingDouble(this::price))
                .toList();
        // If the whole catalogue cannot bear a loss then no part of it can, and its failure is the one to report.
        if (!trySet(sets.get(sets.size() - 1), start, share / 10)) {
            return false;
        }
        BitSet all = chosen;
        Map<Integer, Solution> ofAll = proofs;
        boolean found = sets.stream().anyMatch(set -> trySet(set, start, share / 100));
        chosen = found ? chosen : all;
        proofs = found ? proofs : ofAll;
        failure = null;
        return true;
    }

    private boolean trySet(BitSet set, Solution start, double share) {
        chosen = set;
        proofs = new TreeMap<>();
        return prove(NO_LOSS, start, false, share) && proveAll(false, share);
    }

    private boolean giveBack(int node, double share) {
        Map<Integer, Solution> before = new TreeMap<>(proofs);
        chosen.clear(node);
        boolean borne = prove(NO_LOSS, proofs.get(NO_LOSS), false, share) && proveAll(false, share);
        if (!borne) {
            chosen.set(node);
            proofs = before;
        }
        return borne;
    }

    /** The dearest domains go first, as what is bought for them serves the others. Bought nodes may add domains. */
    private boolean proveAll(boolean mayBuy, double share) {
        Set<Integer> proved = new HashSet<>();
        for (int before = -1; proved.size() > before; ) {
            before = proved.size();
            for (int node : dearestFirst(chosen)) {
                int domain = domainOf[node];
                if (proved.add(domain)
                        && !prove(domain, proofs.getOrDefault(domain, proofs.get(NO_LOSS)), mayBuy, share)) {
                    return false;
                }
            }
        }
        proved.add(NO_LOSS);
        proofs.keySet().retainAll(proved);
        return true;
    }

    private boolean prove(int lost, @Nullable Solution earlier, boolean mayBuy, double share) {
        Solution start = Objects.requireNonNull(earlier);
        IntPredicate available = node -> chosen.get(node) && domainOf[node] != lost;
        Solution proof = start;
        if (!Arrays.stream(start.nodeOf).allMatch(available)) {
            if (prober.deadline.passed()) {
                return false;
            }
            Graph left = restricted(available);
            boolean afresh =
                    Arrays.stream(start.nodeOf).filter(available.negate()).count() > MOST_DISPLACED;
            Solution repaired = afresh ? null : prober.complete(left, Objective.LATENCY, start.nodeOf);
            proof = repaired != null && repaired.score.feasible()
                    ? repaired
                    : prober.findFeasible(left, Objective.LATENCY, mayBuy ? share / 4 : share, repaired)
                            .best();
            if (!proof.score.feasible() && mayBuy) {
                left = restricted(node -> domainOf[node] != lost);
                proof = prober.place(left, COST, share, afresh ? null : prober.complete(left, COST, proof.nodeOf))
                        .best();
            }
            if (!proof.score.feasible()) {
                failure = new Design(left, proof);
                return false;
            }
            Arrays.stream(proof.nodeOf).forEach(chosen::set);
        }
        proofs.put(lost, proof);
        return true;
    }

    /** The other nodes are draining, and the chosen ones are paid for already. */
    private Graph restricted(IntPredicate available) {
        Problem problem = DerivedProblems.withNodes(
                graph,
                node -> graph.nodes.declaration[node].toBuilder()
                        .draining(graph.nodes.declaration[node].draining() || !available.test(node))
                        .pricePerHour(chosen.get(node) ? 0 : price[node])
                        .build());
        return Design.catalogue(
                problem.toBuilder()
                        .cluster(cluster -> cluster.crossRackPricePerGB(0))
                        .build(),
                COST);
    }

    /** With R racks, any R - 1 must hold everything. So each kind of node is taken R / (R - 1) times, into the emptiest rack. */
    private BitSet spreadOverRacks(BitSet used) {
        int racks = graph.network.rackCount;
        int[] kind = new EquivalenceClasses(graph.nodes.count)
                .refine(node -> {
                    Node declared = graph.nodes.declaration[node];
                    return List.of(
                            declared.speed(), declared.cores(), declared.resources(), declared.labels(), price[node]);
                })
                .classOf;
        double[] owed = new double[kind.length];
        double[] spent = new double[racks];
        BitSet spread = new BitSet();
        for (int node : dearestFirst(used)) {
            for (owed[kind[node]] += racks / Math.max(1.0, racks - 1); owed[kind[node]] >= 0.5; owed[kind[node]]--) {
                IntStream.range(0, kind.length)
                        .filter(other -> kind[other] == kind[node]
                                && !spread.get(other)
                                && !graph.nodes.declaration[other].draining())
                        .boxed()
                        .min(Comparator.comparingDouble(other -> spent[domainOf[other]]))
                        .ifPresent(other -> {
                            spread.set(other);
                            spent[domainOf[other]] += price[other];
                        });
            }
        }
        return spread;
    }

    private int[] dearestFirst(BitSet nodes) {
        int[] order = nodes.stream().toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(price[b], price[a]));
        return order;
    }

    private double price(BitSet nodes) {
        return nodes.stream().mapToDouble(node -> price[node]).sum();
    }
}
