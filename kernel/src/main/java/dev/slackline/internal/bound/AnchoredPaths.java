package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Grouping;
import dev.slackline.model.Stream;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Hops that the instances of wide operators cannot all avoid, in pipelined timing.
 *
 * <p>Take two <em>anchors</em>, a vertex s on node X and a later one t on node Y. A path from s to t over a vertex on neither
 * node must leave X and then enter Y, so it has two hops. The vertices between them are therefore drawn onto X and Y, those on
 * the longest paths first, until one no longer fits; its path pays both hops. With one anchor the same costs one hop. Each
 * bound on the start of t holds for all instances of its operator, and is the head from which later anchors go on.
 */
final class AnchoredPaths {
    /** The work grows with the square of an application's operators. */
    private static final int MOST_OPERATORS = 24;

    private static final int NONE = -1;
    private static final double UNREACHED = Double.NEGATIVE_INFINITY;

    private final BestCase best;
    private final VertexSizes sizes;
    private final Graph graph;
    private final Operators operators;
    private final double[] time;
    private final double[] head;
    private final double[] tail;
    private final SpeedCompetition speeds;
    private final IdentityHashMap<int[], Hosts> hosts = new IdentityHashMap<>();

    /** The connections into each operator that are no feedback. */
    private final Buckets inputs;

    /** The application in hand: its first vertex and the end of them, and its smallest tuple. */
    private int first;

    private int end;
    private double leastSize;

    /** The vertices between two anchors, and the length of the longest path through each without any hop. */
    private final IntArrayList between = new IntArrayList();

    private final double[] through;

    /** Raises a copy of the heads. */
    AnchoredPaths(BestCase best, VertexSizes sizes, double[] head, double[] tail) {
        this.best = best;
        this.sizes = sizes;
        this.head = head.clone();
        this.tail = tail;
        graph = best.graph;
        operators = graph.operators;
        time = best.time;
        through = new double[graph.vertexCount];
        speeds = new SpeedCompetition(best, sizes);
        inputs = new Buckets(
                operators.connections.stream()
                        .mapToInt(connection ->
                                connection.stream().feedback() ? best.graph.operators.count : connection.receiver())
                        .toArray(),
                operators.count + 1);
    }

    /** A bound on the sum of all latencies, after each application has been {@link #raise raised} or not. */
    double total(double[] ofApplication) {
        return speeds.total(ofApplication);
    }

    /** Improves a known bound on an application's latency. Once for each application. */
    double raise(int application, double known, Deadline deadline) {
        int firstOperator = operators.firstOfApplication[application];
        int endOperator = operators.firstOfApplication[application + 1];
        if (endOperator - firstOperator > MOST_OPERATORS || firstOperator == endOperator) {
            return known;
        }
        first = graph.firstVertexOf[application];
        end = graph.firstVertexOf[application + 1];
        leastSize = graph.problem.applications().get(application).streams().stream()
                .filter(stream -> !stream.feedback())
                .mapToDouble(Stream::size)
                .min()
                .orElse(0);
        double bound = known;
        List<Anchor> earlier = new ArrayList<>();
        Anchor start = new Anchor(NONE, Arrays.copyOfRange(head, first, end));
        for (int operator = firstOperator; operator < endOperator && !deadline.passed(); operator++) {
            inheritHeads(operator);
            int vertex = operators.greatestInstance(operator, each -> head[each] + time[each] + tail[each]);
            if (isReachedByAll(operator)) {
                Anchor later = new Anchor(vertex, distancesTo(vertex));
                double arrival = head[vertex];
                for (int k = -1; k < earlier.size(); k++) {
                    arrival = Math.max(arrival, longest(k < 0 ? start : earlier.get(k), later));
                }
                for (int each = operators.firstVertex[operator]; each < operators.firstVertex[operator + 1]; each++) {
                    head[each] = Math.max(head[each], arrival);
                }
            }
            System.arraycopy(head, first, start.distance, 0, end - first);
            earlier.add(new Anchor(vertex, distancesFrom(vertex)));
            bound = Math.max(bound, head[vertex] + time[vertex] + tail[vertex]);
        }
        Anchor finish = new Anchor(NONE, Arrays.copyOfRange(tail, first, end));
        for (int k = -1; k < earlier.size() && !deadline.passed(); k++) {
            bound = Math.max(bound, longest(k < 0 ? start : earlier.get(k), finish));
        }
        return bound;
    }

