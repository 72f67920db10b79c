package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A problem as arrays. Its vertices are the instances, numbered in topological order; those of one operator, and those of
 * one application, are consecutive. Paths run over {@link #edges} and over the {@link #bundles} that are not feedback.
 */
public final class Graph {
    private static final Bundle[] NO_BUNDLES = {};

    public final Problem problem;

    /** What runs now, which may be empty, partial or stale. It decides who may be on a cordoned node. */
    public final Placement running;

    /** The vertices of each selection that has been asked for. */
    final Map<Selection, int[]> selected = Collections.synchronizedMap(new WeakHashMap<>());

    public final boolean exclusive;

    /** Whether a vertex's time depends on what else its node holds. Never in exclusive timing, nor when no tuple flows. */
    public final boolean contention;

    /** Whether any tuple flows. In a plain task graph none does, and there is no traffic to keep track of. */
    public final boolean flows;

    public final Operators operators;
    public final Nodes nodes;
    public final Network network;
    public final Rules rules;
    public final Dimensions dimensions;

    /** What compiled the dimensions. A problem derived from this one is compiled with the same. */
    public final List<? extends Dimensions.Contributor> terms;

    public final Edges edges;

    /** Edges that only count as traffic. */
    public final Edges feedback;

    public final Bundle[] bundles;

    public final int vertexCount;
    public final int[] operatorOf;
    public final int[] applicationOf;

    /** Tuples a second into each vertex. */
    public final double[] rate;

    /** The factor of each vertex's time in its application's mean latency. */
    public final double[] meanWeight;

    /** The numbers of the vertices in order, which is also one valid order to run them in. */
    public final int[] vertices;

    public final int applicationCount;

    /** The vertices of application a are {@code firstVertexOf[a]} up to {@code firstVertexOf[a + 1]}. */
    public final int[] firstVertexOf;

    /** The vertices without children, in order; those of application a are {@code firstSinkOf[a]} up to the next's. */
    public final int[] sinks;

    public final int[] firstSinkOf;

    /** By application: tuples a second from outside, and its service level (infinite and 0 where it has none). */
    public final double[] offered;

    public final double[] maxLatency;
    public final double[] minThroughput;

    private final double variability;
    private final boolean anyWait;
    private final boolean speltOut;
    private final double[] work;
    private final double[] undividedRate;

    /** Seconds per tuple by operator and node; null for the operators without {@code costs}. */
    private final double @Nullable [][] costs;

    private final Bundle[][] bundlesInto;
    private final Bundle[][] bundlesOutOf;

    public Graph(Problem problem, List<? extends Dimensions.Contributor> terms) {
        this(problem, terms, Placement.builder().build());
    }

    public Graph(Problem problem, List<? extends Dimensions.Contributor> terms, Placement running) {
        this(problem, terms, running, null);
    }

    /** With an original, all that does not depend on the edges is shared with it, and no bundle is spelt out. */
    private Graph(
            Problem problem,
            List<? extends Dimensions.Contributor> terms,
            Placement running,
            @Nullable Graph original) {
        this.running = running;
        this.problem = problem;
        this.terms = terms;
        exclusive = problem.timing() == Timing.EXCLUSIVE;
        variability = exclusive ? 0 : problem.variability();
        operators = original == null ? new Operators(problem.applications()) : original.operators;
        nodes = original == null ? new Nodes(problem.cluster()) : original.nodes;
        network = original == null ? new Network(problem.cluster(), nodes) : original.network;
        rules = original == null
                ? new Rules(problem, operators, nodes, network, running, variability > 0)
                : original.rules;
        Flows expanded = new Flows(operators, original == null);
        rate = expanded.rate;
        speltOut = expanded.speltOut;
        undividedRate = expanded.undividedRate;
        edges = expanded.edges;
        feedback = expanded.feedback;
        bundles = expanded.bundles.toArray(NO_BUNDLES);

        vertexCount = rate.length;
        vertices = new int[vertexCount];
        operatorOf = new int[vertexCount];
        applicationOf = new int[vertexCount];
        work = new double[vertexCount];
        applicationCount = problem.applications().size();
        offered = new double[applicationCount];
        double[][] costTables = new double[operators.count][];
        boolean anyCosts = false;
        for (int o = 0; o < operators.count; o++) {
            Operator operator = operators.declaration[o];
            offered[operators.applicationOf[o]] += operator.rate();
            if (!operator.costs().isEmpty()) {
                costTables[o] = costTable(operator, nodes);
                anyCosts = true;
            }
            for (int v = operators.firstVertex[o]; v < operators.firstVertex[o + 1]; v++) {
                vertices[v] = v;
                operatorOf[v] = o;
                applicationOf[v] = operators.applicationOf[o];
                work[v] = operator.work();
            }
        }
        costs = anyCosts ? costTables : null;
        anyWait = Arrays.stream(operators.declaration).anyMatch(operator -> operator.waitTime() > 0);

        firstVertexOf = new int[applicationCount + 1];
        maxLatency = new double[applicationCount];
        minThroughput = new double[applicationCount];
        boolean anyLoad = false;
        for (int a = 0; a < applicationCount; a++) {
            Application application = problem.applications().get(a);
            firstVertexOf[a + 1] = operators.firstVertex[operators.firstOfApplication[a + 1]];
            maxLatency[a] = application.maxLatency().orElse(Double.POSITIVE_INFINITY);
            minThroughput[a] = application.minThroughput().orElse(0);
            anyLoad |= offered[a] > 0;
        }
        flows = anyLoad;
        for (double background : nodes.background) {
            anyLoad |= background > 0;
        }
        contention = !exclusive && problem.contention() && anyLoad;

        bundlesInto = bundlesByOperator(true);
        bundlesOutOf = bundlesByOperator(false);
        sinks = Arrays.stream(vertices).filter(this::isSink).toArray();
        firstSinkOf = new Buckets(
                        Arrays.stream(sinks).map(sink -> applicationOf[sink]).toArray(), applicationCount)
                .first;
        meanWeight = new double[vertexCount];
        for (int a = 0; a < applicationCount; a++) {
            weighForMeanLatency(firstVertexOf[a], firstVertexOf[a + 1]);
        }
        dimensions = original == null ? Dimensions.compile(this) : original.dimensions;
    }

    /** The same vertices with every all-to-all stream as a bundle, for a search that treats siblings as alike. */
    public Graph withBundlesOnly() {
        return speltOut ? new Graph(problem, terms, running, this) : this;
    }

    /** Seconds per tuple of a vertex on a node at full frequency. */
    public double service(int vertex, int node) {
        double[] table = costs == null ? null : costs[operatorOf[vertex]];
        return table == null ? work[vertex] / nodes.speed[node] : table[node];
    }

    /** Tuples a second into all instances of an operator. */
    public double rateOf(int operator) {
        double sum = 0;
        for (int vertex = operators.firstVertex[operator]; vertex < operators.firstVertex[operator + 1]; vertex++) {
            sum += rate[vertex];
        }
        return sum;
    }

    /** Whether any operator has {@code costs}, so that a node's speed does not decide its services. */
    public boolean hasCosts() {
        return costs != null;
    }

    /** The cores that a vertex keeps busy when each tuple takes {@code service} seconds. */
    public double busy(int vertex, double service) {
        return rate[vertex] * service;
    }

    /** The excess of {@link Rule#THREAD} for a vertex with this service. */
    public double threadOverflow(int vertex, double service) {
        return Rule.overflow(fill(vertex, service), threadLimit(vertex));
    }

    /** The greatest {@link #fill} that {@link Rule#THREAD} allows a vertex. */
    public double threadLimit(int vertex) {
        return rules.threadLimit[operatorOf[vertex]];
    }

    /** How full a vertex is: the greater of its busy and the used share of its slots. */
    public double fill(int vertex, double service) {
        double busy = busy(vertex, service);
        return waits(vertex)
                ? Math.max(
                        busy,
                        rate[vertex]
                                * (service + declaration(vertex).waitTime())
                                / declaration(vertex).concurrency())
                : busy;
    }

    /** Whether a vertex's operator has a {@code wait}. */
    public boolean waits(int vertex) {
        return anyWait && declaration(vertex).waitTime() > 0;
    }

    /** A vertex's time when each tuple takes {@code service} seconds: that, its {@code wait}, and its own queue. */
    public double queued(int vertex, double service) {
        if (!waits(vertex)) {
            return Queueing.time(service, rate[vertex], variability);
        }
        Operator operator = declaration(vertex);
        return Queueing.time(service, operator.waitTime(), operator.concurrency(), rate[vertex], variability);
    }

    /** As {@link #queued}, for any thread without a {@code wait}. */
    public double queuedAtRate(double tuples, double service) {
        return Queueing.time(service, tuples, variability);
    }

    /** Fills a row with {@link #service} on each node. */
    public void services(int vertex, double[] row) {
        double[] table = costs == null ? null : costs[operatorOf[vertex]];
        if (table != null) {
            System.arraycopy(table, 0, row, 0, table.length);
            return;
        }
        double ownWork = work[vertex];
        double[] speed = nodes.speed;
        for (int node = 0; node < speed.length; node++) {
            row[node] = ownWork / speed[node];
        }
    }

    /** Turns a row of services into {@link #queued} times. */
    public void queueAll(int vertex, double[] row) {
        if (waits(vertex)) {
            for (int node = 0; node < row.length; node++) {
                row[node] = queued(vertex, row[node]);
            }
            return;
        }
        double ownRate = rate[vertex];
        double ownVariability = variability;
        for (int node = 0; node < row.length; node++) {
            row[node] = Queueing.time(row[node], ownRate, ownVariability);
        }
    }

    /** By what factor the wait for a core stretches service, given the others' load and their sum of squares. */
    public double crowding(int node, double others, double squares) {
        return !contention || others <= 1e-9 ? 1 : Queueing.crowding(nodes.cores[node], others, squares);
    }

    /** Empty for a built-in rule. */
    public Optional<Measure> measureOf(Rule rule) {
        return problem.rules().stream()
                .filter(each -> each.name().equals(rule.label))
                .map(UserRule::measure)
                .findFirst();
    }

    /** The parallelism that would bring a vertex from so full down to a limit; infinite if its groupings or a hot key allow none. */
    public double parallelismToFit(int vertex, double fill, double limit) {
        int operator = operatorOf[vertex];
        double undivided = fill * Math.min(1, undividedRate[operator] / rate[vertex]);
        return undivided >= limit
                ? Double.POSITIVE_INFINITY
                : Math.ceil(operators.parallelism(operator)
                        * ((fill - undivided) / (limit - undivided))
                        / (1 + Tolerance.RELATIVE));
    }

    /** Bytes a second over all streams, feedback included. */
    public double allBytes() {
        double bytes = CompensatedSums.of(edges.bytes) + CompensatedSums.of(feedback.bytes);
        for (Bundle bundle : bundles) {
            bytes += bundle.bytes(bundle.allSenders, bundle.allReceivers);
        }
        return bytes;
    }

    public boolean isEligible(int vertex, int node) {
        return rules.isEligible(operatorOf[vertex], node) && !rules.cordons.excludes(vertex, node);
    }

    /** The nodes for which {@link #isEligible} holds, ascending. Many vertices share one array. */
    public int[] eligibleNodes(int vertex) {
        return rules.cordons.occupied ? rules.eligibleByVertex[vertex] : rules.eligibleNodes[operatorOf[vertex]];
    }

    /** The bundles that a vertex receives from, feedback included. */
    public Bundle[] bundlesInto(int vertex) {
        return bundles.length == 0 ? NO_BUNDLES : bundlesInto[operatorOf[vertex]];
    }

    /** The bundles that a vertex sends into, feedback included. */
    public Bundle[] bundlesOutOf(int vertex) {
        return bundles.length == 0 ? NO_BUNDLES : bundlesOutOf[operatorOf[vertex]];
    }

    public Operator declaration(int vertex) {
        return operators.declaration[operatorOf[vertex]];
    }

    public String applicationId(int application) {
        return problem.applications().get(application).id();
    }

    public Instance instance(int vertex) {
        return Instance.of(
                applicationId(applicationOf[vertex]),
                declaration(vertex).id(),
                vertex - operators.firstVertex[operatorOf[vertex]]);
    }

    /** The vertex of an instance, or -1 if the problem has no such instance. */
    public int find(Instance instance) {
        return operators.find(instance);
    }

    private static double[] costTable(Operator operator, Nodes nodes) {
        double[] table = new double[nodes.count];
        Arrays.setAll(table, n -> operator.work() / nodes.speed[n]);
        operator.costs().forEach((id, seconds) -> {
            for (int n : nodes.resolve(id)) {
                table[n] = operator.costs().getOrDefault(nodes.id(n), seconds);
            }
        });
        return table;
    }

    private Bundle[][] bundlesByOperator(boolean receiving) {
        if (bundles.length == 0) {
            return new Bundle[0][];
        }
        int[] operatorOfBundle = Arrays.stream(bundles)
                .mapToInt(bundle -> operatorOf[receiving ? bundle.firstReceiver : bundle.firstSender])
                .toArray();
        Buckets buckets = new Buckets(operatorOfBundle, operators.count);
        Bundle[][] lists = new Bundle[operators.count][];
        for (int o = 0; o < lists.length; o++) {
            lists[o] = buckets.size(o) == 0 ? NO_BUNDLES : new Bundle[buckets.size(o)];
            for (int k = 0; k < lists[o].length; k++) {
                lists[o][k] = bundles[buckets.items[buckets.first[o] + k]];
            }
        }
        return lists;
    }

    /** A vertex's weight is the part of the tuples leaving the sinks that descend from its own: one backward pass. */
    private void weighForMeanLatency(int first, int end) {
        double leaving = 0;
        for (int v = first; v < end; v++) {
            leaving += isSink(v) ? rate[v] : 0;
        }
        for (int v = end - 1; v >= first && leaving > 0; v--) {
            if (isSink(v)) {
                meanWeight[v] = rate[v] / leaving;
            }
            for (int e = edges.firstIn[v]; e < edges.firstIn[v + 1]; e++) {
                edges.meanWeight[e] = edges.rate[e] == 0 ? 0 : meanWeight[v] * (edges.rate[e] / rate[v]);
                meanWeight[edges.source[e]] += edges.meanWeight[e];
            }
            for (Bundle bundle : bundlesInto(v)) {
                if (v == bundle.firstReceiver && !bundle.feedback) {
                    bundle.passWeightsBack(meanWeight, rate);
                }
            }
        }
    }

    public boolean isSink(int vertex) {
        for (Bundle bundle : bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                return false;
            }
        }
        return edges.firstOut[vertex] == edges.firstOut[vertex + 1];
    }
}
