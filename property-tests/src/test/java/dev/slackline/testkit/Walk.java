package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Figures;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.testkit.Expansion.Host;
import dev.slackline.testkit.Expansion.Vertex;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/** Takes the same steps with the kernel's evaluator and with the reference. */
final class Walk {
    private final Expansion graph;
    private final Evaluator fast;
    private final Comparison comparison;
    private final boolean exclusive;
    private final Deque<Layout> history = new ArrayDeque<>();
    private Layout naive;

    enum Kind {
        MOVE,
        PRICED_MOVE,
        MOVE_OF_CRITICAL,
        SWAP,
        STATE,
        REORDER,
        UNDO,
        UNDO_ALL,
        COMMIT,
        RESET
    }

    /** How much is read after a step. The evaluator repairs lazily, so reading less leaves it in other states. */
    enum Look {
        NOTHING,
        LATENCY,
        FIGURES,
        EVERYTHING
    }

    /** The two numbers are taken modulo whatever they choose among. */
    record Step(Kind kind, int subject, int object, Look look) {}

    Walk(Problem problem, long seed) {
        graph = new Expansion(problem);
        exclusive = problem.timing() == Timing.EXCLUSIVE;
        naive = scattered(graph, seed);
        fast = Slackline.evaluator(problem, naive.placement());
        comparison = new Comparison(graph, fast);
        // Many lists give the same order on each node, and the steps speak of positions in the evaluator's.
        double[] starts = new Schedule(naive).start;
        naive.order.sort(Comparator.comparingInt(vertex -> fast.positionOf(comparison.number(vertex))));
        Expect.that(Arrays.equals(starts, new Schedule(naive).start) || !exclusive, () -> "the order was not kept");
    }

    static Arbitrary<List<Step>> steps(int most) {
        Arbitrary<Integer> number = Arbitraries.randomValue(random -> random.nextInt(1_000_000));
        Arbitrary<Kind> kinds = Arbitraries.oneOf(
                Arbitraries.of(Kind.class),
                Arbitraries.of(Kind.MOVE, Kind.PRICED_MOVE, Kind.MOVE_OF_CRITICAL, Kind.SWAP, Kind.UNDO));
        Arbitrary<Look> looks = Arbitraries.oneOf(Arbitraries.of(Look.class), Arbitraries.just(Look.EVERYTHING));
        return Combinators.combine(kinds, number, number, looks)
                .as(Step::new)
                .list()
                .ofMaxSize(most)
                .withSizeDistribution(RandomDistribution.uniform())
                .withoutEdgeCases();
    }

    /** A random placement on some of the nodes, in a random topological order, with random states. */
    static Layout scattered(Expansion graph, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Layout layout = new Layout(graph);
        int hosts = graph.hosts.size() - random.nextInt(graph.hosts.size()) * random.nextInt(2);
        for (Vertex vertex : graph.vertices) {
            layout.hostOf[vertex.index] = graph.hosts.get(random.nextInt(hosts));
            layout.order.add(random.nextInt(firstPosition(layout, vertex), layout.order.size() + 1), vertex);
        }
        for (Host host : graph.hosts) {
            layout.stateOf[host.index()] =
                    random.nextInt(1 + host.entry().lowerStates().size());
        }
        return layout;
    }

    void take(List<Step> steps) {
        for (Step step : steps) {
            take(step);
            switch (step.look()) {
                case NOTHING -> {}
                case LATENCY -> Expect.close("latency", new Outcome(naive).figure("latency"), fast.latency());
                case FIGURES -> comparison.checkFigures("", naive, fast.figures());
                case EVERYTHING -> comparison.checkState(naive);
            }
        }
        comparison.checkState(naive);
    }

    private void take(Step step) {
        int vertex = step.subject() % fast.vertexCount();
        int node = step.object() % fast.nodeCount();
        switch (step.kind()) {
            case MOVE -> move(vertex, node);
            case PRICED_MOVE -> priceAndMove(vertex, node, step.look());
            case MOVE_OF_CRITICAL -> {
                int[] path = fast.criticalPath(comparison.vertex(vertex).application);
                priceAndMove(path[step.subject() % path.length], node, step.look());
            }
            case SWAP -> swap(vertex, step.object() % fast.vertexCount());
            case STATE -> {
                int state = step.subject() % (1 + fast.node(node).lowerStates().size());
                remember().stateOf[node] = state;
                fast.setState(node, state);
            }
            case REORDER -> reorder(vertex, step.object() % (fast.vertexCount() + 2) - 1);
            case UNDO -> undo();
            case UNDO_ALL -> IntStream.rangeClosed(0, history.size()).forEach(taken -> undo());
            case COMMIT -> {
                history.clear();
                fast.commit();
            }
            case RESET -> reset(step.subject());
        }
    }

    private void move(int vertex, int node) {
        remember().hostOf[comparison.vertex(vertex).index] = graph.hosts.get(node);
        fast.move(vertex, node);
    }

    private void priceAndMove(int vertex, int node, Look look) {
        Layout after = naive.copy();
        after.hostOf[comparison.vertex(vertex).index] = graph.hosts.get(node);
        if (look == Look.NOTHING || look == Look.FIGURES) {
            comparison.checkFigures("the price in ", after, fast.priceMove(vertex, node));
        }
        comparison.checkLatencyAfterMove(naive, vertex, node);
        comparison.checkFigures("the price in ", after, fast.priceMove(vertex, node));
        if (look != Look.FIGURES) {
            move(vertex, node);
        }
    }

    private void swap(int a, int b) {
        Figures price = fast.priceSwap(a, b);
        Host hostOfA = naive.host(comparison.vertex(a));
        remember().hostOf[comparison.vertex(a).index] = naive.host(comparison.vertex(b));
        naive.hostOf[comparison.vertex(b).index] = hostOfA;
        comparison.checkFigures("the swap's price in ", naive, price);
        fast.swap(a, b);
    }

    private void reorder(int number, int position) {
        List<Vertex> order = remember().order;
        if (exclusive) {
            Vertex vertex = comparison.vertex(number);
            order.remove(vertex);
            int last = IntStream.range(0, order.size())
                    .filter(at -> order.get(at).inputs.stream()
                            .anyMatch(edge -> edge.from().equals(vertex)))
                    .findFirst()
                    .orElse(order.size());
            order.add(Math.max(firstPosition(naive, vertex), Math.min(position, last)), vertex);
        }
        fast.reorder(number, position);
    }

    private void undo() {
        Expect.same("the answer of undo", !history.isEmpty(), fast.undo());
        naive = history.isEmpty() ? naive : history.pop();
    }

    private void reset(long seed) {
        int[] nodeOf = new SplittableRandom(seed)
                .ints(fast.vertexCount(), 0, fast.nodeCount())
                .toArray();
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            naive.hostOf[comparison.vertex(vertex).index] = graph.hosts.get(nodeOf[vertex]);
        }
        history.clear();
        fast.reset(nodeOf);
    }

    /** Saves the layout for undoing, and returns it for changing. */
    private Layout remember() {
        history.push(naive.copy());
        return naive;
    }

    private static int firstPosition(Layout layout, Vertex vertex) {
        return vertex.inputs.stream()
                .mapToInt(edge -> layout.order.indexOf(edge.from()) + 1)
                .max()
                .orElse(0);
    }
}