    /**
     * One end of some paths: a vertex, or {@link #NONE} for the start or the finish of the application.
     *
     * @param distance by vertex of the application: the least time before it on a path from this anchor, counted from time 0, or
     *     after it on a path to this anchor
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Anchor(int vertex, double[] distance) {}

    /** A bound on the start of the later anchor. */
    private double longest(Anchor earlier, Anchor later) {
        between.clear();
        double top =
                later.vertex == NONE || earlier.vertex == NONE ? UNREACHED : earlier.distance[later.vertex - first];
        for (int vertex = Math.max(first, earlier.vertex + 1);
                vertex < (later.vertex == NONE ? end : later.vertex);
                vertex++) {
            through[vertex] = earlier.distance[vertex - first] + time[vertex] + later.distance[vertex - first];
            if (through[vertex] > UNREACHED) {
                between.add(vertex);
                top = Math.max(top, through[vertex]);
            }
        }
        if (between.isEmpty()) {
            return top;
        }
        IntArrays.quickSort(between.elements(), 0, between.size(), (a, b) -> Double.compare(through[b], through[a]));
        double leaving = earlier.vertex == NONE ? 0 : hostsOf(earlier.vertex).transfer(leastSize);
        double entering = later.vertex == NONE ? 0 : hostsOf(later.vertex).transfer(leastSize);
        int anchors = (earlier.vertex == NONE ? 0 : 1) + (later.vertex == NONE ? 0 : 1);
        double bound = anchors == 0 ? top : Math.max(top, firstLeftOut(earlier, later, 1) + leaving + entering);
        if (anchors == 2) {
            bound = Math.min(
                    bound,
                    Math.max(top + Math.max(leaving, entering), firstLeftOut(earlier, later, 2) + leaving + entering));
        }
        double after = later.vertex == NONE ? 0 : time[later.vertex] + tail[later.vertex];
        speeds.offer(between, through, bound, leaving + entering, anchors, after);
        return bound;
    }

    /** The path of the first vertex that no longer fits on the anchors' one or two nodes. */
    private double firstLeftOut(Anchor earlier, Anchor later, int nodes) {
        double[] room = new double[sizes.largest.length];
        for (int dimension = 0; dimension < room.length; dimension++) {
            double a = earlier.vertex == NONE
                    ? Double.POSITIVE_INFINITY
                    : hostsOf(earlier.vertex).largest()[dimension];
            double b = later.vertex == NONE
                    ? Double.POSITIVE_INFINITY
                    : hostsOf(later.vertex).largest()[dimension];
            room[dimension] = (nodes == 1 ? Math.min(a, b) : a + b)
                    - leastAmount(earlier.vertex, dimension)
                    - leastAmount(later.vertex, dimension);
        }
        int[] instances = new int[MOST_OPERATORS];
        int firstOperator = graph.operatorOf[first];
        for (int at = 0; at < between.size(); at++) {
            int vertex = between.getInt(at);
            int operator = graph.operatorOf[vertex];
            boolean fits = ++instances[operator - firstOperator] <= (long) nodes * graph.rules.maxPerNode[operator];
            for (int dimension = 0; dimension < room.length; dimension++) {
                room[dimension] -= sizes.amount[dimension][vertex];
                fits &= room[dimension] >= 0;
            }
            if (!fits) {
                return through[vertex];
            }
        }
        return UNREACHED;
    }

    /** Of any instance of a vertex's operator, since the anchor stands for them all. */
    private double leastAmount(int vertex, int dimension) {
        int operator = vertex == NONE ? NONE : graph.operatorOf[vertex];
        return operator == NONE
                ? 0
                : Arrays.stream(
                                sizes.amount[dimension],
                                operators.firstVertex[operator],
                                operators.firstVertex[operator + 1])
                        .min()
                        .orElseThrow();
    }

