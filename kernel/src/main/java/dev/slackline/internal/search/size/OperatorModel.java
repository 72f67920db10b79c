package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.graph.Queueing;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Grouping;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A quick estimate of rates, fills and latencies for any parallelism, operator by operator and without a placement. It
 * proposes parallelisms; only a placement judges them.
 */
final class OperatorModel {
    /** About how much the wait for a core stretches service on a well-filled node. */
    private static final double STRETCH = 1.1;

    /** A stage is widened for latency only if that takes this share off its application's. A hot key fails the test. */
    private static final double LEAST_GAIN = 0.002;

    private final Graph graph;
    private final Operators operators;
    private final Ranges ranges;
    private final double topSpeed;

    /** The connections into each operator that are no feedback. */
    private final Buckets inputs;

    /** By operator: tuples a second into all its instances and into the busiest, and when that one is done. */
    private final double[] total;

    private final double[] hottest;
    private final double[] finish;

    OperatorModel(Graph graph, Ranges ranges) {
        this.graph = graph;
        this.ranges = ranges;
        operators = graph.operators;
        topSpeed = Arrays.stream(graph.nodes.declaration)
                .filter(node -> !node.draining())
                .mapToDouble(Node::speed)
                .max()
                .orElse(1);
        inputs = new Buckets(
                operators.connections.stream()
                        .mapToInt(connection ->
                                connection.stream().feedback() ? graph.operators.count : connection.receiver())
                        .toArray(),
                operators.count + 1);
        total = new double[operators.count];
        hottest = new double[operators.count];
        finish = new double[operators.count];
    }

    /**
     * The narrowest stages that keep each fill under a limit on nodes of a speed, and then each application under a share of its
     * {@code maxLatency}.
     */
    int[] propose(double speed, double mostFill, double shareOfLatency) {
        int[] parallelism = ranges.narrowest();
        for (int application = 0; application < graph.applicationCount; application++) {
            double forThroughput = graph.minThroughput[application] > 0
                    ? graph.offered[application] / graph.minThroughput[application]
                    : 1;
            int first = operators.firstOfApplication[application];
            for (int operator = first; operator < operators.firstOfApplication[application + 1]; operator++) {
                fit(parallelism, operator, speed, Math.min(mostFill, forThroughput));
            }
            hasten(parallelism, application, speed, shareOfLatency * graph.maxLatency[application]);
        }
        return parallelism;
    }

    /** A parallelism below which some thread is overfull even on the fastest node. */
    int[] leastFeasible() {
        int[] parallelism = ranges.narrowest();
        for (int operator = 0; operator < operators.count; operator++) {
            estimate(parallelism, operator, topSpeed);
            Operator declared = operators.declaration[operator];
            double fills =
                    declared.costs().isEmpty() ? fill(declared, total[operator] / parallelism[operator], topSpeed) : 0;
            boolean divisible =
                    inputsOf(operator).noneMatch(input -> input.stream().grouping() == Grouping.ALL);
            int stage = ranges.stageOf[operator];
            double needed = divisible
                    ? Math.ceil(fills * parallelism[operator] / graph.rules.threadLimit[operator] / BestCase.LENIENCE)
                    : 0;
            ranges.set(parallelism, stage, Math.max(parallelism[operator], (long) needed));
        }
        return parallelism;
    }

    /** Widens the stages of an application, the best gain for each new instance first, until its latency is under a limit. */
    void hasten(int[] parallelism, int application, double speed, double limit) {
        for (double latency = latency(parallelism, application, speed); latency > limit; ) {
            int best = -1;
            double bestMerit = 0;
            double bestLatency = latency;
            for (int operator = operators.firstOfApplication[application];
                    operator < operators.firstOfApplication[application + 1];
                    operator++) {
                int stage = ranges.stageOf[operator];
                int before = parallelism[operator];
                if (ranges.stages[stage][0] == operator && before < ranges.most[stage]) {
                    ranges.set(parallelism, stage, wider(before));
                    double after = latency(parallelism, application, speed);
                    double merit = (latency - after) / (parallelism[operator] - before) / ranges.stages[stage].length;
                    if (after < latency * (1 - LEAST_GAIN) && merit > bestMerit) {
                        best = stage;
                        bestMerit = merit;
                        bestLatency = after;
                    }
                    ranges.set(parallelism, stage, before);
                }
            }
            if (best < 0) {
                return;
            }
            ranges.set(parallelism, best, wider(ranges.get(parallelism, best)));
            latency = bestLatency;
        }
    }

    double latency(int[] parallelism, int application, double speed) {
        double latency = 0;
        for (int operator = operators.firstOfApplication[application];
                operator < operators.firstOfApplication[application + 1];
                operator++) {
            estimate(parallelism, operator, speed);
            latency = Math.max(latency, finish[operator]);
        }
        return latency;
    }

