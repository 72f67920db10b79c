package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;

/**
 * One pass through a schedule that decides every vertex anew, so as to lower the summed {@link PathWeights} of all paths over
 * arcs and from one vertex to the next on a node. That sum is a smooth stand-in for the latency.
 *
 * <p>Every path crosses the front of the pass once. The weights of paths up to the front are fresh, and those from it on
 * are untouched, so a change at the front has an exact price that needs no look beyond it. The vertex at the front may let
 * the next on its node go first, go to another node, or go there with its whole lane in trade for that node's. A pass takes
 * time arcs + vertices x nodes, and allocates nothing.
 */
final class ScheduleSweep {
    private static final int NONE = -1;
    private static final int VERTICES_BETWEEN_CHECKS = 1024;
    private static final int NOISE_SAMPLES = 4096;
    /** Letting a vertex go first is priced on more paths than a move is, so it gets less of the heat. */
    private static final double OVERTAKING_HEAT = 0.3;

    private final TaskGraph tasks;
    private final PathWeights weights;
    private final FeasibilityCheck limits;
    private final Schedule schedule;
    private final Rng rng;
    private final NodeSequences lanes;
    /** The weight of all paths that end with a vertex behind the front, or begin with one ahead of it. */
    private final double[] weight;

    private final boolean[] passed;
    private final int[] nextInLane;
    private final int[] firstInLane;
    private final int[] pending;
    /** For the vertex at the front: the tolls that it saves on each node, and before each lane. */
    private final double[] savedIn;

    private final double[] savedOut;
    /** Gumbel variates: the least of the prices, each with one of these added, is a draw from Boltzmann's distribution. */
    private final double[] noise;

    private Arcs inputs;
    private Arcs outputs;
    private double[] inputTolls = {};
    private double[] outputTolls = {};

    ScheduleSweep(TaskGraph tasks, PathWeights weights, FeasibilityCheck limits, Schedule schedule, Rng rng) {
        this.tasks = tasks;
        this.weights = weights;
        this.limits = limits;
        this.schedule = schedule;
        this.rng = rng;
        lanes = new NodeSequences(tasks.nodeCount);
        weight = new double[tasks.count];
        passed = new boolean[tasks.count];
        nextInLane = new int[tasks.count];
        firstInLane = new int[tasks.nodeCount];
        pending = new int[tasks.count];
        savedIn = new double[tasks.nodeCount];
        savedOut = new double[tasks.nodeCount];
        noise = new double[NOISE_SAMPLES + 2 * tasks.nodeCount];
        Arrays.setAll(noise, sample -> Math.log(rng.exponential() + Double.MIN_NORMAL));
        inputs = tasks.inputs(true);
        outputs = tasks.outputs(true);
    }

    /** Weighs the paths out of every vertex, which must come before each {@link #run}. Returns the weight of all paths. */
    double weigh() {
        inputs = tasks.inputs(schedule.forward);
        outputs = tasks.outputs(schedule.forward);
        inputTolls = weights.inputTolls(schedule.forward);
        outputTolls = weights.inputTolls(!schedule.forward);
        lanes.clear();
        Arrays.fill(firstInLane, NONE);
        for (int at = tasks.count - 1; at >= 0; at--) {
            int vertex = schedule.order[at];
            int lane = schedule.nodeOf[vertex];
            weight[vertex] =
                    weights.factor(vertex, lane) * (across(outputs, outputTolls, vertex, lane) + lanes.ahead[lane]);
            lanes.ahead[lane] = weight[vertex];
            nextInLane[vertex] = firstInLane[lane];
            firstInLane[lane] = vertex;
        }
        double all = 0;
        for (double ofLane : lanes.ahead) {
            all += ofLane;
        }
        return all;
    }

    /**
     * Rewrites the schedule's nodes and order. With a heat of 0 the weight of all paths never grows. Returns false, and
     * leaves no valid schedule, if the search is cut short.
     */
    boolean run(double heat, WorkSlice shift) {
        int[] order = schedule.order;
        System.arraycopy(order, 0, pending, 0, order.length);
        Arrays.fill(passed, false);
        limits.follow(schedule.nodeOf);
        // Invariant: nodeOf holds the node of each vertex behind the front, and the lane of each vertex ahead of it.
        int next = 0;
        for (int at = 0; at < order.length; at++) {
            while (passed[pending[next]]) {
                next++;
            }
            order[at] = firstToGo(pending[next], heat);
            pass(order[at], heat);
            if ((at + 1) % VERTICES_BETWEEN_CHECKS == 0 && ScheduleDecoder.isCutShort(shift)) {
                return false;
            }
        }
        return true;
    }