    private Hosts hostsOf(int vertex) {
        return hosts.computeIfAbsent(
                graph.rules.eligibleNodes[graph.operatorOf[vertex]], nodes -> Hosts.of(best, sizes, nodes));
    }

    /** Whether an operator has inputs, and all its instances have the same parents. */
    private boolean isReachedByAll(int operator) {
        boolean all = inputs.size(operator) > 0;
        for (int k = inputs.first[operator];
                k < inputs.first[operator + 1] && operators.parallelism(operator) > 1;
                k++) {
            Operators.Connection input = operators.connections.get(inputs.items[k]);
            Grouping grouping = input.stream().grouping();
            all &= grouping != Grouping.GLOBAL
                    && (grouping != Grouping.FORWARD || operators.parallelism(input.sender()) == 1);
        }
        return all;
    }

    /** Passes the raised heads of its parents on to an operator, with a hop where a rule keeps the two apart. */
    private void inheritHeads(int operator) {
        double[] heads = Arrays.copyOfRange(head, first, operators.firstVertex[operator + 1]);
        extend(heads, operator, true);
        System.arraycopy(heads, 0, head, first, heads.length);
    }

    private double[] distancesFrom(int anchor) {
        double[] distance = new double[end - first];
        Arrays.fill(distance, UNREACHED);
        distance[anchor - first] = head[anchor];
        for (int operator = graph.operatorOf[anchor] + 1; operator <= graph.operatorOf[end - 1]; operator++) {
            extend(distance, operator, false);
        }
        return distance;
    }

    /** Raises the distance of an operator's instances to the latest finish of their parents. */
    private void extend(double[] distance, int operator, boolean withForcedHops) {
        Edges edges = graph.edges;
        double bundled = UNREACHED;
        for (Bundle bundle : graph.bundlesInto(operators.firstVertex[operator])) {
            double hop = withForcedHops ? forcedHop(bundle.firstSender, operator, bundle.size) : 0;
            for (int sender = bundle.firstSender; sender < bundle.endSender && !bundle.feedback; sender++) {
                bundled = Math.max(bundled, distance[sender - first] + time[sender] + hop);
            }
        }
        for (int vertex = operators.firstVertex[operator]; vertex < operators.firstVertex[operator + 1]; vertex++) {
            double latest = Math.max(distance[vertex - first], bundled);
            for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
                int parent = edges.source[edge];
                latest = Math.max(
                        latest,
                        distance[parent - first]
                                + time[parent]
                                + (withForcedHops ? forcedHop(parent, operator, edges.size[edge]) : 0));
            }
            distance[vertex - first] = latest;
        }
    }

    private double forcedHop(int sender, int operator, double size) {
        return graph.rules.areApart(graph.operatorOf[sender], operator) ? best.distances.least(size) : 0;
    }

    private double[] distancesTo(int anchor) {
        Edges edges = graph.edges;
        double[] distance = new double[end - first];
        Arrays.fill(distance, UNREACHED);
        for (int operator = graph.operatorOf[anchor]; operator > graph.operatorOf[first]; operator--) {
            double longest = UNREACHED;
            for (int vertex = operators.firstVertex[operator]; vertex < operators.firstVertex[operator + 1]; vertex++) {
                double onward = vertex == anchor ? 0 : time[vertex] + distance[vertex - first];
                longest = Math.max(longest, onward);
                for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
                    distance[edges.source[edge] - first] = Math.max(distance[edges.source[edge] - first], onward);
                }
            }
            for (Bundle bundle : graph.bundlesInto(operators.firstVertex[operator])) {
                for (int sender = bundle.firstSender; sender < bundle.endSender && !bundle.feedback; sender++) {
                    distance[sender - first] = Math.max(distance[sender - first], longest);
                }
            }
        }
        return distance;
    }
}