    static long wider(int parallelism) {
        return parallelism + 1L + parallelism / 12;
    }

    /**
     * The other instances must keep the limit at the given speed. The busiest may count on the fastest node, and needs to keep
     * only the rule there, since widening does little for a hot key.
     */
    private void fit(int[] parallelism, int operator, double speed, double mostFill) {
        int stage = ranges.stageOf[operator];
        int low = parallelism[operator];
        int high = ranges.most[stage];
        double ofWidest = overfill(parallelism, operator, high, speed, mostFill);
        // Where no parallelism is enough, it stops at the one that is as good as the widest.
        double allowed = ofWidest <= 1 ? 1 : ofWidest * (1 + LEAST_GAIN);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (overfill(parallelism, operator, middle, speed, mostFill) <= allowed) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        overfill(parallelism, operator, low, speed, mostFill);
    }

    /** Sets a parallelism, and returns the greatest ratio of a fill to its limit. */
    private double overfill(int[] parallelism, int operator, int tried, double speed, double mostFill) {
        ranges.set(parallelism, ranges.stageOf[operator], tried);
        for (int earlier = operators.firstOfApplication[operators.applicationOf[operator]];
                earlier <= operator;
                earlier++) {
            estimate(parallelism, earlier, speed);
        }
        Operator declared = operators.declaration[operator];
        double others = tried == 1 ? hottest[operator] : Math.max(0, total[operator] - hottest[operator]) / (tried - 1);
        double ofOthers = fill(declared, others, speed) / mostFill;
        return Math.max(ofOthers, fill(declared, hottest[operator], topSpeed) / graph.rules.threadLimit[operator])
                / (1 + Tolerance.RELATIVE / 2);
    }

    private static double fill(Operator operator, double rate, double speed) {
        double service = service(operator, speed);
        return rate * Math.max(service, (service + operator.waitTime()) / operator.concurrency());
    }

    /** An operator with {@code costs} and no work is taken to run at the least of them. */
    private static double service(Operator operator, double speed) {
        return operator.work() > 0 || operator.costs().isEmpty()
                ? operator.work() / speed
                : Collections.min(operator.costs().values());
    }

    private Stream<Operators.Connection> inputsOf(int operator) {
        return Arrays.stream(inputs.items, inputs.first[operator], inputs.first[operator + 1])
                .mapToObj(operators.connections::get);
    }

    /** Those of its senders must be up to date. */
    private void estimate(int[] parallelism, int operator, double speed) {
        Operator declared = operators.declaration[operator];
        double q = parallelism[operator];
        total[operator] = declared.rate();
        hottest[operator] = declared.rate() / q;
        double start = 0;
        for (int k = inputs.first[operator]; k < inputs.first[operator + 1]; k++) {
            Operators.Connection input = operators.connections.get(inputs.items[k]);
            int sender = input.sender();
            double p = parallelism[sender];
            double passed =
                    operators.declaration[sender].selectivity() * input.stream().share();
            Grouping grouping = input.stream().grouping();
            total[operator] += passed * total[sender] * (grouping == Grouping.ALL ? q : 1);
            hottest[operator] += passed
                    * switch (grouping) {
                        case ALL, GLOBAL -> total[sender];
                        case SHUFFLE, FIELDS -> total[sender] * hottestShare(input, q);
                        case FORWARD ->
                            p <= q
                                    ? hottest[sender] * p / q
                                    : hottest[sender] + (total[sender] - hottest[sender]) * (p / q - 1) / (p - 1);
                    };
            boolean local = grouping == Grouping.FORWARD || p * q == 1;
            start = Math.max(
                    start,
                    finish[sender]
                            + (local
                                    ? 0
                                    : graph.network.typicalTransfer(
                                            input.stream().size())));
        }
        boolean needsTheFastest = fill(declared, hottest[operator], speed) > graph.rules.threadLimit[operator];
        double service = (graph.contention ? STRETCH : 1) * service(declared, needsTheFastest ? topSpeed : speed);
        finish[operator] = start
                + Queueing.time(
                        service,
                        declared.waitTime(),
                        declared.concurrency(),
                        hottest[operator],
                        graph.exclusive ? 0 : graph.problem.variability());
    }

    private static double hottestShare(Operators.Connection input, double receivers) {
        List<Double> weights = input.stream().weights();
        double hot = input.stream().hotShare();
        return weights.isEmpty()
                ? hot + (1 - hot) / receivers
                : Collections.max(weights)
                        / weights.stream().mapToDouble(Double::doubleValue).sum();
    }
}