    /** The first vertex of a lane, or the second if that is ready and had better overtake it. */
    private int firstToGo(int first, double heat) {
        int second = nextInLane[first];
        if (second == NONE || !isReady(second)) {
            return first;
        }
        int lane = schedule.nodeOf[first];
        int node = lanes.nodeUnder[lane];
        double firstFactor = weights.factor(first, node);
        double secondFactor = weights.factor(second, node);
        double firstIn = across(inputs, inputTolls, first, node);
        double secondIn = across(inputs, inputTolls, second, node);
        double firstOut = across(outputs, outputTolls, first, lane);
        double secondOut = across(outputs, outputTolls, second, lane);
        double rest = weightAfter(second);
        double leading = firstFactor * (firstIn + lanes.behind[node]);
        double asIs = leading * firstOut + secondFactor * (secondIn + leading) * (secondOut + rest);
        double overtaking = secondFactor * (secondIn + lanes.behind[node]);
        double reversed = overtaking * secondOut + firstFactor * (firstIn + overtaking) * (firstOut + rest);
        if (reversed >= asIs * (1 + OVERTAKING_HEAT * heat * rng.exponential())) {
            return first;
        }
        reweigh(first, firstFactor * (firstOut + rest));
        reweigh(second, secondFactor * (secondOut + weight[first]));
        nextInLane[first] = nextInLane[second];
        nextInLane[second] = first;
        return second;
    }

    /** Takes the first vertex off its lane, and puts it behind the front on the node of its choice. */
    private void pass(int vertex, double heat) {
        int[] nodeOf = schedule.nodeOf;
        int lane = nodeOf[vertex];
        lanes.ahead[lane] = weightAfter(vertex);
        double in = 0;
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end; arc++) {
            int input = inputs.other[arc];
            double toll = weight[input] * inputTolls[arc];
            in += weight[input] + toll;
            savedIn[nodeOf[input]] += toll;
            lanes.addSaving(nodeOf[input], lane, -toll * weight[vertex]);
        }
        double out = 0;
        for (int arc = outputs.first[vertex], end = outputs.first[vertex + 1]; arc < end; arc++) {
            int output = outputs.other[arc];
            double toll = weight[output] * outputTolls[arc];
            out += weight[output] + toll;
            savedOut[nodeOf[output]] += toll;
        }
        int node = lanes.nodeUnder[lane];
        if (!tasks.colocation.isGrouped(vertex)) {
            limits.put(vertex, NONE);
            node = choose(vertex, node, in, out, heat);
            limits.put(vertex, node);
        }
        nodeOf[vertex] = node;
        passed[vertex] = true;
        weight[vertex] = weights.factor(vertex, node) * (in - savedIn[node] + lanes.behind[node]);
        lanes.behind[node] = weight[vertex];
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end; arc++) {
            savedIn[nodeOf[inputs.other[arc]]] = 0;
        }
        for (int arc = outputs.first[vertex], end = outputs.first[vertex + 1]; arc < end; arc++) {
            int output = outputs.other[arc];
            savedOut[nodeOf[output]] = 0;
            lanes.addSaving(node, nodeOf[output], weight[vertex] * outputTolls[arc] * weight[output]);
        }
    }

    /** Draws a node for the vertex at the front, and trades lanes if that is part of the choice. */
    private int choose(int vertex, int home, double in, double out, double heat) {
        int lane = lanes.laneOn[home];
        // Heat in proportion to the vertex's own paths anneals the whole schedule, and not only its critical corridor.
        double scale = heat * price(vertex, home, lane, in, out);
        int tradingKind = limits.bind() ? NONE : tasks.kindOf[home];
        int sample = rng.below(NOISE_SAMPLES);
        int best = home;
        boolean trading = false;
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < tasks.nodeCount; node++) {
            double alone = price(vertex, node, lanes.laneOn[node], in, out) + scale * noise[sample++];
            if (alone < least && limits.hasRoom(vertex, node)) {
                least = alone;
                best = node;
                trading = false;
            }
            if (tasks.kindOf[node] == tradingKind && node != home) {
                double withLane =
                        price(vertex, node, lane, in, out) + lanes.priceTrade(home, node) + scale * noise[sample++];
                if (withLane < least) {
                    least = withLane;
                    best = node;
                    trading = true;
                }
            }
        }
        if (trading) {
            lanes.trade(home, best);
        }
        return best;
    }

    /** The weight that a vertex adds between a node's past and a lane, given that of its arcs with all tolls paid. */
    private double price(int vertex, int node, int lane, double in, double out) {
        double factor = weights.factor(vertex, node);
        double behind = lanes.behind[node];
        double ahead = lanes.ahead[lane];
        double leaving = out - savedOut[lane];
        return factor * ((in - savedIn[node]) * (leaving + ahead) + behind * leaving) + (factor - 1) * (behind * ahead);
    }

    /** The weight over a vertex's arcs in one direction, if it is on the given node or lane. */
    private double across(Arcs arcs, double[] penalties, int vertex, int place) {
        double sum = 0;
        for (int arc = arcs.first[vertex], end = arcs.first[vertex + 1]; arc < end; arc++) {
            int other = arcs.other[arc];
            sum += weight[other] * (1 + penalties[arc] * Arcs.apart(schedule.nodeOf[other], place));
        }
        return sum;
    }

    private void reweigh(int vertex, double value) {
        for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1]; arc++) {
            int input = inputs.other[arc];
            double toll = weight[input] * inputTolls[arc];
            lanes.addSaving(schedule.nodeOf[input], schedule.nodeOf[vertex], toll * (value - weight[vertex]));
        }
        weight[vertex] = value;
    }

    private double weightAfter(int vertex) {
        return nextInLane[vertex] == NONE ? PathWeights.UNIT : weight[nextInLane[vertex]];
    }

    private boolean isReady(int vertex) {
        for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1]; arc++) {
            if (!passed[inputs.other[arc]]) {
                return false;
            }
        }
        return true;
    }
}
